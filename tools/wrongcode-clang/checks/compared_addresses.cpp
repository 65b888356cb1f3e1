#include "wrongcode-clang/check.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>

namespace wrongcode {
namespace {

/// Shows the monitor each pair of pointers that is compared or subtracted. It may change the answer of a
/// comparison, to see whether the order of objects in memory reaches the output.
class ComparedAddresses final : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    if (code.function.getName().contains("_M_disjunct"))
      ignoreOrder(code);
    for (llvm::Instruction *instruction : code.instructions()) {
      if (llvm::isa<llvm::PtrToIntInst>(instruction))
        noteConversion(code, *instruction);
      auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(instruction);
      if (comparison == nullptr && instruction->getOpcode() != llvm::Instruction::Sub)
        continue;
      llvm::Value *left = addressIn(instruction->getOperand(0));
      llvm::Value *right = addressIn(instruction->getOperand(1));
      if (left == nullptr || right == nullptr)
        continue;
      if (comparison == nullptr)
        subtract(code, *instruction, left, right);
      else if (code.isUsers || comparison->isRelational())
        compare(code, *comparison, left, right);
    }
  }

private:
  /// std::string asks whether a text lies within itself, and either answer gives the same string.
  static void ignoreOrder(Instrumenter &code) {
    IrBuilder builder(code.entry());
    hook(builder, "ignore_order", {builder.getInt32(1)});
    for (llvm::ReturnInst *exit : code.all<llvm::ReturnInst>()) {
      builder.SetInsertPoint(exit);
      hook(builder, "ignore_order", {builder.getInt32(0)});
    }
  }

  static void noteConversion(Instrumenter &code, llvm::Instruction &conversion) {
    if (code.isUsers && isUsedAsNumber(conversion)) {
      ask(code, conversion,
          "an address is used as a number, and the compiler may choose where variables lie");
    } else if (isNamed(code.function, {"_ZNKSt4hashIP"})) { // it orders the keys of an unordered container
      IrBuilder builder(&conversion);
      conversion.setOperand(0, hook(builder, "hash_address",
                                    {code.site(conversion), conversion.getOperand(0)}, builder.getPtrTy()));
    }
  }

  static void subtract(Instrumenter &code, llvm::Instruction &difference, llvm::Value *left,
                       llvm::Value *right) {
    HookSite site = code.siteOf(difference);
    site.flags |= isNamed(difference, {"sub.ptr.sub"}) ? HookSite::Variant : 0;
    IrBuilder builder(&difference);
    hook(builder, "subtract_addresses", {code.emit(site), left, right});
  }

  static void compare(Instrumenter &code, llvm::ICmpInst &comparison, llvm::Value *left, llvm::Value *right) {
    if (code.isUsers && (isFreed(code, *left, comparison) || isFreed(code, *right, comparison)))
      ask(code, comparison, "a pointer is compared after its memory has been freed");
    IrBuilder builder(Instrumenter::after(comparison));
    const llvm::Value *one = llvm::getUnderlyingObject(left);
    const llvm::Value *other = llvm::getUnderlyingObject(right);
    if (code.isUsers && one != other && llvm::isa<llvm::AllocaInst>(one) &&
        llvm::isa<llvm::AllocaInst>(other))
      hook(builder, "compare_locals", {code.site(comparison), left, right});
    HookSite site = code.siteOf(comparison);
    site.flags |= comparison.isRelational() ? HookSite::Variant : 0;
    llvm::Value *inverts = builder.CreateIsNotNull(
        hook(builder, "compare_addresses", {code.emit(site), left, right}, builder.getInt32Ty()));
    llvm::Value *answer = builder.CreateXor(&comparison, inverts);
    comparison.replaceUsesWithIf(answer, [&](const llvm::Use &use) { return use.getUser() != answer; });
  }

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
      return (deallocates(name) || name == "realloc") && llvm::isPotentiallyReachable(call, &use) &&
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
