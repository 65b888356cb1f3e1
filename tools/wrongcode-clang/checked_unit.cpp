#include "wrongcode-clang/checked_unit.h"

#include "wrongcode-clang/llvm_versions.h"

#include <deque>
#include <llvm/IR/Verifier.h>
#include <llvm/Transforms/Utils/Local.h>

namespace wrongcode {

std::vector<CheckFactory> &checkFactories(Input input) {
  static std::array<std::vector<CheckFactory>, 3> factories;
  return factories.at(static_cast<size_t>(input));
}

std::shared_ptr<clang::CompilerInvocation> invocationFor(llvm::ArrayRef<const char *> arguments) {
  std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(arguments);
  // createInvocation asks the driver only for a syntax check, which has no output.
  if (const auto *option = llvm::find(arguments, llvm::StringRef("-o"));
      invocation && arguments.end() - option > 1)
    invocation->getFrontendOpts().OutputFile = option[1];
  return invocation;
}

void instrumentModule(CheckedUnit &checked, llvm::Module &module) {
  useDebugRecords(module);
  std::vector<llvm::GlobalVariable *> globals;
  for (llvm::GlobalVariable &global : module.globals())
    globals.push_back(&global);
  for (llvm::Function &function : module) // the copy that runs is the library's
    if (function.hasAvailableExternallyLinkage() && !function.hasFnAttribute(llvm::Attribute::AlwaysInline))
      function.deleteBody();

  std::deque<Instrumenter> functions;
  for (llvm::Function &function : module) {
    if (function.isDeclaration() || function.hasFnAttribute(llvm::Attribute::Naked))
      continue;
    llvm::removeUnreachableBlocks(function);
    functions.emplace_back(*checked.unit, function);
    if (function.isPresplitCoroutine()) {
      checked.unit->remark(RemarkRole::OpenQuestion, "coroutine", functions.back().functionSite().place,
                           "the checks do not follow coroutines");
      functions.pop_back();
    }
  }
  for (Instrumenter &code : functions) {
    for (const auto &check : checked.checks)
      check->instrumentLocals(code);
    code.promoteLocals();
  }
  for (Instrumenter &code : functions) {
    for (const auto &check : checked.checks)
      check->instrument(code);
    traceMemory(code);
  }
  traceGlobals(*checked.unit, module, globals);
}

bool emitObject(clang::CompilerInstance &compiler, llvm::Module &module) {
  std::error_code error;
  auto out = std::make_unique<llvm::raw_fd_ostream>(compiler.getFrontendOpts().OutputFile, error);
  if (error || llvm::verifyModule(module, &llvm::errs())) {
    llvm::errs() << "error: " << (error ? error.message() : "the instrumented code is not valid") << "\n";
    return false;
  }
  clang::CodeGenOptions options = compiler.getCodeGenOpts();
  options.OptimizationLevel = 0;
  options.DisableLLVMPasses = false;
  emitObjectCode(compiler, options, module, std::move(out));
  return !compiler.getDiagnostics().hasErrorOccurred();
}

} // namespace wrongcode
