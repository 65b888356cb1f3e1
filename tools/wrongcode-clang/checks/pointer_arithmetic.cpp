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
    traceMemberArrays(code);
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
      site.size =
          code.function.getDataLayout().getTypeAllocSize(step->getResultElementType()).getKnownMinValue();
      if (isArithmetic(*step) && !llvm::any_of(step->users(), isPrefetch))
        hook(builder, "move_pointer", {code.emit(site), base, step});
      else if (step->getSourceElementType()->isStructTy() && !llvm::all_of(step->users(), accesses) &&
               !llvm::isa<llvm::AllocaInst>(base) && !code.function.nullPointerIsDefined())
        hook(builder, "member_address", {code.emit(site), base, step});
    }
  }

private:
  /// Another member follows it. Clang folds a global's first member into the global's own address.
  static bool isInnerMember(const llvm::Value &array) {
    const auto *member = llvm::dyn_cast<llvm::GEPOperator>(&array);
    const auto *global = llvm::dyn_cast<llvm::GlobalVariable>(&array);
    const auto *record = llvm::dyn_cast<llvm::StructType>(member != nullptr   ? member->getSourceElementType()
                                                          : global != nullptr ? global->getValueType()
                                                                              : array.getType());
    if (record == nullptr || record->isLiteral() || (member != nullptr && member->getNumIndices() != 2))
      return false;
    const uint64_t field =
        member != nullptr ? llvm::cast<llvm::ConstantInt>(member->getOperand(2))->getZExtValue() : 0;
    return field + 1 < record->getNumElements();
  }

  static bool followsArray(const llvm::GetElementPtrInst &member) {
    const auto *record = llvm::dyn_cast<llvm::StructType>(member.getSourceElementType());
    if (record == nullptr || member.getNumIndices() != 2)
      return false;
    const uint64_t field = llvm::cast<llvm::ConstantInt>(member.getOperand(2))->getZExtValue();
    return field > 0 && record->getElementType(field - 1)->isArrayTy();
  }

  /// UBSan checks a subscript of the member itself.
  static void traceMemberArrays(Instrumenter &code) {
    const llvm::DataLayout &layout = code.function.getDataLayout();
    for (llvm::Instruction *instruction : code.instructions()) {
      IrBuilder builder(instruction);
      auto *step = llvm::dyn_cast<llvm::GetElementPtrInst>(instruction);
      auto *array = step != nullptr ? llvm::dyn_cast<llvm::ArrayType>(step->getSourceElementType()) : nullptr;
      const auto accesses = [&](const llvm::User *user) {
        return llvm::getLoadStorePointerOperand(user) == step;
      };
      if (array != nullptr && isInnerMember(*step->getPointerOperand()) &&
          !llvm::all_of(step->users(), accesses))
        hook(builder, "member_array",
             {step->getPointerOperand(), builder.getInt64(layout.getTypeAllocSize(array)),
              builder.getInt64(layout.getTypeAllocSize(array->getElementType()))});
      if (step != nullptr && followsArray(*step) && !llvm::all_of(step->users(), accesses)) {
        IrBuilder later(Instrumenter::after(*step));
        hook(later, "member_after_array", {step});
      }
      llvm::Value *address = llvm::getLoadStorePointerOperand(instruction);
      const auto *element = llvm::dyn_cast_or_null<llvm::GetElementPtrInst>(address);
      if (llvm::isa_and_nonnull<llvm::LoadInst, llvm::CallBase, llvm::PHINode>(
              element != nullptr && element->getNumIndices() == 1 ? element->getPointerOperand() : address) &&
          address->getType() == builder.getPtrTy())
        hook(builder, "follow_pointer", {code.site(*instruction), address});
    }
  }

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
