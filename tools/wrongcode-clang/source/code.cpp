#include "wrongcode-clang/source/code.h"

#include <clang/AST/RecursiveASTVisitor.h>

namespace wrongcode {
namespace {

/// An instance lies where its pattern does, so the place stands for both.
clang::SourceLocation identityOf(const clang::Decl *declaration) {
  return declaration->getCanonicalDecl()->getLocation();
}

bool isWrapper(const clang::Stmt *node) {
  if (const auto *construction = llvm::dyn_cast<clang::CXXConstructExpr>(node))
    return construction->getParenOrBraceRange().isInvalid() && construction->getNumArgs() == 1;
  return llvm::isa<clang::ImplicitCastExpr, clang::FullExpr, clang::MaterializeTemporaryExpr,
                   clang::CXXBindTemporaryExpr>(node);
}

std::vector<Lexeme> lexemesOf(const clang::ASTContext &context) {
  const clang::SourceManager &sources = context.getSourceManager();
  clang::Lexer lexer(sources.getMainFileID(), sources.getBufferOrFake(sources.getMainFileID()), sources,
                     context.getLangOpts());
  std::vector<Lexeme> lexemes;
  clang::Token token{};
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    const unsigned begin = sources.getFileOffset(token.getLocation());
    if (!lexemes.empty() && lexemes.back().kind == clang::tok::hash && !token.isAtStartOfLine())
      lexemes.back().span.end = begin + token.getLength();
    else
      lexemes.push_back({{begin, begin + token.getLength()}, token.getKind()});
  }
  return lexemes;
}

} // namespace

class Indexer : public clang::RecursiveASTVisitor<Indexer> {
public:
  explicit Indexer(Code &code) : code(code), sources(code.context.getSourceManager()) {}

