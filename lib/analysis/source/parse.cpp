#include "analysis/source/parse.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/Utils.h>

namespace wrongcode {
namespace {

class InspectAction final : public clang::ASTFrontendAction {
public:
  explicit InspectAction(std::function<void(clang::CompilerInstance &)> inspect)
      : inspect(std::move(inspect)) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance & /*compiler*/,
                                                        llvm::StringRef /*file*/) override {
    return std::make_unique<clang::ASTConsumer>();
  }

  void EndSourceFileAction() override {
    if (!getCompilerInstance().getDiagnostics().hasErrorOccurred())
      inspect(getCompilerInstance());
  }

  std::function<void(clang::CompilerInstance &)> inspect;
};

} // namespace

bool runAction(Arguments arguments, clang::FrontendAction &action) {
  std::vector<const char *> all = arguments.vec();
  all.insert(all.end(), {"-w", "-Qunused-arguments"});
  const std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(all);
  if (!invocation)
    return false;
  clang::CompilerInstance compiler;
  compiler.setInvocation(invocation);
  compiler.createDiagnostics();
  return compiler.ExecuteAction(action);
}

bool withSyntaxTree(Arguments arguments, const std::function<void(clang::CompilerInstance &)> &inspect) {
  InspectAction action(inspect);
  return runAction(arguments, action);
}

} // namespace wrongcode
