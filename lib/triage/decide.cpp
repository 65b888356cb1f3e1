#include "triage/decide.h"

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

/// What lies outside the guilty code explains nothing. But checks of the whole run are all that speaks against the
/// compiler, so they have to be clean.
std::vector<Evidence> questionOfUntied(const TriageEvidence &evidence) {
  const auto isUntied = [](const Evidence &one) { return !one.isTied; };
  if (firstOf(evidence.checks, isUntied) == nullptr && firstOf(evidence.experiments, isUntied) == nullptr)
    return {};
  return {{CheckId::Localisation, Evidence::OpenQuestion,
           "the compiler is only blamed if the checks cover the whole run and find nothing, even outside the "
           "guilty code"}};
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
    const bool isReplaced = one.check == CheckId::Warnings || one.check == CheckId::Valgrind ||
                            (one.check == CheckId::Addresses && addressesClean) ||
                            (one.check == CheckId::Memory && !target.isHost && one.didNotBuild);
    if (one.result == Evidence::NotRun && !isReplaced)
      questions.push_back(
          {one.check, Evidence::OpenQuestion, "it has to run clean before the compiler can be blamed"});
  }
  return questions;
}

TriageResult decideOnCompiler(const TriageEvidence &evidence) {
  TriageResult open{.evidence = allBut(evidence, nullptr)};
  append(open.evidence, questionOfUntied(evidence));
  if (!evidence.target)
    return open;
  append(open.evidence, missingChecks(evidence.checks, *evidence.target));
  const Evidence *opinion =
      firstOf(evidence.experiments, [](const Evidence &one) { return one.accuses.has_value(); });
  const auto repeats = [](const Evidence &one) {
    return one.check == CheckId::Reruns && one.result == Evidence::Clean;
  };
  const auto objects = [](const Evidence &one) {
    return one.result == Evidence::OpenQuestion || isWitness(one);
  };
  if (opinion == nullptr || std::ranges::none_of(evidence.experiments, repeats) ||
      std::ranges::any_of(open.evidence, objects))
    return open;
  Evidence witness = *opinion;
  witness.result = Evidence::Witness;
  witness.message = fmt::format("{} is wrong: {}", opinion->accuses->build, opinion->message);
  TriageResult result{
      .verdict = Verdict::Miscompile, .evidence = {witness}, .wrongSide = opinion->accuses->side};
  append(result.evidence, allBut(evidence, opinion));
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
  const KindInfo &info = infoOf(*witness.kind);
  return {info.verdict, witness.kind, witness.location, {witness}, std::string(info.usualFix)};
}

} // namespace wrongcode
