// Whether what a relaxation may do to the program's values can account for a difference in its output.
#pragma once

#include "triage/triage_context.h"

namespace wrongcode {

/// One run in which the monitor changes values as a relaxation may; see lib/runtime/monitor/numbers.h.
struct Disturbance {
  enum Effect : uint8_t {
    Rounds,
    Replaces,
    Poisons, ///< The compiler assumes that the value does not occur, so the program may end in any way.
  };

  std::string name;
  Effect effect = Replaces;
};

using Disturbances = std::vector<Disturbance>;

/// How well disturbed runs account for a difference.
enum class Fit : uint8_t {
  None,
  Somewhere,  ///< The output moves, and by enough. That is a doubt, and no witness.
  Everywhere, ///< Each value that differs moves too, about as far.
  Closely,    ///< And they are all floating-point numbers, which move at least nearly as far.
};

class Sensitivity {
public:
  explicit Sensitivity(const TriageContext &context) : context(context), program(context.program) {}

  /// For the cell's difference.
  [[nodiscard]] Fit fit(const Disturbances &disturbances) const {
    return fit(disturbances, *context.outcome);
  }
  [[nodiscard]] Fit fit(const Disturbances &disturbances, const Outcome &outcome) const;

  /// As `fit`, but the output has to move even for a difference of a few ULP.
  [[nodiscard]] Fit measuredFit(Disturbances disturbances) const;

  /// The run that gives the cell's very result, if there is one.
  [[nodiscard]] std::optional<BuildConfig> reproducing(const Disturbances &disturbances) const;

  /// Of the places with one of these remarks, the most telling first, one that accounts for the difference.
  /// At least one of the remarks must have been made.
  [[nodiscard]] const Remark &likeliestUse(const Strings &ids, const Disturbances &disturbances) const;

private:
  [[nodiscard]] BuildConfig configOf(const Disturbance &disturbance) const;

  const TriageContext &context;
  const CheckContext &program;
};

} // namespace wrongcode
