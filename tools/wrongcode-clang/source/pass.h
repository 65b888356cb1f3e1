// What a reduction pass is.
#pragma once

#include "wrongcode-clang/source/code.h"

namespace wrongcode {

/// Replacements that only make sense together.
struct Edit {
  std::vector<Replacement> replacements;
  bool harmless = false; ///< It should leave what the program does as it is, so many can be tried at once.
  std::optional<unsigned>
      unlessReached{}; ///< Where a statement can be put that tells whether a run gets here.
};

/// A pass only says what might go or be replaced, the most promising first; the reducer tries it.
using Pass = std::vector<Edit> (*)(const Code &);

struct RegisteredPass {
  RegisteredPass(llvm::StringRef name, Pass pass);
};

/// Marks them all.
std::vector<Edit> harmless(std::vector<Edit> edits);

/// Whether the code does nothing with the variable but read it.
bool isOnlyRead(const Code &code, const clang::VarDecl *variable);

/// Replaces each use of a variable, or gives nothing for one that is only named in a macro.
std::vector<Replacement> replacingUses(const Code &code, const clang::Decl *declaration,
                                       const std::string &text);

/// The call that this is the callee of, or null.
const clang::CallExpr *callOf(const Code &code, const clang::Expr *use);

/// Without the object, for a member operator.
llvm::ArrayRef<const clang::Expr *> argumentsOf(const clang::CallExpr &call);

/// Removes a variable's declaration, and leaves the others that share its line.
Replacement removingDeclarator(const Code &code, const clang::DeclaratorDecl *declaration);

} // namespace wrongcode
