#include "wrongcode-clang/check.h"

#include <llvm/Demangle/Demangle.h>

namespace wrongcode {
namespace {

/// A compiler takes a function to end in the thread that it began in, and so reuses a thread-local's address.
class Fibers final : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    llvm::Value *thread = nullptr;
    for (llvm::CallBase *call : code.all<llvm::CallBase>()) {
      const llvm::StringRef name = externalCallee(*call);
      IrBuilder builder(call);
      if (name == "swapcontext") {
        llvm::Value *before = hook(builder, "before_switch", {code.site(*call)}, builder.getPtrTy());
        builder.SetInsertPoint(Instrumenter::after(*call));
        hook(builder, "after_switch", {code.site(*call), before});
      } else if (const llvm::StringRef local = threadLocalOf(*call); code.isUsers && !local.empty()) {
        thread = thread != nullptr ? thread : newThreadSlot(code);
        hook(builder, "use_thread_local", {code.site(*call, llvm::demangle(local)), thread});
      }
    }
  }

private:
  static llvm::StringRef threadLocalOf(const llvm::CallBase &call) {
    const llvm::StringRef name = call.getCalledOperand()->getName();
    if (call.getIntrinsicID() == llvm::Intrinsic::threadlocal_address)
      return call.getArgOperand(0)->getName();
    if (name == "__errno_location")
      return "errno";
    return name == "pthread_self" || name.starts_with("_ZTW") ? name : "";
  }

  static llvm::Value *newThreadSlot(Instrumenter &code) {
    llvm::Value *slot = code.newSlot(llvm::PointerType::getUnqual(code.function.getContext()));
    IrBuilder builder(code.entry());
    builder.CreateStore(llvm::Constant::getNullValue(builder.getPtrTy()), slot);
    return slot;
  }
};

const Registered<Fibers> fibers;

} // namespace
} // namespace wrongcode
