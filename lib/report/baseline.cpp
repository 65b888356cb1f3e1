#include "report/baseline.h"

#include "support/error.h"

#include <nlohmann/json.hpp>
#include <set>

namespace wrongcode {
namespace {

/// The kernel, the compiler's family and the target.
using Ground = std::array<std::string, 3>;

Ground groundOf(const BaselineEntry &entry) { return {entry.kernel, entry.family, entry.target}; }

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
  const Toolchain *toolchain = report.findToolchain(cell.toolchain());
  BaselineEntry entry{storedName(cell.kernel), toolchain != nullptr ? toString(toolchain->family) : "",
                      cell.target, "", ""};
  if (!cell.judgement)
    return entry;
  entry.verdict = cell.judgement->verdict;
  entry.kind = cell.judgement->kind.value_or("");
  // What a faulty program prints is chance, and has no size worth holding it to.
  if (cell.difference && (entry.verdict == "floating-point" || entry.verdict == "undetermined"))
    entry.ulps = cell.difference->ulps;
  return entry;
}

/// An entry for each group of cells that have a judgement and are not expected.
Baseline entriesOf(const Report &report) {
  Baseline all;
  for (const CellRecord &cell : report.cells)
    if (cell.judgement && !cell.expected)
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
struct TestedGrounds {
  std::set<Ground> compiled; ///< Every cell got to its compiler.
  std::set<Ground> ran;      ///< And none crashed it.
};

TestedGrounds testedGrounds(const Report &report) {
  TestedGrounds tested;
  if (report.shard || !report.complete)
    return tested;
  for (const CellRecord &cell : report.cells)
    tested.compiled.insert(groundOf(entryFor(report, cell)));
  for (const CellRecord &cell : report.cells)
    if (cell.status == Status::Skipped || cell.status == Status::BuildError)
      tested.compiled.erase(groundOf(entryFor(report, cell)));
  tested.ran = tested.compiled;
  for (const CellRecord &cell : report.cells)
    if (cell.status == Status::CompilerCrash)
      tested.ran.erase(groundOf(entryFor(report, cell)));
  return tested;
}

bool isTested(const Report &report, const TestedGrounds &tested, const BaselineEntry &entry) {
  if (entry.verdict == "compiler-crash")
    return tested.compiled.contains(groundOf(entry));
  return tested.ran.contains(groundOf(entry)) && (report.triaged || entry.verdict == "undetermined");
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
    cell.baselined = cell.judgement && !cell.expected && noveltyOf(entryFor(report, cell), baseline).empty();
  report.findings = findingsOf(report);
  const Baseline seen = entriesOf(report);
  for (Finding &finding : report.findings)
    for (const size_t i : finding.cells)
      if (const CellRecord &cell = report.cells[i]; !cell.expected && !cell.baselined)
        addOnce(finding.news, noveltyOf(*findEntry(seen, entryFor(report, cell)), baseline));
  report.baseline = {file, {}, {}};
  const TestedGrounds tested = testedGrounds(report);
  for (const BaselineEntry &entry : baseline)
    if (findEntry(seen, entry) == nullptr)
      (isTested(report, tested, entry) ? report.baseline->gone : report.baseline->untested).push_back(entry);
}

Baseline updatedBaseline(const Report &report, const Baseline &old) {
  requireDistinctNames(report);
  const TestedGrounds tested = testedGrounds(report);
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
  return fmt::format("{}: {}{} with {} on {}", entry.kernel, entry.verdict,
                     entry.kind.empty() ? "" : " (" + entry.kind + ")", entry.family, entry.target);
}

} // namespace wrongcode
