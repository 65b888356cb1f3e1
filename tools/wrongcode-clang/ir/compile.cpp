#include "wrongcode-clang/checked_unit.h"
#include "wrongcode-clang/ir/ir.h"
#include "wrongcode-clang/llvm_versions.h"

#include <clang/Basic/TargetInfo.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

namespace wrongcode {
namespace {

/// Touches `size` bytes as ASan and the guard pages see it. Triage knows it by its name in a report.
llvm::Function *makeDereferenceProbe(llvm::Module &module) {
  IrBuilder builder(module.getContext());
  auto *type =
      llvm::FunctionType::get(builder.getVoidTy(), {builder.getPtrTy(), builder.getInt64Ty()}, false);
  llvm::Function *probe =
      llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, "wrongcode_dereferenceable", module);
  probe->setUWTableKind(llvm::UWTableKind::Default);
  probe->addFnAttr("frame-pointer", "all");
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", probe));
  builder.CreateCall(module.getOrInsertFunction("__asan_loadN", type), {probe->getArg(0), probe->getArg(1)});
  llvm::Value *last = builder.CreateGEP(builder.getInt8Ty(), probe->getArg(0),
                                        builder.CreateSub(probe->getArg(1), builder.getInt64(1)));
  builder.CreateLoad(builder.getInt8Ty(), last, true);
  builder.CreateRetVoid();
  return probe;
}

void probeDereferenceable(llvm::Function &function, llvm::Function &probe) {
  llvm::DISubprogram *subprogram = function.getSubprogram();
  IrBuilder builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  builder.SetCurrentDebugLocation(
      llvm::DILocation::get(function.getContext(), subprogram->getLine(), 0, subprogram));
  for (llvm::Argument &argument : function.args()) {
    if (argument.getType() != builder.getPtrTy())
      continue;
    if (const uint64_t bytes = argument.getDereferenceableBytes())
      builder.CreateCall(&probe, {&argument, builder.getInt64(bytes)});
    if (const uint64_t bytes = argument.getDereferenceableOrNullBytes()) {
      llvm::Value *isNull = builder.CreateIsNull(&argument); // then the probe's own code stands in
      builder.CreateCall(&probe,
                         {builder.CreateSelect(isNull, &probe, &argument),
                          builder.CreateSelect(isNull, builder.getInt64(1), builder.getInt64(bytes))});
    }
  }
}

/// A sanitizer's pass only instruments the functions that the front end has marked for it.
void markForSanitizers(llvm::Module &module, const clang::SanitizerSet &wanted) {
  constexpr std::array marks = {std::pair{clang::SanitizerKind::Address, llvm::Attribute::SanitizeAddress},
                                std::pair{clang::SanitizerKind::Memory, llvm::Attribute::SanitizeMemory},
                                std::pair{clang::SanitizerKind::Thread, llvm::Attribute::SanitizeThread}};
  llvm::Function *probe = wanted.has(clang::SanitizerKind::Address) ? makeDereferenceProbe(module) : nullptr;
  for (llvm::Function &function : module) {
    if (function.isDeclaration() || &function == probe)
      continue;
    for (const auto &[kind, attribute] : marks)
      if (wanted.has(kind))
        function.addFnAttr(attribute);
    function.setUWTableKind(llvm::UWTableKind::Default);
    if (probe != nullptr && function.getSubprogram() != nullptr)
      probeDereferenceable(function, *probe);
  }
}

} // namespace

bool compileCheckedIr(llvm::ArrayRef<const char *> arguments, llvm::StringRef origin) {
  std::vector<const char *> all = arguments.vec();
  all.push_back("-Qunused-arguments");
  const auto invocation = invocationFor(all);
  if (!invocation)
    return false;
  const auto owned = compilerFor(invocation);
  clang::CompilerInstance &compiler = *owned;
  const llvm::StringRef file = compiler.getFrontendOpts().Inputs[0].getFile();
  origin = origin.empty() ? file : origin;
  llvm::LLVMContext context;
  bool wasNewer = false;
  const std::unique_ptr<llvm::Module> module = readIr(context, file, origin, wasNewer);
  if (!module || !compiler.createTarget())
    return false;
  module->setTargetTriple(std::decay_t<decltype(module->getTargetTriple())>(compiler.getTargetOpts().Triple));
  module->setDataLayout(compiler.getTarget().getDataLayoutString());
  if (!compiler.getLangOpts().Sanitize.empty()) {
    markForSanitizers(*module, compiler.getLangOpts().Sanitize);
    return emitObject(compiler, *module);
  }

  // The aliasing check needs the declared types, and optimised IR merges its tags.
  for (llvm::Function &function : *module)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      instruction.setMetadata(llvm::LLVMContext::MD_tbaa, nullptr);
  CheckedUnit checked{std::make_unique<Unit>(compiler, origin), {}};
  if (wasNewer)
    checked.unit->remark(RemarkRole::OpenQuestion, "newer-ir", FilePosition(),
                         "this IR is of a later LLVM than " WRONGCODE_LLVM_MAJOR
                         ", and its newer attributes were not checked");
  for (const CheckFactory make : checkFactories(Input::Ir))
    checked.checks.push_back(make(*checked.unit));
  instrumentModule(checked, *module);
  llvm::StripDebugInfo(*module);
  return emitObject(compiler, *module);
}

} // namespace wrongcode
