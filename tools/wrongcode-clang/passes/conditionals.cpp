// Each #if gives way to the branch that was taken.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

std::vector<Edit> resolveConditionals(const Code &code) {
  std::vector<Edit> edits;
  for (const Preprocessing::Conditional &conditional : code.preprocessing.conditionals) {
    Edit &edit = edits.emplace_back();
    for (const unsigned directive : conditional.directives)
      edit.replacements.push_back({code.lexemes[code.lexemeAt(directive) - 1].span});
    for (const Span skipped : conditional.skipped)
      edit.replacements.push_back({skipped});
  }
  return edits;
}

const RegisteredPass ResolveConditionalsPass("conditionals", resolveConditionals);

} // namespace
} // namespace wrongcode
