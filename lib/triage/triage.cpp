#include "triage/triage.h"

#include "support/interrupt.h"
#include "triage/inquiry.h"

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
  if (const auto faults = examination.faults(); !faults.empty())
    return judgementOf("undefined-behavior", likeliestFault(inquiry, faults), examination.evidence);
  if (const Evidence *varies = examination.find(check::Reruns, Evidence::Witness)) {
    // Padding may hold what is left of an address, and then varies too.
    const auto padding =
        inquiry.monitored().find("padding-bytes") != nullptr ? explainAsUnspecified(inquiry) : std::nullopt;
    return padding && padding->kind == "padding-bytes"
               ? judgementOf("unspecified", *padding, examination.evidence)
               : judgementOf("nondeterministic", *varies, examination.evidence);
  }

  using Explain = std::optional<Evidence> (*)(Inquiry &);
  const std::array<std::pair<const char *, Explain>, 4> explanations = {
      {{"unspecified", explainAsUnspecified},
       {"floating-point", explainAsFloatingPoint},
       {"undefined-behavior", explainByAliasing},
       {"miscompile", blameCompiler}}};
  for (const auto &[verdict, explain] : explanations)
    if (const auto witness = explain(inquiry))
      return judgementOf(verdict, *witness, everything());

  Judgement judgement;
  judgement.evidence = everything();
  if (std::ranges::find(judgement.evidence, "intermittent", &Evidence::kind) != judgement.evidence.end())
    judgement.kind = "intermittent";
  return judgement;
}

} // namespace

Judgements triage(Workbench &bench, const Matrix &matrix, MatrixResults &results, const Progress &progress) {
  Judgements judgements = judgeWithoutTriage(results);
  std::vector<size_t> diverged;
  for (size_t i = 0; i < results.cells.size(); ++i)
    if (results.cells[i].status == Status::Diverged)
      diverged.push_back(i);

  Panel panel(bench);
  OnceMap<Examination> examinations;
  OnceMap<std::shared_ptr<const Judgement>> verdicts;
  std::atomic<size_t> done = 0;
  const auto judgeCell = [&](size_t index) {
    const Cell &cell = matrix.cells[index];
    const CellResult &result = results.cells[index];
    const Cell &reference = matrix.references[*cell.reference];
    const Subject subject(panel, *cell.kernel, referenceToExamine(cell.setup, reference.setup),
                          results.references[*cell.reference].outcome);
    const std::string key = Hasher().add(reference.id).add(subject.reference.flags).digest();
    const Examination &examination = examinations.get(key, [&] { return examine(subject, false); });
    const auto rival = result.rivalReference;
    judgements[index] = verdicts.get(rival ? key : cell.id, [&] {
      return std::make_shared<const Judgement>(
          judge({subject, examination, rival ? matrix.references[*rival].setup : cell.setup,
                 rival ? results.references[*rival].outcome : result.outcome, *result.difference,
                 rival.has_value()}));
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
  if (divergence.isCrash())
    return judgementOfCrash(divergence.result);
  const Subject subject(panel, divergence.kernel, referenceToExamine(divergence.cell, divergence.reference),
                        divergence.expected);
  const Examination examination = examine(subject, false);
  return judge(
      {subject, examination, divergence.cell, divergence.result.outcome, *divergence.result.difference});
}

} // namespace wrongcode
