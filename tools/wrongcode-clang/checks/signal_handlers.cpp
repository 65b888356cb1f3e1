#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// Tells the monitor when a signal handler runs, so that it sees what that shares with the rest of the program.
class SignalHandlers final : public Check {
public:
  using Check::Check;

  void instrumentLocals(Instrumenter &code) override {
    for (llvm::CallBase *call : code.all<llvm::CallBase>()) {
      const llvm::StringRef name = externalCallee(*call);
      IrBuilder builder(call);
      if (installsHandler(name) && !call->arg_empty() && call->getArgOperand(0)->getType()->isIntegerTy(32)) {
        builder.SetInsertPoint(Instrumenter::after(*call));
        hook(builder, "handler_installed", {call->getArgOperand(0)});
      } else if (waitsForSignal(name)) {
        hook(builder, "wait_for_signal", {builder.getInt32(1)});
        builder.SetInsertPoint(Instrumenter::after(*call));
        hook(builder, "wait_for_signal", {builder.getInt32(0)});
      }
    }
    if (!code.isUsers || !mayBeHandler(code.function))
      return;
    IrBuilder builder(code.entry());
    llvm::Value *frame = topOfFrame(builder);
    llvm::Value *outer = hook(builder, "enter_handler",
                              {code.emit(code.functionSite()), &code.function, frame}, builder.getPtrTy());
    for (llvm::ReturnInst *exit : code.all<llvm::ReturnInst>()) {
      builder.SetInsertPoint(exit);
      hook(builder, "leave_handler", {outer});
    }
  }

private:
  static bool installsHandler(llvm::StringRef name) {
    return llvm::is_contained({"signal", "sigaction", "__sysv_signal", "sysv_signal", "bsd_signal", "sigset"},
                              name);
  }

  static bool waitsForSignal(llvm::StringRef name) {
    return llvm::is_contained({"raise", "abort", "kill", "pthread_kill", "sigqueue", "sigsuspend", "pause",
                               "sigprocmask", "pthread_sigmask", "pselect", "ppoll", "sleep", "usleep",
                               "nanosleep"},
                              name);
  }

  static bool mayBeHandler(const llvm::Function &function) {
    return function.arg_size() <= 3 &&
           (function.arg_empty() || function.getArg(0)->getType()->isIntegerTy(32)) &&
           (function.hasAddressTaken() ||
            (!function.hasLocalLinkage() && function.getReturnType()->isVoidTy()));
  }
};

const Registered<SignalHandlers> signalHandlers;

} // namespace
} // namespace wrongcode
