#include "kernel/location.h"

#include "kernel/kernel.h"
#include "toolchain/llvm_ir.h"

namespace wrongcode {

Location locationAt(const std::string &path, size_t line, size_t column) {
  return {reportedName(path), line, column, path};
}

std::string sourceLine(const Location &location) {
  const std::string text = tryReadFile(location.path).value_or("");
  if (isBitcode(text)) // its lines are those of its disassembly
    return "";
  const auto lines = split(text, '\n');
  const std::string_view line = location.line - 1 < lines.size() ? lines[location.line - 1] : "";
  return std::string(line.substr(0, line.find('\r')));
}

} // namespace wrongcode
