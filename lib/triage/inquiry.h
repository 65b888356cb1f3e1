#pragma once

#include "triage/examination.h"

namespace wrongcode {

/// One divergence, and all that is known of its program.
struct Inquiry {
  const Subject &subject;
  const Examination &examination;
  Setup cell; ///< Or, where references disagree, the other reference.
  std::shared_ptr<const Outcome> outcome;
  Difference difference;
  bool betweenReferences = false;
  std::shared_ptr<const Repetition> repetition{}; ///< Of the cell.

  /// What experiments have shown beyond the examination.
  std::vector<Evidence> evidence{};
  bool referenceIsWrong = false; ///< Set with the witness of a miscompile.

  [[nodiscard]] const Monitored &monitored() const { return examination.monitored; }

  /// Whether the cell, built this way instead, agrees with the reference.
  [[nodiscard]] bool cures(const Setup &changed) const {
    return subject.same(subject.outcome, subject.outcomeOf(changed));
  }

  /// Whether the two agree when both are changed alike.
  template <class Change> [[nodiscard]] bool curesOnBoth(Change change) const {
    return subject.same(subject.outcomeOf(change(subject.reference)), subject.outcomeOf(change(cell)));
  }

  void doubt(std::string check, std::string message, std::optional<Location> location = {}) {
    evidence.push_back({std::move(check), Evidence::Doubt, std::move(message), {}, std::move(location)});
  }
};

/// Each gives the witness that earns its verdict, or leaves doubts in the inquiry.
std::optional<Evidence> explainByAliasing(Inquiry &inquiry);
std::optional<Evidence> explainByFortify(Inquiry &inquiry);
std::optional<Evidence> explainAsUnspecified(Inquiry &inquiry);
std::optional<Evidence> explainAsFloatingPoint(Inquiry &inquiry);

/// Adds a doubt, and says so, if a race-free program fails at times under its OpenMP runtime and never under the other.
bool blameOpenMpRuntime(Inquiry &inquiry);

/// Whether a project still diverges when only those of its programs are optimised that lack the fault's file.
bool mayLieInAnotherProgram(const Inquiry &inquiry, const Evidence &fault);

/// Adds a doubt if it lies in files that a project compiles for the x87, or for features that this CPU lacks.
void requireHarmlessOwnFlags(Inquiry &inquiry);

/// Adds a doubt unless the divergence shows on a few more runs.
void requireRepeats(Inquiry &inquiry);

/// Adds a doubt for each condition of `miscompile` that is not met.
std::optional<Evidence> blameCompiler(Inquiry &inquiry);

/// The cell without any licence to change floating-point results.
Setup withStrictArithmetic(Setup setup);

/// What `wrongcode check` can witness of unspecified behaviour, with no divergence to go by.
std::vector<Evidence> probeUnspecified(const Subject &subject, const Examination &examination);

/// The witness comes first, and then what else was found.
Judgement judgementOf(std::string verdict, const Evidence &witness, const std::vector<Evidence> &rest);

/// The reference, but with the cell's word on aliasing: under -fno-strict-aliasing a pun is no fault.
Setup referenceToExamine(const Setup &cell, const Setup &reference);

/// The usual way to mend a fault of this kind; empty if there is none to give.
std::string usualMend(std::string_view kind);

} // namespace wrongcode
