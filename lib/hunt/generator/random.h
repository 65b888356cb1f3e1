#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <utility>

namespace wrongcode::generator {

/// SplitMix64, for the standard's distributions differ between libraries. Compilers also differ in the order
/// of arguments and operands, so no expression may draw twice, except within braces.
class Random {
public:
  explicit Random(uint64_t seed) : state(seed) {}

  uint64_t next() {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  /// Both ends can come.
  int between(int low, int high) {
    return low + static_cast<int>(next() % static_cast<uint64_t>(high - low + 1));
  }

  bool percent(int chance) { return between(1, 100) <= chance; }

  template <class List> auto &among(List &list) { return *(std::begin(list) + next() % std::size(list)); }
  template <class Item> Item of(std::initializer_list<Item> items) { return among(items); }

  template <class List> void shuffle(List &list) {
    for (size_t count = std::size(list); count > 1; --count)
      std::swap(list[count - 1], list[next() % count]);
  }

private:
  uint64_t state;
};

} // namespace wrongcode::generator
