#include "wrongcode-clang/check.h"
#include "wrongcode-clang/float_operations.h"

#include <clang/Lex/Lexer.h>
#include <map>

namespace wrongcode {
namespace {

/// Passes floating-point results through the monitor, which notes where a relaxation could change a value,
/// and can disturb them to see whether the output cares.
class FloatingPoint final : public Check {
public:
  using Check::Check;

  void onPragma(llvm::StringRef words, clang::SourceLocation location) override {
    const auto hasAny = [&](std::initializer_list<llvm::StringRef> parts) {
      return llvm::any_of(parts, [&](llvm::StringRef part) { return words.contains(part); });
    };
    if (hasAny({"optimize", "clang fp", "vectorize", "FP_CONTRACT", "float_control", "CX_LIMITED"}))
      unit.remark(RemarkRole::Fact, "source-relaxation", location, "a pragma");
    if (hasAny({"FENV_ACCESS", "fp exceptions", "float_control"}))
      unit.remark(RemarkRole::Fact, "asks-for-exceptions", location, "a pragma");
  }

  /// Clang does not know GCC's `optimize` attribute.
  void onWarning(llvm::StringRef option, clang::SourceLocation location, llvm::StringRef message) override {
    if (option == "unknown-attributes" && message.contains("optimize"))
      unit.remark(RemarkRole::Fact, "source-relaxation", location, "an optimize attribute");
  }

  void onStatement(const clang::Stmt &statement) override {
    const auto *expression = llvm::dyn_cast<clang::Expr>(&statement);
    if (const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement))
      noteCall(*call);
    if (expression == nullptr ||
        !llvm::isa<clang::BinaryOperator, clang::CallExpr, clang::ExplicitCastExpr>(expression) ||
        (!isNumeric(expression) && llvm::none_of(expression->children(), isNumeric)))
      return;
    const std::string text = quoted(*expression);
    expressions.try_emplace(unit.place(expression->getExprLoc()), text);
    // A product is named with the sum that it may be fused into.
    if (const auto *sum = llvm::dyn_cast<clang::BinaryOperator>(expression);
        sum != nullptr && (sum->isAdditiveOp() || sum->isCompoundAssignmentOp()))
      for (const clang::Expr *term : {sum->getLHS(), sum->getRHS()})
        if (const auto *product = llvm::dyn_cast<clang::BinaryOperator>(term->IgnoreParenImpCasts());
            product != nullptr && product->getOpcode() == clang::BO_Mul)
          expressions.try_emplace(unit.place(product->getExprLoc()), text);
  }

  void instrument(Instrumenter &code) override {
    for (llvm::Instruction *instruction : code.instructions()) {
      const std::optional<FloatOperation> operation = floatOperationOf(*instruction);
      if (const std::optional<FloatOperation> onComplex = complexOperationOf(*instruction))
        interceptComplex(code, llvm::cast<llvm::CallBase>(*instruction), *onComplex);
      else if (llvm::isa<llvm::FCmpInst, llvm::CallBase, llvm::UnaryOperator, llvm::CastInst,
                         llvm::SelectInst, llvm::ReturnInst>(instruction))
        for (llvm::Use &operand : instruction->operands())
          observe(code, *instruction, operand);
      if (operation)
        intercept(code, *instruction, *operation);
      if (operation && !externalCallee(*instruction).empty())
        followErrno(code, *instruction);
    }
  }

private:
  void noteCall(const clang::CallExpr &call) {
    const llvm::StringRef name = calleeName(call);
    const auto note = [&](llvm::StringRef id, const llvm::Twine &message) {
      unit.remark(RemarkRole::Fact, id, call.getBeginLoc(), message);
    };
    if (llvm::is_contained({"feenableexcept", "fetestexcept", "fegetexceptflag"}, name))
      note("uses-exceptions", "the program calls " + name);
    else if (llvm::is_contained({"fegetenv", "feupdateenv", "_mm_getcsr", "ia32_stmxcsr", "aarch64_get_fpsr"},
                                name))
      note("reads-status", "the program calls " + name);
    // What is done to these constants may be folded before the monitor sees it.
    else if (llvm::is_contained({"inf", "inff", "infl", "nan", "nanf", "nanl"}, name) ||
             name.starts_with("huge_val"))
      note("not-finite-constant", "a NaN or an infinity is written here");
  }

