#include "toolchain/sanitizers.h"
#include "triage/inquiry.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

Evidence openChoice(const Subject &subject, std::string kind, const Remark &remark,
                    const std::string &message, const Setup &shownBy) {
  return {"experiment",    Evidence::Witness, message,
          std::move(kind), remark.location,   subject.commands(shownBy)};
}

/// The reference as the other family of compilers builds it.
std::optional<Setup> otherFamilysReference(const Subject &subject) {
  const Toolchain *other =
      subject.panel.first(otherFamily(subject.reference.toolchain->family), subject.target());
  return other != nullptr ? std::optional(subject.under(*other, subject.reference)) : std::nullopt;
}

std::optional<Evidence> byEvaluationOrder(const Subject &subject, const Monitored &monitored) {
  const Remark *remark = monitored.find("evaluation-order");
  const auto other = remark != nullptr ? otherFamilysReference(subject) : std::nullopt;
  if (!other || !subject.differ(subject.outcome, subject.outcomeOf(*other)))
    return std::nullopt;
  return openChoice(subject, "evaluation-order", *remark,
                    remark->message + "; GCC and Clang differ even unoptimised", monitored.setup);
}

std::optional<Evidence> byPadding(const Subject &subject, const Examination &examination) {
  const Remark *remark = examination.monitored.find("padding-bytes");
  if (remark == nullptr || examination.find(check::Memory, Evidence::Doubt) == nullptr)
    return std::nullopt;
  return openChoice(subject, "padding-bytes", *remark, remark->message + "; MSan sees the value used",
                    examination.monitored.setup);
}

std::optional<Evidence> byComparisonSize(const Subject &subject, const Monitored &monitored) {
  const Remark *remark = monitored.find("comparison-size");
  const Setup signsOnly = monitored.disturbed("comparisons");
  if (remark == nullptr || !subject.differ(monitored.outcome, subject.outcomeOf(signsOnly)))
    return std::nullopt;
  return openChoice(subject, "comparison-size", *remark,
                    remark->message + ", but its size reaches the output", signsOnly);
}

std::optional<Evidence> byOptimisationQuery(const Inquiry &inquiry) {
  for (const Remark &remark : inquiry.monitored().remarks) {
    if (remark.id != "asks-optimisation")
      continue;
    const Words flags = answerAsUnoptimised(remark.message);
    if (inquiry.curesOnBoth([&](const Setup &setup) { return withFlags(setup, flags); }))
      return openChoice(
          inquiry.subject, "build-dependent", remark,
          fmt::format(
              "the program asks how it was built, through {}; given one answer in both builds, they agree",
              remark.message),
          withFlags(inquiry.cell, flags));
  }
  return std::nullopt;
}

std::optional<Evidence> byCompilerQuery(const Subject &subject, const Monitored &monitored) {
  const Remark *remark = monitored.find("asks-compiler");
  const Toolchain *clang = remark != nullptr ? subject.panel.first(Family::Clang, subject.target()) : nullptr;
  if (clang == nullptr)
    return std::nullopt;
  const Setup honest = subject.under(*clang, subject.reference);
  const Setup disguised = withFlags(honest, disguiseOfClang());
  if (!subject.differ(subject.outcomeOf(honest), subject.outcomeOf(disguised)))
    return std::nullopt;
  return openChoice(
      subject, "build-dependent", *remark,
      fmt::format("the program asks which compiler builds it, through {}, and the answer changes its result",
                  remark->message),
      disguised);
}

/// What one target settles in one way and another in another. Two builds for one target differ in these only
/// if --reference-flags or --reference-cc make them.
struct TargetChoice {
  std::string kind;
  std::string remark;
  std::string macro;
  std::string flag;
  std::string message;
};

const std::array<TargetChoice, 2> &targetChoices() {
  static const std::array<TargetChoice, 2> choices = {{
      {"char-signedness", "plain-char", "__CHAR_UNSIGNED__", "-fsigned-char",
       "the result depends on whether plain char is signed, as on x86, or not, as on Arm and RISC-V"},
      {"long-double", "long-double", "__LDBL_MANT_DIG__", "-mlong-double-80",
       "the result depends on the precision of long double, which differs between targets"},
  }};
  return choices;
}

