#include "commands.h"
#include "support/error.h"
#include "support/log.h"

#include <unistd.h>

namespace wrongcode {
namespace {

/// Nothing where the user has no place for one, as in a container without a home folder.
std::optional<fs::path> usualCacheFolder() {
  if (const std::string folder = environmentValue("WRONGCODE_CACHE_DIR"); !folder.empty())
    return folder;
  if (const fs::path base = environmentValue("XDG_CACHE_HOME"); base.is_absolute())
    return base / "wrongcode";
  if (const fs::path home = environmentValue("HOME"); access(home.c_str(), W_OK) == 0)
    return home / ".cache/wrongcode";
  return std::nullopt;
}

} // namespace

ExecutorSettings prepare(const CommonOptions &options) {
  setVerbose(options.verbose);
  if (!options.json.empty() && options.json != "-")
    requireReplaceable(options.json);
  ExecutorSettings settings = options.executor;
  if (!options.noCache)
    settings.cacheFolder = options.cacheFolder.empty() ? usualCacheFolder() : options.cacheFolder;
  return settings;
}

Console consoleFor(const CommonOptions &options) { return Console(options.json == "-" ? stderr : stdout); }

void writeJson(const CommonOptions &options, std::string_view document) {
  if (options.json == "-")
    std::fwrite(document.data(), 1, document.size(), stdout); // main checks the stream
  else
    replaceFile(options.json, document);
}

void requireNotOverwritten(const CommonOptions &options, const std::vector<fs::path> &files) {
  std::error_code ignored;
  for (const fs::path &file : files)
    if (options.json != "-" && fs::is_regular_file(file, ignored) &&
        fs::equivalent(options.json, file, ignored))
      throw Error("--json {} would overwrite a file that this run reads", options.json);
}

} // namespace wrongcode
