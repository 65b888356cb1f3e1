#pragma once

#include "bisect/bisection.h"
#include "reduce/candidate.h"
#include "triage/check_context.h"

#include <deque>

namespace wrongcode {

/// A build that has to behave as the reference does.
struct Control {
  std::string claim;         ///< "MSan is clean"
  BuildConfig config;        ///< Without a candidate's search flags.
  bool runs = true;          ///< False: it only has to build.
  bool isWorkaround = false; ///< The cell with a workaround flag; the others show that the program is valid.
  bool takesFatalWarnings = false; ///< Which change as the reduction goes on.
};

/// When a condition is checked. Each level takes in those before it.
enum class CheckLevel : uint8_t {
  Quick,    ///< For every candidate.
  OnChange, ///< For each candidate whose builds print something else than the current one's.
  Usual,    ///< Before a candidate is saved.
  Thorough, ///< Now and then, and at the end.
};

/// What is true of the original, and has to stay true of each candidate. Safe to ask from any number of threads.
class InterestingnessTest {
public:
  InterestingnessTest(CheckerToolchains &checkers, const Divergence &original, const Bisection &found);

  /// The candidate's own divergence, if it goes wrong as the original does.
  std::optional<Divergence> faultOf(const Candidate &candidate);

  /// Builds side by side what `faultOf` would build one after the other.
  void buildAhead(const Candidate &candidate);

  /// The fault, and the conditions that are asked of every candidate; the cheapest first.
  bool holdQuickly(const Candidate &candidate, const Candidate &current);

  /// The first of them all that the candidate breaks. The fault is condition 0.
  std::optional<size_t> firstBroken(const Candidate &candidate, CheckLevel level);
  bool holds(size_t condition, const Candidate &candidate);
  /// For one that has been broken.
  void askMoreOften(size_t condition);
  [[nodiscard]] const std::string &claim(size_t condition) const { return list[condition].claim; }

  /// From now on, Clang's warnings of a fault are errors, but for those that this candidate has.
  void tolerateWarningsOf(const Candidate &candidate);
  [[nodiscard]] const Strings &fatalWarnings() const { return fatal; }

  /// Those that the candidate passes.
  std::vector<Control> controlsPassed(const Candidate &candidate);

private:
  struct Condition {
    std::string claim;
    std::function<bool(const Divergence &)> check;
    CheckLevel level = CheckLevel::Usual;
    std::optional<Control> control{};
    bool skipsEpilogue = false; ///< The epilogue forks, which the checks do not model.
  };

  void addControls();
  void addControl(Control control, CheckLevel level = CheckLevel::Usual);
  void addFortranControls(const CheckContext &program);
  void addFindings();
  std::optional<Divergence> lookForFault(const Candidate &candidate);

  [[nodiscard]] BuildConfig configFor(const Control &control, const Divergence &variant) const;
  bool passes(const Control &control, const Divergence &variant);
  bool isKept(const Condition &condition, const Candidate &candidate, const Divergence &variant);

  Divergence onDisk(const Divergence &variant);

  CheckerToolchains &checkers;
  Session &session;
  const Divergence &original;
  const Bisection &found;
  Oracle oracle;
  std::deque<Condition> list;
  Strings fatal;
  OnceMap<bool> heldForOriginal;
  OnceMap<std::optional<Divergence>> rareFaults;
  OnceMap<std::string> behaviours;
  OnceMap<std::vector<fs::path>> files;
  TemporaryFolder folder;
};

} // namespace wrongcode
