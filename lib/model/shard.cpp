#include "model/shard.h"

#include "support/error.h"
#include "support/strings.h"

namespace wrongcode {

Shard parseShard(std::string_view text) {
  const size_t slash = std::min(text.find('/'), text.size());
  const Shard shard{parseNumber<size_t>(trim(text.substr(0, slash))).value_or(0),
                    parseNumber<size_t>(trim(text.substr(std::min(slash + 1, text.size())))).value_or(0)};
  if (shard.index < 1 || shard.index > shard.count || shard.count > MostCells)
    throw Error("--shard takes K/N with K from 1 to N, as in 2/3, and N up to 1,000,000; not '{}'", text);
  return shard;
}

} // namespace wrongcode
