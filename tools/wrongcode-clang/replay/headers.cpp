// A library's headers bring in dozens of standard ones, and those are most of the time that a replay takes to compile.
#include "wrongcode-clang/replay/headers.h"

#include <clang/Tooling/Inclusions/StandardLibrary.h>
#include <llvm/ADT/StringExtras.h>

namespace wrongcode {

bool isWithinOneOf(llvm::ArrayRef<Span> sorted, Span span) {
  const auto *after = llvm::partition_point(sorted, [&](Span one) { return one.begin <= span.begin; });
  return after != sorted.begin() && std::prev(after)->holds(span);
}

std::vector<Replacement> withFewerHeaders(const Code &code, llvm::ArrayRef<Span> removed) {
  namespace stdlib = clang::tooling::stdlib;
  std::vector<Replacement> replacements;
  std::set<std::string> headers;
  unsigned start = 0; // after the macros that come first, which may choose what headers declare
  bool isAtStart = true;
  for (size_t i = 0; i < code.lexemes.size(); ++i) {
    const auto &[span, kind] = code.lexemes[i];
    const std::string text = code.text(span);
    llvm::StringRef directive = kind == clang::tok::hash ? llvm::StringRef(text).drop_front().ltrim() : "";
    isAtStart &= directive.starts_with("define") || directive.starts_with("undef");
    start = isAtStart ? span.end : start;
    if (isWithinOneOf(removed, span))
      continue;
    if (directive.consume_front("include") && !directive.contains(".h") &&
        stdlib::Header::named(directive.ltrim().substr(0, directive.ltrim().find('>') + 1)))
      replacements.push_back({span});
    const bool isInStd = i >= 2 && code.text(code.lexemes[i - 2].span) == "std";
    if (const auto symbol = stdlib::Symbol::named(isInStd ? "std::" : "", text); symbol && symbol->header())
      headers.insert("\n#include " + symbol->header()->name().str() + "\n");
  }
  if (!replacements.empty())
    replacements.push_back({{start, start}, llvm::join(headers, "")});
  return replacements;
}

} // namespace wrongcode
