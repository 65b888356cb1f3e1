#include "triage/checks/checks.h"

#include <fmt/format.h>
#include <numeric>

namespace wrongcode {
namespace {

Evidence checkDefinitionsOf(const std::vector<size_t> &program,
                            const std::vector<std::vector<Remark>> &remarksBySource) {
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
      return {CheckId::OneDefinition, Evidence::Witness,
              fmt::format("{} differs between {} and {}", what, describe(first), describe(own)),
              FaultKind::Odr, own.location};
    }
  return evidenceOf(CheckId::OneDefinition, Evidence::Clean, counted(definitions.size(), "shared name"));
}

} // namespace

Evidence checkOneDefinition(const Kernel &kernel, const std::vector<std::vector<Remark>> &remarksBySource) {
  if (!kernel.project) {
    std::vector<size_t> all(remarksBySource.size());
    std::iota(all.begin(), all.end(), 0);
    return checkDefinitionsOf(all, remarksBySource);
  }
  for (const Project::LinkedProgram &program : kernel.project->programs)
    if (Evidence found = checkDefinitionsOf(program.sources, remarksBySource);
        found.result == Evidence::Witness)
      return found;
  return evidenceOf(CheckId::OneDefinition, Evidence::Clean,
                    "in " + counted(kernel.project->programs.size(), "program"));
}

} // namespace wrongcode
