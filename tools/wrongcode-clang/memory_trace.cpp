#include "wrongcode-clang/llvm_versions.h"
#include "wrongcode-clang/provenance.h"
#include "wrongcode-clang/types.h"

namespace wrongcode {
namespace {

/// Library functions whose calls cannot be reordered or dropped unnoticed.
bool hasOutsideEffect(llvm::StringRef name) {
  constexpr std::array<llvm::StringRef, 24> names = {
      "printf", "fprintf", "puts",   "putchar", "putc",    "fputc",  "fputs",   "fwrite",
      "write",  "getchar", "getc",   "fgetc",   "fgets",   "fread",  "read",    "rand",
      "srand",  "random",  "strtok", "drand48", "lrand48", "ungetc", "vprintf", "vfprintf"};
  return llvm::is_contained(names, name) || (name.contains("scanf") && !name.contains("sscanf"));
}

/// A masked, interleaved or atomic access, whose bytes the monitor is not told.
bool isUntracedAccess(const llvm::Instruction &instruction) {
  const auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  if (intrinsic == nullptr)
    return llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction);
  const llvm::Function &callee = *intrinsic->getCalledFunction();
  return (callee.isTargetIntrinsic() || isNamed(callee, {"llvm.masked.", "llvm.vp."})) &&
         intrinsic->mayReadOrWriteMemory() && llvm::any_of(intrinsic->args(), [](const llvm::Use &argument) {
           return argument->getType()->isPtrOrPtrVectorTy();
         });
}

class MemoryTracer {
public:
  explicit MemoryTracer(Instrumenter &code)
      : code(code), layout(code.function.getDataLayout()), builder(code.function.getContext()),
        provenance(code),
        isC(code.function.getSubprogram() != nullptr &&
            !llvm::dwarf::isCPlusPlus(languageOf(*code.function.getSubprogram()->getUnit()))) {}

  void trace() {
    // A load's hook returns the tag of what is loaded, so all of them exist before any tag is asked for.
    std::vector<std::pair<llvm::LoadInst *, llvm::CallInst *>> loads;
    for (llvm::LoadInst *load : code.all<llvm::LoadInst>())
      if (load->getPointerAddressSpace() == 0)
        loads.emplace_back(load, traceLoad(*load));
    for (const auto &[load, call] : loads)
      call->setArgOperand(2, provenance.tagOf(load->getPointerOperand()));

    for (llvm::Instruction *instruction : code.instructions()) {
      builder.SetInsertPoint(instruction);
      if (isUntracedAccess(*instruction))
        hook(builder, "untraced_access", {code.site(*instruction)});
      if (auto *store = llvm::dyn_cast<llvm::StoreInst>(instruction);
          store != nullptr && store->getPointerAddressSpace() == 0)
        traceStore(*store);
      else if (auto *slot = llvm::dyn_cast<llvm::AllocaInst>(instruction))
        traceLifetime(*slot);
      else if (auto *call = llvm::dyn_cast<llvm::CallBase>(instruction))
        traceCall(*call);
      else if (llvm::isa<llvm::LandingPadInst>(instruction))
        closeAbandonedScopes(*instruction);
    }
    builder.SetInsertPoint(code.entry());
    for (llvm::Argument &argument : code.function.args())
      if (argument.hasByValAttr())
        hook(builder, "forget",
             {&argument, builder.getInt64(argument.getPassPointeeByValueCopySize(layout))});
    if (code.isUsers)
      hook(builder, "reached", {code.emit(code.functionSite())});
    provenance.traceDepartures();
    // A byte between variables, so that one past the end of one is not the start of the next.
    for (llvm::AllocaInst *slot : code.all<llvm::AllocaInst>())
      if (hasExtent(*slot))
        pad(*slot);
  }

private:
  [[nodiscard]] bool hasExtent(const llvm::AllocaInst &slot) const {
    return code.isUsers && !slot.getAllocatedType()->isScalableTy();
  }

  void pad(llvm::AllocaInst &slot) {
    builder.SetInsertPoint(&slot);
    llvm::Value *count = slot.getArraySize();
    if (slot.isArrayAllocation())
      slot.setOperand(0, builder.CreateAdd(count, llvm::ConstantInt::get(count->getType(), 1)));
    else
      slot.setAllocatedType(llvm::StructType::get(slot.getAllocatedType(), builder.getInt8Ty()));
  }

