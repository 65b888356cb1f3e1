#include "wrongcode-clang/check.h"
#include "wrongcode-clang/llvm_versions.h"

namespace wrongcode {
namespace {

/// Finds x87 arithmetic while its registers still hold MMX values.
class MmxState final : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    const llvm::Triple target(code.function.getParent()->getTargetTriple());
    const auto isWide = [](const llvm::Type *type) { return type->isX86_FP80Ty(); };
    const auto isX87 = [&](const llvm::Type *type) {
      return isWide(type) ||
             (target.getArch() == llvm::Triple::x86 && code.isUsers && type->isFloatingPointTy());
    };
    for (llvm::Instruction *instruction : code.instructions()) {
      const auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(instruction);
      if (llvm::isa<llvm::PHINode>(instruction) || instruction->isEHPad())
        continue;
      IrBuilder builder(instruction);
      if (intrinsic != nullptr && intrinsic->getCalledOperand()->getName().ends_with("emms"))
        hook(builder, "empty_mmx", {});
      else if (target.isX86() && (intrinsic != nullptr || !code.isUsers) && involves(*instruction, isMmxType))
        hook(builder, "use_mmx", {code.site(*instruction)});
      else if (involves(*instruction, isX87))
        hook(builder, "use_x87",
             {code.site(*instruction), builder.getInt32(involves(*instruction, isWide) ? 1 : 0)});
    }
  }

private:
  static bool involves(const llvm::Instruction &instruction,
                       llvm::function_ref<bool(const llvm::Type *)> test) {
    return test(instruction.getType()) ||
           llvm::any_of(instruction.operand_values(),
                        [&](const llvm::Value *operand) { return test(operand->getType()); });
  }
};

const Registered<MmxState> mmxState;

} // namespace
} // namespace wrongcode
