#include "toolchain/remarks.h"

namespace wrongcode {

std::vector<size_t> vectorisedLines(std::string_view messages, std::string_view file) {
  std::vector<size_t> lines;
  for (const std::string_view message : split(messages, '\n')) {
    const auto fields = split(message, ':'); // file, line, column, kind, text
    if (fields.size() >= 5 && fields[0].ends_with(file) &&
        contains(Strings{"optimized", "remark"}, trim(fields[3])) &&
        hasText(lowerCase(fields[4]), "vectorized"))
      lines.push_back(parseNumber<size_t>(fields[1]).value_or(0));
  }
  std::ranges::sort(lines);
  return lines;
}

} // namespace wrongcode
