#include "triage/checks/choosing_build.h"

#include <set>

namespace wrongcode {
namespace {

std::vector<ChoiceSite> sitesIn(std::string_view log) {
  enum SiteField : uint8_t { Mark, Value, Id, Kind, Line, File, Count };
  std::vector<ChoiceSite> sites;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const std::string_view line : split(log, '\n')) {
    const auto fields = split(line, '\t');
    if (fields.size() != Count || fields[Mark] != "wrongcode-choice" ||
        !seen.emplace(fields[Id], fields[Value]).second)
      continue;
    const bool isConstant = fields[Kind].starts_with('=');
    if (const auto kind = findKind(fields[Kind].substr(isConstant ? 1 : 0)))
      sites.push_back(
          {std::string(fields[Id]), *kind,
           locationAt(std::string(fields[File]), parseNumber<size_t>(fields[Line]).value_or(0), 0),
           isConstant ? std::optional(std::string(fields[Value])) : std::nullopt});
  }
  return sites;
}

} // namespace

ChoosingBuild choosingBuildOf(const CheckContext &program, const std::string &target) {
  const Toolchain *clang = program.checkers.helpersClang(target);
  if (clang == nullptr || program.checkers.helper() == nullptr || !isCOrCxx(program.kernel.language()))
    return {};
  ChoosingBuild build{withRuntimeSource(
      withSerialOpenMp(program.forChecking(*clang, {"-D__WRONGCODE_CHOICES__"})), "target_choices.c")};
  build.config.frontEnd = program.checkers.helper();
  if (const auto outcome = program.attempt(build.config).outcome) {
    build.hasRun = true;
    build.sites = sitesIn(outcome->err.read());
    build.isFaithful = program.same(outcome, program.outcome);
  }
  return build;
}

BuildConfig ChoosingBuild::choosing(const std::vector<ChoiceSite> &chosen) const {
  Strings words;
  for (const ChoiceSite &site : chosen)
    words.push_back(site.constant ? site.id + "=" + site.othersConstant : site.id);
  return withEnvironment(config, "WRONGCODE_CHOOSE=" + join(words, ","));
}

std::vector<ChoiceSite> ChoosingBuild::sitesOf(FaultKind kind) const {
  std::vector<ChoiceSite> found;
  std::ranges::copy_if(sites, std::back_inserter(found),
                       [&](const ChoiceSite &site) { return site.kind == kind && !site.constant; });
  return found;
}

} // namespace wrongcode
