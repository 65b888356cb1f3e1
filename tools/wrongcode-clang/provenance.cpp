#include "wrongcode-clang/provenance.h"

#include <llvm/IR/InstIterator.h>

namespace wrongcode {
namespace {

constexpr unsigned UnknownTag = 0;
constexpr unsigned PlainTag = 1;
constexpr unsigned ResultChannel = 31; // those below it carry arguments

bool isRestrictMarker(const llvm::Instruction &instruction) {
  return externalCallee(instruction) == ("__wrongcode_" + RestrictMarker).str();
}

} // namespace

Provenance::Provenance(Instrumenter &code)
    : code(code), enabled(code.function.getParent()->getModuleFlag(RestrictFlag) != nullptr) {}

llvm::Value *Provenance::tagOf(llvm::Value *pointer) {
  if (!enabled)
    return IrBuilder(pointer->getContext()).getInt32(UnknownTag);
  if (llvm::Value *known = tags.lookup(pointer))
    return known;
  llvm::Value *tag = computeTag(pointer);
  return tags[pointer] = tag;
}

llvm::Value *Provenance::receive(llvm::Instruction *where, unsigned channel, llvm::Value *pointer) {
  IrBuilder builder(where);
  return hook(builder, "receive_tag", {builder.getInt32(channel), pointer}, builder.getInt32Ty());
}

llvm::Value *Provenance::computeTag(llvm::Value *pointer) {
  IrBuilder builder(pointer->getContext());
  if (llvm::isa<llvm::Constant, llvm::AllocaInst>(pointer))
    return builder.getInt32(PlainTag);
  if (const auto *argument = llvm::dyn_cast<llvm::Argument>(pointer);
      argument != nullptr && argument->getArgNo() < ResultChannel)
    return receive(&*code.function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(), argument->getArgNo(),
                   pointer);
  if (auto *element = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer))
    return tagOf(element->getPointerOperand());
  if (auto *select = llvm::dyn_cast<llvm::SelectInst>(pointer)) {
    builder.SetInsertPoint(select);
    return builder.CreateSelect(select->getCondition(), tagOf(select->getTrueValue()),
                                tagOf(select->getFalseValue()));
  }
  if (auto *phi = llvm::dyn_cast<llvm::PHINode>(pointer)) {
    builder.SetInsertPoint(phi);
    llvm::PHINode *tag = builder.CreatePHI(builder.getInt32Ty(), phi->getNumIncomingValues());
    tags[phi] = tag;
    for (llvm::BasicBlock *from : phi->blocks())
      tag->addIncoming(builder.getInt32(UnknownTag), from);
    for (unsigned i = 0; i < phi->getNumIncomingValues(); ++i)
      if (!llvm::isa<llvm::InvokeInst>(phi->getIncomingValue(i))) // its tag would come after the edge
        tag->setIncomingValue(i, tagOf(phi->getIncomingValue(i)));
    return tag;
  }
  auto *call = llvm::dyn_cast<llvm::CallBase>(pointer);
  if (call == nullptr || llvm::isa<llvm::CallBrInst>(call))
    return builder.getInt32(UnknownTag);
  if (!isRestrictMarker(*call))
    return receive(Instrumenter::after(*call), ResultChannel, pointer);
  builder.SetInsertPoint(call);
  return hook(builder, "bind_restrict",
              {call->getArgOperand(1), call->getArgOperand(2), tagOf(call->getArgOperand(0))},
              builder.getInt32Ty());
}

void Provenance::traceCall(llvm::CallBase &call) {
  const llvm::Function *callee = call.getCalledFunction();
  if (llvm::isa<llvm::MemIntrinsic, llvm::LifetimeIntrinsic, llvm::AssumeInst>(call))
    return;
  IrBuilder builder(&call);
  for (unsigned i = 0; i < call.arg_size(); ++i) {
    llvm::Value *argument = call.getArgOperand(i);
    if (argument->getType() != builder.getPtrTy())
      continue;
    if (i < ResultChannel)
      hook(builder, "send_tag", {builder.getInt32(i), argument, tagOf(argument)});
    if (callee == nullptr || callee->isDeclaration() ||
        i >= std::min<size_t>(callee->arg_size(), ResultChannel))
      hook(builder, "lose_tag", {tagOf(argument)});
  }
}

void Provenance::traceDepartures() {
  if (!enabled)
    return;
  std::vector<llvm::Instruction *> markers;
  for (llvm::Instruction &instruction : llvm::instructions(code.function))
    if (isRestrictMarker(instruction))
      markers.push_back(&instruction);
  for (llvm::Instruction *marker : markers)
    tagOf(marker);

  for (llvm::Instruction *instruction : code.instructions()) {
    IrBuilder builder(instruction);
    const auto isPointer = [&](const llvm::Value *value) { return value->getType() == builder.getPtrTy(); };
    if (auto *call = llvm::dyn_cast<llvm::CallBase>(instruction))
      traceCall(*call);
    else if (llvm::isa<llvm::ReturnInst, llvm::PtrToIntInst, llvm::InsertValueInst, llvm::InsertElementInst,
                       llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst, llvm::AddrSpaceCastInst>(instruction))
      for (llvm::Value *operand : llvm::make_filter_range(instruction->operand_values(), isPointer)) {
        if (llvm::isa<llvm::ReturnInst>(instruction))
          hook(builder, "send_tag", {builder.getInt32(ResultChannel), operand, tagOf(operand)});
        hook(builder, "lose_tag", {tagOf(operand)});
      }
  }
}

} // namespace wrongcode
