// Has the build for one target act as the other would, at chosen lines, until it gives the other's result.
#include "search/delta.h"
#include "toolchain/target.h"
#include "triage/checks/choosing_build.h"
#include "triage/targets/target_pair.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

std::string longDoubleOf(const FlagFacts &facts) {
  return facts.macro("__LDBL_MANT_DIG__") + " bits of precision";
}

class ChoiceSearch {
public:
  ChoiceSearch(const TargetPair &pair, const ChoosingBuild &build, const ChoosingBuild &othersBuild)
      : pair(pair), build(build), othersBuild(othersBuild), own(pair.own.factsOf(pair.own.reference)),
        other(pair.other.factsOf(pair.other.reference)) {
    std::multimap<std::string, std::string> constants;
    for (const ChoiceSite &site : othersBuild.sites)
      if (site.constant)
        constants.emplace(site.id, *site.constant);
    for (ChoiceSite site : build.isFaithful ? build.sites : std::vector<ChoiceSite>()) {
      // The instances of a template have one id, and may have several values.
      if (site.constant && constants.count(site.id) == 1)
        site.othersConstant = constants.find(site.id)->second;
      if (site.constant && site.kind != FaultKind::TypeAlignment && !differIn(site.kind) &&
          !reversedDifferIn(site.kind))
        site.kind = FaultKind::BuildDependent;
      if (site.constant ? !site.othersConstant.empty() && site.othersConstant != site.constant
                        : differIn(site.kind))
        sites.push_back(std::move(site));
    }
  }

  /// Acting as the other target at these lines gives that target's result.
  [[nodiscard]] std::optional<Evidence> byActingAsOther() const {
    constexpr size_t mostAlone = 48;
    std::vector<std::vector<ChoiceSite>> groups = {sites};
    // Some sites may break the run: the size of a long that is allocated, say.
    std::set<FaultKind> kinds;
    for (const ChoiceSite &site : sites)
      if (!site.constant && kinds.insert(site.kind).second)
        groups.push_back(build.sitesOf(site.kind));
    for (size_t i = 0; sites.size() > 1 && i < std::min(sites.size(), mostAlone); ++i)
      groups.push_back({sites[i]});
    for (const std::vector<ChoiceSite> &group : groups)
      if (const auto needed = neededAmong(group, &TargetPair::actsAsOther))
        return witnessAt(*needed, fmt::format("With this line computed as on {}, {} gives that result too",
                                              pair.other.target(), pair.own.target()));
    return std::nullopt;
  }

  /// A flag takes the difference between the targets away.
  [[nodiscard]] std::optional<Evidence> byFlags() const {
    const Args sign = {other.defines("__CHAR_UNSIGNED__") ? "-funsigned-char" : "-fsigned-char"};
    for (const auto &[kind, ownFlags, othersFlags] :
         {std::tuple(FaultKind::CharSignedness, sign, Args()),
          std::tuple(FaultKind::ExcessPrecision, Args(),
                     targetInfo(pair.other.target()).withoutExcessPrecision)}) {
      const BuildConfig one = withFlags(pair.own.reference, ownFlags);
      const BuildConfig two = withFlags(pair.other.reference, othersFlags);
      if (!differIn(kind) || !pair.isSettledBy(pair.own.outcomeOf(one), pair.other.outcomeOf(two)))
        continue;
      std::vector<ChoiceSite> located = build.isFaithful ? build.sitesOf(kind) : std::vector<ChoiceSite>();
      located = neededAmong(located, &TargetPair::changesThatPlace).value_or(located);
      return Evidence{
          CheckId::Experiment,
          Evidence::Witness,
          fmt::format("{}. With {} they agree", inWords({"", kind, {}}), join(ownFlags + othersFlags, " ")),
          kind,
          located.empty() ? std::nullopt : std::optional(located[0].location),
          ownFlags.empty() ? pair.other.commands(two) : pair.own.commands(one)};
    }
    return std::nullopt;
  }

