#pragma once

#include "wrongcode-clang/source/directives.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/TypeLoc.h>
#include <map>

namespace wrongcode {

struct Replacement {
  Span span;
  std::string text{};
};

struct Lexeme {
  Span span; ///< Of a whole directive, for the kind `hash`.
  clang::tok::TokenKind kind;
};

/// What is written in one source, as lists that a pass can walk. Instances of templates are left out.
class Code {
public:
  Code(clang::ASTContext &context, const Preprocessing &preprocessing);

  template <class Node> [[nodiscard]] std::vector<const Node *> all() const {
    std::vector<const Node *> found;
    const auto collect = [&](const auto &nodes) {
      for (const auto *node : nodes)
        if (const auto *wanted = llvm::dyn_cast<Node>(node))
          found.push_back(wanted);
    };
    if constexpr (std::is_base_of_v<clang::Decl, Node>)
      collect(declarations);
    else
      collect(statements);
    return found;
  }

  [[nodiscard]] Span span(clang::SourceRange range) const;
  [[nodiscard]] Span span(const clang::Stmt *node) const {
    return node != nullptr ? span(node->getSourceRange()) : Span();
  }
  /// With its semicolon.
  [[nodiscard]] Span extent(const clang::Stmt *statement) const;
  /// With its attributes, its template's parameters, its semicolon, and all that it declares with it.
  [[nodiscard]] Span extent(const clang::Decl *declaration) const;
  /// With one of the commas around it.
  [[nodiscard]] Span listItem(Span item) const;

  [[nodiscard]] std::string text(Span span) const {
    return span.isValid() ? source.slice(span.begin, span.end).str() : "";
  }
  [[nodiscard]] std::string text(const clang::Stmt *node) const { return text(span(node)); }
  /// With the replacements that lie within it.
  [[nodiscard]] std::string text(Span span, std::vector<Replacement> replacements) const;
  /// In parentheses, unless it binds tightly by itself.
  [[nodiscard]] std::string operand(const clang::Expr *expression) const;
  [[nodiscard]] std::string spelling(clang::QualType type, const std::string &name = "") const;

  /// The expressions that name it, or an instance of it.
  [[nodiscard]] llvm::ArrayRef<const clang::Expr *> usesOf(const clang::Decl *declaration) const;
  /// Past implicit nodes and parentheses; null at the top of a function or an initialiser.
  [[nodiscard]] const clang::Stmt *parentOf(const clang::Stmt *node) const;
  /// Whether it stands by itself in a block, or as the body of a branch or loop.
  [[nodiscard]] bool isStatement(const clang::Stmt *node) const;
  /// What removes a statement and leaves its parent whole.
  [[nodiscard]] Replacement removal(const clang::Stmt *statement) const;
  /// Of the first lexeme that starts at or after `offset`.
  [[nodiscard]] size_t lexemeAt(unsigned offset) const;

  clang::ASTContext &context;
  const Preprocessing &preprocessing;
  llvm::StringRef source;
  std::vector<Lexeme> lexemes;
  std::vector<const clang::Decl *> declarations; ///< Outer ones first, like the statements.
  std::vector<const clang::Stmt *> statements;
  std::vector<clang::TypeLoc> types;
  std::vector<clang::NestedNameSpecifierLoc> qualifiers;

private:
  friend class Indexer;

  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> parents;
  std::map<clang::SourceLocation, std::vector<const clang::Expr *>> uses;
};

bool bindsTightly(const clang::Expr *expression);

/// printf, under any of its names.
bool isPrintf(const clang::CallExpr &call);

} // namespace wrongcode
