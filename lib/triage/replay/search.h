// Finds a call of the guilty code that goes wrong by itself.
#pragma once

#include "localize/functions.h"
#include "triage/check_context.h"

namespace wrongcode {

/// A small program that makes one recorded call, and diverges under the cell's flags.
struct Replay {
  Divergence divergence;
  std::string function;               ///< That it calls: a guilty one, or a caller.
  size_t call = 0;                    ///< Which of the real run's, from 1.
  std::optional<Location> location{}; ///< Of that function, where the replay is what shows it to be guilty.
};

/// How far the search came. Each is further than the one before.
enum class ReplayOutcome : uint8_t {
  NotBuilt,   ///< The program cannot be run with its calls recorded.
  NoCall,     ///< None returned, within the limits.
  NotWritten, ///< No replay builds.
  Unfaithful, ///< None does what the real call did.
  Right,      ///< They do, when optimised too.
  Refused,    ///< Some go wrong, but `accepts` took none.
  Found,
};

/// Offers each replay that diverges to `accepts`, the earliest call first, until that takes one.
/// `divergence.kernel` has the sources that `outlines` knows.
ReplayOutcome searchReplays(const CheckContext &program, const Divergence &divergence,
                            const GuiltyCode &guilty, Outlines &outlines,
                            const std::function<bool(const Replay &)> &accepts);

/// How one call came out in a replay of several.
enum class ReplayedCall : uint8_t { Unfaithful, Right, Wrong };

/// What it printed, with a last line for a failure, which belongs to the call that it came in.
std::string transcriptOf(const Outcome &outcome);

/// From what the two builds of a replay printed. It ends with the call at which either of them ended.
std::vector<ReplayedCall> compareCalls(const Strings &expected, std::string_view ofReference,
                                       std::string_view ofCell);

} // namespace wrongcode
