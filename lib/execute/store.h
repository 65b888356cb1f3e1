// The files of the cache.
#pragma once

#include "support/files.h"

#include <atomic>
#include <mutex>

namespace wrongcode {

/// The cache on disk: files named by their digest, and records under a key. Entries appear by rename and
/// are checked when read, so any number of invocations can share it, die at any moment, or evict anything.
class Store {
public:
  /// Of the one folder that it makes in `folder`.
  static constexpr std::string_view Name = "wrongcode-1";

  Store(const fs::path &folder, uint64_t sizeBound);
  Store(const Store &) = delete;
  Store &operator=(const Store &) = delete;
  ~Store();

  [[nodiscard]] const fs::path &folder() const { return root; }

  /// This invocation's own folder, on the same file system as the entries.
  [[nodiscard]] const fs::path &scratch() const { return scratchFolder->path(); }

  /// Nothing if the record is missing or damaged.
  std::optional<Strings> record(const Digest &key);
  void putRecord(const Digest &key, const Strings &fields);

  /// Makes the file appear at `to`. False if it is missing or damaged.
  bool fetchFile(const Digest &digest, const fs::path &to);
  void putFile(const Digest &digest, const fs::path &from);
  /// Gives their digest.
  Digest putBytes(std::string_view bytes);

private:
  [[nodiscard]] fs::path entryPath(const Digest &digest) const;
  [[nodiscard]] fs::path draftPath();
  void claimScratch();
  void publish(const fs::path &draft, const Digest &name);
  void settleSize();
  uint64_t evictOldest();

  fs::path root;
  uint64_t sizeBound;
  FileDescriptor scratchLock;
  std::unique_ptr<TemporaryFolder> scratchFolder;
  std::atomic<uint64_t> drafts = 0;
  std::atomic<uint64_t> unsettledBytes = 0;
  std::mutex sizeMutex;
};

} // namespace wrongcode
