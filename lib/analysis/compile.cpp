#include "analysis/compile.h"

#include "analysis/check.h"

#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/BackendUtil.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Frontend/Utils.h>
#include <deque>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SaveAndRestore.h>
#include <llvm/Transforms/Utils/Local.h>

namespace wrongcode {
namespace {

struct Examination {
  std::unique_ptr<Unit> unit;
  std::vector<std::unique_ptr<Check>> checks;
};

class Walker final : public clang::ASTConsumer, public clang::RecursiveASTVisitor<Walker> {
public:
  explicit Walker(Examination &examination) : unit(*examination.unit), checks(examination.checks) {}

  void HandleTranslationUnit(clang::ASTContext &context) override {
    if (!context.getDiagnostics().hasErrorOccurred())
      for (clang::Decl *declaration : context.getTranslationUnitDecl()->decls())
        TraverseDecl(declaration);
  }

  [[nodiscard]] static bool shouldVisitTemplateInstantiations() { return true; }

  bool TraverseDecl(clang::Decl *declaration) {
    if (declaration == nullptr || !unit.isUsers(declaration->getLocation()))
      return true;
    const auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (function != nullptr && function->isDependentContext())
      return true;
    const llvm::SaveAndRestore enclosing(unit.function, function != nullptr ? function : unit.function);
    return RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitDecl(clang::Decl *declaration) {
    for (const auto &check : checks)
      check->onDeclaration(*declaration);
    return true;
  }

  bool VisitStmt(clang::Stmt *statement) {
    const auto *expression = llvm::dyn_cast<clang::Expr>(statement);
    if (expression == nullptr || (!expression->isInstantiationDependent() && !expression->getType().isNull()))
      for (const auto &check : checks)
        check->onStatement(*statement);
    return true;
  }

private:
  Unit &unit;
  const std::vector<std::unique_ptr<Check>> &checks;
};

/// Prints errors, and hands warnings in the user's code to the checks.
class Diagnostics final : public clang::TextDiagnosticPrinter {
public:
  Diagnostics(Examination &examination, clang::DiagnosticOptions *options)
      : TextDiagnosticPrinter(llvm::errs(), options), examination(examination) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic &diagnostic) override {
    if (level >= clang::DiagnosticsEngine::Error)
      TextDiagnosticPrinter::HandleDiagnostic(level, diagnostic);
    if (level != clang::DiagnosticsEngine::Warning || !examination.unit ||
        !examination.unit->isUsers(diagnostic.getLocation()))
      return;
    llvm::SmallString<200> message;
    diagnostic.FormatDiagnostic(message);
    for (const auto &check : examination.checks)
      check->onWarning(clang::DiagnosticIDs::getWarningOptionForDiag(diagnostic.getID()),
                       diagnostic.getLocation(), message);
  }

private:
  Examination &examination;
};

class ExamineAction final : public clang::EmitLLVMOnlyAction {
public:
  ExamineAction(Examination &examination, llvm::LLVMContext &context)
      : EmitLLVMOnlyAction(&context), examination(examination) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef file) override {
    examination.unit = std::make_unique<Unit>(compiler);
    for (const CheckFactory make : checkFactories())
      examination.checks.push_back(make(*examination.unit));
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<Walker>(examination));
    consumers.push_back(EmitLLVMOnlyAction::CreateASTConsumer(compiler, file));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  Examination &examination;
};

void instrumentModule(Examination &examination, llvm::Module &module) {
  module.setIsNewDbgInfoFormat(true);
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
    functions.emplace_back(*examination.unit, function);
    if (function.isPresplitCoroutine()) {
      examination.unit->remark(Role::Doubt, "coroutine", functions.back().functionSite().place,
                               "the checks do not follow coroutines");
      functions.pop_back();
    }
  }
  for (Instrumenter &code : functions) {
    for (const auto &check : examination.checks)
      check->instrumentLocals(code);
    code.promoteLocals();
  }
  for (Instrumenter &code : functions) {
    for (const auto &check : examination.checks)
      check->instrument(code);
    traceMemory(code);
  }
  traceGlobals(*examination.unit, module, globals);
}

/// Clang only describes types and lifetimes when it is going to optimise, so it is told that it will.
/// The program is still read as the reference reads it.
void prepare(clang::CompilerInvocation &invocation) {
  invocation.getLangOpts().Optimize = false;
  invocation.getLangOpts().NoInlineDefine = true;
  invocation.getCodeGenOpts().DisableLLVMPasses = true;
  invocation.getCodeGenOpts().ClearASTBeforeBackend = false;
  invocation.getCodeGenOpts().DebugCompilationDir = ".";
  invocation.getDiagnosticOpts().IgnoreWarnings = false;
}

bool emitObject(clang::CompilerInstance &compiler, llvm::Module &module) {
  std::error_code error;
  auto out = std::make_unique<llvm::raw_fd_ostream>(compiler.getFrontendOpts().OutputFile, error);
  if (error || llvm::verifyModule(module, &llvm::errs())) {
    llvm::errs() << "error: " << (error ? error.message() : "the instrumented code is not valid") << "\n";
    return false;
  }
  clang::CodeGenOptions options = compiler.getCodeGenOpts();
  // Sites hold their own places, and the linker of binutils 2.40 crashes on Clang's RISC-V debug information.
  llvm::StripDebugInfo(module);
  options.OptimizationLevel = 0;
  options.DisableLLVMPasses = false;
  clang::EmitBackendOutput(compiler.getDiagnostics(), compiler.getHeaderSearchOpts(), options,
                           compiler.getTargetOpts(), compiler.getLangOpts(),
                           compiler.getTarget().getDataLayoutString(), &module, clang::Backend_EmitObj,
                           &compiler.getVirtualFileSystem(), std::move(out));
  return !compiler.getDiagnostics().hasErrorOccurred();
}

} // namespace

std::vector<CheckFactory> &checkFactories() {
  static std::vector<CheckFactory> factories;
  return factories;
}

bool compileChecked(llvm::ArrayRef<const char *> arguments) {
  std::vector<const char *> all = arguments.vec();
  const bool relaxed = llvm::is_contained(arguments, llvm::StringRef("-fno-strict-aliasing"));
  all.insert(all.end(), {"-O1", "-g", "-fstandalone-debug", "-ffp-contract=off", "-Wall", "-Wno-error",
                         "-Qunused-arguments", "-fpointer-tbaa",
                         relaxed ? "-fno-strict-aliasing" : "-fstrict-aliasing"});
  const std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(all);
  if (!invocation)
    return false;
  prepare(*invocation);
  // createInvocation asks the driver only for a syntax check, which has no output.
  if (const auto *option = llvm::find(arguments, llvm::StringRef("-o")); arguments.end() - option > 1)
    invocation->getFrontendOpts().OutputFile = option[1];

  llvm::LLVMContext context;
  // The preprocessor owns callbacks that point into the checks, so it goes first.
  Examination examination;
  clang::CompilerInstance compiler;
  compiler.setInvocation(invocation);
  compiler.createDiagnostics(new Diagnostics(examination, &compiler.getDiagnosticOpts()));
  ExamineAction action(examination, context);
  if (!compiler.ExecuteAction(action) || compiler.getDiagnostics().hasErrorOccurred())
    return false;
  const std::unique_ptr<llvm::Module> module = action.takeModule();
  instrumentModule(examination, *module);
  return emitObject(compiler, *module);
}

} // namespace wrongcode
