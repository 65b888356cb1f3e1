#include "wrongcode-clang/check.h"

#include <llvm/IR/Dominators.h>

namespace wrongcode {
namespace {

/// A local that is not volatile, and that changes between setjmp and longjmp, has no value afterwards.
class LongjmpLocals final : public Check {
public:
  using Check::Check;

  void instrumentLocals(Instrumenter &code) override {
    std::vector<llvm::CallInst *> setjmps = code.all<llvm::CallInst>();
    std::erase_if(setjmps, [](const llvm::CallInst *call) {
      return !externalCallee(*call).contains("setjmp") || call->arg_empty() ||
             !call->getType()->isIntegerTy(32);
    });
    for (llvm::CallBase *call : code.all<llvm::CallBase>())
      if (llvm::is_contained({"longjmp", "_longjmp", "siglongjmp", "__longjmp_chk"}, externalCallee(*call))) {
        IrBuilder builder(call);
        hook(builder, "long_jump", {code.site(*call), call->getArgOperand(0)});
      }
    if (setjmps.empty())
      return;
    traceTargets(code, setjmps);
    const llvm::DominatorTree dominators(code.function);
    for (llvm::AllocaInst *slot : code.all<llvm::AllocaInst>()) {
      const llvm::DILocalVariable *variable = code.isUsers ? variableOf(*slot) : nullptr;
      if (variable == nullptr || !slot->isStaticAlloca())
        continue;
      for (llvm::CallInst *setjmp : setjmps)
        if (mayChangeUnseen(*slot) && isAliveAt(*slot, *setjmp, dominators) &&
            !hasQualifier(variable->getType(), llvm::dwarf::DW_TAG_volatile_type))
          compare(code, *slot, variable->getName(), *setjmp);
      follow(code, *slot, variable->getName(), setjmps);
    }
  }

private:
  enum LocalState : uint8_t { Unchanged, Changed, Indeterminate };

  /// Lets the monitor find a jump into a function that has returned.
  static void traceTargets(Instrumenter &code, const std::vector<llvm::CallInst *> &setjmps) {
    IrBuilder builder(code.entry());
    llvm::Value *thisCall = code.newSlot(builder.getInt8Ty());
    for (llvm::CallInst *setjmp : setjmps) {
      builder.SetInsertPoint(Instrumenter::after(*setjmp));
      hook(builder, "set_jump", {code.site(*setjmp), setjmp->getArgOperand(0), thisCall, setjmp});
    }
    for (llvm::ReturnInst *exit : code.all<llvm::ReturnInst>()) {
      builder.SetInsertPoint(exit);
      hook(builder, "end_jumps", {thisCall});
    }
  }

  /// Other than by the stores that `follow` sees.
  static bool mayChangeUnseen(const llvm::Value &address) {
    return llvm::any_of(address.users(), [&](const llvm::User *user) {
      if (const auto *member = llvm::dyn_cast<llvm::GetElementPtrInst>(user))
        return !member->hasAllConstantIndices() || mayChangeUnseen(*member);
      const llvm::StringRef callee = externalCallee(*llvm::cast<llvm::Instruction>(user));
      return llvm::getLoadStorePointerOperand(user) != &address &&
             !llvm::isa<llvm::LifetimeIntrinsic>(user) && !callee.starts_with("__wrongcode_") &&
             !callee.contains("setjmp");
    });
  }

  static bool isAliveAt(const llvm::AllocaInst &slot, const llvm::Instruction &place,
                        const llvm::DominatorTree &dominators) {
    return llvm::none_of(slot.users(), [&](const llvm::User *user) {
      const auto *marker = llvm::dyn_cast<llvm::LifetimeIntrinsic>(user);
      return marker != nullptr && marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start &&
             !dominators.dominates(marker, &place);
    });
  }

  static void compare(Instrumenter &code, llvm::AllocaInst &slot, llvm::StringRef name,
                      llvm::CallInst &setjmp) {
    const llvm::TypeSize size = slot.getAllocationSize(code.function.getDataLayout()).value();
    IrBuilder builder(Instrumenter::after(setjmp));
    HookSite site = code.siteOf(setjmp);
    site.text = name;
    site.size = size.getKnownMinValue();
    hook(builder, "compare_at_setjmp",
         {code.emit(site), &slot, code.newSlot(llvm::ArrayType::get(builder.getInt8Ty(), site.size)),
          &setjmp});
  }

  /// One state for each member that is reached at a constant offset.
  static void follow(Instrumenter &code, llvm::AllocaInst &slot, llvm::StringRef name,
                     const std::vector<llvm::CallInst *> &setjmps) {
    std::map<int64_t, llvm::Value *> states;
    for (llvm::Instruction *access : code.instructions()) {
      llvm::Value *address = llvm::getLoadStorePointerOperand(access);
      llvm::APInt offset(64, 0);
      if (address == nullptr || access->isVolatile() ||
          address->stripAndAccumulateConstantOffsets(code.function.getDataLayout(), offset, true) != &slot)
        continue;
      llvm::Value *&state = states[offset.getSExtValue()];
      state = state != nullptr ? state : newState(code, setjmps);
      IrBuilder builder(access);
      if (llvm::isa<llvm::StoreInst>(access))
        builder.CreateStore(builder.getInt32(Changed), state);
      else
        hook(builder, "read_after_setjmp",
             {code.site(*access, name), builder.CreateLoad(builder.getInt32Ty(), state)});
    }
  }

  static llvm::Value *newState(Instrumenter &code, const std::vector<llvm::CallInst *> &setjmps) {
    IrBuilder builder(code.entry());
    llvm::Value *state = code.newSlot(builder.getInt32Ty());
    builder.CreateStore(builder.getInt32(Unchanged), state);
    for (llvm::CallInst *setjmp : setjmps) {
      builder.SetInsertPoint(Instrumenter::after(*setjmp));
      llvm::Value *lost =
          builder.CreateAnd(builder.CreateIsNotNull(setjmp),
                            builder.CreateIsNotNull(builder.CreateLoad(builder.getInt32Ty(), state)));
      builder.CreateStore(
          builder.CreateSelect(lost, builder.getInt32(Indeterminate), builder.getInt32(Unchanged)), state);
    }
    return state;
  }
};

const Registered<LongjmpLocals> longjmpLocals;

} // namespace
} // namespace wrongcode