  static bool isNumeric(const clang::Stmt *statement) {
    const auto *expression = llvm::dyn_cast_or_null<clang::Expr>(statement);
    if (expression == nullptr || expression->getType().isNull())
      return false;
    const clang::CXXRecordDecl *record = expression->getType()->getAsCXXRecordDecl();
    return expression->getType()->hasFloatingRepresentation() ||
           (record != nullptr && record->isInStdNamespace() && record->getName() == "complex");
  }

  /// Empty if it is too long to read in a message.
  [[nodiscard]] std::string quoted(const clang::Expr &expression) const {
    constexpr size_t longest = 100;
    const clang::SourceManager &sources = unit.compiler.getSourceManager();
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(clang::Lexer::getSourceText(sources.getExpansionRange(expression.getSourceRange()),
                                                  sources, unit.compiler.getLangOpts()),
                      words);
    const std::string text = llvm::join(words, " ");
    return text.empty() || text.size() > longest ? "" : "`" + text + "`";
  }

  static bool isFollowed(const llvm::Type &type) {
    return !llvm::isa<llvm::ScalableVectorType>(type) &&
           (type.getScalarType()->isFloatTy() || type.getScalarType()->isDoubleTy());
  }

  static unsigned lanesOf(const llvm::Value &value) {
    const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(value.getType());
    return vector != nullptr ? vector->getNumElements() : 1;
  }

  static llvm::Value *element(IrBuilder &builder, llvm::Value *value, unsigned index) {
    return value->getType()->isVectorTy() ? builder.CreateExtractElement(value, index) : value;
  }

  static llvm::Value *withElement(IrBuilder &builder, llvm::Value *value, unsigned index, llvm::Value *part) {
    return value->getType()->isVectorTy() ? builder.CreateInsertElement(value, part, index) : part;
  }

  static llvm::Value *lane(IrBuilder &builder, llvm::Value *value, unsigned index) {
    return builder.CreateFPExt(element(builder, value, index), builder.getDoubleTy());
  }

  llvm::Constant *siteFor(Instrumenter &code, const llvm::Instruction &instruction, const llvm::Type &type,
                          FloatOperation operation) const {
    HookSite site = code.siteOf(instruction);
    const auto written = expressions.find(site.place);
    site.text = static_cast<char>(operation) + (written != expressions.end() ? written->second : "");
    site.size = type.getScalarSizeInBits() / 8;
    const auto adds = [](const llvm::User *user) {
      const unsigned next = plainOpcodeOf(*llvm::cast<llvm::Instruction>(user));
      return next == llvm::Instruction::FAdd || next == llvm::Instruction::FSub;
    };
    if (plainOpcodeOf(instruction) == llvm::Instruction::FDiv
            ? !llvm::isa<llvm::Constant>(instruction.getOperand(1))
            : llvm::any_of(instruction.users(), adds))
      site.flags |= HookSite::Variant;
    return code.emit(site);
  }

  /// A double that is special in the same way as a value of a type that the monitor does not take.
  static llvm::Value *standInFor(IrBuilder &builder, llvm::Value *value) {
    llvm::Type *type = builder.getDoubleTy();
    llvm::Value *finite =
        builder.CreateSelect(builder.createIsFPClass(value, llvm::fcNegZero),
                             llvm::ConstantFP::getNegativeZero(type), llvm::ConstantFP::get(type, 1));
    return builder.CreateSelect(builder.createIsFPClass(value, llvm::fcFinite), finite,
                                llvm::ConstantFP::getInfinity(type));
  }

