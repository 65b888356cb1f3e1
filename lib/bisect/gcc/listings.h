// Reads what GCC prints of its passes and options.
#pragma once

#include "support/strings.h"

namespace wrongcode {

/// "tree-forwprop2"
struct GccPass {
  std::string kind; ///< "tree", "rtl" or "ipa".
  std::string name;

  /// Without the number of the instance.
  [[nodiscard]] std::string stem() const;
  [[nodiscard]] std::string disabling() const { return "-fdisable-" + kind + "-" + name; }
  [[nodiscard]] std::string dumping(std::string_view detail = "") const;
  bool operator==(const GccPass &) const = default;
};

/// From what -fdump-passes says under the cell's flags and at -O0: those that can be left out, in order.
std::vector<GccPass> optionalGccPasses(std::string_view optimised, std::string_view unoptimised);

/// The part of a dump that is about one function.
struct DumpSection {
  std::string symbol;
  size_t uid = 0;
  std::string_view text;
};

std::vector<DumpSection> dumpSections(std::string_view dump);

/// The statements of a GIMPLE dump, sorted, without numbers, control flow and the ends of lifetimes.
Strings statementsIn(std::string_view dump);

/// From the dump of `expand`: for each stack slot that several variables share, their names.
Strings sharedSlotsIn(std::string_view dump);

/// From two answers to `-Q --help=optimizers` or `--help=params`: the flags that turn one into the other.
Args gccFlagDifference(std::string_view from, std::string_view to);

} // namespace wrongcode
