#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// Shows the monitor each step of a pointer, to see it leave its object or start from null.
class PointerArithmetic final : public Check {
public:
  using Check::Check;

  void instrumentLocals(Instrumenter &code) override {
    if (!code.isUsers)
      return;
    for (llvm::GetElementPtrInst *step : code.all<llvm::GetElementPtrInst>()) {
      IrBuilder builder(Instrumenter::after(*step));
      llvm::Value *base = step->getPointerOperand();
      // A literal null is how offsetof used to be written.
      if (step->getType() != builder.getPtrTy() || step->hasAllZeroIndices() ||
          llvm::isa<llvm::ConstantPointerNull>(base->stripInBoundsOffsets()))
        continue;
      const auto accesses = [&](const llvm::User *user) {
        return llvm::getLoadStorePointerOperand(user) == step;
      };
      HookSite site = code.siteOf(*step);
      site.flags |= llvm::any_of(step->users(), accesses) ? HookSite::Variant : 0;
      if (isArithmetic(*step) && !llvm::any_of(step->users(), isPrefetch))
        hook(builder, "move_pointer", {code.emit(site), base, step});
      else if (step->getSourceElementType()->isStructTy() && !llvm::all_of(step->users(), accesses) &&
               !llvm::isa<llvm::AllocaInst>(base) && !code.function.nullPointerIsDefined())
        hook(builder, "member_address", {code.emit(site), base, step});
    }
  }

private:
  static bool isArithmetic(const llvm::Value &step) {
    return isNamed(step, {"add.ptr", "incdec.ptr", "arrayidx"});
  }

  static bool isPrefetch(const llvm::User *user) {
    const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(user);
    return call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::prefetch;
  }
};

const Registered<PointerArithmetic> pointerArithmetic;

} // namespace
} // namespace wrongcode
