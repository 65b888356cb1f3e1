#include "triage/ties/repairs.h"

#include "localize/fortran_outline.h"
#include "support/json.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

bool hasEdits(const Evidence &fault) {
  // The helper's own reports of alignment are of promises, and not of accesses.
  return hasTrait(fault.kind, KindTrait::HasRepairEdit) &&
         (fault.kind != FaultKind::MisalignedAccess || fault.check == CheckId::Ubsan);
}

Args flagsRepairing(const Evidence &fault) {
  if (fault.readsUnsetLocal)
    return {"-ftrivial-auto-var-init=zero"};
  if (fault.kind == FaultKind::RestrictOverlap)
    return {"-Drestrict=", "-D__restrict=", "-D__restrict__="};
  // A function's own promise of a parameter outlives the flag.
  const bool isPromise = fault.kind == FaultKind::NullCheckRemoved && fault.check == CheckId::Helper;
  const Args &flags = infoOf(*fault.kind).disablingFlags;
  return flags.empty() || isPromise ? Args() : Args{flags[0]};
}

void addEdits(Mix &mix, size_t source, const Json &edits) {
  for (const Json &edit : edits)
    mix.insertions[source].push_back({edit.at(0), edit.at(1)});
}

/// The file's name as this source spells it.
std::optional<std::string> spellingIn(const SourceOutline &outline, const Location &location) {
  const auto function =
      std::ranges::find_if(outline.definitions, [&](const Definition &one) { return one.holds(location); });
  return function != outline.definitions.end() ? std::optional(function->start.location.path.string())
                                               : std::nullopt;
}

} // namespace

std::vector<Repair> repairsOf(const std::vector<Evidence *> &faults, const GuiltyCode &guilty,
                              Outlines &outlines) {
  std::map<size_t, std::vector<size_t>> faultsBySource;
  for (size_t i = 0; i < faults.size(); ++i) {
    const Location &location = *faults[i]->location;
    std::vector<size_t> sources = outlines.readersOf(location.path);
    if (std::ranges::find_first_of(sources, guilty.sources) != sources.end())
      std::erase_if(sources, [&](size_t source) { return !contains(guilty.sources, source); });
    for (const size_t source : sources)
      if (const SourceOutline *outline = outlines.of(source);
          outline != nullptr && spellingIn(*outline, location))
        faultsBySource[source].push_back(i);
  }
  std::vector<Repair> all(faults.size());
  for (const auto &[source, indexes] : faultsBySource) {
    const SourceOutline &outline = *outlines.of(source);
    if (outlines.kernel.sources[source].language == Language::Fortran) {
      for (const size_t i : indexes)
        if (auto edits = removalOfStatement(outlines.kernel, source, faults[i]->location->line);
            !edits.empty())
          all[i].removal.insertions[source] = std::move(edits);
      continue;
    }
    Json sites = Json::array();
    for (const size_t i : indexes)
      sites.push_back({{"kind", hasEdits(*faults[i]) ? toString(faults[i]->kind) : ""},
                       {"file", spellingIn(outline, *faults[i]->location).value()},
                       {"line", faults[i]->location->line}});
    const Json answers = Json::parse(outlines.ask(outline, "repairs:" + compactJson(sites)).value_or("[]"));
    for (size_t k = 0; k < answers.size(); ++k) {
      addEdits(all[indexes[k]].edits, source, answers[k].at("repair"));
      addEdits(all[indexes[k]].control, source, answers[k].at("control"));
      addEdits(all[indexes[k]].removal, source, answers[k].at("removal"));
    }
  }
  for (size_t i = 0; i < faults.size(); ++i)
    all[i].flags = all[i].edits.insertions.empty() ? flagsRepairing(*faults[i]) : Args();
  return all;
}

} // namespace wrongcode
