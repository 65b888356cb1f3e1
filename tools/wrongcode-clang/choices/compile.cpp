#include "wrongcode-clang/checked_unit.h"
#include "wrongcode-clang/choices/choices.h"
#include "wrongcode-clang/llvm_versions.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace wrongcode {
namespace {

class ChoicesAction final : public clang::EmitLLVMOnlyAction {
public:
  using EmitLLVMOnlyAction::EmitLLVMOnlyAction;

  std::unique_ptr<Unit> unit;

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef file) override {
    unit = std::make_unique<Unit>(compiler);
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(choicesInExpressions(*unit));
    consumers.push_back(EmitLLVMOnlyAction::CreateASTConsumer(compiler, file));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }
};

} // namespace

std::string choiceSite(llvm::StringRef kind, const FilePosition &place, llvm::StringRef part) {
  // Each target's copy of a project may lie in another folder.
  const std::string key = llvm::formatv("{0} {1} {2} {3}", part.empty() ? kind : "",
                                        llvm::sys::path::filename(place.file), place.line, part);
  return llvm::formatv("{0:x16}\t{1}\t{2}\t{3}", llvm::xxh3_64bits(key), kind, place.line, place.file);
}

bool compileWithChoices(llvm::ArrayRef<const char *> arguments) {
  std::vector<const char *> all = arguments.vec();
  all.insert(all.end(), {"-O0", "-g", "-w", "-ffp-contract=off", "-Qunused-arguments"});
  const std::shared_ptr<clang::CompilerInvocation> invocation = invocationFor(all);
  if (!invocation)
    return false;
  invocation->getCodeGenOpts().DisableLLVMPasses = true;
  invocation->getCodeGenOpts().ClearASTBeforeBackend = false;
  invocation->getCodeGenOpts().DebugCompilationDir = ".";
  invocation->getCodeGenOpts().DebugPrefixMap.clear();

  llvm::LLVMContext context;
  const std::unique_ptr<clang::CompilerInstance> compiler = compilerFor(invocation);
  ChoicesAction action(&context);
  if (!compiler->ExecuteAction(action) || compiler->getDiagnostics().hasErrorOccurred())
    return false;
  const std::unique_ptr<llvm::Module> module = action.takeModule();
  addChoicesToIr(*action.unit, *module);
  llvm::StripDebugInfo(*module);
  return emitObject(*compiler, *module);
}

} // namespace wrongcode
