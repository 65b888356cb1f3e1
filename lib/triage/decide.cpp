#include "triage/decide.h"

#include "toolchain/language.h"

#include <array>
#include <fmt/format.h>

namespace wrongcode {
namespace {

template <class Test> const Evidence *firstOf(const std::vector<Evidence> &evidence, Test test) {
  const auto found = std::ranges::find_if(evidence, test);
  return found == evidence.end() ? nullptr : &*found;
}

bool isWitness(const Evidence &one) { return one.result == Evidence::Witness; }

std::vector<Evidence> allBut(const TriageEvidence &evidence, const Evidence *leftOut) {
  std::vector<Evidence> all;
  for (const auto *list : {&evidence.checks, &evidence.experiments})
    for (const Evidence &one : *list)
      if (&one != leftOut && !isFault(one)) {
        all.push_back(one);
        if (one.result == Evidence::OpenQuestion && !one.isTied)
          all.back().result = Evidence::Observed;
      }
  return all;
}

TriageResult witnessedBy(const Evidence &witness, const TriageEvidence &evidence) {
  TriageResult result = resultFor(witness);
  append(result.evidence, allBut(evidence, &witness));
  return result;
}

/// What lies outside the guilty code explains nothing. But without a replay, checks of the whole run are all that
/// speaks against the compiler, so they have to be clean.
std::vector<Evidence> questionOfUntied(const TriageEvidence &evidence) {
  const auto isUntied = [](const Evidence &one) { return !one.isTied; };
  if (firstOf(evidence.checks, isUntied) == nullptr && firstOf(evidence.experiments, isUntied) == nullptr)
    return {};
  return {{CheckId::Localisation, Evidence::OpenQuestion,
           "without a replay of the guilty call, the compiler is only blamed if the checks cover the whole "
           "run and "
           "find nothing"}};
}

/// A check that did not run is an open question, unless another stood in for it.
std::vector<Evidence> missingChecks(const std::vector<Evidence> &checks,
                                    const TriageEvidence::CheckedTarget &target) {
  const bool addressesClean = std::ranges::any_of(checks, [&](const Evidence &one) {
    return one.check == CheckId::Addresses && one.result == Evidence::Clean &&
           (!target.hostSawOtherCode || one.target == target.name);
  });
  std::vector<Evidence> questions;
  for (const Evidence &one : checks) {
    // MSan only runs on the host. An experiment with filled memory takes its place elsewhere.
    const bool isReplaced = one.hasStandIn || one.check == CheckId::Warnings ||
                            one.check == CheckId::Valgrind ||
                            (one.check == CheckId::Addresses && addressesClean) ||
                            (one.check == CheckId::Memory && !target.isHost && one.didNotBuild);
    if (one.result == Evidence::NotRun && !isReplaced)
      questions.push_back(
          {one.check, Evidence::OpenQuestion, "it has to run clean before the compiler can be blamed"});
  }
  return questions;
}

bool objects(const Evidence &one) { return one.result == Evidence::OpenQuestion || isWitness(one); }

/// A replay is checked as a program of its own, so it answers questions on what the checks could see of the whole run.
bool isAnsweredByReplay(const Evidence &one) {
  constexpr std::array ofTheProgram = {
      CheckId::Helper,         CheckId::OneDefinition,  CheckId::Addresses, CheckId::Memory,
      CheckId::Valgrind,       CheckId::Types,          CheckId::Warnings,  CheckId::Gfortran,
      CheckId::StrictAliasing, CheckId::PrebuiltLibrary};
  return one.result == Evidence::OpenQuestion && (one.isOfWholeRun || contains(ofTheProgram, one.check));
}

/// Capture can erase a caller's fault, so the real call's inputs have to be checked in place.
std::vector<Evidence> checksMissingInPlace(const std::vector<Evidence> &checks) {
  std::vector<Evidence> questions;
  for (const CheckId check : {CheckId::Helper, CheckId::Addresses, CheckId::Threads}) {
    const auto did = [&](bool run) {
      return std::ranges::any_of(checks, [&](const Evidence &one) {
        return one.check == check && one.result != Evidence::OpenQuestion &&
               (one.result != Evidence::NotRun) == run;
      });
    };
    // Each compiler has its own ASan, and one is enough.
    if (did(false) && (check != CheckId::Addresses || !did(true)))
      questions.push_back({check, Evidence::OpenQuestion,
                           "it has to check the real call's inputs before the compiler can be blamed"});
  }
  return questions;
}

/// All but the faults, with a question for each condition of `miscompile` that is not met.
std::vector<Evidence> withOpenQuestions(const TriageEvidence &evidence, bool hasReplay) {
  std::vector<Evidence> all = allBut(evidence, nullptr);
  if (hasReplay) {
    for (Evidence &one : all)
      one.result = isAnsweredByReplay(one) ? Evidence::Observed : one.result;
    append(all, checksMissingInPlace(evidence.checks));
    return all;
  }
  append(all, questionOfUntied(evidence));
  if (evidence.target)
    append(all, missingChecks(evidence.checks, *evidence.target));
  return all;
}

TriageResult decideOnCompiler(const TriageEvidence &evidence) {
  const auto accuses = [](const Evidence &one) { return one.accuses.has_value(); };
  const Evidence *opinion = firstOf(evidence.experiments, accuses);
  TriageResult result{
      .evidence = withOpenQuestions(evidence, opinion != nullptr && opinion->check == CheckId::Replay)};
  const auto repeats = [](const Evidence &one) {
    return one.check == CheckId::Reruns && one.result == Evidence::Clean;
  };
  if (!evidence.target || opinion == nullptr || std::ranges::none_of(evidence.experiments, repeats) ||
      std::ranges::any_of(result.evidence, objects))
    return result;
  Evidence witness = *opinion;
  witness.result = Evidence::Witness;
  witness.message = fmt::format("{} is wrong: {}", opinion->accuses->build, opinion->message);
  result.evidence.erase(std::ranges::find_if(result.evidence, accuses));
  result.evidence.insert(result.evidence.begin(), witness);
  result.verdict = Verdict::Miscompile;
  result.location = opinion->location;
  result.wrongSide = opinion->accuses->side;
  return result;
}

TriageResult decideVerdict(const TriageEvidence &evidence) {
  for (const Evidence *fault : faultsAmong(evidence.checks))
    if (fault->isTied)
      return witnessedBy(*fault, evidence);
  // No experiment of one run tells anything of a failure that comes and goes.
  if (std::ranges::count(evidence.experiments, FaultKind::Intermittent, &Evidence::kind) > 0)
    return {.kind = FaultKind::Intermittent, .evidence = allBut(evidence, nullptr)};
  if (const Evidence *witness = firstOf(evidence.experiments, isWitness))
    return witnessedBy(*witness, evidence);
  if (const Evidence *varies = firstOf(evidence.checks, [](const Evidence &one) {
        return isWitness(one) && one.check == CheckId::Reruns;
      }))
    return witnessedBy(*varies, evidence);
  return decideOnCompiler(evidence);
}

} // namespace

TriageResult decide(const TriageEvidence &evidence) {
  TriageResult result = decideVerdict(evidence);
  for (const Evidence *fault : faultsAmong(evidence.checks))
    addAlsoFound(result, *fault);
  if (!result.location)
    result.location = evidence.guiltyFunction;
  return result;
}

bool needsReplay(const TriageEvidence &evidence) {
  return std::ranges::any_of(withOpenQuestions(evidence, false), objects) &&
         std::ranges::none_of(withOpenQuestions(evidence, true), objects);
}

void addAlsoFound(TriageResult &result, const Evidence &fault) {
  const auto isSame = [&](const Evidence &other) {
    return isFault(other) && isAtSameLine(other, fault) && other.kind == fault.kind;
  };
  if (std::ranges::none_of(result.evidence, isSame) && std::ranges::none_of(result.alsoFound, isSame))
    result.alsoFound.push_back(fault);
}

bool isFault(const Evidence &evidence) {
  return isWitness(evidence) && evidence.kind &&
         infoOf(*evidence.kind).verdict == Verdict::UndefinedBehavior && evidence.location;
}

std::vector<const Evidence *> faultsAmong(const std::vector<Evidence> &checks) {
  // A race makes other checks see things, and a bare crash says the least.
  const auto rank = [](const Evidence *one) {
    return one->kind == FaultKind::DataRace ? 0 : one->kind == FaultKind::InvalidAccess ? 2 : 1;
  };
  std::vector<const Evidence *> found;
  for (const Evidence &one : checks)
    if (isFault(one))
      found.push_back(&one);
  std::ranges::stable_sort(found, {}, rank);
  return found;
}

TriageResult resultFor(const Evidence &witness) {
  if (!witness.kind) // the reruns need not know why a result varies
    return {witness.check == CheckId::Reruns ? Verdict::Nondeterministic : Verdict::Undetermined,
            {},
            witness.location,
            {witness}};
  const bool isFortran = witness.location && languageOf(witness.location->file) == Language::Fortran;
  return {infoOf(*witness.kind).verdict,
          witness.kind,
          witness.location,
          {witness},
          std::string(isFortran ? usualFixInFortran(*witness.kind) : infoOf(*witness.kind).usualFix)};
}

} // namespace wrongcode
