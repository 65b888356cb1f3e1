// What the stages of a reduction work with.
#pragma once

#include "reduce/edits.h"
#include "reduce/history.h"
#include "support/json.h"

namespace wrongcode {

/// What each stage of a reduction works with.
struct ReduceContext {
  CheckerToolchains &checkers;
  const Divergence &original;
  InterestingnessTest &interestingness;
  ReductionHistory &history;

  /// Has wrongcode-clang do a job on one source of a candidate. Nothing if it cannot read that.
  [[nodiscard]] std::optional<std::string> ask(const Candidate &candidate, size_t source,
                                               const Args &job) const;
  /// Null if it cannot.
  [[nodiscard]] Json askForJson(const Candidate &candidate, size_t source, const Args &job) const;

  /// What one of its passes proposes. With `mustParse`, only what leaves a source that Clang accepts.
  [[nodiscard]] std::optional<std::vector<TextEdit>> edits(const Candidate &candidate, size_t source,
                                                           std::string_view pass, bool mustParse) const;

  /// The rest of each line that starts with `marker`, of what the reference of a candidate with probes in it says
  /// on standard error; `runtime` is the file of lib/runtime that they call. Nothing if it does not run.
  [[nodiscard]] std::optional<Strings> probe(const Candidate &candidate, const BuildConfig &config,
                                             std::string_view marker) const;
};

/// Declares functions of lib/runtime/reduction_probes.c.
std::string probeDeclarations(Language language);

// The stages beside the passes. Each offers candidates to the history.

/// The original's sources as they are.
Candidate firstCandidate(Session &session, const Divergence &original);
/// Puts the user's headers into the sources, and the sources into one.
void makeStandalone(ReduceContext &context);
/// Joins sources, and drops search flags and inputs, where the fault no longer needs them.
void shedSurroundings(ReduceContext &context);
/// Puts a replay of the guilty call in the place of all that leads to it, if that is shorter.
void cutOut(ReduceContext &context);
void makeSelfChecking(ReduceContext &context);
/// Has llvm-reduce propose smaller versions of each module. Throws if the cell's Clang has none beside it.
void reduceModules(ReduceContext &context);
/// A module of the original as text, with its rewrites made.
std::string textOfModule(Session &session, const Divergence &original, size_t source);

} // namespace wrongcode
