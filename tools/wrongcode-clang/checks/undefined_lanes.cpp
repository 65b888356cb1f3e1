#include "wrongcode-clang/check.h"
#include "wrongcode-clang/unlisted.h"

namespace wrongcode {
namespace {

/// Lets triage choose what `_mm_undefined_ps()` and its like hold, to see whether that reaches the output.
class UndefinedLanes final : public Check {
public:
  using Check::Check;

  /// Before locals become values, when each undefined vector is still one that the source asks for.
  void instrumentLocals(Instrumenter &code) override {
    for (llvm::Instruction *instruction : code.instructions()) {
      if (const auto *store = llvm::dyn_cast<llvm::StoreInst>(instruction);
          store != nullptr && llvm::isa<llvm::UndefValue>(store->getValueOperand()) &&
          store->getValueOperand()->getType()->isScalableTy())
        askIfExecuted(code, *instruction, "a scalable vector with undefined lanes");
      if (!instruction->getType()->isVectorTy() || !givesUndefinedLanes(code, *instruction))
        continue;
      IrBuilder builder(Instrumenter::after(*instruction));
      llvm::Value *poisoned = builder.CreateIsNotNull(
          hook(builder, "undefined_lanes", {code.site(*instruction)}, builder.getInt32Ty()));
      instruction->replaceAllUsesWith(
          builder.CreateSelect(poisoned, llvm::Constant::getAllOnesValue(instruction->getType()),
                               llvm::Constant::getNullValue(instruction->getType())));
    }
  }

private:
  /// A cast to a wider vector fills its upper lanes from a frozen poison.
  static bool givesUndefinedLanes(const Instrumenter &code, const llvm::Instruction &instruction) {
    if (llvm::isa<llvm::FreezeInst>(instruction))
      return llvm::isa<llvm::UndefValue>(instruction.getOperand(0));
    const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const llvm::StringRef name = call != nullptr ? call->getCalledOperand()->getName() : "";
    return code.isUsers && name.contains("_mm") && name.contains("_undefined");
  }
};

const Registered<UndefinedLanes> undefinedLanes;

} // namespace
} // namespace wrongcode