  /// No format of long double can stand in for another, so both targets round it to double.
  [[nodiscard]] std::optional<Evidence> byLongDouble() const {
    constexpr FaultKind kind = FaultKind::LongDouble;
    const auto rounded = [&](const CheckContext &side, const ChoosingBuild &its) {
      return its.isFaithful ? side.outcomeOf(its.choosing(its.sitesOf(kind))) : nullptr;
    };
    if (!differIn(kind) || !pair.isSettledBy(rounded(pair.own, build), rounded(pair.other, othersBuild)))
      return std::nullopt;
    const auto needed = neededAmong(build.sitesOf(kind), &TargetPair::changesThatPlace);
    return needed ? std::optional(witnessAt(*needed, "With each rounded to double, the targets agree"))
                  : std::nullopt;
  }

private:
  /// Whether the other target differs in the way that this target's sites of the kind can act out.
  static bool differ(FaultKind kind, const FlagFacts &own, const FlagFacts &other) {
    const auto differIn = [&](const char *macro) { return own.macro(macro) != other.macro(macro); };
    switch (kind) {
    case FaultKind::ByteOrder:
      return other.isBigEndian() && !own.isBigEndian();
    case FaultKind::CharSignedness:
      return differIn("__CHAR_UNSIGNED__");
    case FaultKind::TypeWidth:
      return own.macro("__SIZEOF_LONG__") == "8" && differIn("__SIZEOF_LONG__");
    case FaultKind::LongDouble:
      return differIn("__LDBL_MANT_DIG__");
    case FaultKind::ExcessPrecision:
      return other.hasExcessPrecision() && !own.hasExcessPrecision();
    default:
      return kind == FaultKind::NanSign;
    }
  }
  [[nodiscard]] bool differIn(FaultKind kind) const { return differ(kind, own, other); }
  [[nodiscard]] bool reversedDifferIn(FaultKind kind) const { return differ(kind, other, own); }

  [[nodiscard]] std::optional<std::vector<ChoiceSite>>
  neededAmong(const std::vector<ChoiceSite> &group,
              bool (TargetPair::*suffices)(const std::shared_ptr<const Outcome> &) const) const {
    const auto test = [&](const Subset &subset) {
      BuildConfig config = build.choosing(pick(group, subset));
      config.timeout = timeLimitFor(pair.own.session, pair.own.kernel);
      return !subset.empty() && (pair.*suffices)(pair.own.outcomeOf(config)) ? Answer::Bad : Answer::Good;
    };
    const auto needed = findCause(group.size(), test, pair.own.session.executor.settings().jobs);
    return needed ? std::optional(pick(group, *needed)) : std::nullopt;
  }

  [[nodiscard]] std::string inWords(const ChoiceSite &site) const {
    const auto both = [&](std::string_view subject, const std::string &here, const std::string &there) {
      return fmt::format("{} {} on {}, and {} on {}", subject, here, pair.own.target(), there,
                         pair.other.target());
    };
    const auto sign = [](const FlagFacts &facts) {
      return facts.defines("__CHAR_UNSIGNED__") ? "unsigned" : "signed";
    };
    if (site.constant)
      return both("a constant here is", *site.constant, site.othersConstant);
    switch (site.kind) {
    case FaultKind::ByteOrder:
      return both("this takes the bytes of a number in the order of memory, which is", "little-endian",
                  "big-endian");
    case FaultKind::CharSignedness:
      return both("plain char is", sign(own), sign(other));
    case FaultKind::TypeWidth:
      return both("a value here needs more than 32 bits, and long and size_t have", "64", "32");
    case FaultKind::LongDouble:
      return both("long double has", longDoubleOf(own), longDoubleOf(other));
    case FaultKind::ExcessPrecision:
      return both("intermediate results are", "rounded to their type", "kept in the x87's 80 bits");
    default:
      return "an operation here makes a NaN, and each target gives that its own sign";
    }
  }

  [[nodiscard]] Evidence witnessAt(const std::vector<ChoiceSite> &needed, const std::string &shown) const {
    std::string message = inWords(needed[0]) + ". " + shown;
    if (needed.size() > 1)
      message += fmt::format(", if {}:{}{} is changed alike", needed[1].location.file,
                             needed[1].location.line, needed.size() > 2 ? " with others" : "");
    return {CheckId::Experiment, Evidence::Witness,  message,
            needed[0].kind,      needed[0].location, pair.own.commands(build.choosing(needed))};
  }

  TargetPair pair;
  const ChoosingBuild &build;
  const ChoosingBuild &othersBuild;
  const FlagFacts &own;
  const FlagFacts &other;
  std::vector<ChoiceSite> sites; ///< Those at which the two targets differ.
};

} // namespace

std::optional<Evidence> findTargetChoice(const TargetPair &pair) {
  std::array<ChoosingBuild, 2> builds;
  pair.own.session.executor.forEach(2, [&](size_t i) {
    const CheckContext &side = i == 0 ? pair.own : pair.other;
    builds.at(i) = choosingBuildOf(side, side.target());
  });
  const std::array searches = {ChoiceSearch(pair, builds[0], builds[1]),
                               ChoiceSearch(pair.reversed(), builds[1], builds[0])};
  for (const auto experiment :
       {&ChoiceSearch::byActingAsOther, &ChoiceSearch::byFlags, &ChoiceSearch::byLongDouble})
    for (const ChoiceSearch &search : searches)
      if (auto witness = (search.*experiment)())
        return witness;
  return std::nullopt;
}

} // namespace wrongcode
