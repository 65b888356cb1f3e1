// One of several equal parts of a run or a hunt.
#pragma once

#include <cstddef>
#include <string_view>

namespace wrongcode {

struct Shard {
  size_t index = 1; ///< From 1.
  size_t count = 1;
};

constexpr size_t MostCells = 1'000'000;

/// Reads "K/N". Throws if it is not that.
Shard parseShard(std::string_view text);

} // namespace wrongcode
