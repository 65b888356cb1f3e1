// Places the hooks that lib/runtime/capture needs to record a call.
#include "wrongcode-clang/checked_unit.h"
#include "wrongcode-clang/llvm_versions.h"
#include "wrongcode-clang/replay/jobs.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace wrongcode {
namespace {

class CaptureAction final : public clang::EmitLLVMOnlyAction {
public:
  using EmitLLVMOnlyAction::EmitLLVMOnlyAction;

  std::unique_ptr<Unit> unit;

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef file) override {
    unit = std::make_unique<Unit>(compiler);
    return EmitLLVMOnlyAction::CreateASTConsumer(compiler, file);
  }
};

/// The allocator whose blocks a function gives, as a replay has to call it; or empty.
llvm::StringRef allocatorOf(llvm::StringRef function) {
  if (function.starts_with("_Znw") || function.starts_with("_Zna"))
    return function.ends_with("Pv") ? "" : function.starts_with("_Znw") ? "new" : "new[]";
  return llvm::is_contained({"malloc", "calloc", "realloc", "aligned_alloc", "memalign"}, function) ? "malloc"
                                                                                                    : "";
}

class CaptureInstrumenter {
public:
  CaptureInstrumenter(const Unit &unit, llvm::Module &module)
      : unit(unit), module(module), layout(module.getDataLayout()), builder(module.getContext()),
        library(llvm::Triple(module.getTargetTriple())) {
    llvm::SmallString<256> path(module.getSourceFileName());
    if (!llvm::sys::fs::make_absolute(path))
      llvm::sys::path::remove_dots(path, true);
    source = path.str();
  }

  void go() {
    std::vector<llvm::GlobalObject *> globals;
    for (llvm::GlobalVariable &global : module.globals())
      if (!global.getName().starts_with("llvm.") && !global.isDeclarationForLinker())
        globals.push_back(&global);
    std::vector<llvm::Function *> defined;
    for (llvm::Function &function : module) {
      if (function.hasAddressTaken() && !function.isIntrinsic())
        globals.push_back(&function);
      if (!function.isDeclaration() && !function.hasFnAttribute(llvm::Attribute::Naked) &&
          !function.isPresplitCoroutine())
        defined.push_back(&function);
    }
    for (llvm::Function *function : defined)
      instrument(*function);
    announce(globals);
  }

private:
  llvm::Constant *jsonText(llvm::StringRef text) {
    const std::string json = llvm::formatv("{0}", llvm::json::Value(llvm::json::fixUTF8(text)));
    llvm::Constant *&known = texts[json];
    if (known == nullptr)
      known = emitConstant(module, llvm::ConstantDataArray::getString(module.getContext(), json));
    return known;
  }

  /// `struct symbol` in capture/objects.h.
  llvm::Constant *symbol(llvm::StringRef kind, llvm::StringRef name, bool isShared = false) {
    llvm::Constant *fields =
        llvm::ConstantStruct::getAnon({jsonText(kind), jsonText(name.ltrim('\1')), jsonText(source),
                                       builder.getInt32(isShared ? 1 : 0), builder.getInt32(0)});
    return new llvm::GlobalVariable(module, fields->getType(), false, llvm::GlobalValue::PrivateLinkage,
                                    fields, "wrongcode.symbol");
  }

  static bool isShared(const llvm::GlobalValue &value) {
    return value.isDeclarationForLinker() || value.hasLinkOnceLinkage();
  }

  llvm::Value *sizeOf(llvm::Type *type) {
    return builder.CreateTypeSize(builder.getInt64Ty(), layout.getTypeStoreSize(type));
  }

  llvm::Value *wide(llvm::Value *number) { return builder.CreateZExtOrTrunc(number, builder.getInt64Ty()); }

  /// With a byte after it, so that one past its end is not the start of the next.
  llvm::GlobalVariable *padded(llvm::GlobalVariable &global) {
    if (global.hasSection())
      return &global;
    llvm::Constant *value = llvm::ConstantStruct::getAnon({global.getInitializer(), builder.getInt8(0)});
    auto *larger =
        new llvm::GlobalVariable(module, value->getType(), global.isConstant(), global.getLinkage(), value);
    larger->copyAttributesFrom(&global);
    larger->setComdat(global.getComdat());
    larger->takeName(&global);
    global.replaceAllUsesWith(larger);
    global.eraseFromParent();
    return larger;
  }

