#include "wrongcode-clang/instrumenter.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ValueHandle.h>
#include <llvm/Support/DJB.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace wrongcode {
namespace {

llvm::Constant *emitText(llvm::Module &module, const std::string &text) {
  const std::string name = "wrongcode.text." + text;
  if (llvm::GlobalVariable *known = module.getNamedGlobal(name))
    return known;
  llvm::Constant *global =
      emitConstant(module, llvm::ConstantDataArray::getString(module.getContext(), text));
  global->setName(name);
  return global;
}

bool isTransparent(const llvm::DIDerivedType &type) {
  using namespace llvm::dwarf;
  return llvm::is_contained({DW_TAG_typedef, DW_TAG_const_type, DW_TAG_volatile_type, DW_TAG_restrict_type},
                            type.getTag());
}

/// A cast leaves no trace in the code, so a slot that may be punned, or written though const, has to stay.
bool isSimpleLocal(llvm::AllocaInst &slot) {
  llvm::SmallPtrSet<const llvm::MDNode *, 2> types;
  size_t stores = 0;
  for (const llvm::User *user : slot.users()) {
    const auto *access = llvm::cast<llvm::Instruction>(user);
    if (const llvm::MDNode *type = access->getMetadata(llvm::LLVMContext::MD_tbaa))
      types.insert(type);
    stores += llvm::isa<llvm::StoreInst>(access) ? 1 : 0;
  }
  const llvm::DILocalVariable *variable = variableOf(slot);
  const bool isConst =
      variable != nullptr && hasQualifier(variable->getType(), llvm::dwarf::DW_TAG_const_type);
  return llvm::isAllocaPromotable(&slot) && types.size() <= 1 && (!isConst || stores <= 1);
}

} // namespace

llvm::Constant *emitConstant(llvm::Module &module, llvm::Constant *value) {
  return new llvm::GlobalVariable(module, value->getType(), true, llvm::GlobalValue::PrivateLinkage, value,
                                  "wrongcode.data");
}

llvm::Constant *emitSite(llvm::Module &module, const HookSite &site) {
  IrBuilder builder(module.getContext());
  llvm::Constant *path =
      site.path.empty() ? llvm::Constant::getNullValue(builder.getPtrTy())
                        : emitConstant(module, llvm::ConstantDataArray::get(module.getContext(), site.path));
  llvm::Constant *fields = llvm::ConstantStruct::getAnon(
      {emitText(module, site.place.file), emitText(module, site.text), path, builder.getInt64(site.size),
       builder.getInt32(site.place.line), builder.getInt32(site.place.column), builder.getInt32(site.flags),
       builder.getInt32(site.position), builder.getInt32(site.function), builder.getInt64(0),
       builder.getInt64(0)});
  return new llvm::GlobalVariable(module, fields->getType(), false, llvm::GlobalValue::PrivateLinkage, fields,
                                  "wrongcode.site");
}

llvm::CallInst *hook(IrBuilder &builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value *> arguments,
                     llvm::Type *result) {
  llvm::SmallVector<llvm::Type *> types;
  for (const llvm::Value *argument : arguments)
    types.push_back(argument->getType());
  auto *type = llvm::FunctionType::get(result != nullptr ? result : builder.getVoidTy(), types, false);
  llvm::CallInst *call = builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(("__wrongcode_" + name).str(), type),
      arguments);
  const llvm::Attribute::AttrKind widening = llvm::TargetLibraryInfo::getExtAttrForI32Param(
      llvm::Triple(call->getModule()->getTargetTriple()), false);
  for (unsigned i = 0; i < types.size(); ++i)
    if (types[i]->isIntegerTy(32) && widening != llvm::Attribute::None)
      call->addParamAttr(i, widening);
  return call;
}

// Not the frame address, which on POWER lies below the locals.
llvm::Value *topOfFrame(IrBuilder &builder) {
  return builder.CreateIntrinsic(llvm::Intrinsic::eh_dwarf_cfa, {}, {builder.getInt32(0)});
}

const llvm::DILocalVariable *variableOf(llvm::AllocaInst &slot) {
  const auto records = llvm::findDVRDeclares(&slot);
  return records.empty() ? nullptr : records.front()->getVariable();
}

bool hasQualifier(const llvm::DIType *type, unsigned tag) {
  const auto *derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type);
  return derived != nullptr && isTransparent(*derived) &&
         (derived->getTag() == tag || hasQualifier(derived->getBaseType(), tag));
}

const llvm::DIType *unqualified(const llvm::DIType *type) {
  const auto *derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type);
  return derived != nullptr && isTransparent(*derived) ? unqualified(derived->getBaseType()) : type;
}

llvm::StringRef externalCallee(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  const auto *callee = call != nullptr ? llvm::dyn_cast<llvm::Function>(call->getCalledOperand()) : nullptr;
  return callee != nullptr && callee->isDeclaration() && !callee->isIntrinsic() ? callee->getName() : "";
}

