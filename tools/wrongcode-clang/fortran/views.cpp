#include "wrongcode-clang/fortran/views.h"

namespace wrongcode {
namespace {

llvm::Value *noView(const llvm::Value &value) {
  return llvm::ConstantPointerNull::get(llvm::PointerType::getUnqual(value.getContext()));
}

} // namespace

bool isDescriptorType(const llvm::Type *type) {
  constexpr unsigned fixedFields = 7;
  const auto *record = llvm::dyn_cast<llvm::StructType>(type);
  return record != nullptr && record->isLiteral() && record->getNumElements() >= fixedFields &&
         record->getElementType(0)->isPointerTy() && record->getElementType(2)->isIntegerTy(32) &&
         record->getElementType(fixedFields - 1)->isIntegerTy(8);
}

bool pointsIntoDescriptor(const llvm::Value *pointer) {
  const auto *field = llvm::dyn_cast<llvm::GEPOperator>(pointer);
  return field != nullptr && isDescriptorType(field->getSourceElementType());
}

bool Views::carriesView(const llvm::Type *type) {
  const auto *record = llvm::dyn_cast<llvm::StructType>(type);
  return type->isPointerTy() ||
         (record != nullptr && record->getNumElements() > 0 && record->getElementType(0)->isPointerTy());
}

llvm::Value *Views::newSlot() const {
  constexpr unsigned words = 5;
  return code.newSlot(llvm::ArrayType::get(llvm::Type::getInt64Ty(code.function.getContext()), words));
}

llvm::Value *Views::of(llvm::Value *value) {
  if (llvm::Value *view = known.lookup(value))
    return view;
  auto *instruction = llvm::dyn_cast<llvm::Instruction>(value);
  llvm::Value *view =
      instruction != nullptr && carriesView(value->getType()) ? compute(*instruction) : noView(*value);
  return known[value] = view;
}

llvm::Value *Views::compute(llvm::Instruction &instruction) {
  if (auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
    return ofLoaded(*load);
  if (auto *insert = llvm::dyn_cast<llvm::InsertValueInst>(&instruction))
    return of(insert->getOperand(insert->getIndices() == llvm::ArrayRef(0U) ? 1 : 0));
  if (llvm::isa<llvm::GetElementPtrInst, llvm::ExtractValueInst>(instruction))
    return of(instruction.getOperand(0));
  if (auto *select = llvm::dyn_cast<llvm::SelectInst>(&instruction)) {
    llvm::Value *ifTrue = of(select->getTrueValue());
    llvm::Value *ifFalse = of(select->getFalseValue());
    return IrBuilder(select).CreateSelect(select->getCondition(), ifTrue, ifFalse);
  }
  auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
  if (phi == nullptr)
    return noView(instruction);
  llvm::PHINode *views = IrBuilder(phi).CreatePHI(noView(*phi)->getType(), phi->getNumIncomingValues());
  known[phi] = views;
  for (unsigned i = 0; i < phi->getNumIncomingValues(); ++i)
    views->addIncoming(of(phi->getIncomingValue(i)), phi->getIncomingBlock(i));
  return views;
}

llvm::Value *Views::ofLoaded(llvm::LoadInst &load) {
  llvm::Value *address = load.getPointerOperand();
  const auto *field = llvm::dyn_cast<llvm::GEPOperator>(address);
  const bool isBase =
      isDescriptorType(load.getType()) || (pointsIntoDescriptor(address) && field->hasAllZeroIndices());
  llvm::Value *holder = isBase ? of(address) : nullptr;
  IrBuilder builder(&load);
  return isBase ? hook(builder, "fortran_load_descriptor", {code.site(load), address, holder, newSlot()},
                       builder.getPtrTy())
                : hook(builder, "fortran_load_pointer", {address, newSlot()}, builder.getPtrTy());
}

} // namespace wrongcode
