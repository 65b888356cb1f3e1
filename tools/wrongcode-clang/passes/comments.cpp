// Comments go, and so does all other space between lexemes but one blank or line break.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

std::vector<Edit> dropComments(const Code &code) {
  Edit edit;
  unsigned end = 0;
  const auto tidyGap = [&](unsigned next) {
    if (const llvm::StringRef gap = code.source.slice(end, next); gap.contains('/') || gap.count('\n') > 1)
      edit.replacements.push_back({{end, next}, gap.contains('\n') ? "\n" : " "});
  };
  for (const Lexeme &lexeme : code.lexemes) {
    tidyGap(lexeme.span.begin);
    end = lexeme.span.end;
  }
  tidyGap(static_cast<unsigned>(code.source.size()));
  return {edit};
}

const RegisteredPass DropCommentsPass("comments", dropComments);

} // namespace
} // namespace wrongcode
