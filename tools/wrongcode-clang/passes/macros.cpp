// A macro is expanded wherever it is used; a standard one only if that is short.
#include "wrongcode-clang/source/pass.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

namespace wrongcode {
namespace {

std::vector<Edit> expandMacros(const Code &code) {
  constexpr size_t shortExpansion = 6;
  llvm::MapVector<llvm::StringRef, Edit> byMacro;
  for (const Preprocessing::Expansion &expansion : code.preprocessing.expansions)
    if (const std::string text = llvm::join(expansion.tokens, " ");
        (expansion.isOwn ||
         (expansion.tokens.size() <= shortExpansion && !llvm::StringRef(text).contains("__"))) &&
        text != code.text(expansion.span))
      byMacro[expansion.macro].replacements.push_back({expansion.span, text});
  std::vector<Edit> edits;
  for (auto &[macro, edit] : byMacro)
    edits.push_back(std::move(edit));
  return edits;
}

const RegisteredPass ExpandMacrosPass("macros", expandMacros);

} // namespace
} // namespace wrongcode
