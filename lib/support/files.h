#pragma once

#include "support/hash.h"

#include <filesystem>
#include <utility>

namespace wrongcode {

namespace fs = std::filesystem;

constexpr uint64_t MiB = uint64_t{1} << 20;
constexpr uint64_t GiB = uint64_t{1} << 30;

class FileDescriptor {
public:
  explicit FileDescriptor(int fd = -1) : fd(fd) {}
  FileDescriptor(FileDescriptor &&other) noexcept : fd(std::exchange(other.fd, -1)) {}
  FileDescriptor &operator=(FileDescriptor &&other) noexcept {
    std::swap(fd, other.fd);
    return *this;
  }
  ~FileDescriptor();

  [[nodiscard]] int get() const { return fd; }
  explicit operator bool() const { return fd >= 0; }

private:
  int fd;
};

/// A new folder that is removed, with all that it holds, when this goes out of scope.
class TemporaryFolder {
public:
  /// In the system's temporary folder, with a lock file that shows that its owner is alive.
  TemporaryFolder();
  explicit TemporaryFolder(const fs::path &parent);
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const fs::path &path() const { return folder; }

private:
  fs::path folder;
  FileDescriptor lock;
};

/// Those that killed runs left in the system's temporary folder.
void removeAbandonedTemporaryFolders();

/// What `errno` says, in words.
std::string systemError();

FileDescriptor openFile(const fs::path &path, int flags);

/// Holds a lock on the file, which it makes if need be; `how` is as for flock. Empty if it cannot be had.
FileDescriptor lockFile(const fs::path &path, int how);

/// Nothing if the file cannot be read; at most `limit` bytes otherwise.
std::optional<std::string> tryReadFile(const fs::path &path, uint64_t limit = UINT64_MAX);

/// Reads a file of the user's. `what` names it in the error, for a file that is unreadable or too large.
std::string readFile(const fs::path &path, std::string_view what, uint64_t limit);

/// Nothing unless it is a regular file that can be read.
std::optional<Digest> digestOfFile(const fs::path &path);

bool writeAll(const FileDescriptor &file, std::string_view bytes);

/// For scratch files and the cache. What the user gets goes through output_guard.h.
void writeFile(const fs::path &path, std::string_view bytes);

void makeFolders(const fs::path &path);

/// Also removes what a kernel made read-only.
void removeTree(const fs::path &path);

/// `path` seen from `base`, without "." parts. Links and ".." stay, for they do not commute.
fs::path absoluteFrom(const fs::path &base, const fs::path &path);

/// Whether `path` is `folder` or lies in it, going by their spelling.
bool isWithin(const fs::path &path, const fs::path &folder);

/// Relative to the current folder if it lies within it.
std::string displayPath(const fs::path &path);

/// The folders of PATH, made absolute.
std::vector<fs::path> programFolders();

/// Looks a name up as a shell would; the result is absolute.
std::optional<fs::path> findProgram(const std::string &name);

std::string environmentValue(const char *name);

} // namespace wrongcode
