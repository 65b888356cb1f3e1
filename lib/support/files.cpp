#include "support/files.h"

#include "support/error.h"

#include <array>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

namespace wrongcode {
namespace {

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

bool writeAll(const FileDescriptor &file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR)
      return false;
    bytes.remove_prefix(static_cast<size_t>(std::max<ssize_t>(count, 0)));
  }
  return true;
}

bool isDeviceOrPipe(const fs::path &path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

/// Where a write to `path` lands, so that a link to a report stays a link.
fs::path writeTarget(const fs::path &path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path), error);
  return error ? fs::absolute(path) : resolved;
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
  std::string pattern = parent / "wrongcode-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr)
    throw Error("cannot make a folder in {}: {}", parent.string(), systemError());
  folder = pattern;
}

TemporaryFolder::~TemporaryFolder() { removeTree(folder); }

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

void writeFile(const fs::path &path, std::string_view bytes) {
  const FileDescriptor file = openFile(path, O_WRONLY | O_CREAT | O_TRUNC);
  if (!file || !writeAll(file, bytes))
    throw Error("cannot write {}: {}", path.string(), systemError());
}

void replaceFile(const fs::path &path, std::string_view bytes) {
  if (isDeviceOrPipe(path)) {
    writeFile(path, bytes);
    return;
  }
  const fs::path target = writeTarget(path);
  const fs::path draft = target.parent_path() / fmt::format(".wrongcode-{}.draft", gettid());
  const FileDescriptor file = openFile(draft, O_WRONLY | O_CREAT | O_TRUNC);
  if (file && writeAll(file, bytes) && fdatasync(file.get()) == 0 &&
      rename(draft.c_str(), target.c_str()) == 0)
    return;
  const std::string cause = systemError();
  unlink(draft.c_str());
  throw Error("cannot write {}: {}", path.string(), cause);
}

void replaceScript(const fs::path &path, std::string_view text) {
  replaceFile(path, text);
  if (!isDeviceOrPipe(path))
    fs::permissions(path, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add);
}

void requireReplaceable(const fs::path &path) {
  const fs::path target = writeTarget(path);
  std::error_code ignored;
  if (fs::is_directory(target, ignored))
    throw Error("cannot write {}: it is a folder", path.string());
  if (!isDeviceOrPipe(path) && access((target.parent_path() / ".").c_str(), W_OK) != 0)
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
