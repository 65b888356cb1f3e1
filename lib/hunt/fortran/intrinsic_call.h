#pragma once

#include "hunt/fortran/term.h"

namespace wrongcode::generator::fortran {

/// A reference to an intrinsic, argument by argument.
class IntrinsicCall {
public:
  IntrinsicCall(std::string_view name, const Term &first) : start(std::string(name) + "(" + first.text) {}

  void add(const std::string &text) { start += ", " + text; }
  void add(const std::string &keyword, const std::string &text) { add(keyword + "=" + text); }
  [[nodiscard]] std::string text() const { return start + ")"; }

private:
  std::string start;
};

} // namespace wrongcode::generator::fortran
