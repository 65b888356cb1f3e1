#include "wrongcode-clang/source/jobs.h"
#include "wrongcode-clang/source/parse.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/SaveAndRestore.h>

namespace wrongcode {
namespace {

class Outliner : public clang::RecursiveASTVisitor<Outliner> {
public:
  explicit Outliner(clang::ASTContext &context) : sources(context.getSourceManager()), symbols(context) {}

  [[nodiscard]] static bool shouldVisitTemplateInstantiations() { return true; }

  bool TraverseDecl(clang::Decl *declaration) {
    const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(declaration);
    if (function == nullptr)
      return RecursiveASTVisitor::TraverseDecl(declaration);
    const clang::FunctionDecl *pattern = function->getTemplateInstantiationPattern();
    const clang::FunctionDecl &written = pattern != nullptr ? *pattern : *function;
    if (!function->doesThisDeclarationHaveABody() || function->isDependentContext() ||
        !sources.isWrittenInMainFile(sources.getExpansionLoc(written.getLocation())))
      return true;
    const llvm::SaveAndRestore enclosingLoops(loops, llvm::json::Array());
    const llvm::SaveAndRestore enclosingCalls(callsOwnCode, false);
    RecursiveASTVisitor::TraverseDecl(declaration);
    llvm::json::Array names(symbols.getAllManglings(function));
    names.push_back(symbols.getName(function));
    functions.push_back(llvm::json::Object{
        {"name", clang::isLambdaCallOperator(function) ? "a lambda" : written.getQualifiedNameAsString()},
        {"symbols", std::move(names)},
        {"start", spotOf(written.getInnerLocStart())},
        {"end", spotOf(written.getEndLoc())},
        {"loops", std::move(loops)},
        {"calls_own_code", callsOwnCode}});
    return true;
  }

  bool TraverseLambdaExpr(clang::LambdaExpr *lambda) {
    clang::FunctionTemplateDecl *generic = lambda->getDependentCallOperator();
    if (generic == nullptr)
      return TraverseDecl(lambda->getCallOperator());
    for (clang::FunctionDecl *instance : generic->specializations())
      TraverseDecl(instance);
    return true;
  }

  bool VisitStmt(clang::Stmt *statement) {
    if (llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt, clang::CXXForRangeStmt>(statement))
      loops.push_back(spotOf(statement->getBeginLoc()));
    if (const auto *call = llvm::dyn_cast<clang::CallExpr>(statement))
      callsOwnCode |= call->getDirectCallee() == nullptr || call->getDirectCallee()->hasBody();
    callsOwnCode |= llvm::isa<clang::CXXConstructExpr>(statement);
    return true;
  }

  llvm::json::Array functions;

private:
  [[nodiscard]] llvm::json::Object spotOf(clang::SourceLocation location) const {
    const clang::PresumedLoc place = sources.getPresumedLoc(location);
    const char *start = sources.getCharacterData(sources.getExpansionLoc(location)) - (place.getColumn() - 1);
    const bool startsLine = llvm::StringRef(start, place.getColumn() - 1).trim().empty();
    return llvm::json::Object{{"file", std::string(place.getFilename())},
                              {"column", startsLine ? 0 : place.getColumn()},
                              {"line", place.getLine()},
                              {"offset", sources.getFileOffset(sources.getExpansionLoc(location))}};
  }

  const clang::SourceManager &sources;
  clang::ASTNameGenerator symbols;
  llvm::json::Array loops;
  bool callsOwnCode = false;
};

} // namespace

bool printOutline(llvm::ArrayRef<const char *> arguments) {
  return withSyntaxTree(arguments, [](clang::CompilerInstance &compiler) {
    Outliner outliner(compiler.getASTContext());
    outliner.TraverseAST(compiler.getASTContext());
    llvm::outs() << llvm::json::Value(std::move(outliner.functions));
  });
}

} // namespace wrongcode
