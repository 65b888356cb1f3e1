#include "wrongcode-clang/check.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>

namespace wrongcode {
namespace {

/// Shows the monitor each pair of pointers that the user's code compares or subtracts.
class ComparedAddresses final : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    for (llvm::Instruction *instruction : code.instructions()) {
      if (code.isUsers && llvm::isa<llvm::PtrToIntInst>(instruction) && isUsedAsNumber(*instruction))
        ask(code, *instruction,
            "an address is used as a number, and the compiler may choose where variables lie");
      const auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(instruction);
      if (!code.isUsers || (comparison == nullptr && instruction->getOpcode() != llvm::Instruction::Sub))
        continue;
      llvm::Value *left = addressIn(instruction->getOperand(0));
      llvm::Value *right = addressIn(instruction->getOperand(1));
      if (left == nullptr || right == nullptr)
        continue;
      if (comparison != nullptr &&
          (isFreed(code, *left, *instruction) || isFreed(code, *right, *instruction)))
        ask(code, *instruction, "a pointer is compared after its memory has been freed");
      const llvm::Value *one = llvm::getUnderlyingObject(left);
      const llvm::Value *other = llvm::getUnderlyingObject(right);
      if (one != other && llvm::isa<llvm::AllocaInst>(one) && llvm::isa<llvm::AllocaInst>(other))
        ask(code, *instruction, "this compares where two local variables lie, which the compiler may choose");
      HookSite site = code.siteOf(*instruction);
      site.flags |= comparison == nullptr || comparison->isRelational() ? HookSite::Variant : 0;
      IrBuilder builder(instruction);
      hook(builder, "compare_addresses", {code.emit(site), left, right});
    }
  }

private:
  static void ask(Instrumenter &code, llvm::Instruction &instruction, llvm::StringRef message) {
    IrBuilder builder(&instruction);
    hook(builder, "doubt_address", {code.site(instruction, message)});
  }

  /// For more than its alignment, its distance from another, or to be made a pointer again.
  static bool isUsedAsNumber(const llvm::Instruction &value) {
    return llvm::any_of(value.users(), [](const llvm::User *user) {
      const auto *next = llvm::cast<llvm::Instruction>(user);
      const auto *constant =
          next->isBinaryOp() ? llvm::dyn_cast<llvm::ConstantInt>(next->getOperand(1)) : nullptr;
      const bool betweenAddresses =
          next->getNumOperands() == 2 &&
          llvm::all_of(next->operand_values(), llvm::IsaPred<llvm::PtrToIntOperator>);
      const bool takesLowBits =
          constant != nullptr && !constant->isNegative() &&
          (next->getOpcode() == llvm::Instruction::And || next->getOpcode() == llvm::Instruction::URem);
      if (betweenAddresses || takesLowBits || llvm::isa<llvm::IntToPtrInst>(next) ||
          externalCallee(*next).starts_with("__wrongcode_"))
        return false;
      return !next->isBinaryOp() || isUsedAsNumber(*next);
    });
  }

  static bool isFreed(Instrumenter &code, const llvm::Value &pointer, const llvm::Instruction &use) {
    return !llvm::isa<llvm::Constant>(pointer) && llvm::any_of(pointer.users(), [&](const llvm::User *user) {
      const auto *call = llvm::cast<llvm::Instruction>(user);
      const llvm::StringRef name = externalCallee(*call);
      return (name == "free" || name == "realloc" || name.starts_with("_Zdl") || name.starts_with("_Zda")) &&
             llvm::isPotentiallyReachable(call, &use) &&
             !llvm::DominatorTree(code.function).dominates(&use, call);
    });
  }

  static llvm::Value *addressIn(llvm::Value *value) {
    if (auto *cast = llvm::dyn_cast<llvm::PtrToIntOperator>(value))
      value = cast->getPointerOperand();
    return value->getType() == llvm::PointerType::getUnqual(value->getContext()) &&
                   !llvm::isa<llvm::ConstantPointerNull>(value)
               ? value
               : nullptr;
  }
};

const Registered<ComparedAddresses> comparedAddresses;

} // namespace
} // namespace wrongcode
