#include "triage/triage.h"

#include "kernel/project/survey.h"
#include "support/interrupt.h"
#include "triage/procedure.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Of several faults, the one that this divergence comes from, where withdrawing an assumption tells.
const Evidence &likeliestFault(const Inquiry &inquiry, const std::vector<const Evidence *> &faults) {
  const std::map<std::string, std::string> withdrawals = {{"strict-aliasing", "-fno-strict-aliasing"},
                                                          {"signed-overflow", "-fwrapv"}};
  const auto mayBeTheCause = [&](const Evidence *fault) {
    const auto flag = withdrawals.find(fault->kind.value_or(""));
    return flag == withdrawals.end() || inquiry.cures(withFlags(inquiry.cell, {flag->second}));
  };
  const auto found = faults.size() > 1 ? std::ranges::find_if(faults, mayBeTheCause) : faults.end();
  return found != faults.end() ? **found : *faults[0];
}

Judgement judge(Inquiry inquiry) {
  const Examination &examination = inquiry.examination;
  const auto everything = [&] {
    std::vector<Evidence> all = examination.evidence;
    append(all, inquiry.evidence);
    return all;
  };
  if (auto faults = examination.faults(); !faults.empty()) {
    const Evidence &first = *faults[0];
    std::erase_if(faults, [&](const Evidence *fault) { return mayLieInAnotherProgram(inquiry, *fault); });
    if (!faults.empty())
      return judgementOf("undefined-behavior", likeliestFault(inquiry, faults), examination.evidence);
    inquiry.doubt(first.check,
                  "mend this first, though the divergence may lie in another of the project's programs: " +
                      first.message,
                  first.location);
    std::vector<Evidence> evidence = everything();
    std::erase_if(evidence, [](const Evidence &one) { return one.result == Evidence::Witness; });
    return {.evidence = evidence};
  }
  const Evidence *varies = examination.find(check::Reruns, Evidence::Witness);
  // No experiment of one run tells anything of a failure that comes and goes.
  const bool intermittent = inquiry.repetition && inquiry.repetition->isIntermittent();
  if (blameOpenMpRuntime(inquiry) || (intermittent && varies == nullptr)) {
    if (intermittent)
      inquiry.doubt(
          std::string(check::Reruns),
          "the cell " + inWords(inquiry.repetition->tally) +
              ", and a compiler is only blamed for what always fails; wrongcode bisect can still follow it");
    return {.kind = "intermittent", .evidence = everything()};
  }
  if (varies != nullptr) {
    // Padding may hold what is left of an address, and then varies too.
    const auto padding =
        inquiry.monitored().find("padding-bytes") != nullptr ? explainAsUnspecified(inquiry) : std::nullopt;
    return padding && padding->kind == "padding-bytes"
               ? judgementOf("unspecified", *padding, examination.evidence)
               : judgementOf("nondeterministic", *varies, examination.evidence);
  }

  // Every experiment would seem to cure a cell that its reference already agrees with.
  if (const Evidence *doubt = examination.find(check::Reruns, Evidence::Doubt);
      doubt != nullptr && doubt->kind == check::ThreadCountKind)
    return {.evidence = everything()};

  // The experiments go by the cell's flags, so they have to see them.
  const auto cell = spelledOut(inquiry.subject.kernel, inquiry.cell, [&](const Setup &setup) {
    return inquiry.subject.same(inquiry.subject.outcomeOf(setup), inquiry.outcome);
  });
  if (cell)
    inquiry.cell = *cell;
  else
    inquiry.doubt("as-built",
                  "no one list of flags gives what the project's mix of them does; wrongcode bisect "
                  "names the file, whose flags can then go in --flags");
  for (const auto &[verdict, explain] : procedureFor(inquiry.subject.kernel).explanations)
    if (const auto witness = cell ? explain(inquiry) : std::nullopt)
      return judgementOf(verdict, *witness, everything());

  Judgement judgement;
  judgement.evidence = everything();
  if (std::ranges::find(judgement.evidence, "intermittent", &Evidence::kind) != judgement.evidence.end())
    judgement.kind = "intermittent";
  return judgement;
}

constexpr std::string_view SteadyEnding = "steady-ending";

/// Judges divergences, and shares what it learns of a program among them.
class Court {
public:
  explicit Court(Panel &panel) : panel(panel) {}

