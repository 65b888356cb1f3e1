#include "kernel/project/loader_log.h"

#include <map>

namespace wrongcode {

Args loaderLogVariables(const fs::path &folder) {
  return {"LD_DEBUG=files", "LD_DEBUG_OUTPUT=" + (folder / "log").string()};
}

std::vector<LoadedProgram> parseLoaderLog(std::string_view log) {
  std::vector<LoadedProgram> programs(1);
  std::map<std::string, std::string> needers;
  for (std::string_view line : split(log, '\n')) {
    line = trim(line.substr(line.find(':') + 1));
    const auto after = [&](std::string_view label) {
      const size_t at = line.find(label);
      const std::string_view rest = at == std::string_view::npos ? "" : line.substr(at + label.size());
      return std::string(rest.substr(0, rest.find(" [")));
    };
    if (const std::string needer = after(";  needed by "); !needer.empty()) {
      needers[fs::path(after("file=")).filename()] = needer;
    } else if (const std::string path = after("calling init: "); !path.empty()) {
      // Only a new program has the loader itself set up again.
      const bool isLoader = fs::path(path).filename().string().starts_with("ld-linux");
      if (isLoader && !programs.back().name.empty())
        programs.emplace_back();
      if (!isLoader)
        programs.back().libraries.push_back({path, needers[fs::path(path).filename()]});
    } else if (const std::string name = after("initialize program: "); !name.empty()) {
      if (!programs.back().name.empty())
        programs.emplace_back();
      programs.back().name = name;
    }
  }
  return programs;
}

} // namespace wrongcode