  static llvm::StringRef kindOf(const llvm::GlobalVariable &global) {
    llvm::SmallVector<llvm::DIGlobalVariableExpression *> described;
    global.getDebugInfo(described);
    if (global.getName().starts_with("_ZTV"))
      return "vtable";
    if (described.empty() || described[0]->getVariable()->getName().empty() ||
        llvm::isa_and_nonnull<llvm::DILocalScope>(described[0]->getVariable()->getScope()))
      return "static";
    return global.isConstant() ? "constant" : "global";
  }

  void announce(const std::vector<llvm::GlobalObject *> &globals) {
    auto *announcer = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                                             llvm::GlobalValue::InternalLinkage, "wrongcode.globals", module);
    builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", announcer));
    builder.SetCurrentDebugLocation({});
    for (llvm::GlobalObject *global : globals) {
      auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(global);
      llvm::Constant *described =
          symbol(variable != nullptr ? kindOf(*variable) : "function", global->getName(), isShared(*global));
      const uint64_t size =
          variable != nullptr ? layout.getTypeAllocSize(variable->getValueType()).getFixedValue() : 0;
      const uint64_t alignment = variable != nullptr ? variable->getAlign().valueOrOne().value() : 1;
      llvm::Value *address = variable != nullptr ? padded(*variable) : global;
      hook(builder, "capture_global",
           {described, address, builder.getInt64(size), builder.getInt64(alignment)});
    }
    builder.CreateRetVoid();
    llvm::appendToGlobalCtors(module, announcer, 1);
  }

  void instrument(llvm::Function &function) {
    std::vector<llvm::Instruction *> original;
    for (llvm::Instruction &instruction : llvm::instructions(function))
      original.push_back(&instruction);
    const llvm::DISubprogram *described = function.getSubprogram();
    if (described != nullptr && unit.isUsers(pathOf(described->getFile())))
      traceFrame(function, original);
    for (llvm::Instruction *instruction : original) {
      builder.SetInsertPoint(instruction);
      if (auto *load = llvm::dyn_cast<llvm::LoadInst>(instruction))
        access(load->getPointerOperand(), sizeOf(load->getType()), 'r');
      else if (auto *store = llvm::dyn_cast<llvm::StoreInst>(instruction))
        access(store->getPointerOperand(), sizeOf(store->getValueOperand()->getType()),
               markOf(store->getValueOperand()->getType()));
      else if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction))
        access(instruction->getOperand(0), sizeOf(instruction->getOperand(1)->getType()), 'r');
      else if (auto *call = llvm::dyn_cast<llvm::CallBase>(instruction))
        traceCall(*call);
    }
  }

  void traceFrame(llvm::Function &function, const std::vector<llvm::Instruction *> &original) {
    std::vector<std::pair<llvm::DbgVariableRecord *, llvm::Instruction *>> parameters;
    for (llvm::Instruction *instruction : original)
      for (llvm::DbgVariableRecord &record : llvm::filterDbgVars(instruction->getDbgRecordRange()))
        if (record.isDbgDeclare() && record.getVariable()->isParameter())
          parameters.emplace_back(&record, instruction);
    llvm::Instruction *start = &*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
    builder.SetInsertPoint(start);
    llvm::Value *frame = topOfFrame(builder);
    hook(builder, "capture_enter", {symbol("function", function.getName(), isShared(function)), frame});
    for (llvm::Instruction *instruction : original)
      if (auto *slot = llvm::dyn_cast<llvm::AllocaInst>(instruction)) {
        builder.SetInsertPoint(slot->isStaticAlloca() && slot->comesBefore(start) ? start
                                                                                  : slot->getNextNode());
        traceSlot(*slot);
      }
    for (const auto &[record, place] : parameters) {
      builder.SetInsertPoint(place);
      const uint64_t bits = record->getVariable()->getSizeInBits().value_or(layout.getPointerSizeInBits());
      llvm::Value *address = record->getAddress();
      if (record->getExpression()->startsWithDeref())
        address = builder.CreateLoad(builder.getPtrTy(), address);
      hook(builder, "capture_argument", {frame, address, builder.getInt64(bits / 8)});
    }
    for (llvm::Instruction *instruction : original)
      if (auto *exit = llvm::dyn_cast<llvm::ReturnInst>(instruction))
        traceReturn(*exit, frame);
  }

  void traceSlot(llvm::AllocaInst &slot) {
    llvm::Type *type = slot.getAllocatedType();
    if (llvm::isAllocaPromotable(&slot) || type->isScalableTy())
      return;
    llvm::Value *size =
        builder.CreateMul(wide(slot.getArraySize()), builder.getInt64(layout.getTypeAllocSize(type)));
    hook(builder, "capture_slot", {&slot, size, builder.getInt64(slot.getAlign().value())});
    if (!slot.isArrayAllocation())
      slot.setAllocatedType(llvm::StructType::get(type, builder.getInt8Ty()));
  }

  void traceReturn(llvm::ReturnInst &exit, llvm::Value *frame) {
    llvm::Function &function = *exit.getFunction();
    llvm::Value *address = llvm::Constant::getNullValue(builder.getPtrTy());
    llvm::Type *type = nullptr;
    for (llvm::Argument &argument : function.args())
      if (argument.hasStructRetAttr())
        std::tie(address, type) = std::pair(&argument, argument.getParamStructRetType());
    if (llvm::Value *value = exit.getReturnValue(); value != nullptr && !value->getType()->isScalableTy()) {
      builder.SetInsertPoint(&*function.getEntryBlock().begin());
      type = value->getType()->isIntegerTy(1) ? builder.getInt8Ty() : value->getType();
      address = builder.CreateAlloca(type);
      builder.SetInsertPoint(&exit);
      builder.CreateStore(type == value->getType() ? value : builder.CreateZExt(value, type), address);
    }
    builder.SetInsertPoint(&exit);
    hook(builder, "capture_leave",
         {frame, address,
          builder.getInt64(type != nullptr ? layout.getTypeAllocSize(type).getFixedValue() : 0)});
  }

  /// As `struct chunk` in capture/call.h has them.
  static char markOf(const llvm::Type *type) {
    for (const unsigned bytes : {1, 2, 4, 8})
      if (type->isIntegerTy(8 * bytes))
        return static_cast<char>('0' + bytes);
    return type->isFloatTy() ? 'f' : type->isDoubleTy() ? 'd' : type->isPointerTy() ? 'p' : '-';
  }

  void access(llvm::Value *address, llvm::Value *size, char how) {
    if (address->getType() == builder.getPtrTy() &&
        !llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(address)))
      hook(builder, "capture_access", {address, wide(size), builder.getInt64(how)});
  }

  void traceCall(llvm::CallBase &call) {
    if (auto *plain = llvm::dyn_cast<llvm::CallInst>(&call)) // hooks may follow it
      plain->setTailCallKind(llvm::CallInst::TCK_None);
    if (auto *copy = llvm::dyn_cast<llvm::MemTransferInst>(&call))
      access(copy->getRawSource(), copy->getLength(), 'r');
    if (auto *block = llvm::dyn_cast<llvm::MemIntrinsic>(&call))
      return access(block->getRawDest(), block->getLength(), '-');
    const llvm::StringRef name = externalCallee(call);
    llvm::LibFunc known{};
    const llvm::Function *callee = call.getCalledFunction();
    if (!allocatorOf(name).empty())
      traceAllocation(call, name);
    else if (name == "free" || name.starts_with("_ZdlPv") || name.starts_with("_ZdaPv"))
      hook(builder, "capture_freed", {call.getArgOperand(0)});
    else if ((callee != nullptr && callee->isIntrinsic() && !call.isLifetimeStartOrEnd() &&
              call.mayReadOrWriteMemory()) ||
             call.isInlineAsm() || library.getLibFunc(name, known) || isOfCxxLibrary(name))
      lendArguments(call, name);
    else if (!name.empty())
      traceResult(call, name);
  }

  static bool isOfCxxLibrary(llvm::StringRef symbol) {
    return symbol.starts_with("_ZS") || symbol.starts_with("_ZNS") || symbol.starts_with("_ZNKS");
  }

  void lendArguments(llvm::CallBase &call, llvm::StringRef name) {
    enum Extent : uint8_t { Unknown, String, Nodes }; // `enum extent` in capture/call.h
    const bool hasLength = (name.starts_with("mem") || name == "bcmp") && call.arg_size() == 3;
    const bool takesStrings = (name.starts_with("str") && !name.starts_with("strn")) ||
                              name.starts_with("ato") || name.ends_with("printf") || name.ends_with("puts");
    const bool takesNodes = name.contains("_Rb_tree") || name.contains("_List_node");
    for (llvm::Value *argument : call.args())
      if (argument->getType() == builder.getPtrTy() && hasLength && name != "memchr")
        access(argument, call.getArgOperand(2), 'r');
      else if (argument->getType() == builder.getPtrTy())
        hook(builder, "capture_lend",
             {argument, builder.getInt64(takesNodes     ? Nodes
                                         : takesStrings ? String
                                                        : Unknown)});
  }

  void traceAllocation(llvm::CallBase &call, llvm::StringRef name) {
    const bool isAligned = name == "aligned_alloc" || name == "memalign";
    llvm::Value *size = wide(call.getArgOperand(isAligned || name == "realloc" ? 1 : 0));
    llvm::Value *alignment = builder.getInt64(0);
    if (isAligned || name.contains("align_val_t"))
      alignment = wide(call.getArgOperand(isAligned ? 0 : 1));
    if (name == "calloc")
      size = builder.CreateMul(size, wide(call.getArgOperand(1)));
    if (name == "realloc") {
      lendArguments(call, name);
      hook(builder, "capture_freed", {call.getArgOperand(0)});
    }
    builder.SetInsertPoint(Instrumenter::after(call));
    hook(builder, "capture_allocated",
         {symbol(allocatorOf(name), ""), &call, size, alignment,
          name == "calloc" || name == "realloc" ? size : builder.getInt64(0)});
  }

  void traceResult(llvm::CallBase &call, llvm::StringRef name) {
    llvm::Type *type = call.getType();
    builder.SetInsertPoint(Instrumenter::after(call));
    llvm::Value *bits = builder.getInt64(0);
    if (type->isPointerTy())
      bits = builder.CreatePtrToInt(&call, builder.getInt64Ty());
    else if (type->isIntegerTy() || type->isFloatTy() || type->isDoubleTy())
      bits = wide(builder.CreateBitCast(&call, builder.getIntNTy(type->getScalarSizeInBits())));
    hook(builder, "capture_returned", {symbol("function", name), bits});
  }

  const Unit &unit;
  llvm::Module &module;
  const llvm::DataLayout &layout;
  IrBuilder builder;
  llvm::TargetLibraryInfoImpl library;
  std::string source;
  llvm::StringMap<llvm::Constant *> texts;
};

} // namespace

bool compileCapturing(llvm::ArrayRef<const char *> arguments) {
  std::vector<const char *> all = arguments.vec();
  // With its assertions libstdc++ leaves std::string to be instantiated here, where the hooks see it.
  all.insert(all.end(),
             {"-O0", "-g", "-fstandalone-debug", "-D_GLIBCXX_ASSERTIONS", "-w", "-Qunused-arguments"});
  const std::shared_ptr<clang::CompilerInvocation> invocation = invocationFor(all);
  if (!invocation)
    return false;
  invocation->getCodeGenOpts().DisableLLVMPasses = true;
  invocation->getCodeGenOpts().DebugCompilationDir = ".";
  invocation->getCodeGenOpts().DebugPrefixMap.clear();

  llvm::LLVMContext context;
  CaptureAction action(&context);
  const auto owned = compilerFor(invocation);
  clang::CompilerInstance &compiler = *owned;
  if (!compiler.ExecuteAction(action))
    return false;
  const std::unique_ptr<llvm::Module> module = action.takeModule();
  useDebugRecords(*module);
  CaptureInstrumenter(*action.unit, *module).go();
  llvm::StripDebugInfo(*module);
  return emitObject(compiler, *module);
}

} // namespace wrongcode
