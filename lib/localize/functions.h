// Finds the functions that cause a divergence, by turning optimisation off in the others. The cell's flags stay
// as they are, so inlining, position-dependent code and LTO do too.
#pragma once

#include "localize/outline.h"
#include "oracle/oracle.h"

namespace wrongcode {

/// The least that has to be optimised for the cell to go wrong.
struct GuiltyCode {
  std::vector<size_t> sources{}; ///< Empty if they were not found.
  /// Empty if they were not found. The one that does the work comes first; the others are inlined with it.
  std::vector<const Definition *> functions{};
  std::vector<const Definition *> smallCallees{}; ///< Of those. They were left optimised without a test.
  Mix alone{};                                    ///< Optimises nothing else.
  Mix without{}; ///< Does not optimise its first function, or else its sources.

  /// No Fortran compiler turns optimisation off for one procedure, so `functions` is then known only if there is no other.
  [[nodiscard]] bool isFortran(const Kernel &kernel) const {
    return !sources.empty() && std::ranges::all_of(sources, [&](size_t i) {
      return kernel.sources[i].language == Language::Fortran;
    });
  }

  [[nodiscard]] std::vector<const Definition *> withSmallCallees() const {
    std::vector<const Definition *> all = functions;
    append(all, smallCallees);
    return all;
  }
};

/// Gives the oracle for another build of the same divergence.
using OracleMaker = std::function<Oracle(const Divergence &)>;

/// `divergence.kernel` has the sources that `outlines` knows. With `before` applied to them, it gives `divergence.result`.
GuiltyCode findGuiltyCode(const Divergence &divergence, const Mix &before, Outlines &outlines,
                          const OracleMaker &oracleFor, const std::function<bool(const Location &)> &isUsers);

} // namespace wrongcode
