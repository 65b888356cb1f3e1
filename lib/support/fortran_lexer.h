// Splits Fortran, in free or fixed form, into statements and comments.
#pragma once

#include "support/strings.h"

namespace wrongcode {

struct FortranForm {
  bool isFixed = false;
  size_t lastColumn = 72; ///< Of fixed form.
};

struct FortranStatement {
  std::string text; ///< Its lines joined, without its label, comments and continuation marks.
  /// The same in lower case, without blanks, and with each string emptied. Fixed form gives blanks no meaning.
  std::string code;
  std::string label;
  size_t firstLine = 0;
  size_t lastLine = 0;
  std::vector<size_t> starts; ///< For each of its lines, the offset at which its part of that line starts.
  bool sharesLine = false;    ///< With another statement, by a semicolon.
};

/// A comment, or a line for the preprocessor.
struct FortranNote {
  size_t line = 0;
  std::string_view text; ///< Without its mark. It points into the source.
};

struct FortranText {
  std::vector<FortranStatement> statements;
  std::vector<FortranNote> comments;          ///< Those that have their line to themselves.
  std::vector<FortranNote> preprocessorLines; ///< Both sides of an #if are among the statements.
};

FortranText splitFortran(std::string_view source, FortranForm form);

/// The names in a statement, in lower case, keywords among them.
Strings fortranNames(std::string_view text);

/// Where `wanted` first stands outside parentheses, brackets and strings, from `from` on; or npos.
size_t findAtTopLevel(std::string_view text, char wanted, size_t from = 0);

} // namespace wrongcode