  void observe(Instrumenter &code, llvm::Instruction &user, llvm::Use &operand) const {
    llvm::Value *value = operand.get();
    llvm::Type *type = value->getType();
    if (!type->isFloatingPointTy() && !isFollowed(*type))
      return;
    IrBuilder builder(&user);
    const bool tests = !llvm::isa<llvm::ReturnInst>(user) && !user.getType()->isFPOrFPVectorTy();
    llvm::Constant *site = siteFor(code, user, *type, tests ? FloatOperation::Test : FloatOperation::Use);
    llvm::Value *used = value;
    for (unsigned i = 0; i < lanesOf(*value); ++i) {
      llvm::Value *other =
          hook(builder, "observe_number",
               {site, isFollowed(*type) ? lane(builder, value, i) : standInFor(builder, value)},
               builder.getDoubleTy());
      // The value itself does not pass through the monitor, which would quieten a signalling NaN.
      used = withElement(builder, used, i,
                         builder.CreateSelect(builder.CreateFCmpUNO(other, other), element(builder, value, i),
                                              builder.CreateFPCast(other, type->getScalarType())));
    }
    const auto *call = llvm::dyn_cast<llvm::CallBase>(&user);
    if (call == nullptr || !call->isInlineAsm())
      operand.set(used);
  }

  /// The operand as the monitor takes it, or `result` where the operation does not need it.
  static llvm::Value *operandLane(IrBuilder &builder, llvm::Instruction &instruction,
                                  FloatOperation operation, unsigned operand, unsigned index,
                                  llvm::Value *result) {
    if (llvm::Instruction::isBinaryOp(plainOpcodeOf(instruction)) || operation == FloatOperation::MaxOrMin)
      return lane(builder, instruction.getOperand(operand), index);
    if (operation != FloatOperation::Conversion)
      return result;
    llvm::Value *from = element(builder, instruction.getOperand(0), index);
    if (from->getType()->isFloatingPointTy())
      return builder.CreateFPCast(from, builder.getDoubleTy());
    return plainOpcodeOf(instruction) == llvm::Instruction::SIToFP
               ? builder.CreateSIToFP(from, builder.getDoubleTy())
               : builder.CreateUIToFP(from, builder.getDoubleTy());
  }

  void intercept(Instrumenter &code, llvm::Instruction &instruction, FloatOperation operation) const {
    llvm::Type *type = instruction.getType();
    if (!isFollowed(*type) &&
        llvm::is_contained(
            {FloatOperation::Conversion, FloatOperation::ExactFunction, FloatOperation::MaxOrMin}, operation))
      return;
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
      for (unsigned i = 0; i < lanesOf(instruction); ++i) {
        llvm::Value *own = lane(builder, &instruction, i);
        llvm::Value *left = operandLane(builder, instruction, operation, 0, i, own);
        llvm::Value *right = operandLane(builder, instruction, operation, 1, i, own);
        llvm::Value *seen = hook(builder, "arithmetic", {site, left, right, own}, builder.getDoubleTy());
        result = withElement(builder, result, i, builder.CreateFPTrunc(seen, type->getScalarType()));
      }
    }
    for (llvm::Use *use : uses)
      use->set(result);
  }

  void interceptComplex(Instrumenter &code, llvm::CallBase &call, FloatOperation operation) const {
    constexpr unsigned parts = 4;
    const unsigned first = call.arg_size() - parts; // a pointer to the result may come before them
    llvm::Type *type = call.getArgOperand(first)->getType();
    llvm::Constant *site = siteFor(code, call, *type, operation);
    IrBuilder builder(&call);
    if (!isFollowed(*type)) {
      hook(builder, "other_arithmetic", {site}, builder.getInt32Ty());
      return;
    }
    llvm::SmallVector<llvm::Value *> arguments = {site, nullptr};
    for (unsigned i = 0; i < parts; ++i)
      arguments.push_back(lane(builder, call.getArgOperand(first + i), 0));
    for (unsigned i = 0; i < parts; ++i) {
      arguments[1] = builder.getInt32(i);
      call.setArgOperand(
          first + i,
          builder.CreateFPTrunc(hook(builder, "complex_operand", arguments, builder.getDoubleTy()), type));
    }
  }

  void followErrno(Instrumenter &code, llvm::Instruction &call) const {
    IrBuilder builder(&call);
    hook(builder, "before_math", {});
    builder.SetInsertPoint(Instrumenter::after(call));
    hook(builder, "after_math", {siteFor(code, call, *call.getType(), FloatOperation::Use)});
  }

  std::map<FilePosition, std::string> expressions;
};

const Registered<FloatingPoint> floatingPoint({Input::Source, Input::Fortran});

} // namespace
} // namespace wrongcode
