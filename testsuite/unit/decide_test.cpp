#include "triage/decide.h"

#include <gtest/gtest.h>

namespace wrongcode {
namespace {

using EvidenceList = std::vector<Evidence>;

Evidence seenBy(CheckId check, Evidence::Result result, std::optional<FaultKind> kind = {}) {
  return {.check = check,
          .result = result,
          .message = toString(check),
          .kind = kind,
          .location = Location{"k.c", 3, 0, {}},
          .target = "x86_64"};
}

Evidence faultOfKind(FaultKind kind, bool isTied = true) {
  Evidence fault = seenBy(CheckId::Ubsan, Evidence::Witness, kind);
  fault.isTied = isTied;
  return fault;
}

Evidence opinionAgainst(Side side) {
  return {
      .check = CheckId::IndependentCompiler, .message = "clang agrees", .accuses = {{side, "gcc at -O3"}}};
}

/// All that a miscompile takes, with more checks and experiments.
TriageEvidence againstCompiler(const EvidenceList &checks = {}, const EvidenceList &experiments = {},
                               TriageEvidence::CheckedTarget target = {"x86_64"}) {
  TriageEvidence evidence{
      {seenBy(CheckId::Helper, Evidence::Clean), seenBy(CheckId::Addresses, Evidence::Clean)},
      {seenBy(CheckId::Reruns, Evidence::Clean), opinionAgainst(Side::Cell)},
      target};
  append(evidence.checks, checks);
  append(evidence.experiments, experiments);
  return evidence;
}

TEST(Decide, FollowsItsTable) {
  using enum Verdict;
  struct DecisionRow {
    const char *name;
    TriageEvidence evidence;
    Verdict verdict;
    std::optional<FaultKind> kind{};
  };
  const Evidence varies = seenBy(CheckId::Reruns, Evidence::Witness, FaultKind::TimeSeed);
  const Evidence rare = seenBy(CheckId::Reruns, Evidence::OpenQuestion, FaultKind::Intermittent);
  const Evidence unbuilt{.check = CheckId::Memory, .result = Evidence::NotRun, .didNotBuild = true};
  const Evidence nowhere{CheckId::Helper, Evidence::Witness, "", FaultKind::Odr};
  const TriageEvidence whole = againstCompiler();
  const std::vector<DecisionRow> rows = {
      {"nothing is known", {}, Undetermined},
      {"all conditions hold", whole, Miscompile},
      {"no second opinion", {whole.checks, {whole.experiments[0]}, whole.target}, Undetermined},
      {"not seen to repeat", {whole.checks, {whole.experiments[1]}, whole.target}, Undetermined},
      {"not all was tried", {whole.checks, whole.experiments}, Undetermined},
      {"a check asks", againstCompiler({seenBy(CheckId::Helper, Evidence::OpenQuestion)}), Undetermined},
      {"an experiment asks", againstCompiler({}, {seenBy(CheckId::Emulator, Evidence::OpenQuestion)}),
       Undetermined},
      {"a mere observation", againstCompiler({}, {seenBy(CheckId::StrictAliasing, Evidence::Observed)}),
       Miscompile},
      {"MSan did not run", againstCompiler({seenBy(CheckId::Memory, Evidence::NotRun)}), Undetermined},
      {"one ASan stands in for another", againstCompiler({seenBy(CheckId::Addresses, Evidence::NotRun)}),
       Miscompile},
      {"but not for other code",
       againstCompiler({seenBy(CheckId::Addresses, Evidence::NotRun)}, {}, {"aarch64", false, true}),
       Undetermined},
      {"no warnings are needed", againstCompiler({seenBy(CheckId::Warnings, Evidence::NotRun)}), Miscompile},
      {"MSan cannot build a target's code", againstCompiler({unbuilt}, {}, {"aarch64", false}), Miscompile},
      {"MSan cannot build the host's", againstCompiler({unbuilt}), Undetermined},
      {"a fault without a place", againstCompiler({nowhere}), Undetermined},
      {"a fault comes first", againstCompiler({varies, faultOfKind(FaultKind::Odr)}, {rare}),
       UndefinedBehavior, FaultKind::Odr},
      {"a race explains other faults",
       {{faultOfKind(FaultKind::OutOfBounds), faultOfKind(FaultKind::DataRace)}},
       UndefinedBehavior,
       FaultKind::DataRace},
      {"a bare crash says the least",
       {{faultOfKind(FaultKind::InvalidAccess), faultOfKind(FaultKind::Odr)}},
       UndefinedBehavior,
       FaultKind::Odr},
      {"the fault that can be the cause",
       {{faultOfKind(FaultKind::SignedOverflow, false), faultOfKind(FaultKind::Odr)}},
       UndefinedBehavior,
       FaultKind::Odr},
      {"a fault that is not tied", againstCompiler({faultOfKind(FaultKind::Odr, false)}), Undetermined},
      {"it comes and goes", againstCompiler({varies}, {rare}), Undetermined, FaultKind::Intermittent},
      {"it varies by itself", againstCompiler({varies}), Nondeterministic, FaultKind::TimeSeed},
      {"for no known reason", againstCompiler({seenBy(CheckId::Reruns, Evidence::Witness)}),
       Nondeterministic},
      {"padding explains that",
       {{varies}, {seenBy(CheckId::Experiment, Evidence::Witness, FaultKind::PaddingBytes)}},
       Unspecified,
       FaultKind::PaddingBytes},
      {"allowed rounding",
       againstCompiler({}, {seenBy(CheckId::Experiment, Evidence::Witness, FaultKind::FmaContraction)}),
       FloatingPoint, FaultKind::FmaContraction}};
  for (const DecisionRow &row : rows) {
    const TriageResult result = decide(row.evidence);
    EXPECT_EQ(toString(result.verdict), toString(row.verdict)) << row.name;
    EXPECT_EQ(toString(result.kind), toString(row.kind)) << row.name;
    EXPECT_EQ(!result.evidence.empty() && result.evidence[0].result == Evidence::Witness,
              row.verdict != Undetermined)
        << row.name;
  }
}

TEST(Decide, AReplayAnswersOnlyQuestionsAboutTheRestOfTheRun) {
  struct ReplayRow {
    const char *name;
    TriageEvidence evidence;
    bool helps;
  };
  const std::vector<ReplayRow> rows = {
      {"harmless undefined behaviour", againstCompiler({faultOfKind(FaultKind::Odr, false)}), true},
      {"MSan cannot run", againstCompiler({seenBy(CheckId::Memory, Evidence::NotRun)}), true},
      {"a prebuilt library", againstCompiler({}, {seenBy(CheckId::PrebuiltLibrary, Evidence::OpenQuestion)}),
       true},
      {"a tied fault", againstCompiler({faultOfKind(FaultKind::Odr)}), false},
      {"the inputs were not checked in place", againstCompiler({seenBy(CheckId::Helper, Evidence::NotRun)}),
       false},
      {"a race was not ruled out", againstCompiler({seenBy(CheckId::Threads, Evidence::NotRun)}), false},
      {"rounding may explain it",
       againstCompiler({}, {seenBy(CheckId::FloatingPoint, Evidence::OpenQuestion)}), false}};
  for (ReplayRow row : rows) {
    EXPECT_NE(decide(row.evidence).verdict, Verdict::Miscompile) << row.name;
    EXPECT_TRUE(!row.helps || needsReplay(row.evidence)) << row.name;
    row.evidence.experiments[1].check = CheckId::Replay;
    EXPECT_EQ(decide(row.evidence).verdict == Verdict::Miscompile, row.helps) << row.name;
  }
  EXPECT_FALSE(needsReplay(againstCompiler()));
}

TEST(Decide, NamesTheWrongSide) {
  TriageEvidence evidence = againstCompiler();
  evidence.experiments[1] = opinionAgainst(Side::Reference);
  const TriageResult result = decide(evidence);
  EXPECT_EQ(result.wrongSide, Side::Reference);
  EXPECT_EQ(result.evidence[0].message, "gcc at -O3 is wrong: clang agrees");
}

TEST(Kinds, EachIsFoundByItsNameAndAFaultOfTheProgramHasAFix) {
  for (const KindInfo &info : allKinds()) {
    EXPECT_EQ(findKind(info.name), info.kind);
    const Blame blame = blameOf(info.verdict);
    const bool needsFix =
        (blame == Blame::Program || blame == Blame::Neither) && info.kind != FaultKind::SanitizerReport;
    EXPECT_EQ(!info.usualFix.empty(), needsFix) << info.name;
  }
  for (const Verdict verdict : allVerdicts())
    EXPECT_EQ(parseVerdict(toString(verdict)), verdict);
}

} // namespace
} // namespace wrongcode
