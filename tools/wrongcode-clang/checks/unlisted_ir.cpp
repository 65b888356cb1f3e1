#include "wrongcode-clang/allow_list.h"
#include "wrongcode-clang/check.h"
#include "wrongcode-clang/unlisted.h"

namespace wrongcode {
namespace {

/// Holds an IR kernel's instructions, flags, attributes and metadata against the allow-list.
class UnlistedIr final : public Check {
public:
  using Check::Check;

  void instrumentLocals(Instrumenter &code) override {
    checkAttributes(code, *code.entry(), code.function.getAttributes());
    for (llvm::Instruction *instruction : code.instructions()) {
      if (const std::string what = unlistedIn(*instruction); !what.empty())
        askIfExecuted(code, *instruction, what);
      if (const auto *call = llvm::dyn_cast<llvm::CallBase>(instruction))
        checkAttributes(code, *instruction, call->getAttributes());
    }
  }

private:
  static void checkAttributes(Instrumenter &code, llvm::Instruction &place,
                              const llvm::AttributeList &attributes) {
    for (const llvm::AttributeSet &set : attributes)
      for (const llvm::Attribute &attribute : set) {
        const llvm::StringRef name = attribute.isStringAttribute()
                                         ? attribute.getKindAsString()
                                         : llvm::Attribute::getNameFromAttrKind(attribute.getKindAsEnum());
        if (!isListed(Listed::IrAttribute, name))
          askIfExecuted(code, place, "the attribute " + name);
      }
  }

  static bool isPartlyUndefined(const llvm::Value *operand) {
    const auto *constant = llvm::dyn_cast<llvm::Constant>(operand);
    return constant != nullptr && !llvm::isa<llvm::UndefValue>(constant) &&
           constant->containsUndefOrPoisonElement();
  }

  /// Empty if all of it is listed. MSan follows a value that is undefined as a whole.
  static std::string unlistedIn(const llvm::Instruction &instruction) {
    const std::string opcode = instruction.getOpcodeName();
    const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const llvm::Function *callee = call != nullptr ? call->getCalledFunction() : nullptr;
    const auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
    const auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction);
    if (!isListed(Listed::IrInstruction, opcode) || instruction.isAtomic() ||
        (call != nullptr && call->isInlineAsm()))
      return "this " + opcode;
    if (llvm::isa<llvm::FPMathOperator>(instruction) && instruction.getFastMathFlags().any())
      return opcode + " with fast-math flags";
    if (comparison != nullptr && comparison->isRelational() &&
        comparison->getOperand(0)->getType()->isPtrOrPtrVectorTy())
      return "the order of two pointers";
    if (llvm::any_of(instruction.operand_values(), isPartlyUndefined) ||
        (shuffle != nullptr && llvm::is_contained(shuffle->getShuffleMask(), llvm::PoisonMaskElem)) ||
        (llvm::isa<llvm::FreezeInst>(instruction) && llvm::isa<llvm::Constant>(instruction.getOperand(0))))
      return opcode + " of undefined values";
    if (llvm::isa<llvm::FreezeInst>(instruction) &&
        llvm::isa<llvm::LoadInst, llvm::PHINode, llvm::Argument>(instruction.getOperand(0)))
      return "freeze of a value that may be unset";
    if (callee != nullptr && callee->isIntrinsic() && !callee->isTargetIntrinsic() &&
        !isListed(Listed::IrIntrinsic,
                  callee->getIntrinsicID() != 0
                      ? llvm::Intrinsic::getBaseName(callee->getIntrinsicID()).drop_front(5)
                      : ""))
      return "the intrinsic " + callee->getName().str();
    llvm::SmallVector<std::pair<unsigned, llvm::MDNode *>> attached;
    llvm::SmallVector<llvm::StringRef> names;
    instruction.getAllMetadataOtherThanDebugLoc(attached);
    if (!attached.empty())
      instruction.getContext().getMDKindNames(names);
    for (const auto &[kind, node] : attached)
      if (!isListed(Listed::IrMetadata, names[kind]))
        return "the metadata !" + names[kind].str();
    return "";
  }
};

const Registered<UnlistedIr> unlistedIr({Input::Ir});

} // namespace
} // namespace wrongcode
