// All that wrongcode knows of the flags of GCC and Clang, as one table. Of nvcc's it has those with a value.
#pragma once

#include "support/strings.h"

#include <span>

namespace wrongcode {

/// One flag: a word, or two where the value stands apart (`-mllvm X`, `-I dir`).
using Flag = Args;

namespace flag_is {
enum Property : uint32_t {
  Separate = 1U << 0, ///< Alone in its word, it takes the next as its value.
  Joined = 1U << 1,   ///< Anything may follow in its word.
  Level = 1U << 2,
  Optimising = 1U << 3, ///< It turns an optimisation on or off, so a reference does without it.
  TurningOff = 1U << 4,
  Relaxing = 1U << 5, ///< Of floating-point arithmetic, as is the next.
  Tightening = 1U << 6,
  Contraction = 1U << 7,
  DisablingAssumption = 1U << 8,
  Linked = 1U << 9, ///< An optimisation that also adds start-up code or a library.
  HeaderPath = 1U << 10,
  LibraryPath = 1U << 11,
  OtherPath = 1U << 12,
  IncludedFile = 1U << 13,
  Macro = 1U << 14,
  Warning = 1U << 15,
  CompileOnly = 1U << 16,
  LinkOnly = 1U << 17,
  NamingOutput = 1U << 18,
  Query = 1U << 19, ///< With it, the driver makes no object and no program.
  DependencyOutput = 1U << 20,
  Uncacheable = 1U << 21, ///< It has files read or written that no dependency list names.
  NamingNoFile = 1U << 22,
  OfNvcc = 1U << 23,
  Promising = 1U << 24, ///< It lets the compiler assume more of the program than the language does.
  Ordinary = 1U << 25,  ///< The checks hold under it, and there is no more to know.
  OfFortran = 1U << 26, ///< A compiler of C does not get it.
  ModulePath = 1U << 27,
};
} // namespace flag_is

struct FlagRow {
  std::string_view spelling;
  uint32_t properties;
};

std::span<const FlagRow> flagTable();

/// Whether the flag that starts with this word has any of the properties. A flag that the table lacks has
/// none. `-fno-X` has those of `-fX`, turned round, unless it has a row of its own.
bool hasProperty(std::string_view word, uint32_t properties);
inline bool hasProperty(const Flag &flag, uint32_t properties) { return hasProperty(flag[0], properties); }

bool takesNextWord(std::string_view word);

/// Where the value starts in the flag's last word.
size_t valueOffset(const Flag &flag);
inline std::string valueOf(const Flag &flag) { return flag.back().substr(valueOffset(flag)); }

} // namespace wrongcode
