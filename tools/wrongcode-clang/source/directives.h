#pragma once

#include <clang/Lex/Preprocessor.h>
#include <set>

namespace wrongcode {

/// Bytes of the source. One that stands for something outside it, or within a macro, is not valid.
struct Span {
  unsigned begin = 1;
  unsigned end = 0;

  [[nodiscard]] bool isValid() const { return begin <= end; }
  [[nodiscard]] bool holds(Span other) const {
    return other.isValid() && begin <= other.begin && other.end <= end;
  }
  auto operator<=>(const Span &) const = default;
};

/// What the preprocessor did in the source itself.
struct Preprocessing {
  struct Expansion {
    std::string macro;
    bool isOwn; ///< As against a standard header's.
    Span span;
    std::vector<std::string> tokens{};
  };

  struct Conditional {
    std::vector<unsigned> directives; ///< A byte in each of #if, #elif, #else and #endif.
    std::vector<Span> skipped;
  };

  std::vector<Expansion> expansions; ///< The outermost ones, in order.
  std::vector<Conditional> conditionals;
  std::set<std::string> usedMacros; ///< In any file.

  void record(clang::Preprocessor &preprocessor);
};

} // namespace wrongcode
