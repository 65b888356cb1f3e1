#include "support/files.h"

#include "support/error.h"
#include "support/output_guard.h"

#include <array>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

namespace wrongcode {
namespace {

constexpr std::string_view TemporaryPrefix = "wrongcode-";
constexpr const char *TemporaryLockName = ".wrongcode-temporary";

/// Hands `take` one piece after another until it returns false. False if reading failed.
template <class Take> bool readPieces(const FileDescriptor &file, Take take) {
  std::array<char, 65536> buffer; // NOLINT(*-member-init): read() fills it
  while (true) {
    const ssize_t count = read(file.get(), buffer.data(), buffer.size());
    if (count < 0 && errno != EINTR)
      return false;
    if (count == 0 || (count > 0 && !take(std::string_view(buffer.data(), static_cast<size_t>(count)))))
      return true;
  }
}

void makeFoldersWritable(const fs::path &folder) {
  std::error_code ignored;
  if (!fs::is_directory(fs::symlink_status(folder, ignored)))
    return;
  fs::permissions(folder, fs::perms::owner_all, ignored);
  for (const auto &entry : fs::directory_iterator(folder, ignored))
    makeFoldersWritable(entry.path());
}

} // namespace

FileDescriptor::~FileDescriptor() {
  if (fd >= 0)
    close(fd);
}

TemporaryFolder::TemporaryFolder(const fs::path &parent) {
  std::string pattern = parent / fmt::format("{}XXXXXX", TemporaryPrefix);
  if (mkdtemp(pattern.data()) == nullptr)
    throw Error("cannot make a folder in {}: {}", parent.string(), systemError());
  folder = pattern;
}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(fs::temp_directory_path()) {
  // Locked before it gets its name, or another process could find it free.
  const fs::path unnamed = folder / "lock";
  lock = lockFile(unnamed, LOCK_EX);
  std::error_code ignored;
  if (lock)
    fs::rename(unnamed, folder / TemporaryLockName, ignored);
}

TemporaryFolder::~TemporaryFolder() { removeTree(folder); }

void removeAbandonedTemporaryFolders() {
  std::error_code ignored;
  for (const auto &entry : fs::directory_iterator(fs::temp_directory_path(ignored), ignored)) {
    struct stat status{};
    if (!entry.path().filename().string().starts_with(TemporaryPrefix) ||
        lstat(entry.path().c_str(), &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid())
      continue;
    const FileDescriptor lock = openFile(entry.path() / TemporaryLockName, O_RDWR);
    if (lock && flock(lock.get(), LOCK_EX | LOCK_NB) == 0)
      removeTree(entry.path());
  }
}

std::string systemError() { return std::generic_category().message(errno); }

FileDescriptor openFile(const fs::path &path, int flags) {
  return FileDescriptor(open(path.c_str(), flags | O_CLOEXEC, 0666));
}

FileDescriptor lockFile(const fs::path &path, int how) {
  FileDescriptor file = openFile(path, O_RDWR | O_CREAT);
  return file && flock(file.get(), how) == 0 ? std::move(file) : FileDescriptor();
}

std::optional<std::string> tryReadFile(const fs::path &path, uint64_t limit) {
  const FileDescriptor file = openFile(path, O_RDONLY);
  std::string bytes;
  const auto take = [&](std::string_view piece) {
    bytes += piece.substr(0, limit - bytes.size());
    return bytes.size() < limit;
  };
  return file && readPieces(file, take) ? std::optional(std::move(bytes)) : std::nullopt;
}

std::string readFile(const fs::path &path, std::string_view what, uint64_t limit) {
  protectInput(path);
  std::error_code unknownSize;
  if (fs::file_size(path, unknownSize) <= limit || unknownSize) {
    auto bytes = tryReadFile(path, limit + 1);
    if (!bytes)
      throw Error("cannot read the {} {}: {}", what, displayPath(path), systemError());
    if (bytes->size() <= limit)
      return std::move(*bytes);
  }
  throw Error("{} is larger than {}, the limit for a {}", displayPath(path), formatSize(limit), what);
}

std::optional<Digest> digestOfFile(const fs::path &path) {
  const FileDescriptor file = openFile(path, O_RDONLY | O_NONBLOCK);
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode))
    return std::nullopt;
  protectInput(path);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_128bits_reset(state.get());
  const auto take = [&](std::string_view piece) {
    return XXH3_128bits_update(state.get(), piece.data(), piece.size()) == XXH_OK;
  };
  if (!readPieces(file, take))
    return std::nullopt;
  const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

bool writeAll(const FileDescriptor &file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR)
      return false;
    bytes.remove_prefix(static_cast<size_t>(std::max<ssize_t>(count, 0)));
  }
  return true;
}

void writeFile(const fs::path &path, std::string_view bytes) {
  const FileDescriptor file = openFile(path, O_WRONLY | O_CREAT | O_TRUNC);
  if (!file || !writeAll(file, bytes))
    throw Error("cannot write {}: {}", path.string(), systemError());
}

void makeFolders(const fs::path &path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error)
    throw Error("cannot make the folder {}: {}", path.string(), error.message());
}

void removeTree(const fs::path &path) {
  std::error_code error;
  fs::remove_all(path, error);
  if (!error)
    return;
  makeFoldersWritable(path);
  fs::remove_all(path, error);
}

fs::path absoluteFrom(const fs::path &base, const fs::path &path) {
  fs::path result;
  for (const fs::path &part : fs::absolute(base / path))
    if (part != "." && !part.empty())
      result /= part;
  return result;
}

bool isWithin(const fs::path &path, const fs::path &folder) {
  return (path / "").string().starts_with((folder / "").string());
}

std::string displayPath(const fs::path &path) {
  const fs::path relative = path.lexically_relative(fs::current_path());
  const bool within = path.string().starts_with((fs::current_path() / "").string());
  return within ? relative : path;
}

std::vector<fs::path> programFolders() {
  std::vector<fs::path> folders;
  const std::string path = environmentValue("PATH");
  for (const std::string_view folder : split(path, ':'))
    addOnce(folders, absoluteFrom(".", folder));
  return folders;
}

std::optional<fs::path> findProgram(const std::string &name) {
  for (const fs::path &folder : hasText(name, "/") ? std::vector{fs::current_path()} : programFolders()) {
    fs::path candidate = absoluteFrom(folder, name);
    if (access(candidate.c_str(), X_OK) == 0 && fs::is_regular_file(candidate))
      return candidate;
  }
  return std::nullopt;
}

std::string environmentValue(const char *name) {
  const char *value = std::getenv(name);
  return value != nullptr ? value : "";
}

} // namespace wrongcode
