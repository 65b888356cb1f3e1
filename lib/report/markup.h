// Escapes text for XML, Markdown and the logs of CI services.
#pragma once

#include "support/strings.h"

namespace wrongcode {

// Each gives text that its reader shows as it is, whatever a kernel or a path has put in it.

/// GitHub's runner obeys a line of a log that starts with "::", or holds "##[".
std::string withoutCiCommands(std::string_view text, bool startsALine = true);

/// For an element's content or an attribute's value.
std::string xmlText(std::string_view text);

/// On one line.
std::string markdownCode(std::string_view text);
std::string markdownBlock(std::string_view text, std::string_view language = "");

} // namespace wrongcode
