#include "wrongcode-clang/source/parse.h"

#include "wrongcode-clang/llvm_versions.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/Utils.h>

namespace wrongcode {
namespace {

class InspectAction final : public clang::ASTFrontendAction {
public:
  InspectAction(const Inspect &inspect, const Inspect &prepare) : inspect(inspect), prepare(prepare) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef /*file*/) override {
    if (prepare)
      prepare(compiler);
    return std::make_unique<clang::ASTConsumer>();
  }

  void EndSourceFileAction() override {
    if (!getCompilerInstance().getDiagnostics().hasErrorOccurred())
      inspect(getCompilerInstance());
  }

  const Inspect &inspect;
  const Inspect &prepare;
};

} // namespace

std::shared_ptr<clang::CompilerInvocation> invocationOf(Arguments arguments) {
  std::vector<const char *> all = arguments.vec();
  all.push_back("-Qunused-arguments");
  return clang::createInvocation(all);
}

bool runAction(Arguments arguments, clang::FrontendAction &action) {
  const auto invocation = invocationOf(arguments);
  if (!invocation)
    return false;
  invocation->getDiagnosticOpts().IgnoreWarnings = true;
  return compilerFor(invocation)->ExecuteAction(action);
}

bool withSyntaxTree(Arguments arguments, const Inspect &inspect, const Inspect &prepare) {
  InspectAction action(inspect, prepare);
  return runAction(arguments, action);
}

} // namespace wrongcode
