#include "wrongcode-clang/check.h"

#include <llvm/Analysis/ValueTracking.h>

namespace wrongcode {
namespace {

/// Finds the pointers to dead variables that ASan takes for live ones: to one of a loop's last iteration, whose place the
/// next has taken, and to what alloca gave a function that has returned.
class OutlivingPointers final : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    if (!code.isUsers)
      return;
    for (const llvm::Loop *loop : code.loops())
      for (const llvm::PHINode &carried : loop->getHeader()->phis())
        for (const llvm::AllocaInst *slot : slotsBehind(carried))
          if (isBornIn(*loop, *slot))
            ask(code, "a pointer to a variable of a loop's body is kept for the next iteration");
    for (const llvm::Instruction *instruction : code.instructions())
      if (llvm::isa<llvm::StoreInst, llvm::ReturnInst>(instruction) && instruction->getNumOperands() > 0)
        for (const llvm::AllocaInst *slot : slotsBehind(*instruction->getOperand(0)))
          if (!slot->isStaticAlloca())
            ask(code, "a pointer to a variable-length object is kept, and ASan does not see its life end");
  }

private:
  static std::vector<const llvm::AllocaInst *> slotsBehind(const llvm::Value &value) {
    llvm::SmallVector<const llvm::Value *> objects;
    if (value.getType()->isPointerTy())
      llvm::getUnderlyingObjects(&value, objects);
    std::vector<const llvm::AllocaInst *> slots;
    for (const llvm::Value *object : objects)
      if (const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(object))
        slots.push_back(slot);
    return slots;
  }

  /// What alloca gives lasts until the function returns.
  static bool isBornIn(const llvm::Loop &loop, const llvm::AllocaInst &slot) {
    return (loop.contains(&slot) && isNamed(slot, {"vla"})) ||
           llvm::any_of(slot.users(), [&](const llvm::User *user) {
             const auto *marker = llvm::dyn_cast<llvm::LifetimeIntrinsic>(user);
             return marker != nullptr && marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start &&
                    loop.contains(marker);
           });
  }

  static void ask(Instrumenter &code, llvm::StringRef message) {
    HookSite site = code.functionSite();
    site.text = message;
    IrBuilder builder(code.entry());
    hook(builder, "doubt_lifetime", {code.emit(site)});
  }
};

const Registered<OutlivingPointers> outlivingPointers;

} // namespace
} // namespace wrongcode
