// What checks and experiments show, and what triage concludes from that.
#pragma once

#include "model/difference.h"
#include "model/kind.h"
#include "model/known_bugs.h"
#include "support/patch.h"

#include <memory>

namespace wrongcode {

struct Outcome;

struct Location {
  std::string file;
  size_t line = 0;
  size_t column = 0;      ///< 0 if it is not known.
  fs::path path;          ///< Absolute, where `file` is as reports show it.
  std::string function{}; ///< Empty if it is not known.
};

enum class CheckId : uint8_t {
#define CHECK(enumerator, name) enumerator,
#include "model/checks.def"
#undef CHECK
};

enum class Side : uint8_t { Cell, Reference };

/// What one check or experiment showed.
struct Evidence {
  enum Result : uint8_t { Witness, Clean, NotRun, OpenQuestion, Observed };

  struct Accusation {
    Side side;
    std::string build;          ///< "gcc-12 at -O3"
    std::string confirmation{}; ///< Which other builds give the right result.
  };

  CheckId check = CheckId::Experiment;
  Result result = Observed;
  std::string message;
  std::optional<FaultKind> kind{};
  std::optional<Location> location{};
  Strings commands{};

  // Reports do not keep the rest.
  std::shared_ptr<const Outcome> outcome{}; ///< Of a clean run that should have done what the reference did.
  std::string target{};                     ///< That a clean sanitizer ran on.
  bool didNotBuild = false;                 ///< Why it did not run.
  bool hasStandIn = false;                  ///< It did not run, but others have covered what it looks for.
  bool isTied = true;                       ///< False: it has no part in this divergence, as far as is known.
  std::vector<Location> related{};          ///< The other access, or what owns the memory.
  bool readsUnsetLocal = false;
  bool isOfWholeRun = false; ///< An open question that a replay answers, for it is asked of that too.
  size_t alignment = 0;      ///< That a misaligned access needs; 0 if it is not known.
  std::optional<Accusation> accuses{}; ///< Of an independent compiler: the side that it disagrees with.
  SourceEdits edits{};                 ///< Of a repair that made the builds agree, if edits are all of it.
};

inline bool isAtSameLine(const Evidence &a, const Evidence &b) {
  return a.location && b.location && a.location->line == b.location->line &&
         a.location->file == b.location->file;
}

struct TriageResult {
  Verdict verdict = Verdict::Undetermined;
  std::optional<FaultKind> kind{};
  std::optional<Location> location{};
  std::vector<Evidence> evidence{}; ///< The witness, if there is one, comes first.
  std::string fix{};
  Side wrongSide = Side::Cell;                    ///< Of a miscompile. Reports do not keep it.
  std::vector<Evidence> alsoFound{};              ///< Faults of the program that do not decide the verdict.
  Strings tests{};                                ///< Those that differ because of this.
  std::shared_ptr<const Difference> difference{}; ///< The part of its cell's, where that has several causes.
  std::optional<KnownAs> knownAs{};

  [[nodiscard]] std::string function() const { return location ? location->function : ""; }

  /// What tells it from other causes of its kind. Both are empty if the function is not known.
  [[nodiscard]] std::pair<std::string, std::string> functionAndFile() const {
    return {function(), function().empty() ? "" : location->file};
  }
};

/// For each cell, one result for each cause of its divergence.
using TriageResults = std::vector<std::vector<std::shared_ptr<const TriageResult>>>;

std::string toString(CheckId check);
std::string toString(Evidence::Result result);

/// These throw for a name that is not known.
CheckId parseCheck(std::string_view name);
Evidence::Result parseEvidenceResult(std::string_view name);

} // namespace wrongcode