bool isNamed(const llvm::Value &value, std::initializer_list<llvm::StringRef> starts) {
  return llvm::any_of(starts, [&](llvm::StringRef start) { return value.getName().starts_with(start); });
}

bool isConstructor(const llvm::Value &function) {
  llvm::ItaniumPartialDemangler name;
  const std::string mangled = function.getName().str();
  return !mangled.ends_with("D0Ev") && !mangled.ends_with("D1Ev") && !mangled.ends_with("D2Ev") &&
         !name.partialDemangle(mangled.c_str()) && name.isCtorOrDtor();
}

bool deallocates(llvm::StringRef name) {
  // With a second pointer it is the placement form, which frees nothing.
  return name == "free" ||
         ((name.starts_with("_ZdlPv") || name.starts_with("_ZdaPv")) && !name.ends_with("S_"));
}

Instrumenter::Instrumenter(Unit &unit, llvm::Function &function)
    : function(function), isUsers(function.getSubprogram() != nullptr &&
                                  unit.isUsers(pathOf(function.getSubprogram()->getFile()))) {
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    positions[&instruction] = original.size();
    original.push_back(&instruction);
    if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction)) // hooks may follow it
      call->setTailCallKind(llvm::CallInst::TCK_None);
  }
  // A mark that outlives promotion, so that hooks placed before it keep their order.
  IrBuilder builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  start = builder.CreateIntrinsic(llvm::Intrinsic::donothing, llvm::ArrayRef<llvm::Type *>(), {});
}

HookSite Instrumenter::functionSite() const {
  HookSite site;
  if (const llvm::DISubprogram *subprogram = function.getSubprogram()) {
    site.place = {pathOf(subprogram->getFile()), subprogram->getLine()};
    site.text = subprogram->getName();
    site.flags = subprogram->isArtificial() ? HookSite::Artificial : 0;
  }
  site.flags |= isUsers ? HookSite::Users : 0;
  site.function = llvm::djbHash(function.getName());
  return site;
}

HookSite Instrumenter::siteOf(const llvm::Instruction &instruction) const {
  HookSite site = functionSite();
  if (const FilePosition place = filePositionOf(instruction.getDebugLoc()); place.line != 0)
    site.place = place;
  site.text.clear();
  site.position = positions.lookup(&instruction);
  return site;
}

llvm::Constant *Instrumenter::site(const llvm::Instruction &instruction, llvm::StringRef text) const {
  HookSite site = siteOf(instruction);
  site.text = text;
  return emit(site);
}

llvm::Instruction *Instrumenter::after(llvm::Instruction &instruction) {
  if (auto *invoke = llvm::dyn_cast<llvm::InvokeInst>(&instruction)) {
    llvm::BasicBlock *next = invoke->getNormalDest();
    if (next->getSinglePredecessor() == nullptr)
      next = llvm::SplitEdge(invoke->getParent(), next);
    return &*next->getFirstInsertionPt();
  }
  return llvm::isa<llvm::PHINode>(instruction) ? &*instruction.getParent()->getFirstInsertionPt()
                                               : instruction.getNextNode();
}

llvm::Instruction *Instrumenter::entry() const { return start; }

llvm::AllocaInst *Instrumenter::newSlot(llvm::Type *type) const {
  return IrBuilder(&function.getEntryBlock().front()).CreateAlloca(type);
}

llvm::Value *Instrumenter::scopeBase() {
  if (base != nullptr)
    return base;
  IrBuilder builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  base = hook(builder, "scope_depth", {}, builder.getInt32Ty());
  for (llvm::ReturnInst *exit : all<llvm::ReturnInst>()) {
    builder.SetInsertPoint(exit);
    hook(builder, "close_scopes", {base});
  }
  return base;
}

void Instrumenter::promoteLocals() {
  std::vector<llvm::AllocaInst *> simple = all<llvm::AllocaInst>();
  std::erase_if(simple,
                [](llvm::AllocaInst *slot) { return !slot->isStaticAlloca() || !isSimpleLocal(*slot); });
  // After longjmp a value in a register may be stale, where the reference's slot is not.
  if (simple.empty() || function.callsFunctionThatReturnsTwice())
    return;
  const std::vector<llvm::WeakVH> survivors(original.begin(), original.end());
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(simple, dominators);
  original.clear();
  for (const llvm::WeakVH &survivor : survivors)
    if (survivor != nullptr)
      original.push_back(llvm::cast<llvm::Instruction>(survivor));
}

llvm::SmallVector<llvm::Loop *, 4> Instrumenter::loops() {
  loopInfo.releaseMemory();
  loopInfo.analyze(llvm::DominatorTree(function));
  return loopInfo.getLoopsInPreorder();
}

} // namespace wrongcode
