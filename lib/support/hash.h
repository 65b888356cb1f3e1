#pragma once

#include "support/strings.h"

namespace wrongcode {

/// 128 bits of XXH3, as 32 hexadecimal digits.
using Digest = std::string;

Digest digestOf(std::string_view bytes);

/// Hashes a sequence of fields, so that moving a byte from one to the next changes the digest.
class Hasher {
public:
  Hasher &add(std::string_view field);
  Hasher &add(const Strings &fields);
  [[nodiscard]] Digest digest() const { return digestOf(bytes); }

  /// The first 12 digits, for ids that people read.
  [[nodiscard]] std::string id() const { return digest().substr(0, 12); }

private:
  std::string bytes;
};

} // namespace wrongcode