  llvm::Constant *accessSite(const llvm::Instruction &access, llvm::Type *type) {
    HookSite site = code.siteOf(access);
    site.size = layout.getTypeStoreSize(type).getKnownMinValue();
    if (!access.isAtomic())
      setAccessType(site, access);
    site.flags |= (isC ? HookSite::KeepsDeclaredType : 0) | (type->isPointerTy() ? HookSite::Variant : 0) |
                  (isNamed(access, {"bf.load"}) ? HookSite::BitField : 0) |
                  (access.isAtomic() || access.isVolatile() ? HookSite::Synchronized : 0);
    return code.emit(site);
  }

  llvm::CallInst *traceLoad(llvm::LoadInst &load) {
    builder.SetInsertPoint(&load);
    llvm::CallInst *call = hook(
        builder, "load", {accessSite(load, load.getType()), load.getPointerOperand(), builder.getInt32(0)},
        builder.getInt32Ty());
    provenance.setTag(load, call);
    return call;
  }

  void traceStore(llvm::StoreInst &store) {
    llvm::Value *value = store.getValueOperand();
    llvm::Type *type = value->getType();
    llvm::Value *valueTag = type->isPointerTy() ? provenance.tagOf(value) : builder.getInt32(0);
    llvm::Value *bits = builder.getInt64(0);
    const llvm::TypeSize size = layout.getTypeSizeInBits(type);
    if (type->isPointerTy())
      bits = builder.CreatePtrToInt(value, builder.getInt64Ty());
    else if (type->isSingleValueType() && !type->isPtrOrPtrVectorTy() && !size.isScalable() && size <= 64)
      bits = builder.CreateZExt(builder.CreateBitCast(value, builder.getIntNTy(size)), builder.getInt64Ty());
    llvm::Value *address = store.getPointerOperand();
    hook(builder, "store", {accessSite(store, type), address, provenance.tagOf(address), bits, valueTag});
  }

  void traceLifetime(llvm::AllocaInst &slot) {
    const llvm::TypeSize elementSize = layout.getTypeAllocSize(slot.getAllocatedType());
    const llvm::DILocalVariable *variable = variableOf(slot);
    llvm::Constant *type = variable != nullptr ? emitLayout(*slot.getModule(), *variable, code.isUsers)
                                               : llvm::Constant::getNullValue(builder.getPtrTy());
    const auto size = [&] {
      return builder.CreateMul(builder.CreateZExt(slot.getArraySize(), builder.getInt64Ty()),
                               builder.CreateTypeSize(builder.getInt64Ty(), elementSize));
    };
    std::vector<llvm::Instruction *> births;
    std::vector<llvm::Instruction *> deaths;
    for (llvm::User *user : slot.users())
      if (auto *marker = llvm::dyn_cast<llvm::LifetimeIntrinsic>(user))
        (marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start ? births : deaths).push_back(marker);
    const bool amongTheFirst = slot.isStaticAlloca() && slot.comesBefore(code.entry());
    if (births.empty())
      births.push_back(amongTheFirst ? code.entry() : slot.getNextNode());
    if (deaths.empty() && slot.isStaticAlloca())
      llvm::append_range(deaths, code.all<llvm::ReturnInst>());
    for (llvm::Instruction *birth : births) {
      builder.SetInsertPoint(birth);
      hook(builder, "declare", {&slot, size(), type});
      if (hasExtent(slot))
        hook(builder, "begin_variable", {&slot, size()});
    }
    for (llvm::Instruction *death : deaths) {
      builder.SetInsertPoint(death);
      hook(builder, "end_storage", {&slot, size()});
      if (hasExtent(slot))
        hook(builder, "end_variable", {&slot});
    }
    if (!slot.isStaticAlloca() && !std::exchange(hasDynamicSlots, true))
      releaseStackOnReturn();
  }

  void releaseStackOnReturn() {
    builder.SetInsertPoint(code.entry());
    llvm::Value *top = builder.CreateStackSave();
    for (llvm::ReturnInst *exit : code.all<llvm::ReturnInst>()) {
      builder.SetInsertPoint(exit);
      hook(builder, "release_stack", {top});
    }
  }

