// Whole parts of a program hang on one constructor function, or on one statement of main that calls into them.
#include "wrongcode-clang/source/pass.h"

#include <clang/AST/Attr.h>

namespace wrongcode {
namespace {

std::vector<Edit> dropRoots(const Code &code) {
  std::vector<Span> calls;
  for (const auto *call : code.all<clang::CallExpr>())
    if (const clang::FunctionDecl *callee = call->getDirectCallee();
        callee != nullptr && code.span(callee->getLocation()).isValid())
      calls.push_back(code.span(call));
  std::vector<Edit> edits;
  for (const auto *function : code.all<clang::FunctionDecl>()) {
    if (function->hasAttr<clang::ConstructorAttr>() || function->hasAttr<clang::DestructorAttr>())
      edits.push_back({{{code.extent(function)}}});
    if (!function->isMain() || !function->doesThisDeclarationHaveABody())
      continue;
    for (const clang::Stmt *statement : function->getBody()->children())
      if (const Span whole = code.extent(statement);
          !llvm::isa<clang::DeclStmt>(statement) &&
          llvm::any_of(calls, [&](Span call) { return whole.holds(call); }))
        edits.push_back({{{whole}}});
  }
  return edits;
}

const RegisteredPass DropRootsPass("roots", dropRoots);

} // namespace
} // namespace wrongcode
