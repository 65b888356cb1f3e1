#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// Lets triage choose what `_mm_undefined_ps()` and its like hold, to see whether that reaches the output.
class UndefinedLanes final : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    for (llvm::CallInst *call : code.all<llvm::CallInst>()) {
      const llvm::StringRef name = call->getCalledOperand()->getName();
      const auto *type = llvm::dyn_cast<llvm::VectorType>(call->getType());
      if (!code.isUsers || type == nullptr || !name.contains("_mm") || !name.contains("_undefined"))
        continue;
      IrBuilder builder(Instrumenter::after(*call));
      llvm::Value *poisoned =
          builder.CreateIsNotNull(hook(builder, "undefined_lanes", {code.site(*call)}, builder.getInt32Ty()));
      call->replaceAllUsesWith(builder.CreateSelect(poisoned,
                                                    llvm::Constant::getAllOnesValue(call->getType()),
                                                    llvm::Constant::getNullValue(call->getType())));
    }
  }
};

const Registered<UndefinedLanes> undefinedLanes;

} // namespace
} // namespace wrongcode
