// Finds the row of each column's maximum, eight columns at a time, with a portable lane select.
//
// The program is correct. GCC 11 and 12 vectorise Pack::select wrongly, and report the wrong rows. The
// fault depends on the shape of this code: a simpler version may well hide it.
//
// wrongcode: expect miscompile on gcc-11 gcc-12
#include <string.h>
#include <wrongcode/kernel.h>

constexpr int kLanes = 4;
constexpr int kPacks = 2;
constexpr int kWidth = kLanes * kPacks;
constexpr int kRows = 12;
constexpr int kColumns = 16;

struct Pack {
  alignas(32) int64_t lane[kLanes];

  Pack() : lane{} {}
  const int64_t &operator[](int i) const { return lane[i]; }
  int64_t &operator[](int i) { return lane[i]; }

  static Pack select(const Pack &keep, const Pack &take, const Pack &mask) {
    Pack out;
    int64_t bits[kLanes];
    memcpy(bits, mask.lane, sizeof bits);
    for (int i = 0; i < kLanes; ++i) {
      if (bits[i] & 1)
        out[i] = take[i];
      else
        out[i] = keep[i];
    }
    return out;
  }
};

// Eight 64-bit lanes, one for each float of a 256-bit vector.
struct Wide {
  Pack packs[kPacks];

  const Pack &pack(int p) const { return packs[p]; }
  Pack &pack(int p) { return packs[p]; }
  int64_t &at(int i) { return pack(i / kLanes)[i % kLanes]; }

  static Wide filled(int64_t value) {
    Wide out;
    for (int i = 0; i < kWidth; ++i)
      out.at(i) = value;
    return out;
  }

  static Wide select(const Wide &keep, const Wide &take, const Wide &mask) {
    Wide out;
    for (int p = 0; p < kPacks; ++p)
      out.pack(p) = Pack::select(keep.pack(p), take.pack(p), mask.pack(p));
    return out;
  }
};

struct Leaders {
  float value[kWidth];
  Wide row;
};

__attribute__((noinline)) void challenge(Leaders &leaders, const float *values, int row) {
  Wide improved;
  for (int i = 0; i < kWidth; ++i) {
    const bool better = values[i] > leaders.value[i];
    improved.at(i) = better ? -1 : 0;
    leaders.value[i] = better ? values[i] : leaders.value[i];
  }
  leaders.row = Wide::select(leaders.row, Wide::filled(row), improved);
}

int main() {
  float table[kRows][kColumns];
  for (auto &row : table)
    wc_fill(row, kColumns);

  int64_t argmax[kColumns];
  for (int first = 0; first < kColumns; first += kWidth) {
    Leaders leaders;
    memcpy(leaders.value, &table[0][first], sizeof leaders.value);
    for (int row = 1; row < kRows; ++row)
      challenge(leaders, &table[row][first], row);
    for (int i = 0; i < kWidth; ++i)
      argmax[first + i] = leaders.row.at(i);
  }
  wc_output("argmax", argmax, kColumns);
}
