// A number gets smaller, wherever it stands. That often lets a loop go.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

std::vector<Edit> lowerNumbers(const Code &code) {
  std::map<uint64_t, std::vector<Span>> places;
  for (const auto *number : code.all<clang::IntegerLiteral>())
    if (const Span span = code.span(number); span.isValid() && clang::isDigit(code.source[span.begin]))
      places[number->getValue().getLimitedValue()].push_back(span);
  std::vector<Edit> edits;
  for (const auto &[value, spans] : llvm::reverse(places))
    for (const uint64_t lower : std::set<uint64_t>{1, 2, 4, 8, 16}) {
      if (lower >= value)
        break;
      Edit &everywhere = edits.emplace_back();
      for (const Span span : spans)
        everywhere.replacements.push_back({span, std::to_string(lower)});
    }
  return edits;
}

const RegisteredPass LowerNumbersPass("numbers", lowerNumbers);

} // namespace
} // namespace wrongcode
