// Reads commands as users type them.
#include "kernel/detection/detection.h"
#include "support/pattern.h"
#include "support/shell.h"

namespace wrongcode {

Args withoutLaunchers(const Args &command) {
  const auto first = std::ranges::find_if(command, [](const std::string &word) {
    return !contains(Strings{"ccache", "sccache", "distcc", "icecc"}, fs::path(word).filename().string());
  });
  return {first, command.end()};
}

Args inShell(const std::string &line) { return {"bash", "-e", "-o", "pipefail", "-c", line}; }

std::vector<Args> commandsTyped(const std::string &line) {
  static const Pattern needsShell(R"([|;<>$`*?({\[~&\n]|^\s*(cd\s|export\s|source\s|\.\s|\w+=))");
  std::vector<Args> commands;
  for (size_t start = 0; start < line.size();) {
    const size_t end = std::min(line.find("&&", start), line.size());
    const std::string part = line.substr(start, end - start);
    if (needsShell.occursIn(part) || (end < line.size() && part.find_first_of("'\"") != std::string::npos))
      return {inShell(line)};
    commands.push_back(splitWords(part));
    start = end + 2;
  }
  std::erase(commands, Args());
  return commands;
}

} // namespace wrongcode
