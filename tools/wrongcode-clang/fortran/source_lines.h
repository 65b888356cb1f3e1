// What Fortran source says that flang drops before HLFIR, though another compiler may go by it.
#pragma once

#include "wrongcode-clang/unit.h"

#include <set>

namespace wrongcode {

struct PromisingLines {
  std::set<unsigned> ivdep; ///< The loop after each such directive.
  std::set<unsigned> concurrent;
};

/// Also remarks on each line that the checks do not model.
PromisingLines readPromisingLines(const std::string &file, Unit &unit);

} // namespace wrongcode
