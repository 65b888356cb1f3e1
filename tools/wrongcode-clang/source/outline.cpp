#include "wrongcode-clang/source/jobs.h"
#include "wrongcode-clang/source/parse.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/SaveAndRestore.h>
#include <set>

namespace wrongcode {
namespace {

class Outliner : public clang::RecursiveASTVisitor<Outliner> {
public:
  explicit Outliner(clang::ASTContext &context)
      : sources(context.getSourceManager()), language(context.getLangOpts()), symbols(context) {}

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
    const llvm::SaveAndRestore enclosingBody(body, BodyFacts());
    RecursiveASTVisitor::TraverseDecl(declaration);
    llvm::json::Array names(symbols.getAllManglings(function));
    names.push_back(symbols.getName(function));
    functions.push_back(llvm::json::Object{
        {"name", clang::isLambdaCallOperator(function) ? "a lambda" : nameOf(written)},
        {"parameters", parametersIfOverloaded(written)},
        {"symbols", std::move(names)},
        {"start", spotOf(written.getInnerLocStart())},
        {"end", spotOf(written.getEndLoc())},
        {"loops", std::move(loops)},
        {"calls_own_code", body.callsOwnCode},
        {"calls_unseen_code", body.callsUnseenCode},
        {"callees", llvm::json::Array(body.callees)},
        {"operators", body.operators},
        {"is_lambda", clang::isLambdaCallOperator(function)},
        {"is_always_inlined", function->hasAttr<clang::AlwaysInlineAttr>() || function->isDefaulted()},
        {"attribute", placeOfAttribute(written)},
        {"whole",
         llvm::json::Array{offsetOf(written.getBeginLoc()), offsetAfterMacro(written.getEndLoc())}}});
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

  /// The calls that it makes are not written, and so are not visited.
  bool VisitCXXForRangeStmt(clang::CXXForRangeStmt *loop) {
    for (const clang::Stmt *part : loop->children())
      if (part != loop->getBody())
        noteCallsIn(part);
    return true;
  }

  bool VisitStmt(clang::Stmt *statement) {
    if (llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt, clang::CXXForRangeStmt>(statement))
      loops.push_back(spotOf(statement->getBeginLoc()));
    if (const auto *call = llvm::dyn_cast<clang::CallExpr>(statement))
      noteCall(call->getDirectCallee());
    if (const auto *construction = llvm::dyn_cast<clang::CXXConstructExpr>(statement)) {
      noteCall(construction->getConstructor());
      body.callsOwnCode = true;
    }
    body.operators += llvm::isa<clang::BinaryOperator, clang::ConditionalOperator>(statement) ? 1 : 0;
    return true;
  }

  llvm::json::Array functions;

private:
  struct BodyFacts {
    bool callsOwnCode = false;
    bool callsUnseenCode = false;
    std::set<std::string> callees;
    int operators = 0;
  };

  static std::string nameOf(const clang::FunctionDecl &function) {
    const clang::FunctionDecl *pattern = function.getTemplateInstantiationPattern();
    return (pattern != nullptr ? *pattern : function).getQualifiedNameAsString();
  }

  [[nodiscard]] std::string parametersIfOverloaded(const clang::FunctionDecl &function) const {
    const auto isWritten = [](const clang::NamedDecl *other) {
      return !other->isImplicit() && other->getAsFunction() != nullptr;
    };
    if (!language.CPlusPlus || clang::isLambdaCallOperator(&function) ||
        llvm::count_if(function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName()),
                       isWritten) < 2)
      return "";
    std::string types;
    for (const clang::ParmVarDecl *parameter : function.parameters())
      types +=
          (types.empty() ? "" : ", ") + parameter->getType().getAsString(clang::PrintingPolicy(language));
    const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    return "(" + types + (method != nullptr && method->isConst() ? ") const" : ")");
  }

  void noteCall(const clang::FunctionDecl *callee) {
    body.callsOwnCode |= callee == nullptr || callee->hasBody();
    body.callsUnseenCode |=
        callee == nullptr || (!callee->hasBody() && !callee->isTrivial() && callee->getBuiltinID() == 0);
    if (callee != nullptr)
      body.callees.insert(nameOf(*callee));
  }

  void noteCallsIn(const clang::Stmt *statement) {
    if (statement == nullptr)
      return;
    if (const auto *call = llvm::dyn_cast<clang::CallExpr>(statement))
      noteCall(call->getDirectCallee());
    for (const clang::Stmt *part : statement->children())
      noteCallsIn(part);
  }

  [[nodiscard]] unsigned offsetOf(clang::SourceLocation location) const {
    return sources.getFileOffset(sources.getExpansionLoc(location));
  }

  [[nodiscard]] unsigned offsetAfter(clang::SourceLocation location) const {
    const clang::SourceLocation last = sources.getExpansionRange(location).getEnd();
    return sources.getFileOffset(last) + clang::Lexer::MeasureTokenLength(last, sources, language);
  }

  /// A macro that defines a class may leave its semicolon to the caller.
  [[nodiscard]] unsigned offsetAfterMacro(clang::SourceLocation location) const {
    const auto next =
        clang::Lexer::findNextToken(sources.getExpansionRange(location).getEnd(), sources, language);
    return offsetAfter(next && next->is(clang::tok::semi) ? next->getLocation() : location);
  }

  /// Where an attribute can be written, and what has to go in front of it. Null if a macro has that place.
  [[nodiscard]] llvm::json::Value placeOfAttribute(const clang::FunctionDecl &function) const {
    if (clang::isLambdaCallOperator(&function)) {
      const clang::FunctionTypeLoc type = function.getFunctionTypeLoc();
      const clang::SourceLocation parenthesis = type ? type.getRParenLoc() : clang::SourceLocation();
      if (parenthesis.isValid() && parenthesis.isFileID() && *sources.getCharacterData(parenthesis) == ')')
        return llvm::json::Array{offsetAfter(parenthesis), ""};
      const clang::SourceLocation brace = function.getBody()->getBeginLoc();
      return brace.isFileID() ? llvm::json::Value(llvm::json::Array{offsetOf(brace), "()"}) : nullptr;
    }
    const clang::SourceLocation name =
        function.getQualifierLoc() ? function.getQualifierLoc().getBeginLoc() : function.getLocation();
    for (const clang::SourceLocation place : {function.getInnerLocStart(), name})
      if (place.isFileID())
        return llvm::json::Array{offsetOf(place), ""};
    return nullptr;
  }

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
  const clang::LangOptions &language;
  clang::ASTNameGenerator symbols;
  llvm::json::Array loops;
  BodyFacts body;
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
