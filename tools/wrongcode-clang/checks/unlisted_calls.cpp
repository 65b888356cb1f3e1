#include "wrongcode-clang/allow_list.h"
#include "wrongcode-clang/check.h"
#include "wrongcode-clang/unlisted.h"

#include <llvm/Support/Path.h>

namespace wrongcode {

void askIfExecuted(Instrumenter &code, llvm::Instruction &instruction, const llvm::Twine &what,
                   llvm::Value *condition) {
  IrBuilder builder(llvm::isa<llvm::PHINode>(instruction) || instruction.isEHPad()
                        ? &*instruction.getParent()->getFirstInsertionPt()
                        : &instruction);
  hook(builder, "unlisted",
       {code.site(instruction, what.str()),
        builder.CreateZExt(condition != nullptr ? condition : builder.getTrue(), builder.getInt32Ty())});
}

namespace {

/// Holds each call of a library function or of a target's intrinsic against the allow-list. That includes the calls in
/// the library's own headers, whose other code is checked like the user's.
class UnlistedCalls final : public Check {
public:
  using Check::Check;

  void instrumentLocals(Instrumenter &code) override {
    if (!code.function.hasLocalLinkage())
      markerOf(code.function, true);
    for (llvm::Instruction *instruction : code.instructions()) {
      for (llvm::Value *operand : instruction->operand_values())
        if (auto *function = llvm::dyn_cast<llvm::Function>(operand);
            function != nullptr && function->isDeclaration())
          checkFunction(code, *instruction, *function);
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(instruction);
          call != nullptr && call->getCalledFunction() != nullptr) {
        checkRange(code, *call);
        checkKeptPointer(code, *call);
        checkCharacter(code, *call);
        checkHeader(code, *call);
      }
    }
  }

private:
  /// Only the link tells whether another source of the user's defines a function. Each defines a symbol beside it.
  static llvm::GlobalVariable *markerOf(llvm::GlobalValue &function, bool defines) {
    llvm::Module &module = *function.getParent();
    llvm::Type *byte = llvm::Type::getInt8Ty(module.getContext());
    const std::string name = "__wrongcode_has_" + function.getName().ltrim('\1').str();
    if (llvm::GlobalVariable *known = module.getNamedGlobal(name))
      return known;
    if (defines)
      for (llvm::GlobalAlias &alias : module.aliases())
        if (alias.getAliasee() == &function)
          markerOf(alias, true);
    return new llvm::GlobalVariable(module, byte, true,
                                    defines ? llvm::GlobalValue::WeakAnyLinkage
                                            : llvm::GlobalValue::ExternalWeakLinkage,
                                    defines ? llvm::Constant::getNullValue(byte) : nullptr, name);
  }

  static void checkFunction(Instrumenter &code, llvm::Instruction &use, llvm::Function &function) {
    const llvm::StringRef name = function.getName();
    if (function.isTargetIntrinsic() && !isModelled(llvm::cast<llvm::CallBase>(use)))
      askIfExecuted(code, use, "the intrinsic " + name);
    else if (!function.isIntrinsic() && !name.starts_with("__wrongcode_") && !isListedFunction(name))
      askIfExecuted(code, use, nameOfFunction(name), IrBuilder(&use).CreateIsNull(markerOf(function, false)));
  }

  /// SVE's _x forms leave their inactive lanes unspecified.
  static bool isModelled(const llvm::CallBase &call) {
    const llvm::StringRef name = llvm::Intrinsic::getBaseName(call.getIntrinsicID());
    const auto isVector = [](const llvm::Value *value) {
      llvm::Type *type = value->getType();
      return type->isVectorTy() || (type->isStructTy() && type->getStructElementType(0)->isVectorTy());
    };
    const bool leavesLanesOpen =
        name.starts_with("llvm.aarch64.sve.") &&
        (name.ends_with(".u") || (call.arg_size() > 0 && llvm::isa<llvm::UndefValue>(call.getArgOperand(0))));
    return isListed(Listed::TargetIntrinsic, name) ||
           (!leavesLanesOpen && (isVector(&call) || llvm::any_of(call.args(), isVector)));
  }

  /// Another header may have preconditions that nothing asserts, or results that are left open.
  static void checkHeader(Instrumenter &code, llvm::CallBase &call) {
    const llvm::DISubprogram *callee = call.getCalledFunction()->getSubprogram();
    const llvm::StringRef header = callee != nullptr && code.isUsers ? callee->getFilename() : "";
    if (header.contains("/include/c++/") && !isListed(Listed::Header, llvm::sys::path::filename(header)))
      askIfExecuted(code, call, callee->getName() + " of <" + llvm::sys::path::filename(header) + ">");
  }

  /// The C library's tables also cover a negative char.
  static void checkCharacter(Instrumenter &code, llvm::CallBase &call) {
    const llvm::StringRef name = externalCallee(call);
    IrBuilder builder(&call);
    if (isListed(Listed::Predicate, name) && call.arg_size() == 1 &&
        call.getArgOperand(0)->getType()->isIntegerTy(32))
      askIfExecuted(
          code, call, name + " of a number that is no character",
          builder.CreateICmpUGT(builder.CreateSub(call.getArgOperand(0), builder.getInt32(SCHAR_MIN)),
                                builder.getInt32(UCHAR_MAX - SCHAR_MIN)));
  }

  /// The library goes on using a stream's buffer, where no check sees whether that is alive.
  static void checkKeptPointer(Instrumenter &code, llvm::CallBase &call) {
    const llvm::StringRef name = externalCallee(call);
    if ((name == "setbuf" || name == "setvbuf") && call.arg_size() > 1 &&
        !llvm::isa<llvm::Constant>(call.getArgOperand(1)))
      askIfExecuted(code, call, "a stream buffer that is not static");
  }

  /// These give an unspecified integer for a number that is too large, or for a NaN.
  static void checkRange(Instrumenter &code, llvm::CallBase &call) {
    llvm::StringRef name = call.getCalledFunction()->getName();
    name.consume_front("llvm.");
    const auto startsName = [&](const char *start) { return name.starts_with(start); };
    const bool rounds = llvm::any_of(std::array{"lrint", "llrint", "lround", "llround"}, startsName);
    if ((!rounds && !startsName("frexp")) || call.arg_size() == 0 ||
        !call.getArgOperand(0)->getType()->isFloatingPointTy())
      return;
    IrBuilder builder(&call);
    llvm::Value *size = builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, call.getArgOperand(0));
    constexpr double largestLong = 0x1p63;
    askIfExecuted(code, call, name.split('.').first + " of a number that is out of its range",
                  builder.CreateFCmpUGE(size, rounds ? llvm::ConstantFP::get(size->getType(), largestLong)
                                                     : llvm::ConstantFP::getInfinity(size->getType())));
  }
};

const Registered<UnlistedCalls> unlistedCalls({Input::Source, Input::Ir});

} // namespace
} // namespace wrongcode
