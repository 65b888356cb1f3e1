// A statement goes.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

std::vector<Edit> dropStatements(const Code &code) {
  std::vector<Edit> edits;
  for (const clang::Stmt *statement : code.statements)
    if (code.isStatement(statement) && code.text(code.extent(statement)) != code.removal(statement).text)
      edits.push_back({{code.removal(statement)}});
  return edits;
}

const RegisteredPass DropStatementsPass("statements", dropStatements);

} // namespace
} // namespace wrongcode
