#include "execute/run_folder.h"

#include "support/error.h"

#include <set>

namespace wrongcode {
namespace {

/// Copies what links point to, so that a kernel cannot write to the user's files through them.
/// A folder that holds the cache, and so the copy itself, is copied without it.
void copyInput(const fs::path &from, const fs::path &to, const fs::path &cacheRoot) {
  if (!fs::is_directory(from)) {
    fs::copy_file(from, to, fs::copy_options::overwrite_existing);
    fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
  } else if (!fs::equivalent(from, cacheRoot)) {
    fs::create_directories(to);
    for (const auto &entry : fs::directory_iterator(from))
      if (entry.is_directory() || entry.is_regular_file())
        copyInput(entry.path(), to / entry.path().filename(), cacheRoot);
  }
}

Digest digestOfFilesIn(const fs::path &folder, const Strings &names) {
  std::set<fs::path> files;
  std::error_code ignored;
  for (const std::string &name : names) {
    files.insert(folder / name);
    for (const auto &entry : fs::recursive_directory_iterator(
             folder / name, fs::directory_options::skip_permission_denied, ignored))
      files.insert(entry.path());
  }
  Hasher hasher;
  for (const fs::path &file : files)
    hasher.add(digestOfFile(file).value_or(""));
  return hasher.digest();
}

std::string topName(const fs::path &relative) { return *relative.begin(); }

} // namespace

std::string Outcome::id() const {
  Hasher hasher;
  hasher.add(toString(ending)).add(out.digest());
  for (const auto &file : files)
    hasher.add(file ? file->digest() : "not written");
  if (printsOnlyErrors() && !err.empty())
    hasher.add(err.digest());
  for (const std::string &lines : linesOfRanks)
    hasher.add(lines);
  for (const TestResult &test : tests)
    if (test.status >= TestResult::FailedAsExpected)
      hasher.add(test.id.driversName)
          .add(test.id.frameworksName)
          .add(std::to_string(test.status))
          .add(test.message);
  return hasher.id();
}

RunFolder::RunFolder(fs::path place, const fs::path &program, const RunStep &step, const fs::path &cacheRoot)
    : folder(std::move(place)), step(step), hasProgram(!program.empty()) {
  makeFolders(folder);
  for (const auto &[from, name] : step.inputs) {
    makeFolders((folder / name).parent_path());
    try {
      copyInput(from, folder / name, cacheRoot);
    } catch (const fs::filesystem_error &error) {
      throw Error("cannot copy the input {}: {}", displayPath(error.path1()), error.code().message());
    }
    knownNames.push_back(topName(name));
  }
  for (const std::string &name : step.outputs) {
    makeFolders((folder / name).parent_path());
    knownNames.push_back(topName(name));
  }
  if (!program.empty()) {
    fs::rename(program, folder / program.filename());
    knownNames.push_back(program.filename());
  }
}

Outcome RunFolder::collect(ProcessResult process, uint64_t outputLimit,
                           const std::function<Text(std::string)> &keep) const {

  Outcome outcome{process.ending, {}, keep(process.err.substr(0, LongestErrorKept)), {}, {}, process.took};
  std::error_code ignored;
  for (const std::string &name : step.outputs) {
    auto bytes = fs::is_regular_file(folder / name, ignored) ? tryReadFile(folder / name, outputLimit + 1)
                                                             : std::nullopt;
    if (bytes && bytes->size() > outputLimit)
      outcome.ending = {Ending::Kind::OutputLimit, 0};
    outcome.files.push_back(bytes ? std::optional(keep(std::move(*bytes))) : std::nullopt);
  }
  // How far a stopped kernel got is chance.
  if (outcome.ending.hitLimit())
    outcome.files.assign(step.outputs.size(), std::nullopt);
  (outcome.ending.hitLimit() ? outcome.unfinishedOut : outcome.out) = keep(std::move(process.out));

  constexpr size_t mostNamed = 5;
  for (const auto &entry : fs::directory_iterator(folder, ignored))
    if (!contains(knownNames, entry.path().filename().string()))
      outcome.undeclaredFiles.push_back(entry.path().filename());
  std::ranges::sort(outcome.undeclaredFiles);
  if (outcome.printsOnlyErrors() && hasProgram) {
    Strings names = outcome.undeclaredFiles;
    for (const auto &[from, name] : step.inputs) // it may work on those in place
      names.push_back(name);
    outcome.undeclaredContent = digestOfFilesIn(folder, names);
  }
  outcome.undeclaredFiles.resize(std::min(outcome.undeclaredFiles.size(), mostNamed));
  return outcome;
}

} // namespace wrongcode
