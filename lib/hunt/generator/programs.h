#pragma once

#include "hunt/generator/function.h"
#include "support/strings.h"

#include <span>

namespace wrongcode::generator {

/// In lib/runtime. It calls each function of a batch on several sets of data, the rounds, and prints a line
/// for each function: its id, and a hash for each round. With an id as its argument it starts at that
/// function. With a round after that, it prints the data of that round instead.
constexpr const char *DriverName = "hunt_driver.c";

enum class Layout : uint8_t {
  OneSource,
  Apart, ///< For LTO: the functions are in one source, and their callers in a second.
};

/// To the last source, or as another.
void addSource(Strings &texts, Layout layout, const std::string &text);

/// Functions of one language that share a build.
struct BatchSource {
  Strings texts;                  ///< In C and C++, to be linked with the driver.
  std::vector<size_t> firstLines; ///< Of each function's own code in the first source,
  std::vector<size_t> lastLines;  ///< which leaves out what calls it.
};

/// If `only` is an id, the others are built but not called.
BatchSource batchOf(std::span<const Function> functions, Layout layout = Layout::OneSource,
                    std::string_view only = "");

/// The same with the driver in it.
Strings wholeProgram(std::span<const Function> functions, Layout layout = Layout::OneSource,
                     std::string_view only = "");

/// What a hit is kept as.
Strings programOf(const Function &function, Layout layout = Layout::OneSource);

/// Where the arrays of a program get their values. A formula is far shorter than a list, and reduces better.
enum class Filling : uint8_t { SmallFormula, WideFormula, Listed };

/// One function on the data of one round, as the driver prints that, with all its results printed.
/// Nothing if that is not this function's data.
std::optional<Strings> cutOutProgram(const Function &function, std::string_view data, Filling filling,
                                     Layout layout);

} // namespace wrongcode::generator
