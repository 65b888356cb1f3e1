#include "support/output_guard.h"

#include "support/error.h"
#include "support/output_folder.h"

#include <fcntl.h>
#include <map>
#include <mutex>
#include <random>
#include <set>
#include <sys/stat.h>
#include <unistd.h>

namespace wrongcode {
namespace {

using FileStatus = struct stat;

std::optional<FileStatus> statusOfFile(const fs::path &path) {
  FileStatus status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

bool isSameInode(const std::optional<FileStatus> &a, const std::optional<FileStatus> &b) {
  return a && b && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool isOpenAs(int descriptor, const fs::path &path) {
  FileStatus status{};
  return fstat(descriptor, &status) == 0 && isSameInode(status, statusOfFile(path));
}

/// Where /dev/stdout and /dev/fd/N lead. What such a link says is no name that can be replaced.
bool namesDescriptor(const fs::path &path) {
  return isWithin(path, "/proc") && path.parent_path().filename() == "fd";
}

/// Writing through the descriptor itself keeps the order with what else goes there.
std::optional<int> ownDescriptorFor(const fs::path &target) {
  if (namesDescriptor(target)) {
    const auto number = parseNumber<int>(target.filename().string());
    return number && isOpenAs(*number, target) ? number : std::nullopt;
  }
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    if (isOpenAs(stream, target) && (fcntl(stream, F_GETFL) & O_APPEND) != 0)
      return stream;
  return std::nullopt;
}

bool isAppendedTo(const fs::path &target) {
  std::error_code ignored;
  return namesDescriptor(target) || fs::is_other(target, ignored) || ownDescriptorFor(target);
}

/// Follows links as the copy of a project does: not to a folder that holds the link.
bool folderReaches(const fs::path &folder, const FileStatus &file, std::set<fs::path> &visited) {
  std::error_code error;
  const fs::path real = fs::canonical(folder, error);
  if (error || isExplainFolder(real) || !visited.insert(real).second)
    return false;
  for (const fs::directory_entry &entry : fs::directory_iterator(real, error)) {
    const auto status = statusOfFile(entry.path());
    if (isSameInode(status, file))
      return true;
    if (status && S_ISDIR(status->st_mode) && !isWithin(real, fs::canonical(entry.path(), error)) &&
        folderReaches(entry.path(), file, visited))
      return true;
  }
  return false;
}

struct ClaimedOutput {
  std::string option;
  fs::path path;
  Existing existing = Existing::Unknown;
  std::optional<FileStatus> removed{}; ///< Of the older report, whose mode the new one gets.
};

struct OutputGuard {
  std::mutex mutex;
  std::set<std::string> inputs;
  size_t inputsToPruneAt = 4096;
  std::set<fs::path> folders;
  std::map<fs::path, ClaimedOutput> claims; ///< By their targets.
  std::set<fs::path> written;

  [[nodiscard]] ClaimedOutput claimOf(const fs::path &target, const fs::path &path) const {
    const auto found = claims.find(target);
    return found != claims.end() ? found->second : ClaimedOutput{"", path};
  }

  /// What would be lost; empty if nothing.
  [[nodiscard]] std::string lossAt(const fs::path &target, Existing existing) const {
    const auto status = statusOfFile(target);
    if (!status || existing == Existing::State || written.contains(target))
      return "";
    if (std::ranges::any_of(inputs, [&](const auto &one) { return isSameInode(status, statusOfFile(one)); }))
      return "a file that this run reads";
    if (existing != Existing::Unknown)
      return "";
    std::set<fs::path> visited;
    for (const fs::path &folder : folders)
      if (folderReaches(folder, *status, visited))
        return fmt::format("a file in {}, which this run reads", folder.string());
    return OutputFolder::isEdited(target) ? "a draft that you edited" : "";
  }

  /// Empty if it may be written.
  [[nodiscard]] std::string refusalOf(const fs::path &target, const ClaimedOutput &claim) const {
    const std::string name = claim.path;
    if (isAppendedTo(target))
      return "";
    const auto status = statusOfFile(target);
    if (status && S_ISDIR(status->st_mode))
      return fmt::format("cannot write {}: it is a folder", name);
    if (const std::string loss = lossAt(target, claim.existing); !loss.empty())
      return fmt::format("{} {} would overwrite {}; choose another name",
                         claim.option.empty() ? "writing" : claim.option, name, loss);
    // Root may write anything, so the mode is asked too.
    if (status && ((status->st_mode & 0222) == 0 || access(target.c_str(), W_OK) != 0))
      return fmt::format("cannot write {}: it is read-only", name);
    if (std::error_code ignored; fs::is_symlink(target, ignored))
      return fmt::format("cannot write {}: its links form a loop", name);
    if (access((target.parent_path() / ".").c_str(), W_OK) != 0)
      return fmt::format("cannot write {}: {}", name, systemError());
    return "";
  }
};

OutputGuard &outputGuard() {
  static OutputGuard guard;
  return guard;
}

void appendToStream(const fs::path &path, const fs::path &target, std::string_view bytes) {
  std::fflush(nullptr);
  const auto own = ownDescriptorFor(target);
  const FileDescriptor file =
      own ? FileDescriptor(fcntl(*own, F_DUPFD_CLOEXEC, 0)) : openFile(target, O_WRONLY | O_APPEND);
  if (!file || !writeAll(file, bytes))
    throw Error("cannot write {}: {}", path.string(), systemError());
}

/// Failures are left alone: some file systems have neither owners nor modes.
void copyOwnerAndMode(const FileDescriptor &file, const FileStatus &old) {
  const bool keepsGroup = fchown(file.get(), old.st_uid, old.st_gid) == 0 ||
                          fchown(file.get(), static_cast<uid_t>(-1), old.st_gid) == 0;
  // Another group gets no more than everyone had.
  fchmod(file.get(), old.st_mode & (keepsGroup ? 0777 : 0707 | (old.st_mode & 07) << 3));
}

/// Under the first free name of those that `cp --backup=numbered` gives.
void keepBackup(const fs::path &path, const fs::path &target) {
  for (int number = 1;; ++number) {
    const std::string backup = fmt::format("{}.~{}~", target.string(), number);
    std::error_code error;
    if (fs::copy_file(target, backup, error))
      return fmt::print(stderr, "wrongcode: note: the earlier {} is kept as {}\n", printable(path.string()),
                        printable(displayPath(backup)));
    if (error != std::errc::file_exists)
      throw Error("cannot keep the earlier {} as {}: {}", path.string(), backup, error.message());
  }
}

struct WriteRules {
  mode_t newMode = 0666;
  bool onlyIfAbsent = false;
};

/// False if the file was to be absent, and is not.
bool writeGuarded(const fs::path &path, std::string_view bytes, WriteRules rules) {
  const fs::path target = writeTarget(path);
  if (isAppendedTo(target)) {
    appendToStream(path, target, bytes);
    return true;
  }
  OutputGuard &guard = outputGuard();
  std::optional<FileStatus> old = statusOfFile(target);
  {
    const std::scoped_lock lock(guard.mutex);
    const ClaimedOutput claim = guard.claimOf(target, path);
    if (const std::string refusal = guard.refusalOf(target, claim); !refusal.empty())
      throw Error("{}", refusal);
    if (old && old->st_size > 0 && !claim.option.empty() && claim.existing == Existing::Unknown &&
        !guard.written.contains(target) && tryReadFile(target) != bytes)
      keepBackup(path, target);
    old = old ? old : claim.removed;
  }
  const fs::path draft = target.parent_path() / fmt::format(".wrongcode-{:x}.draft", std::random_device()());
  const FileDescriptor file(
      open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : rules.newMode));
  if (!file)
    throw Error("cannot write {}: {}", path.string(), systemError());
  if (old) {
    old->st_mode |= (old->st_mode >> 2) & rules.newMode & 0111; // whoever may read a script may run it
    copyOwnerAndMode(file, *old);
  }
  bool isDone = writeAll(file, bytes) && fdatasync(file.get()) == 0;
  if (isDone && rules.onlyIfAbsent && link(draft.c_str(), target.c_str()) != 0 && errno == EEXIST) {
    unlink(draft.c_str());
    return false;
  }
  const bool isLinked = isOpenAs(file.get(), target);
  isDone = isDone && (isLinked || rename(draft.c_str(), target.c_str()) == 0);
  const std::string cause = systemError();
  unlink(draft.c_str());
  if (!isDone)
    throw Error("cannot write {}: {}", path.string(), cause);
  adoptOutput(target);
  return true;
}

} // namespace

void protectInput(const fs::path &file) {
  OutputGuard &guard = outputGuard();
  const std::scoped_lock lock(guard.mutex);
  guard.inputs.insert(file);
  if (guard.inputs.size() < guard.inputsToPruneAt)
    return;
  // A long job reads scratch files without end.
  std::erase_if(guard.inputs, [](const std::string &one) { return !statusOfFile(one); });
  guard.inputsToPruneAt = std::max(guard.inputsToPruneAt, 2 * guard.inputs.size());
}

void protectFolder(const fs::path &folder) {
  const std::scoped_lock lock(outputGuard().mutex);
  outputGuard().folders.insert(folder);
}

void claimOutput(const std::string &option, const fs::path &path, Existing existing) {
  const fs::path target = writeTarget(path);
  OutputGuard &guard = outputGuard();
  const std::scoped_lock lock(guard.mutex);
  for (const auto &[other, claim] : guard.claims)
    if ((claim.option != option || claim.path != path) && !isAppendedTo(target) && isSameFile(other, target))
      throw Error("{} {} names a file that another option writes, {}", option, path.string(), claim.option);
  guard.claims.emplace(target, ClaimedOutput{option, path, existing});
}

void checkOutputs() {
  OutputGuard &guard = outputGuard();
  const std::scoped_lock lock(guard.mutex);
  for (const auto &[target, claim] : guard.claims)
    if (const std::string refusal = guard.refusalOf(target, claim); !refusal.empty())
      throw Error("{}", refusal);
}

bool mayReplaceUnknownFile() {
  OutputGuard &guard = outputGuard();
  const std::scoped_lock lock(guard.mutex);
  return std::ranges::any_of(guard.claims, [](const auto &claim) {
    std::error_code ignored;
    return claim.second.existing == Existing::Unknown && fs::is_regular_file(claim.first, ignored);
  });
}

void removeOlderReports() {
  OutputGuard &guard = outputGuard();
  const std::scoped_lock lock(guard.mutex);
  for (auto &[target, claim] : guard.claims)
    if (claim.existing == Existing::OlderReport && !claim.removed && !guard.written.contains(target) &&
        !isAppendedTo(target) && guard.refusalOf(target, claim).empty()) {
      claim.removed = statusOfFile(target);
      unlink(target.c_str());
    }
}

bool isFreeToWrite(const fs::path &path) {
  const fs::path target = writeTarget(path);
  OutputGuard &guard = outputGuard();
  const std::scoped_lock lock(guard.mutex);
  // The caller has seen that the file is its own, and so no part of a folder that it lies in.
  return !guard.claims.contains(target) && guard.refusalOf(target, {"", path, Existing::OlderReport}).empty();
}

void adoptOutput(const fs::path &path) {
  const fs::path target = writeTarget(path);
  const std::scoped_lock lock(outputGuard().mutex);
  outputGuard().written.insert(target);
}

void replaceFile(const fs::path &path, std::string_view bytes) { writeGuarded(path, bytes, {}); }

void replaceScript(const fs::path &path, std::string_view text) {
  writeGuarded(path, text, {.newMode = 0777});
}

void updateFile(const fs::path &path, const std::function<std::string()> &newText) {
  while (true) {
    const FileDescriptor file = openFile(path, O_RDWR);
    if (!file && errno != ENOENT)
      throw Error("cannot write {}: {}", path.string(), systemError());
    // Not flock, which the user's own script may hold on this file while it waits for us.
    struct flock whole{};
    whole.l_type = F_WRLCK;
    if (file && fcntl(file.get(), F_OFD_SETLKW, &whole) != 0 && errno == EINTR)
      continue;
    if (file && !isOpenAs(file.get(), path))
      continue; // whoever held the lock has replaced it
    if (writeGuarded(path, newText(), {.onlyIfAbsent = !file}))
      return;
  }
}

fs::path writeTarget(const fs::path &path) {
  constexpr int mostLinks = 40;
  fs::path target = absoluteFrom(".", path);
  for (int links = 0; links < mostLinks; ++links) {
    std::error_code error;
    const fs::path folder = fs::weakly_canonical(target.parent_path(), error);
    target = error ? target : folder / target.filename();
    const fs::path next = fs::read_symlink(target, error);
    if (error || namesDescriptor(target))
      break;
    target = target.parent_path() / next;
  }
  return target;
}

bool replacesFile(const fs::path &path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && !isAppendedTo(writeTarget(path));
}

bool isSameFile(const fs::path &a, const fs::path &b) {
  return writeTarget(a) == writeTarget(b) || isSameInode(statusOfFile(a), statusOfFile(b));
}

} // namespace wrongcode
