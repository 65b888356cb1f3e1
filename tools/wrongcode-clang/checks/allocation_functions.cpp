#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// Tests what the program's own allocation functions promise: the `malloc` attribute, and that an
/// `operator new` which may throw never gives null.
class AllocationFunctions final : public Check {
public:
  using Check::Check;

  void onDeclaration(const clang::Decl &declaration) override {
    const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (function == nullptr)
      return;
    if (function->getOverloadedOperator() == clang::OO_New ||
        function->getOverloadedOperator() == clang::OO_Array_New) {
      if (!function->getType()->castAs<clang::FunctionProtoType>()->isNothrow() &&
          !unit.compiler.getLangOpts().CheckNew)
        neverNull.insert(symbolOf(*function));
    } else if (function->hasAttr<clang::RestrictAttr>() && function->getBuiltinID() == 0) {
      declaredMalloc[symbolOf(*function)] = {.place = unit.place(function->getLocation()),
                                             .text = function->getNameAsString(),
                                             .flags = HookSite::Users};
    }
  }

  void instrument(Instrumenter &code) override {
    if (neverNull.contains(code.function.getName()))
      checkResults(code);
    for (llvm::CallBase *call : code.all<llvm::CallBase>()) {
      const auto declared = declaredMalloc.find(call->getCalledOperand()->getName());
      if (declared == declaredMalloc.end() || !call->getType()->isPointerTy())
        continue;
      IrBuilder builder(call);
      llvm::Value *before = hook(builder, "before_fresh", {}, builder.getInt64Ty());
      builder.SetInsertPoint(Instrumenter::after(*call));
      hook(builder, "after_fresh", {code.emit(declared->second), code.site(*call), call, before});
    }
  }

private:
  static void checkResults(Instrumenter &code) {
    IrBuilder builder(code.entry());
    llvm::Value *caller = hook(builder, "caller", {}, builder.getPtrTy());
    for (llvm::ReturnInst *exit : code.all<llvm::ReturnInst>()) {
      builder.SetInsertPoint(exit);
      hook(builder, "new_returns", {code.emit(code.functionSite()), caller, exit->getReturnValue()});
    }
  }

  llvm::StringSet<> neverNull;
  llvm::StringMap<HookSite> declaredMalloc;
};

const Registered<AllocationFunctions> allocationFunctions;

} // namespace
} // namespace wrongcode
