#pragma once

#include "support/strings.h"

#include <memory>

namespace wrongcode {

/// A user's regular expression, in Perl's syntax. `.` stops at a newline; `^` and `$` match at each line.
class Pattern {
public:
  /// Throws if it is not valid.
  explicit Pattern(const std::string &text);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool occursIn(const std::string &subject) const;
  /// Of the first match: all of it, then each group. Empty if there is none.
  [[nodiscard]] Strings groupsIn(std::string_view subject) const;
  [[nodiscard]] std::string removeFrom(const std::string &subject) const;

private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled;
};

} // namespace wrongcode
