#include "execute/store.h"

#include "support/error.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace wrongcode {
namespace {

constexpr size_t DigestLength = 32;

/// Also a guard against a damaged record naming a path.
bool isDigest(std::string_view text) {
  return text.size() == DigestLength && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

uint64_t bytesOnDisk(const struct stat &status) {
  constexpr uint64_t block = 4096;
  return (static_cast<uint64_t>(status.st_size) + block - 1) / block * block;
}

void markUsed(const fs::path &path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

/// A hard link where the file system has them.
bool linkOrCopy(const fs::path &from, const fs::path &to) {
  std::error_code error;
  return link(from.c_str(), to.c_str()) == 0 || (errno != ENOENT && fs::copy_file(from, to, error));
}

} // namespace

Store::Store(const fs::path &folder, uint64_t sizeBound) : sizeBound(sizeBound) {
  makeFolders(folder / Name / "scratch");
  root = fs::canonical(folder / Name);
  claimScratch();
}

Store::~Store() {
  try {
    settleSize();
  } catch (const std::exception &) { // NOLINT(bugprone-empty-catch): the next invocation settles it
  }
}

/// Each live invocation holds a lock in its folder, so a folder without one was left by a killed run.
void Store::claimScratch() {
  const FileDescriptor alone = lockFile(root / "lock", LOCK_EX);
  for (const auto &entry : fs::directory_iterator(root / "scratch"))
    if (alone && lockFile(entry.path() / "lock", LOCK_EX | LOCK_NB)) {
      removeTree(entry.path());
      unlink((root / "size").c_str()); // it died without adding its entries to the total
    }
  scratchFolder = std::make_unique<TemporaryFolder>(root / "scratch");
  scratchLock = lockFile(scratch() / "lock", LOCK_EX);
}

fs::path Store::entryPath(const Digest &digest) const {
  return root / "entries" / digest.substr(0, 2) / digest;
}

fs::path Store::draftPath() { return scratch() / fmt::format("draft-{}", drafts++); }

std::optional<Strings> Store::record(const Digest &key) {
  const auto bytes = isDigest(key) ? tryReadFile(entryPath(key)) : std::nullopt;
  if (!bytes || bytes->size() < DigestLength)
    return std::nullopt;
  std::string_view rest = std::string_view(*bytes).substr(DigestLength);
  if (!bytes->starts_with(Hasher().add(key).add(rest).digest()))
    return std::nullopt;
  Strings fields;
  while (!rest.empty()) {
    const size_t colon = rest.find(':');
    fields.emplace_back(rest.substr(colon + 1, parseNumber<size_t>(rest.substr(0, colon)).value_or(0)));
    rest.remove_prefix(colon + 1 + fields.back().size());
  }
  markUsed(entryPath(key));
  return fields;
}

void Store::putRecord(const Digest &key, const Strings &fields) {
  std::string bytes;
  for (const std::string &field : fields)
    bytes += fmt::format("{}:{}", field.size(), field);
  const fs::path draft = draftPath();
  writeFile(draft, Hasher().add(key).add(bytes).digest() + bytes);
  publish(draft, key);
}

bool Store::fetchFile(const Digest &digest, const fs::path &to) {
  if (!isDigest(digest) || !linkOrCopy(entryPath(digest), to))
    return false;
  if (digestOfFile(to) != digest) {
    unlink(to.c_str());
    return false;
  }
  if (access(to.c_str(), X_OK) != 0) // restoring a cache from an archive can lose the mode
    chmod(to.c_str(), 0755);
  markUsed(entryPath(digest));
  return true;
}

void Store::putFile(const Digest &digest, const fs::path &from) {
  const fs::path draft = draftPath();
  if (!linkOrCopy(from, draft))
    throw Error("cannot write to the cache in {}: {}", root.string(), systemError());
  publish(draft, digest);
}

Digest Store::putBytes(std::string_view bytes) {
  Digest digest = digestOf(bytes);
  const fs::path draft = draftPath();
  writeFile(draft, bytes);
  publish(draft, digest);
  return digest;
}

void Store::publish(const fs::path &draft, const Digest &name) {
  struct stat status{};
  stat(draft.c_str(), &status);
  const fs::path path = entryPath(name);
  const bool replaces = access(path.c_str(), F_OK) == 0;
  if (rename(draft.c_str(), path.c_str()) != 0) {
    if (errno == EISDIR)
      removeTree(path);
    makeFolders(path.parent_path());
    if (rename(draft.c_str(), path.c_str()) != 0)
      throw Error("cannot write to the cache in {}: {}", root.string(), systemError());
  }
  unsettledBytes += replaces ? 0 : bytesOnDisk(status);
  if (unsettledBytes > sizeBound / 10)
    settleSize();
}

/// Keeps a running total in a file, so that the entries are only walked when there is something to evict.
void Store::settleSize() {
  const std::scoped_lock lock(sizeMutex);
  const FileDescriptor alone = lockFile(root / "lock", LOCK_EX);
  const uint64_t added = unsettledBytes.exchange(0);
  const auto before = parseNumber<uint64_t>(tryReadFile(root / "size").value_or(""));
  const uint64_t total = before && *before + added <= sizeBound ? *before + added : evictOldest();
  if (total != before)
    writeFile(root / "size", std::to_string(total));
}

uint64_t Store::evictOldest() {
  std::vector<std::tuple<time_t, long, uint64_t, std::string>> entries;
  uint64_t total = 0;
  std::error_code ignored;
  for (const auto &entry : fs::recursive_directory_iterator(root / "entries", ignored)) {
    struct stat status{};
    if (stat(entry.path().c_str(), &status) != 0 || !S_ISREG(status.st_mode))
      continue;
    entries.emplace_back(status.st_mtim.tv_sec, status.st_mtim.tv_nsec, bytesOnDisk(status), entry.path());
    total += bytesOnDisk(status);
  }
  if (total <= sizeBound)
    return total;
  std::ranges::sort(entries);
  for (const auto &[seconds, nanoseconds, bytes, path] : entries)
    if (total > sizeBound / 10 * 8 && unlink(path.c_str()) == 0)
      total -= bytes;
  return total;
}

} // namespace wrongcode
