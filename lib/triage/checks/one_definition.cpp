#include "search/delta.h"
#include "triage/checks/checks.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

void addConflictsOf(const std::vector<size_t> &program,
                    const std::vector<std::vector<Remark>> &remarksBySource,
                    std::map<std::string, Evidence> &conflicts) {
  struct SharedDefinition {
    std::string text;
    Location location;
    size_t source;
  };
  std::unordered_map<std::string, SharedDefinition> definitions;
  for (const size_t source : program)
    for (const Remark &remark : remarksBySource[source]) {
      if (remark.id != "definition" || !remark.location)
        continue;
      const std::string &what = remark.message;
      const SharedDefinition own{remark.detail, *remark.location, source};
      const SharedDefinition &first = definitions.emplace(what, own).first->second;
      if (first.text == own.text || first.source == source)
        continue;
      const auto describe = [&](const SharedDefinition &one) {
        const bool isHash = parseNumber<uint64_t>(one.text).has_value(); // of a function's body
        return fmt::format("source {} ({}:{}{})", one.source + 1, one.location.file, one.location.line,
                           isHash ? "" : ": " + one.text);
      };
      Evidence conflict{CheckId::OneDefinition, Evidence::Witness,
                        fmt::format("{} differs between {} and {}", what, describe(first), describe(own)),
                        FaultKind::Odr, own.location};
      conflict.related = {first.location};
      conflicts.emplace(what, std::move(conflict));
    }
}

} // namespace

std::vector<Evidence> checkOneDefinition(const Kernel &kernel,
                                         const std::vector<std::vector<Remark>> &remarksBySource) {
  std::map<std::string, Evidence> conflicts;
  if (const auto &project = kernel.project)
    for (const Project::LinkedProgram &linked : project->isHosted ? project->libraries : project->programs)
      addConflictsOf(linked.sources, remarksBySource, conflicts);
  else
    addConflictsOf(wholeList(remarksBySource.size()), remarksBySource, conflicts);
  std::vector<Evidence> found;
  found.reserve(conflicts.size());
  for (auto &[name, conflict] : conflicts)
    found.push_back(std::move(conflict));
  if (found.empty())
    found.push_back(evidenceOf(CheckId::OneDefinition, Evidence::Clean,
                               "in " + counted(sourcesCompiled(kernel).size(), "source")));
  return found;
}

} // namespace wrongcode
