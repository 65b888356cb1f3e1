#pragma once

#include "support/strings.h"

namespace wrongcode {

/// The first argument of wrongcode where a project's build calls it as its compiler. After it come the file
/// with the orders, "c", "c++" or "f95", and the compiler's arguments.
constexpr std::string_view WrapperOption = "--be-the-compiler";

/// Takes the arguments after that option, and gives the exit status.
int actAsCompiler(const Args &arguments);

} // namespace wrongcode
