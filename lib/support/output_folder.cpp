#include "support/output_folder.h"

#include "support/output_guard.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// A line for each file: "DIGEST NAME".
constexpr const char *WrittenListName = ".wrongcode-written";

/// Unlike `digestOfFile`, this does not make the file an input.
Digest digestOfOutput(const fs::path &file) {
  std::error_code ignored;
  const auto text = fs::is_regular_file(file, ignored) ? tryReadFile(file) : std::nullopt;
  return text ? digestOf(*text) : Digest();
}

} // namespace

OutputFolder::OutputFolder(fs::path folder) : folder(std::move(folder)) {
  const std::string list = tryReadFile(this->folder / WrittenListName).value_or("");
  for (const std::string_view line : split(list, '\n'))
    if (const size_t space = line.find(' '); space != std::string_view::npos && space > 0)
      digests.emplace(line.substr(space + 1), line.substr(0, space));
}

std::string OutputFolder::write(const std::string &name, std::string_view text) {
  for (size_t number = 0;; ++number) {
    const std::string candidate = name + (number == 0   ? ""
                                          : number == 1 ? ".new"
                                                        : fmt::format(".new{}", number));
    const fs::path path = folder / candidate;
    if (digestOfOutput(path) == digestOf(text))
      return candidate;
    const bool exists = fs::exists(fs::symlink_status(path));
    // Where the folder itself cannot be written, no name is free, and the write says why.
    if (exists ? !isUnchanged(candidate) || !isFreeToWrite(path) : number == 0 && !isFreeToWrite(path))
      continue;
    adoptOutput(path);
    (name.ends_with(".sh") ? replaceScript : replaceFile)(path, text);
    markUnchanged(candidate);
    return candidate;
  }
}

bool OutputFolder::isUnchanged(const std::string &name) const {
  const auto found = digests.find(name);
  return found != digests.end() && found->second == digestOfOutput(folder / name);
}

void OutputFolder::markUnchanged(const std::string &name) {
  digests[name] = digestOfOutput(folder / name);
  std::string list;
  for (const auto &[file, digest] : digests)
    list += fmt::format("{} {}\n", digest, file);
  adoptOutput(folder / WrittenListName);
  replaceFile(folder / WrittenListName, list);
}

void OutputFolder::removeIfUnchanged(const std::string &name) {
  if (isUnchanged(name) && isFreeToWrite(folder / name))
    fs::remove(folder / name);
}

void OutputFolder::removeAllUnchanged() {
  for (const auto &[name, digest] : digests)
    removeIfUnchanged(name);
}

bool OutputFolder::isEdited(const fs::path &file) {
  const OutputFolder parent(file.parent_path());
  return fs::exists(file) && parent.digests.contains(file.filename()) && !parent.isUnchanged(file.filename());
}

} // namespace wrongcode