  void traceBlockWrite(llvm::MemIntrinsic &call) {
    HookSite site = code.siteOf(call);
    llvm::Value *to = call.getRawDest();
    // In C++ a block write may begin the life of another object, unless it fills a whole variable.
    const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(to->stripPointerCasts());
    const auto *length = llvm::dyn_cast<llvm::ConstantInt>(call.getLength());
    const bool fillsVariable =
        slot != nullptr && length != nullptr &&
        slot->getAllocationSize(layout) == llvm::TypeSize::getFixed(length->getZExtValue());
    site.flags |= isC || fillsVariable ? HookSite::KeepsDeclaredType : 0;
    auto *copy = llvm::dyn_cast<llvm::MemTransferInst>(&call);
    llvm::Value *from =
        copy != nullptr ? copy->getRawSource() : llvm::Constant::getNullValue(builder.getPtrTy());
    hook(builder, "copy",
         {code.emit(site), to, provenance.tagOf(to), from, provenance.tagOf(from), wide(call.getLength())});
  }

  void traceCall(llvm::CallBase &call) {
    if (auto *block = llvm::dyn_cast<llvm::MemIntrinsic>(&call))
      traceBlockWrite(*block);
    if (call.getIntrinsicID() == llvm::Intrinsic::stackrestore)
      hook(builder, "release_stack", {call.getArgOperand(0)});
    if (llvm::isa<llvm::IntrinsicInst, llvm::CallBrInst>(call))
      return;
    const llvm::StringRef external = externalCallee(call);
    if (code.isUsers)
      hook(builder, "call", {code.site(call)});
    if (hasOutsideEffect(external))
      hook(builder, "effect", {code.site(call, external)});
    if ((external == "memcmp" || external == "bcmp") && call.arg_size() == 3)
      for (const unsigned side : {0, 1})
        hook(builder, "read_bytes", {code.site(call), call.getArgOperand(side), wide(call.getArgOperand(2))});
    if (external == "fwrite" && call.arg_size() == 4)
      hook(builder, "read_bytes",
           {code.site(call), call.getArgOperand(0),
            builder.CreateMul(wide(call.getArgOperand(1)), wide(call.getArgOperand(2)))});
    if (call.hasFnAttr(llvm::Attribute::ReturnsTwice))
      closeAbandonedScopes(call);
    if (!external.empty() && !external.contains("printf") && !call.onlyReadsMemory())
      traceLibraryWrites(call, external);
    traceAllocation(call, external);
  }

  void traceLibraryWrites(llvm::CallBase &call, llvm::StringRef external) {
    constexpr uint64_t largestScalar = 16;
    builder.SetInsertPoint(&call);
    const bool hasSize = call.arg_size() >= 3 && call.getArgOperand(2)->getType()->isIntegerTy();
    llvm::Value *size = builder.getInt64(largestScalar);
    if (hasSize && (external.starts_with("qsort") || external == "fread"))
      size = builder.CreateMul(wide(call.getArgOperand(1)), wide(call.getArgOperand(2)));
    else if (hasSize && (llvm::is_contained({"read", "pread", "recv", "_ZNSi4readEPcl"}, external) ||
                         external.starts_with("mem")))
      size = wide(call.getArgOperand(2));
    for (llvm::Value *argument : call.args())
      if (argument->getType() == builder.getPtrTy() &&
          !llvm::isa<llvm::Function, llvm::ConstantPointerNull>(argument))
        hook(builder, "untype", {argument, size});
  }

  void traceAllocation(llvm::CallBase &call, llvm::StringRef external) {
    const llvm::Attribute allocates = call.getFnAttr(llvm::Attribute::AllocSize);
    if (!allocates.isValid() && (!external.starts_with("mmap") || call.arg_size() < 2))
      return;
    const auto [sizeArgument, countArgument] =
        allocates.isValid() ? allocates.getAllocSizeArgs() : std::pair(1U, std::optional<unsigned>());
    builder.SetInsertPoint(Instrumenter::after(call));
    llvm::Value *size = wide(call.getArgOperand(sizeArgument));
    hook(builder, "allocated",
         {code.site(call), &call,
          countArgument ? builder.CreateMul(size, wide(call.getArgOperand(*countArgument))) : size});
  }

  /// An exception or a longjmp leaves functions without their returning.
  void closeAbandonedScopes(llvm::Instruction &landing) {
    llvm::Value *base = code.scopeBase();
    builder.SetInsertPoint(Instrumenter::after(landing));
    hook(builder, "close_scopes", {base});
    hook(builder, "release_stack", {builder.CreateStackSave()});
  }

  llvm::Value *wide(llvm::Value *number) { return builder.CreateZExt(number, builder.getInt64Ty()); }

  Instrumenter &code;
  const llvm::DataLayout &layout;
  IrBuilder builder;
  Provenance provenance;
  bool isC;
  bool hasDynamicSlots = false;
};

} // namespace

void traceMemory(Instrumenter &code) { MemoryTracer(code).trace(); }

} // namespace wrongcode
