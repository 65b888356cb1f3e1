// Fortran leaves the spelling of list-directed output, and of some edit descriptors, to the run-time library.
#pragma once

#include "support/strings.h"

namespace wrongcode {

/// `actual`, spelt and spaced as `expected` is wherever the two have the same values. As it is, if their values cannot
/// be paired.
std::string respelled(const std::string &actual, const std::string &expected);

} // namespace wrongcode