  bool TraverseDecl(clang::Decl *declaration) {
    if (declaration == nullptr ||
        (!llvm::isa<clang::TranslationUnitDecl>(declaration) &&
         !sources.isWrittenInMainFile(sources.getExpansionLoc(declaration->getLocation()))))
      return true;
    return RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool TraverseNestedNameSpecifierLoc(clang::NestedNameSpecifierLoc qualifier) {
    if (qualifier)
      code.qualifiers.push_back(qualifier);
    return RecursiveASTVisitor::TraverseNestedNameSpecifierLoc(qualifier);
  }

  bool VisitDecl(clang::Decl *declaration) {
    if (!llvm::isa<clang::TranslationUnitDecl>(declaration))
      code.declarations.push_back(declaration);
    return true;
  }

  bool VisitTypeLoc(clang::TypeLoc type) {
    code.types.push_back(type);
    return true;
  }

  bool VisitStmt(clang::Stmt *node) {
    for (const clang::Stmt *child : node->children())
      if (child != nullptr)
        code.parents[child] = node;
    if (!isWrapper(node))
      code.statements.push_back(node);
    if (const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(node))
      code.uses[identityOf(name->getDecl())].push_back(name);
    if (const auto *member = llvm::dyn_cast<clang::MemberExpr>(node))
      code.uses[identityOf(member->getMemberDecl())].push_back(member);
    return true;
  }

private:
  Code &code;
  const clang::SourceManager &sources;
};

Code::Code(clang::ASTContext &context, const Preprocessing &preprocessing)
    : context(context), preprocessing(preprocessing),
      source(context.getSourceManager().getBufferData(context.getSourceManager().getMainFileID())),
      lexemes(lexemesOf(context)) {
  Indexer(*this).TraverseAST(context);
}

Span Code::span(clang::SourceRange range) const {
  const clang::SourceManager &sources = context.getSourceManager();
  const clang::CharSourceRange bytes =
      range.isInvalid() ? clang::CharSourceRange()
                        : clang::Lexer::makeFileCharRange(clang::CharSourceRange::getTokenRange(range),
                                                          sources, context.getLangOpts());
  if (bytes.isInvalid() || !sources.isWrittenInMainFile(bytes.getBegin()))
    return {};
  return {sources.getFileOffset(bytes.getBegin()), sources.getFileOffset(bytes.getEnd())};
}

size_t Code::lexemeAt(unsigned offset) const {
  return static_cast<size_t>(
      llvm::partition_point(lexemes, [&](const Lexeme &one) { return one.span.begin < offset; }) -
      lexemes.begin());
}

Span Code::extent(const clang::Stmt *statement) const {
  Span whole = span(statement);
  if (const size_t next = lexemeAt(whole.end);
      whole.isValid() && next < lexemes.size() && lexemes[next].kind == clang::tok::semi &&
      source[whole.end - 1] != ';' && !llvm::isa<clang::CompoundStmt>(statement))
    whole.end = lexemes[next].span.end;
  return whole;
}

Span Code::extent(const clang::Decl *declaration) const {
  using namespace clang::tok;
  const Span own =
      span(context.getSourceManager().getExpansionRange(declaration->getSourceRange()).getAsRange());
  size_t first = lexemeAt(own.begin);
  size_t last = lexemeAt(own.end);
  if (!own.isValid() || first >= last)
    return {};
  while (first > 0 && !llvm::is_contained({semi, l_brace, r_brace, colon, hash}, lexemes[first - 1].kind))
    --first;
  const clang::FunctionDecl *function = declaration->getAsFunction();
  const bool endsWithBlock =
      lexemes[--last].kind == r_brace &&
      (function != nullptr ||
       llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::FriendDecl>(declaration));
  if (endsWithBlock && last + 1 < lexemes.size() && lexemes[last + 1].kind == semi)
    ++last;
  while (!endsWithBlock && last + 1 < lexemes.size() && lexemes[last].kind != semi)
    ++last;
  return {lexemes[first].span.begin, lexemes[last].span.end};
}

Span Code::listItem(Span item) const {
  const size_t first = lexemeAt(item.begin);
  const size_t next = lexemeAt(item.end);
  if (item.isValid() && next < lexemes.size() && lexemes[next].kind == clang::tok::comma)
    return {item.begin, lexemes[next].span.end};
  if (item.isValid() && first > 0 && lexemes[first - 1].kind == clang::tok::comma)
    return {lexemes[first - 1].span.begin, item.end};
  return item;
}

std::string Code::text(Span span, std::vector<Replacement> replacements) const {
  llvm::stable_sort(replacements,
                    [](const Replacement &a, const Replacement &b) { return a.span.begin < b.span.begin; });
  std::string result;
  for (const Replacement &replacement : replacements)
    if (span.holds(replacement.span)) {
      result += text({span.begin, replacement.span.begin}) + replacement.text;
      span.begin = replacement.span.end;
    }
  return result + text(span);
}

std::string Code::operand(const clang::Expr *expression) const {
  return bindsTightly(expression) ? text(expression) : "(" + text(expression) + ")";
}

std::string Code::spelling(clang::QualType type, const std::string &name) const {
  clang::PrintingPolicy policy = context.getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  std::string spelled = name;
  type.getCanonicalType().getAsStringInternal(spelled, policy);
  return spelled;
}

llvm::ArrayRef<const clang::Expr *> Code::usesOf(const clang::Decl *declaration) const {
  const auto found = uses.find(identityOf(declaration));
  return found == uses.end() ? llvm::ArrayRef<const clang::Expr *>() : llvm::ArrayRef(found->second);
}

const clang::Stmt *Code::parentOf(const clang::Stmt *node) const {
  do
    node = parents.lookup(node);
  while (node != nullptr && isWrapper(node));
  return node;
}

bool Code::isStatement(const clang::Stmt *node) const {
  const clang::Stmt *parent = parentOf(node);
  if (parent == nullptr || llvm::isa<clang::Expr, clang::DeclStmt, clang::ReturnStmt>(parent))
    return false;
  if (llvm::isa<clang::CompoundStmt>(parent))
    return true;
  // As against what stands in the parentheses of a branch or loop, or after `case`.
  const size_t first = lexemeAt(span(node).begin);
  return first > 0 && span(node).isValid() &&
         (lexemes[first - 1].kind == clang::tok::r_paren ||
          llvm::is_contained({"else", "do"}, text(lexemes[first - 1].span)) ||
          (lexemes[first - 1].kind == clang::tok::colon &&
           llvm::isa<clang::SwitchCase, clang::LabelStmt>(parent)));
}

Replacement Code::removal(const clang::Stmt *statement) const {
  return {extent(statement), llvm::isa_and_nonnull<clang::CompoundStmt>(parentOf(statement)) ? "" : ";"};
}

bool bindsTightly(const clang::Expr *expression) {
  const clang::Expr *written = expression->IgnoreImplicit();
  if (isWrapper(written))
    return bindsTightly(llvm::cast<clang::Expr>(*written->child_begin()));
  if (const auto *call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(written))
    return call->getOperator() == clang::OO_Subscript || call->getOperator() == clang::OO_Call;
  return !llvm::isa<clang::BinaryOperator, clang::UnaryOperator, clang::AbstractConditionalOperator,
                    clang::CStyleCastExpr>(written);
}

bool isPrintf(const clang::CallExpr &call) {
  const clang::FunctionDecl *callee = call.getDirectCallee();
  return callee != nullptr && callee->getIdentifier() != nullptr && call.getNumArgs() > 0 &&
         (callee->getName() == "printf" || callee->getName() == "__builtin_printf");
}

} // namespace wrongcode
