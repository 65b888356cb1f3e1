// How a replay names the functions and globals of a recording.
#pragma once

#include "wrongcode-clang/replay/recording.h"
#include "wrongcode-clang/source/code.h"

#include <llvm/ADT/StringSet.h>

namespace wrongcode {

/// What a replay adds to a source has names that start with this.
constexpr llvm::StringRef ReplayPrefix = "replay_";

/// The symbols of one source.
class Symbols {
public:
  explicit Symbols(clang::ASTContext &context);

  /// A function, a variable, or the class of a virtual table. Null if the source does not declare it.
  [[nodiscard]] const clang::NamedDecl *find(llvm::StringRef symbol) const {
    return declarations.lookup(symbol);
  }

  /// As code after the source writes it.
  [[nodiscard]] std::string nameOf(const clang::NamedDecl &declaration) const;

  /// A name for a local variable that hides no global and is no macro.
  [[nodiscard]] std::string localName(std::string wanted) const;

  /// An expression that can be cast to any pointer. It may need what this adds to `preamble`.
  std::string addressOf(llvm::StringRef symbol);

  llvm::StringMap<const clang::NamedDecl *> declarations;
  std::string preamble;

private:
  clang::ASTContext &context;
  llvm::StringSet<> globalNames;
  llvm::StringMap<std::string> vtables;
};

/// Renames the source's main, and makes the members of its classes public.
std::vector<Replacement> editsForReplay(const Code &code);

} // namespace wrongcode
