#pragma once

#include "support/strings.h"

namespace wrongcode {

/// Splits at white space, honouring quotes and backslashes as a shell does. Nothing is expanded.
Args splitWords(std::string_view text);

/// Text that a shell reads back as exactly this word, or these words.
std::string shellQuote(std::string_view word);
std::string shellJoin(const Args &words);

} // namespace wrongcode
