#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// A local that is not volatile, and that changes between setjmp and longjmp, has no value afterwards.
class LongjmpLocals final : public Check {
public:
  using Check::Check;

  void instrumentLocals(Instrumenter &code) override {
    std::vector<llvm::CallInst *> setjmps = code.all<llvm::CallInst>();
    std::erase_if(setjmps,
                  [](const llvm::CallInst *call) { return !externalCallee(*call).contains("setjmp"); });
    if (setjmps.empty() || !code.isUsers)
      return;
    unit.remark(RemarkRole::OpenQuestion, "indeterminate-after-longjmp", code.siteOf(*setjmps[0]).place,
                "after longjmp, the check follows only locals that this function itself assigns");
    for (llvm::AllocaInst *slot : code.all<llvm::AllocaInst>())
      if (const llvm::DILocalVariable *variable = variableOf(*slot);
          variable != nullptr && slot->isStaticAlloca())
        follow(code, *slot, variable->getName(), setjmps);
  }

private:
  enum LocalState : uint8_t { Unchanged, Changed, Indeterminate };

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
    IrBuilder builder(&code.function.getEntryBlock().front());
    llvm::Value *state = builder.CreateAlloca(builder.getInt32Ty());
    builder.SetInsertPoint(code.entry());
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
