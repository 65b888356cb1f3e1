// Edits that give one line's undefined behaviour a meaning, and edits that keep the line from running.
#include "wrongcode-clang/assembly/constraints.h"
#include "wrongcode-clang/source/expression_repairs.h"
#include "wrongcode-clang/source/jobs.h"
#include "wrongcode-clang/source/parse.h"

#include <clang/AST/RecursiveASTVisitor.h>

namespace wrongcode {
namespace {

class SiteRepairer : public clang::RecursiveASTVisitor<SiteRepairer> {
public:
  SiteRepairer(clang::ASTContext &context, const llvm::json::Object &site)
      : context(context), sources(context.getSourceManager()), kind(site.getString("kind").value_or("")),
        file(site.getString("file").value_or("")), line(site.getInteger("line").value_or(0)), repair(context),
        removal(context) {}

  llvm::json::Object go() {
    TraverseAST(context);
    if (repair.editsMacro()) {
      visitsOtherExpansions = true;
      TraverseAST(context);
    }
    return llvm::json::Object{{"repair", repair.list(false)},
                              {"control", repair.list(true)},
                              {"removal", removal.editsMacro() ? llvm::json::Array() : removal.list(false)}};
  }

  [[nodiscard]] static bool shouldVisitTemplateInstantiations() { return true; }

  bool TraverseDecl(clang::Decl *declaration) {
    const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(declaration);
    const bool isElsewhere = function != nullptr &&
                             (function->isDependentContext() ||
                              !sources.isWrittenInMainFile(sources.getExpansionLoc(function->getLocation())));
    return isElsewhere || RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitExpr(clang::Expr *expression) {
    if (expression->isInstantiationDependent())
      return true;
    const clang::SourceLocation site = siteOfRepair(kind, *expression);
    if (site.isInvalid() || !(visitsOtherExpansions ? repair.isEditedInMacro(site) : isOnLine(site)))
      return true;
    const size_t before = repair.countEditsInMacros();
    repairExpression(kind, *expression, context, repair);
    repair.require(!visitsOtherExpansions || repair.countEditsInMacros() > before);
    return true;
  }

  bool VisitGCCAsmStmt(clang::GCCAsmStmt *assembly) {
    if (kind == "inline-asm-constraints" && isOnLine(assembly->getAsmLoc()))
      repairConstraints(*assembly, context, repair);
    return true;
  }

  bool VisitStmt(clang::Stmt *statement) {
    if (llvm::isa<clang::Expr, clang::CaseStmt, clang::AsmStmt>(statement))
      return true;
    for (const clang::Stmt *child : statement->children())
      if (const auto *whole = llvm::dyn_cast_or_null<clang::Expr>(child);
          whole != nullptr && coversLine(*whole))
        remove(*whole, llvm::isa<clang::CompoundStmt>(statement));
    return true;
  }

private:
  [[nodiscard]] bool isOnLine(clang::SourceLocation location) const {
    const clang::PresumedLoc place = sources.getPresumedLoc(location);
    return place.isValid() && place.getLine() == line && place.getFilename() == file;
  }

  [[nodiscard]] bool coversLine(const clang::Expr &expression) const {
    const clang::PresumedLoc first = sources.getPresumedLoc(expression.getBeginLoc());
    const clang::PresumedLoc last =
        sources.getPresumedLoc(sources.getExpansionRange(expression.getEndLoc()).getEnd());
    return first.isValid() && last.isValid() && first.getFilename() == file && first.getLine() <= line &&
           line <= last.getLine();
  }

  /// A statement does nothing, and a condition or an initialiser gives 0.
  void remove(const clang::Expr &whole, bool isStatement) {
    if (whole.isValueDependent() || whole.isEvaluatable(context))
      return;
    if (isStatement || whole.getType()->isVoidType())
      removal.wrap(whole, whole.getExprLoc(), SiteEdits::AsResult, {"(1 ? (void)0 : (void)(", "))"}, {});
    else if (whole.getType()->isScalarType())
      removal.wrap(whole, whole.getExprLoc(), SiteEdits::AsResult, {"(1 ? 0 : (", "))"}, {});
    else
      removal.require(false);
  }

  clang::ASTContext &context;
  const clang::SourceManager &sources;
  llvm::StringRef kind;
  llvm::StringRef file;
  int64_t line;
  SiteEdits repair;
  SiteEdits removal;
  bool visitsOtherExpansions = false; ///< Of an edited macro; each has to need the same edit.
};

} // namespace

bool printRepairs(llvm::ArrayRef<const char *> arguments, llvm::StringRef sites) {
  const llvm::json::Value list = llvm::cantFail(llvm::json::parse(sites));
  return withSyntaxTree(arguments, [&](clang::CompilerInstance &compiler) {
    llvm::json::Array repairs;
    for (const llvm::json::Value &site : *list.getAsArray())
      repairs.push_back(SiteRepairer(compiler.getASTContext(), *site.getAsObject()).go());
    llvm::outs() << llvm::json::Value(std::move(repairs));
  });
}

} // namespace wrongcode
