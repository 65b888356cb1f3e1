#include "wrongcode-clang/check.h"
#include "wrongcode-clang/provenance.h"

#include <llvm/Analysis/ValueTracking.h>

namespace wrongcode {
namespace {

/// Tests what IR says of its pointers: `noalias` as `restrict` is tested, and each `align`.
class IrAttributes final : public Check {
public:
  using Check::Check;

  void instrumentLocals(Instrumenter &code) override {
    llvm::Module &module = *code.function.getParent();
    if (llvm::any_of(code.function.args(), isNoAlias) && module.getModuleFlag(RestrictFlag) == nullptr)
      module.addModuleFlag(llvm::Module::Max, RestrictFlag, 1);
  }

  void instrument(Instrumenter &code) override {
    for (llvm::Instruction *instruction : code.instructions()) {
      checkAccess(code, *instruction);
      if (const auto *call = llvm::dyn_cast<llvm::CallBase>(instruction);
          call != nullptr && promisesMoreThanCallee(*call))
        unit.remark(RemarkRole::OpenQuestion, "unchecked-noalias", FilePosition(),
                    "a call in @" + code.function.getName() +
                        " has a noalias of its own, which was not checked");
    }
    const llvm::SmallPtrSet<const llvm::User *, 32> own(code.instructions().begin(),
                                                        code.instructions().end());
    for (llvm::Argument &argument : code.function.args()) {
      IrBuilder builder(code.entry());
      if (argument.getType()->isPointerTy() && argument.hasAttribute(llvm::Attribute::NoUndef))
        requireAligned(builder, code.emit(code.functionSite()), &argument, argument.getParamAlign());
      if (!isNoAlias(argument))
        continue;
      HookSite site = code.functionSite();
      site.text = llvm::formatv(
          "%{0} of @{1}", argument.hasName() ? argument.getName().str() : std::to_string(argument.getArgNo()),
          code.function.getName());
      llvm::Value *base = code.scopeBase();
      llvm::Value *marked =
          hook(builder, RestrictMarker, {&argument, code.emit(site), base}, builder.getPtrTy());
      argument.replaceUsesWithIf(marked, [&](const llvm::Use &use) { return own.contains(use.getUser()); });
    }
  }

private:
  static bool isNoAlias(const llvm::Argument &argument) {
    return argument.getType() == llvm::PointerType::get(argument.getContext(), 0) &&
           argument.hasNoAliasAttr() && !argument.hasByValAttr();
  }

  static bool promisesMoreThanCallee(const llvm::CallBase &call) {
    const llvm::Function *callee = call.getCalledFunction();
    for (unsigned i = 0; i < call.arg_size(); ++i)
      if (call.getAttributes().hasParamAttr(i, llvm::Attribute::NoAlias) &&
          (callee == nullptr || !callee->hasParamAttribute(i, llvm::Attribute::NoAlias)))
        return true;
    return false;
  }

  static void requireAligned(IrBuilder &builder, llvm::Constant *site, llvm::Value *pointer,
                             llvm::MaybeAlign alignment) {
    if (alignment.valueOrOne() > 1)
      hook(builder, "assume_aligned",
           {site, builder.CreatePtrToInt(pointer, builder.getInt64Ty()),
            builder.getInt64(alignment->value())});
  }

  static void checkAccess(Instrumenter &code, llvm::Instruction &instruction) {
    IrBuilder builder(&instruction);
    if (auto *block = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
      const auto unlessEmpty = [&](llvm::Value *pointer) {
        return builder.CreateSelect(builder.CreateIsNull(block->getLength()),
                                    llvm::Constant::getNullValue(pointer->getType()), pointer);
      };
      requireAligned(builder, code.site(*block), unlessEmpty(block->getRawDest()), block->getDestAlign());
      if (auto *copy = llvm::dyn_cast<llvm::MemTransferInst>(block))
        requireAligned(builder, code.site(*block), unlessEmpty(copy->getRawSource()), copy->getSourceAlign());
    }
    llvm::Value *address = llvm::getLoadStorePointerOperand(&instruction);
    if (address == nullptr)
      return;
    // Without `noundef` a misaligned parameter is only poison, until it is used.
    if (auto *argument = llvm::dyn_cast<llvm::Argument>(llvm::getUnderlyingObject(address, 0));
        argument != nullptr && !argument->hasAttribute(llvm::Attribute::NoUndef))
      requireAligned(builder, code.emit(code.functionSite()), argument, argument->getParamAlign());
    requireAligned(builder, code.site(instruction), address, llvm::getLoadStoreAlignment(&instruction));
  }
};

const Registered<IrAttributes> irAttributes({Input::Ir});

} // namespace
} // namespace wrongcode
