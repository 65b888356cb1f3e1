// Where a verdict is decided. It builds and runs nothing.
#pragma once

#include "model/evidence.h"

namespace wrongcode {

/// All that is known of one divergence.
struct TriageEvidence {
  std::vector<Evidence> checks;        ///< Of the program, whatever cell diverges.
  std::vector<Evidence> experiments{}; ///< On this divergence.

  struct CheckedTarget {
    std::string name;
    bool isHost = true;
    bool hostSawOtherCode =
        false; ///< The program asks for its target, so a check on the host does not stand in.
  };
  /// Set once all that it takes to blame the compiler has been tried.
  std::optional<CheckedTarget> target{};
  std::optional<Location> guiltyFunction{};
};

TriageResult decide(const TriageEvidence &evidence);

/// Whether something keeps the whole run from speaking against the compiler, and a replay would settle all of it.
bool needsReplay(const TriageEvidence &evidence);

/// Unless it has that fault already.
void addAlsoFound(TriageResult &result, const Evidence &fault);

/// A witness of undefined behaviour, with its place in the source.
bool isFault(const Evidence &evidence);

/// The faults among the checks, the most telling first.
std::vector<const Evidence *> faultsAmong(const std::vector<Evidence> &checks);

/// The verdict that a witness earns by itself.
TriageResult resultFor(const Evidence &witness);

} // namespace wrongcode
