#include "support/hash.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace wrongcode {

Digest digestOf(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

Hasher &Hasher::add(std::string_view field) {
  bytes.append(std::to_string(field.size())).append(":").append(field);
  return *this;
}

Hasher &Hasher::add(const Strings &fields) {
  add(std::to_string(fields.size()));
  for (const std::string &field : fields)
    add(field);
  return *this;
}

} // namespace wrongcode
