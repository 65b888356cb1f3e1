#include "baseline/baseline.h"

#include "support/error.h"

#include <nlohmann/json.hpp>
#include <set>

namespace wrongcode {
namespace {

/// The kernel, the compiler's family and the target.
using Scope = std::array<std::string, 3>;

Scope scopeOf(const BaselineEntry &entry) { return {entry.kernel, entry.family, entry.target}; }

bool isBefore(const BaselineEntry &a, const BaselineEntry &b) { return a.key() < b.key(); }

const BaselineEntry *findEntry(const Baseline &baseline, const BaselineEntry &like) {
  const auto found = std::ranges::lower_bound(baseline, like, isBefore);
  return found != baseline.end() && found->key() == like.key() ? &*found : nullptr;
}

/// As it comes back from a JSON file, which can only hold UTF-8.
std::string storedName(const std::string &kernel) {
  const bool isAscii = std::ranges::all_of(kernel, [](unsigned char byte) { return byte < 0x80; });
  return isAscii ? kernel : Json::parse(compactJson(kernel)).get<std::string>();
}

/// Or the entry of one kernel would excuse another.
void requireDistinctNames(const Report &report) {
  std::set<std::string> names;
  for (const KernelRecord &kernel : report.kernels)
    if (!names.insert(storedName(kernel.name)).second)
      throw Error(
          "a baseline cannot tell {} from another kernel, for their names differ only in bytes that are "
          "not UTF-8; rename one",
          kernel.name);
}

BaselineEntry entryFor(const Report &report, const CellRecord &cell) {
  const ToolchainRecord *toolchain = report.findToolchain(cell.toolchain());
  BaselineEntry entry{
      storedName(cell.kernel), toolchain != nullptr ? toString(toolchain->family) : "", cell.target, {}, ""};
  if (!cell.triage)
    return entry;
  entry.verdict = cell.triage->verdict;
  entry.kind = toString(cell.triage->kind);
  // What a faulty program prints is chance, and has no size worth holding it to.
  if (cell.difference && (entry.verdict == Verdict::FloatingPoint || entry.verdict == Verdict::Undetermined))
    entry.ulps = cell.difference->ulps;
  return entry;
}

/// An entry for each group of cells that have a triage result and are not expected.
Baseline entriesOf(const Report &report) {
  Baseline all;
  for (const CellRecord &cell : report.cells)
    if (cell.triage && !cell.expected)
      all.push_back(entryFor(report, cell));
  std::ranges::sort(all, isBefore);
  Baseline entries;
  for (const BaselineEntry &entry : all)
    if (entries.empty() || entries.back().key() != entry.key())
      entries.push_back(entry);
    else if (auto &ulps = entries.back().ulps)
      ulps = entry.ulps ? std::max(ulps, entry.ulps) : std::nullopt;
  return entries;
}

/// Where a finding that is missing has really gone.
struct TestedScopes {
  std::set<Scope> compiled; ///< Every cell got to its compiler.
  std::set<Scope> ran;      ///< And none crashed it.
};

TestedScopes testedScopes(const Report &report) {
  TestedScopes tested;
  if (report.shard || !report.complete)
    return tested;
  for (const CellRecord &cell : report.cells)
    tested.compiled.insert(scopeOf(entryFor(report, cell)));
  for (const CellRecord &cell : report.cells)
    if (cell.status == Status::Skipped || cell.status == Status::BuildError)
      tested.compiled.erase(scopeOf(entryFor(report, cell)));
  tested.ran = tested.compiled;
  for (const CellRecord &cell : report.cells)
    if (cell.status == Status::CompilerCrash)
      tested.ran.erase(scopeOf(entryFor(report, cell)));
  return tested;
}

bool isTested(const Report &report, const TestedScopes &tested, const BaselineEntry &entry) {
  if (entry.verdict == Verdict::CompilerCrash)
    return tested.compiled.contains(scopeOf(entry));
  return tested.ran.contains(scopeOf(entry)) && (report.triaged || entry.verdict == Verdict::Undetermined);
}

/// Empty if the baseline accepts it.
std::string noveltyOf(const BaselineEntry &seen, const Baseline &baseline) {
  const std::string where = fmt::format("{} on {}", seen.family, seen.target);
  const BaselineEntry *known = findEntry(baseline, seen);
  if (known == nullptr)
    return "it has no such entry for " + where;
  if (!known->ulps || (seen.ulps && *seen.ulps <= *known->ulps))
    return "";
  return fmt::format("with {} it accepts {} ULP, and {}", where, *known->ulps,
                     seen.ulps ? fmt::format("the difference is now {} ULP", *seen.ulps)
                               : "more than finite numbers differ now");
}

} // namespace

void applyBaseline(Report &report, const Baseline &baseline, const std::string &file) {
  requireDistinctNames(report);
  for (CellRecord &cell : report.cells)
    cell.baselined = cell.triage && !cell.expected && noveltyOf(entryFor(report, cell), baseline).empty();
  report.findings = findingsOf(report);
  const Baseline seen = entriesOf(report);
  for (Finding &finding : report.findings)
    for (const size_t i : finding.cells)
      if (const CellRecord &cell = report.cells[i]; !cell.expected && !cell.baselined)
        addOnce(finding.news, noveltyOf(*findEntry(seen, entryFor(report, cell)), baseline));
  report.baseline = {file, {}, {}};
  const TestedScopes tested = testedScopes(report);
  for (const BaselineEntry &entry : baseline)
    if (findEntry(seen, entry) == nullptr)
      (isTested(report, tested, entry) ? report.baseline->gone : report.baseline->untested).push_back(entry);
}

Baseline updatedBaseline(const Report &report, const Baseline &old) {
  requireDistinctNames(report);
  const TestedScopes tested = testedScopes(report);
  const Baseline seen = entriesOf(report);
  Baseline entries = seen;
  if (report.hunt) // such a name stands for another function under another seed
    for (const HuntHit &hit : report.hunt->pending)
      std::erase_if(entries, [&](const BaselineEntry &entry) { return entry.kernel == hit.kernel; });
  for (BaselineEntry &entry : entries)
    if (const BaselineEntry *known = findEntry(old, entry)) {
      entry.reason = known->reason;
      if (noveltyOf(entry, old).empty()) // another machine, or a wider matrix, may need all of it
        entry.ulps = known->ulps;
    }
  for (const BaselineEntry &entry : old)
    if (findEntry(seen, entry) == nullptr && !isTested(report, tested, entry))
      entries.push_back(entry);
  std::ranges::sort(entries, isBefore);
  return entries;
}

std::string describe(const BaselineEntry &entry) {
  return fmt::format("{}: {}{} with {} on {}", entry.kernel, toString(entry.verdict),
                     entry.kind.empty() ? "" : " (" + entry.kind + ")", entry.family, entry.target);
}

} // namespace wrongcode
