// Holds what programs print, on disk where it is large.
#pragma once

#include "support/files.h"

#include <memory>
#include <mutex>
#include <unordered_map>

namespace wrongcode {

/// Bytes that a process wrote. Cheap to copy and to keep: all but short texts lie on disk.
class Text {
public:
  [[nodiscard]] std::string read() const;
  [[nodiscard]] Digest digest() const { return body ? body->digest : Digest(); }
  [[nodiscard]] bool empty() const { return !body; }
  bool operator==(const Text &other) const { return digest() == other.digest(); }

private:
  friend class Spool;
  struct TextBody {
    Digest digest;
    std::string bytes;
    fs::path file;
    ~TextBody();
  };
  std::shared_ptr<const TextBody> body;
};

/// Holds each distinct text once, for as long as some Text refers to it.
class Spool {
public:
  explicit Spool(fs::path folder) : folder(std::move(folder)) {}
  Text put(std::string bytes);

private:
  fs::path folder;
  std::mutex mutex;
  std::unordered_map<Digest, std::weak_ptr<const Text::TextBody>> bodies;
  size_t fileCount = 0;
};

} // namespace wrongcode
