#include "triage/triage.h"

#include "support/interrupt.h"
#include "triage/inquiry.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// The witness comes first, and then what else was found.
Judgement judgementOf(std::string verdict, const Evidence &witness, const std::vector<Evidence> &rest) {
  Judgement judgement{
      std::move(verdict), witness.kind, witness.location, {witness}, usualMend(witness.kind.value_or(""))};
  for (const Evidence &other : rest)
    if (other.message != witness.message)
      judgement.evidence.push_back(other);
  return judgement;
}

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

/// The reference, but with the cell's word on aliasing: under -fno-strict-aliasing a pun is no fault.
Setup referenceToExamine(const Cell &cell, const Cell &reference) {
  const Words said = filterFlags(cell.setup.flags, [](const Flag &flag) {
    return flag[0].ends_with("strict-aliasing") && flag[0].starts_with("-f");
  });
  return !said.empty() && said.back() == "-fno-strict-aliasing" ? withFlags(reference.setup, {said.back()})
                                                                : reference.setup;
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
    const Subject subject(panel, *cell.kernel, referenceToExamine(cell, reference),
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

std::vector<Checkup> checkKernels(Workbench &bench, const Matrix &matrix) {
  std::vector<Checkup> checkups;
  std::vector<Setup> setups;
  Words seen;
  for (const Cell &cell : matrix.cells) {
    if (!cell.reference)
      continue;
    const Cell &reference = matrix.references[*cell.reference];
    const Setup setup = referenceToExamine(cell, reference);
    const Digest key = Hasher()
                           .add(cell.kernel->name)
                           .add(setup.toolchain->target)
                           .add(setup.flags)
                           .add(setup.runner.command)
                           .digest();
    if (!contains(seen, key)) {
      seen.push_back(key);
      checkups.push_back({.reference = &reference, .faults = {}, .evidence = {}, .error = {}});
      setups.push_back(setup);
    }
  }
  Panel panel(bench);
  bench.executor.forEach(checkups.size(), [&](size_t i) {
    Checkup &checkup = checkups[i];
    const Kernel &kernel = *checkup.reference->kernel;
    const CellResult result = tryCell(bench, kernel, setups[i]);
    if (!result.outcome) {
      checkup.error = fmt::format("{} does not {} with {}:\n{}", kernel.name,
                                  result.status == Status::Skipped ? "run" : "build",
                                  setups[i].toolchain->id(), result.reason);
      return;
    }
    const Subject subject(panel, kernel, setups[i], result.outcome);
    const Examination examination = examine(subject, true);
    checkup.evidence = examination.evidence;
    const auto add = [&](const std::string &verdict, const Evidence &witness) {
      if (std::ranges::find(checkup.faults, witness.kind, &Judgement::kind) == checkup.faults.end())
        checkup.faults.push_back(judgementOf(verdict, witness, {}));
    };
    for (const Evidence *fault : examination.faults())
      add("undefined-behavior", *fault);
    // A program that varies by itself, or has no meaning, fails every experiment.
    const Evidence *varies = examination.find(check::Reruns, Evidence::Witness);
    if (checkup.faults.empty())
      for (const Evidence &witness : probeUnspecified(subject, examination))
        if (varies == nullptr || witness.kind == "padding-bytes")
          add("unspecified", witness);
    if (checkup.faults.empty() && varies != nullptr)
      add("nondeterministic", *varies);
    if (const Ending &ending = result.outcome->ending;
        checkup.faults.empty() && !ending.succeeded() && toString(ending) != kernel.options.ending)
      checkup.error = fmt::format("{} {}, so it may not have reached the code to be checked\n{}", kernel.name,
                                  endingInWords(ending), firstLines(result.outcome->err.read(), 10));
  });
  return checkups;
}

} // namespace wrongcode