std::optional<Evidence> byTargetChoice(const Inquiry &inquiry, const TargetChoice &choice) {
  const Subject &subject = inquiry.subject;
  const auto answer = [&](const Setup &setup) {
    const auto &macros =
        subject.bench.builder.facts(*setup.toolchain, linkLanguage(subject.kernel.sources), setup.flags)
            .macros;
    return macros.contains(choice.macro) ? macros.at(choice.macro) : "";
  };
  const Remark *remark = inquiry.monitored().find(choice.remark);
  const auto settled = [&](const Setup &setup) { return withFlags(setup, {choice.flag}); };
  if (remark == nullptr || answer(subject.reference) == answer(inquiry.cell) || !inquiry.curesOnBoth(settled))
    return std::nullopt;
  return openChoice(subject, choice.kind, *remark, choice.message, settled(subject.reference));
}

} // namespace

std::optional<Evidence> explainAsUnspecified(Inquiry &inquiry) {
  const Subject &subject = inquiry.subject;
  const Monitored &monitored = inquiry.monitored();
  for (const TargetChoice &choice : targetChoices())
    if (auto witness = byTargetChoice(inquiry, choice))
      return witness;
  if (auto witness =
          inquiry.betweenReferences ? byCompilerQuery(subject, monitored) : byOptimisationQuery(inquiry))
    return witness;
  if (auto witness = byEvaluationOrder(subject, monitored))
    return witness;
  if (auto witness = byComparisonSize(subject, monitored))
    return witness;
  if (auto witness = byPadding(subject, inquiry.examination))
    return witness;

  const auto zeroed = [](const Setup &setup) { return withFlags(setup, {"-ftrivial-auto-var-init=zero"}); };
  if (const Remark *remark = monitored.find("padding-bytes");
      remark != nullptr && inquiry.curesOnBoth(zeroed))
    return openChoice(subject, "padding-bytes", *remark,
                      remark->message + "; with padding zeroed, the builds agree", zeroed(inquiry.cell));
  if (const Remark *remark = monitored.find("literal-identity")) {
    const Setup apart = withFlags(inquiry.cell, {"-fno-merge-constants"});
    if (inquiry.betweenReferences || inquiry.cures(apart) || subject.same(inquiry.outcome, monitored.outcome))
      return openChoice(subject, "literal-identity", *remark, remark->message, monitored.setup);
    inquiry.doubt("experiment", remark->message, remark->location);
  }

  if (const Remark *remark = monitored.find("asks-optimisation")) {
    Words flags;
    for (const Remark &query : monitored.remarks)
      append(flags, query.id == remark->id ? answerAsUnoptimised(query.message) : Words());
    if (!subject.same(inquiry.outcome, subject.outcomeOf(withFlags(inquiry.cell, flags))))
      inquiry.doubt("experiment",
                    "the optimised build runs other code than the checks saw, through " + remark->message,
                    remark->location);
  }
  if (const Remark *remark = monitored.find("asks-compiler"); remark != nullptr && inquiry.betweenReferences)
    inquiry.doubt("experiment", "the two compilers may build different code, through " + remark->message,
                  remark->location);
  return std::nullopt;
}

std::vector<Evidence> probeUnspecified(const Subject &subject, const Examination &examination) {
  const Monitored &monitored = examination.monitored;
  std::vector<Evidence> found;
  for (const auto &witness : {byEvaluationOrder(subject, monitored), byComparisonSize(subject, monitored),
                              byPadding(subject, examination), byCompilerQuery(subject, monitored)})
    if (witness)
      found.push_back(*witness);
  const auto addIfChanged = [&](const std::string &kind, const Remark *remark, const std::string &message,
                                const Setup &one, const Setup &other) {
    if (remark != nullptr && subject.differ(subject.outcomeOf(one), subject.outcomeOf(other)))
      found.push_back(openChoice(subject, kind, *remark, message, other));
  };
  const auto &[sign, precision] = targetChoices();
  addIfChanged(sign.kind, monitored.find(sign.remark), sign.message,
               withFlags(subject.reference, {"-fsigned-char"}),
               withFlags(subject.reference, {"-funsigned-char"}));
  addIfChanged(precision.kind, monitored.find(precision.remark), precision.message, monitored.setup,
               monitored.disturbed("long-double"));
  if (const Remark *remark = monitored.find("asks-optimisation"))
    addIfChanged(
        "build-dependent", remark,
        fmt::format("the program asks how it was built, through {}, and the answer changes its result",
                    remark->message),
        subject.reference, withFlags(subject.reference, answerAsOptimised(remark->message)));
  if (const Remark *remark = monitored.find("literal-identity"))
    addIfChanged("literal-identity", remark, remark->message,
                 withFlags(subject.reference, {"-fno-merge-constants"}),
                 withFlags(subject.reference, {"-fmerge-constants"}));
  return found;
}

} // namespace wrongcode
