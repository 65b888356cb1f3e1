#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// A loop that changes nothing but its own values, and comes back to values that it had, never ends.
class EndlessLoops final : public Check {
public:
  using Check::Check;

  /// Judges each function before hooks add effects of their own.
  void instrumentLocals(Instrumenter &code) override { hasEffects(code.function); }

  void instrument(Instrumenter &code) override {
    if (!code.isUsers)
      return;
    const llvm::SmallPtrSet<const llvm::Instruction *, 32> own(code.instructions().begin(),
                                                               code.instructions().end());
    for (llvm::Loop *loop : code.loops()) {
      const auto effect = [&](const llvm::Instruction &instruction) {
        return own.contains(&instruction) && isEffect(instruction, false);
      };
      if (llvm::isMustProgress(loop) && llvm::none_of(loop->blocks(), [&](const llvm::BasicBlock *block) {
            return llvm::any_of(*block, effect);
          }))
        watch(code, *loop);
    }
  }

private:
  bool isEffect(const llvm::Instruction &instruction, bool inCallee) {
    if (llvm::isa<llvm::LifetimeIntrinsic, llvm::DbgInfoIntrinsic, llvm::AssumeInst>(instruction) ||
        externalCallee(instruction).starts_with("__wrongcode_"))
      return false;
    if (const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      const llvm::Function *callee = call->getCalledFunction();
      return callee == nullptr || (callee->isDeclaration() ? !call->onlyReadsMemory() : hasEffects(*callee));
    }
    if (const auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction); store != nullptr && inCallee)
      return !store->isSimple() ||
             !llvm::isa<llvm::AllocaInst>(store->getPointerOperand()->stripInBoundsOffsets());
    return instruction.mayWriteToMemory() || instruction.isAtomic();
  }

  bool hasEffects(const llvm::Function &function) {
    if (const auto [known, isNew] = effects.try_emplace(&function, true); !isNew)
      return known->second;
    const bool any = llvm::any_of(function, [&](const llvm::BasicBlock &block) {
      return llvm::any_of(block,
                          [&](const llvm::Instruction &instruction) { return isEffect(instruction, true); });
    });
    return effects[&function] = any;
  }

  static void watch(Instrumenter &code, llvm::Loop &loop) {
    llvm::BasicBlock &header = *loop.getHeader();
    const auto isScalar = [](const llvm::PHINode &phi) {
      return phi.getType()->isPointerTy() ||
             (!phi.getType()->isVectorTy() && phi.getType()->isSingleValueType() &&
              phi.getType()->getPrimitiveSizeInBits() <= 64);
    };
    if (!llvm::all_of(header.phis(), isScalar) || loop.getLoopPredecessor() == nullptr)
      return;
    IrBuilder builder(&code.function.getEntryBlock().front());
    llvm::Value *memo = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt64Ty(), 2));
    builder.SetInsertPoint(loop.getLoopPredecessor()->getTerminator());
    builder.CreateStore(builder.getInt64(0), memo);

    builder.SetInsertPoint(&*header.getFirstInsertionPt());
    llvm::Value *state = builder.getInt64(0);
    for (llvm::PHINode &phi : header.phis()) {
      llvm::Value *bits =
          phi.getType()->isPointerTy()
              ? builder.CreatePtrToInt(&phi, builder.getInt64Ty())
              : builder.CreateBitCast(&phi, builder.getIntNTy(phi.getType()->getPrimitiveSizeInBits()));
      state =
          hook(builder, "mix", {state, builder.CreateZExt(bits, builder.getInt64Ty())}, builder.getInt64Ty());
    }
    HookSite site = code.functionSite();
    if (const FilePosition start = filePositionOf(loop.getStartLoc()); start.line != 0)
      site.place = start;
    hook(builder, "loop_state", {code.emit(site), memo, state});
  }

  llvm::DenseMap<const llvm::Function *, bool> effects;
};

const Registered<EndlessLoops> endlessLoops;

} // namespace
} // namespace wrongcode
