#include "wrongcode-clang/types.h"

#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace wrongcode {
namespace {

/// Puts a byte after it, so that one past its end is the start of nothing else.
void padGlobal(llvm::GlobalVariable &global) {
  llvm::Constant *value = llvm::ConstantStruct::getAnon(
      {global.getInitializer(), llvm::ConstantInt::get(llvm::Type::getInt8Ty(global.getContext()), 0)});
  auto *padded = new llvm::GlobalVariable(*global.getParent(), value->getType(), global.isConstant(),
                                          global.getLinkage(), value, "", &global);
  padded->copyAttributesFrom(&global);
  padded->setComdat(global.getComdat());
  padded->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::None);
  padded->takeName(&global);
  global.replaceAllUsesWith(padded);
  global.eraseFromParent();
}

/// A local's initialiser leaves out the part of a union that its member does not cover.
void traceUndefinedBytes(IrBuilder &builder, llvm::GlobalVariable &global, const llvm::Constant &part,
                         uint64_t offset) {
  const llvm::DataLayout &layout = global.getDataLayout();
  if (llvm::isa<llvm::UndefValue>(part))
    hook(builder, "padding",
         {builder.CreateConstGEP1_64(builder.getInt8Ty(), &global, offset),
          builder.getInt64(layout.getTypeAllocSize(part.getType()))});
  auto *record = llvm::dyn_cast<llvm::StructType>(part.getType());
  for (unsigned i = 0;
       llvm::isa<llvm::ConstantStruct, llvm::ConstantArray>(part) && i < part.getNumOperands(); ++i) {
    const llvm::Constant &element = *part.getAggregateElement(i);
    traceUndefinedBytes(builder, global, element,
                        offset + (record != nullptr ? layout.getStructLayout(record)->getElementOffset(i)
                                                    : i * layout.getTypeAllocSize(element.getType())));
  }
}

llvm::Function *newStartUpFunction(llvm::Module &module, llvm::StringRef name) {
  llvm::LLVMContext &context = module.getContext();
  llvm::Function *function =
      llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
                             llvm::GlobalValue::InternalLinkage, name, module);
  llvm::ReturnInst::Create(context, llvm::BasicBlock::Create(context, "", function));
  return function;
}

} // namespace

llvm::Instruction *startUpCode(llvm::Module &module) {
  constexpr llvm::StringRef name = "wrongcode.start.checks";
  llvm::Function *function = module.getFunction(name);
  return (function != nullptr ? function : newStartUpFunction(module, name))->front().getTerminator();
}

void traceGlobals(Unit &unit, llvm::Module &module, const std::vector<llvm::GlobalVariable *> &globals) {
  llvm::Function *start = newStartUpFunction(module, "wrongcode.start");
  IrBuilder builder(start->front().getTerminator());
  std::vector<llvm::GlobalVariable *> variablesToPad;
  hook(builder, "start", {});
  for (llvm::GlobalVariable *global : globals) {
    if (global->isDeclarationForLinker() || global->isThreadLocal() ||
        global->getName().starts_with("llvm.") || global->getSection() == "llvm.metadata" ||
        global->getAddressSpace() != 0)
      continue;
    const unsigned uses = global->getNumUses();
    llvm::Value *size = builder.getInt64(module.getDataLayout().getTypeAllocSize(global->getValueType()));
    llvm::SmallVector<llvm::DIGlobalVariableExpression *, 1> variables;
    global->getDebugInfo(variables);
    const auto *text = llvm::dyn_cast<llvm::ConstantDataSequential>(global->getInitializer());
    const bool isLiteral = global->hasGlobalUnnamedAddr() && text != nullptr && text->isCString();
    if (!variables.empty() && !isLiteral) {
      if (!global->hasSection()) { // which may be walked as one table
        // A literal may end where it starts, and this makes that rare.
        global->setAlignment(std::max(global->getAlign().valueOrOne(), llvm::Align(128)));
        hook(builder, "begin_global", {global, size});
        variablesToPad.push_back(global);
      }
      const llvm::DIGlobalVariable &variable = *variables[0]->getVariable();
      hook(builder, "declare_global",
           {global, size, emitLayout(module, variable, unit.isUsers(pathOf(variable.getFile())))});
    }
    if (global->getName().starts_with("__const."))
      traceUndefinedBytes(builder, *global, *global->getInitializer(), 0);
    if (global->isConstant())
      hook(builder, "constant", {global, size, builder.getInt32(isLiteral ? uses : 0)});
  }
  for (llvm::GlobalVariable *global : variablesToPad)
    padGlobal(*global);
  builder.CreateCall(startUpCode(module)->getFunction());
  llvm::appendToGlobalCtors(module, start, 1);
}

} // namespace wrongcode
