#include "wrongcode-clang/check.h"

#include <clang/Lex/Preprocessor.h>

namespace wrongcode {
namespace {

/// Passes floating-point results through the monitor, which notes where a relaxation could change a value,
/// and can disturb them to see whether the output cares.
class FloatingPoint final : public Check {
public:
  explicit FloatingPoint(Unit &unit) : Check(unit) {
    unit.compiler.getPreprocessor().addPPCallbacks(std::make_unique<Pragmas>(unit));
  }

  /// Clang does not know GCC's `optimize` attribute.
  void onWarning(llvm::StringRef option, clang::SourceLocation location, llvm::StringRef message) override {
    if (option == "unknown-attributes" && message.contains("optimize"))
      unit.remark(RemarkRole::Fact, "source-relaxation", location, "an optimize attribute");
  }

  void instrument(Instrumenter &code) override {
    for (llvm::Instruction *instruction : code.instructions()) {
      if (llvm::isa<llvm::FCmpInst, llvm::CallInst, llvm::UnaryOperator, llvm::CastInst>(instruction))
        for (llvm::Value *operand : instruction->operand_values())
          observe(code, *instruction, operand);
      if (const llvm::StringRef operation = operationOf(*instruction); !operation.empty())
        intercept(code, *instruction, operation);
    }
  }

private:
  struct Pragmas final : clang::PPCallbacks {
    explicit Pragmas(Unit &unit) : unit(unit) {}

    void PragmaDirective(clang::SourceLocation location, clang::PragmaIntroducerKind kind) override {
      const clang::SourceManager &sources = unit.compiler.getSourceManager();
      const clang::SourceLocation written = sources.getSpellingLoc(location);
      if (!unit.isUsers(written))
        return;
      const llvm::StringRef line = sources.getBufferData(sources.getFileID(written))
                                       .substr(sources.getFileOffset(written))
                                       .split('\n')
                                       .first;
      constexpr std::array<llvm::StringRef, 6> relaxations = {"optimize",    "clang fp",      "vectorize",
                                                              "FP_CONTRACT", "float_control", "CX_LIMITED"};
      // _Pragma may build its text from macros, so it could be any.
      if (kind != clang::PIK_HashPragma ||
          llvm::any_of(relaxations, [&](llvm::StringRef words) { return line.contains(words); }))
        unit.remark(RemarkRole::Fact, "source-relaxation", location, "a pragma");
    }

    Unit &unit;
  };

  static bool isFollowed(const llvm::Type &type) {
    return !llvm::isa<llvm::ScalableVectorType>(type) &&
           (type.getScalarType()->isFloatTy() || type.getScalarType()->isDoubleTy());
  }

  /// The monitor reads the first character.
  static llvm::StringRef operationOf(const llvm::Instruction &instruction) {
    if (!instruction.getType()->isFPOrFPVectorTy())
      return "";
    switch (instruction.getOpcode()) {
    case llvm::Instruction::FAdd:
      return "+";
    case llvm::Instruction::FSub:
      return "-";
    case llvm::Instruction::FMul:
      return "*";
    case llvm::Instruction::FDiv:
      return "/";
    default:
      break;
    }
    constexpr std::array<llvm::StringRef, 16> inexact = {"sin", "cos",  "tan",    "asin",  "acos", "atan",
                                                         "exp", "log",  "pow",    "sqrt",  "cbrt", "hypot",
                                                         "erf", "cabs", "lgamma", "tgamma"};
    const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const llvm::Function *callee = call != nullptr ? call->getCalledFunction() : nullptr;
    llvm::StringRef name = callee != nullptr && callee->isDeclaration() ? callee->getName() : "";
    name.consume_front("llvm.");
    return llvm::any_of(inexact, [&](llvm::StringRef stem) { return name.starts_with(stem); })
               ? name.split('.').first
               : "";
  }

  static unsigned lanesOf(const llvm::Value &value) {
    const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(value.getType());
    return vector != nullptr ? vector->getNumElements() : 1;
  }

  static llvm::Value *lane(IrBuilder &builder, llvm::Value *value, unsigned index) {
    return builder.CreateFPExt(value->getType()->isVectorTy() ? builder.CreateExtractElement(value, index)
                                                              : value,
                               builder.getDoubleTy());
  }

  static llvm::Constant *siteFor(Instrumenter &code, const llvm::Instruction &instruction,
                                 const llvm::Type &type, llvm::StringRef text) {
    HookSite site = code.siteOf(instruction);
    site.text = text;
    site.size = type.getScalarSizeInBits() / 8;
    const auto adds = [](const llvm::User *user) {
      const auto *next = llvm::cast<llvm::Instruction>(user);
      return next->getOpcode() == llvm::Instruction::FAdd || next->getOpcode() == llvm::Instruction::FSub;
    };
    site.flags |= llvm::any_of(instruction.users(), adds) ? HookSite::Variant : 0;
    return code.emit(site);
  }

  static void observe(Instrumenter &code, llvm::Instruction &user, llvm::Value *value) {
    if (!isFollowed(*value->getType()))
      return;
    IrBuilder builder(&user);
    llvm::Constant *site =
        siteFor(code, user, *value->getType(),
                llvm::isa<llvm::FCmpInst>(user) || !user.getType()->isFPOrFPVectorTy() ? "?" : "");
    for (unsigned i = 0; i < lanesOf(*value); ++i)
      hook(builder, "observe_number", {site, lane(builder, value, i)});
  }

  static void intercept(Instrumenter &code, llvm::Instruction &instruction, llvm::StringRef operation) {
    llvm::Type *type = instruction.getType();
    llvm::Constant *site = siteFor(code, instruction, *type, operation);
    const llvm::SmallVector<llvm::Use *> uses = llvm::to_vector(llvm::make_pointer_range(instruction.uses()));
    IrBuilder builder(Instrumenter::after(instruction));
    llvm::Value *result = &instruction;
    if (!isFollowed(*type)) {
      llvm::Value *narrow = hook(builder, "other_arithmetic", {site}, builder.getInt32Ty());
      if (!type->isVectorTy() && type->getScalarSizeInBits() > 64)
        result = builder.CreateSelect(
            builder.CreateIsNotNull(narrow),
            builder.CreateFPExt(builder.CreateFPTrunc(result, builder.getDoubleTy()), type), result);
    } else {
      const bool isBinary = llvm::isa<llvm::BinaryOperator>(instruction);
      for (unsigned i = 0; i < lanesOf(instruction); ++i) {
        llvm::Value *own = lane(builder, &instruction, i);
        llvm::Value *left = isBinary ? lane(builder, instruction.getOperand(0), i) : own;
        llvm::Value *right = isBinary ? lane(builder, instruction.getOperand(1), i) : own;
        llvm::Value *seen = builder.CreateFPTrunc(
            hook(builder, "arithmetic", {site, left, right, own}, builder.getDoubleTy()),
            type->getScalarType());
        result = type->isVectorTy() ? builder.CreateInsertElement(result, seen, i) : seen;
      }
    }
    for (llvm::Use *use : uses)
      use->set(result);
  }
};

const Registered<FloatingPoint> floatingPoint;

} // namespace
} // namespace wrongcode