  /// Where references disagree, `divergence.cell` and its outcome are the other reference's.
  Judgement judgeDivergence(const Divergence &divergence, bool betweenReferences) {
    Judgement whole =
        judgeComparing(divergence, betweenReferences, divergence.kernel.options.compareStatusOnly);
    if (whole.verdict != "nondeterministic" || divergence.result.difference->output != "ending" ||
        divergence.kernel.options.compareStatusOnly)
      return whole;
    Judgement ending = judgeComparing(divergence, betweenReferences, true);
    if (ending.verdict == "nondeterministic" || ending.kind == "intermittent")
      return whole;
    ending.evidence.push_back({std::string(check::Reruns), Evidence::Observed,
                               "the output varies by itself, so only how the program ends was judged",
                               std::string(SteadyEnding)});
    return ending;
  }

private:
  Judgement judgeComparing(const Divergence &divergence, bool betweenReferences, bool statusOnly) {
    const Setup reference = referenceToExamine(divergence.cell, divergence.reference);
    const std::string key = keyAcrossCompilers(divergence.kernel, reference) + reference.toolchain->id() +
                            join(divergence.kernel.options.environment, "\n");
    Kernel kernel =
        kernels.get(key, [&] { return surveyed(panel.bench, divergence.kernel, divergence.reference); });
    if (statusOnly && !kernel.options.compareStatusOnly)
      kernel.options.compareOnlyEnding();
    const Subject subject(panel, kernel, reference, divergence.expected, divergence.ofReference);
    const Examination &examination =
        examinations.get(key + (statusOnly ? " status" : ""), [&] { return examine(subject, false); });
    return judge({subject, examination, divergence.cell, divergence.result.outcome,
                  *divergence.result.difference, betweenReferences, divergence.result.repetition});
  }

  Panel &panel;
  OnceMap<Kernel> kernels;
  OnceMap<Examination> examinations;
};

} // namespace

Judgements triage(Workbench &bench, const Matrix &matrix, MatrixResults &results, const Progress &progress) {
  Judgements judgements = judgeWithoutTriage(results);
  std::vector<size_t> diverged;
  for (size_t i = 0; i < results.cells.size(); ++i)
    if (results.cells[i].status == Status::Diverged)
      diverged.push_back(i);

  Panel panel(bench);
  Court court(panel);
  OnceMap<std::shared_ptr<const Judgement>> verdicts;
  std::atomic<size_t> done = 0;
  const auto judgeCell = [&](size_t index) {
    const Cell &cell = matrix.cells[index];
    const Cell &reference = matrix.references[*cell.reference];
    Divergence divergence = divergenceAt(matrix, results, index);
    std::string key = cell.id;
    const auto rival = divergence.result.rivalReference;
    if (rival) {
      divergence.reference = referenceToExamine(cell.setup, reference.setup);
      divergence.cell = matrix.references[*rival].setup;
      divergence.result.outcome = results.references[*rival].outcome;
      key = Hasher().add(reference.id).add(divergence.reference.flags).digest();
    }
    judgements[index] = verdicts.get(key, [&] {
      return std::make_shared<const Judgement>(court.judgeDivergence(divergence, rival.has_value()));
    });
  };
  try {
    bench.executor.forEach(diverged.size(), [&](size_t i) {
      judgeCell(diverged[i]);
      if (progress)
        progress(++done, diverged.size());
    });
  } catch (const Interrupted &) {
    results.complete = false;
  }
  return judgements;
}

Judgement judgementOf(std::string verdict, const Evidence &witness, const std::vector<Evidence> &rest) {
  Judgement judgement{
      std::move(verdict), witness.kind, witness.location, {witness}, usualMend(witness.kind.value_or(""))};
  for (const Evidence &other : rest)
    if (other.message != witness.message)
      judgement.evidence.push_back(other);
  return judgement;
}

Setup referenceToExamine(const Setup &cell, const Setup &reference) {
  const Words said = filterFlags(cell.flags, [](const Flag &flag) {
    return flag[0].ends_with("strict-aliasing") && flag[0].starts_with("-f");
  });
  return !said.empty() && said.back() == "-fno-strict-aliasing" ? withFlags(reference, {said.back()})
                                                                : reference;
}

Judgement judgeDivergence(Panel &panel, const Divergence &divergence) {
  return divergence.isCrash() ? judgementOfCrash(divergence.result)
                              : Court(panel).judgeDivergence(divergence, false);
}

void keepToWhatWasJudged(Divergence &divergence, const Judgement &judgement) {
  if (std::ranges::count(judgement.evidence, std::string(SteadyEnding), &Evidence::kind) > 0)
    divergence.kernel.options.compareOnlyEnding();
}

} // namespace wrongcode
