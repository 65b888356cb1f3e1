#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// What storage held before a constructor ran is gone, even where the constructor sets nothing.
class UnsetMembers final : public Check {
public:
  using Check::Check;

  void instrumentLocals(Instrumenter &code) override {
    const bool inConstructor = isConstructor(code.function);
    for (llvm::CallBase *call : code.all<llvm::CallBase>()) {
      IrBuilder builder(call);
      const llvm::Function *callee = call->getCalledFunction();
      // A member's or a base's constructor is part of the outer one, which may have begun with zeroes.
      if (callee != nullptr && isUsersOwn(*callee) && isConstructor(*callee))
        hook(builder, "construct",
             {call->getArgOperand(0), builder.getInt64(call->getParamDereferenceableBytes(0)),
              builder.getInt32(inConstructor || startsZeroed(*call) ? 1 : 0)});
      if (!externalCallee(*call).empty() && unit.compiler.getLangOpts().CPlusPlus)
        for (llvm::Value *argument : call->args())
          if (argument->getType() == builder.getPtrTy() && !llvm::isa<llvm::Constant>(argument))
            hook(builder, "lend", {argument});
    }
  }

private:
  [[nodiscard]] bool isUsersOwn(const llvm::Function &function) const {
    const llvm::DISubprogram *subprogram = function.getSubprogram();
    return subprogram != nullptr && unit.isUsers(pathOf(subprogram->getFile())) &&
           !subprogram->isArtificial();
  }

  /// Static objects do, and so do those that `T()` makes where the constructor is defaulted.
  static bool startsZeroed(const llvm::CallBase &call) {
    const llvm::Value *object = call.getArgOperand(0);
    const llvm::Instruction *previous = call.getPrevNode();
    while (previous != nullptr && externalCallee(*previous).starts_with("__wrongcode_"))
      previous = previous->getPrevNode();
    const auto *zeroing = llvm::dyn_cast_or_null<llvm::MemIntrinsic>(previous);
    const auto *global = llvm::dyn_cast<llvm::GlobalVariable>(object->stripInBoundsOffsets());
    const bool inStaticInitialiser = call.getFunction()->getName().starts_with("__cxx_global_var_init");
    return (zeroing != nullptr && zeroing->getRawDest() == object &&
            filePositionOf(zeroing->getDebugLoc()).line == filePositionOf(call.getDebugLoc()).line) ||
           inStaticInitialiser || (global != nullptr && global->getValueType()->isStructTy()) ||
           llvm::isa<llvm::PHINode, llvm::IntrinsicInst>(object); // an array's elements; a thread-local
  }
};

const Registered<UnsetMembers> unsetMembers;

} // namespace
} // namespace wrongcode
