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

/// Those of the same kernel, family, target, verdict and kind, whose function and file are the same or not given.
std::vector<const BaselineEntry *> entriesLike(const Baseline &baseline, const BaselineEntry &like) {
  const auto agrees = [](const auto &one, const auto &other) { return !one || !other || one == other; };
  std::vector<const BaselineEntry *> found;
  for (const BaselineEntry &entry :
       std::ranges::equal_range(baseline, like.keyWithoutFunction(), {}, &BaselineEntry::keyWithoutFunction))
    if (agrees(entry.function, like.function) && agrees(entry.file, like.file))
      found.push_back(&entry);
  std::ranges::reverse(found); // the exact one first
  return found;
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

BaselineEntry entryOfScope(const Report &report, const CellRecord &cell) {
  const ToolchainRecord *toolchain = report.findToolchain(cell.toolchain());
  return {
      storedName(cell.kernel), toolchain != nullptr ? toString(toolchain->family) : "", cell.target, {}, ""};
}

Strings storedNames(Strings names) {
  std::ranges::transform(names, names.begin(), storedName);
  std::ranges::sort(names);
  return names;
}

BaselineEntry entryFor(const Report &report, const CellRecord &cell, const TriageResult &triage) {
  BaselineEntry entry = entryOfScope(report, cell);
  entry.verdict = triage.verdict;
  entry.kind = toString(triage.kind);
  if (report.triaged && !report.hunt) // in a hunt, the kernel's name stands for the cause
    entry.function = storedName(triage.function());
  if (!entry.function.value_or("").empty())
    entry.file = storedName(triage.location->file);
  if (!triage.tests.empty())
    entry.tests = storedNames(triage.tests);
  // What a faulty program prints is chance, and has no size worth holding it to.
  if (const auto &difference = triage.difference ? triage.difference : cell.difference;
      difference && (entry.verdict == Verdict::FloatingPoint || entry.verdict == Verdict::Undetermined))
    entry.ulps = difference->ulps;
  return entry;
}

BaselineEntry entryForNotCompared(const Report &report, const CellRecord &cell, const Strings &tests) {
  BaselineEntry entry = entryOfScope(report, cell);
  entry.kind = toString(FaultKind::FailsInReference);
  entry.tests = storedNames(tests);
  return entry;
}

void widen(BaselineEntry &entry, const BaselineEntry &other) {
  entry.ulps = entry.ulps && other.ulps ? std::max(entry.ulps, other.ulps) : std::nullopt;
  if (!other.tests)
    return;
  Strings tests;
  std::ranges::set_union(entry.tests.value_or(Strings()), *other.tests, std::back_inserter(tests));
  entry.tests = std::move(tests);
}

/// An entry for each group of causes that are not expected, and for the tests that were not compared.
Baseline entriesOf(const Report &report) {
  Baseline all;
  for (const CellRecord &cell : report.cells) {
    for (const CellCause &cause : cell.causes)
      if (!cause.expected)
        all.push_back(entryFor(report, cell, *cause.triage));
    if (!cell.notCompared.empty())
      all.push_back(entryForNotCompared(report, cell, cell.notCompared));
  }
  std::ranges::sort(all, isBefore);
  Baseline entries;
  for (const BaselineEntry &entry : all)
    if (entries.empty() || entries.back().key() != entry.key())
      entries.push_back(entry);
    else
      widen(entries.back(), entry);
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
    tested.compiled.insert(scopeOf(entryOfScope(report, cell)));
  for (const CellRecord &cell : report.cells)
    if (cell.status == Status::Skipped || cell.status == Status::BuildError)
      tested.compiled.erase(scopeOf(entryOfScope(report, cell)));
  tested.ran = tested.compiled;
  for (const CellRecord &cell : report.cells)
    if (cell.status == Status::CompilerCrash)
      tested.ran.erase(scopeOf(entryOfScope(report, cell)));
  return tested;
}

bool isTested(const Report &report, const TestedScopes &tested, const BaselineEntry &entry) {
  if (entry.verdict == Verdict::CompilerCrash)
    return tested.compiled.contains(scopeOf(entry));
  return tested.ran.contains(scopeOf(entry)) && (report.triaged || entry.verdict == Verdict::Undetermined);
}

/// Empty if the entry accepts it.
std::string excessOf(const BaselineEntry &seen, const BaselineEntry &known) {
  const std::string where = fmt::format("{} on {}", seen.family, seen.target);
  Strings newTests;
  if (known.tests && seen.tests)
    std::ranges::copy_if(*seen.tests, std::back_inserter(newTests), [&](const std::string &test) {
      return !std::ranges::binary_search(*known.tests, test);
    });
  if (!newTests.empty())
    return fmt::format("with {} it does not list {}", where, abbreviate(join(newTests, ", "), 300));
  if (!known.ulps || (seen.ulps && *seen.ulps <= *known.ulps))
    return "";
  return fmt::format("with {} it accepts {} ULP, and {}", where, *known.ulps,
                     seen.ulps ? fmt::format("the difference is now {} ULP", *seen.ulps)
                               : "more than finite numbers differ now");
}

/// Empty if the baseline accepts it.
std::string noveltyOf(const BaselineEntry &seen, const Baseline &baseline) {
  const auto known = entriesLike(baseline, seen);
  if (known.empty())
    return fmt::format(
        "it has no such entry for {} on {}{}", seen.family, seen.target,
        seen.function.value_or("").empty() ? "" : " in " + *seen.function + " of " + seen.file.value_or(""));
  const bool isAccepted =
      std::ranges::any_of(known, [&](const BaselineEntry *one) { return excessOf(seen, *one).empty(); });
  return isAccepted ? "" : excessOf(seen, *known[0]);
}

} // namespace

void applyBaseline(Report &report, const Baseline &baseline, const std::string &file) {
  requireDistinctNames(report);
  for (CellRecord &cell : report.cells)
    for (CellCause &cause : cell.causes)
      cause.baselined = !cause.expected && noveltyOf(entryFor(report, cell, *cause.triage), baseline).empty();
  listNotCompared(report, [&](const CellRecord &cell, const std::string &test) {
    return noveltyOf(entryForNotCompared(report, cell, {test}), baseline).empty();
  });
  report.findings = findingsOf(report);
  const Baseline seen = entriesOf(report);
  for (Finding &finding : report.findings)
    for (const size_t i : finding.cells)
      if (const CellCause &cause = causeIn(report.cells[i], finding); !cause.isKnown())
        addOnce(
            finding.news,
            noveltyOf(*entriesLike(seen, entryFor(report, report.cells[i], *cause.triage)).at(0), baseline));
  report.baseline = {file, {}, {}};
  const TestedScopes tested = testedScopes(report);
  for (const BaselineEntry &entry : baseline)
    if (entriesLike(seen, entry).empty())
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
    if (const auto known = entriesLike(old, entry); !known.empty()) {
      entry.reason = known[0]->reason;
      if (!isTested(report, tested, entry) && known[0]->tests)
        widen(entry, {.ulps = entry.ulps, .tests = known[0]->tests});
      if (!known[0]->ulps ||
          (entry.ulps &&
           entry.ulps <= known[0]->ulps)) // another machine, or a wider matrix, may need all of it
        entry.ulps = known[0]->ulps;
    }
  // Without triage no function is known, and an entry for any would undo those that name one.
  const auto namesFunction = [](const BaselineEntry *entry) { return entry->function.has_value(); };
  const auto isVaguer = [&](const BaselineEntry &entry) {
    return !entry.function && noveltyOf(entry, old).empty() &&
           std::ranges::any_of(entriesLike(old, entry), namesFunction);
  };
  for (const BaselineEntry &entry : old)
    if (const auto found = entriesLike(seen, entry);
        found.empty() ? !isTested(report, tested, entry) : isVaguer(*found[0]))
      entries.push_back(entry);
  std::erase_if(entries, [&](const BaselineEntry &entry) {
    return isVaguer(entry) && !std::ranges::binary_search(old, entry, isBefore);
  });
  std::ranges::stable_sort(entries, isBefore);
  entries.erase(std::ranges::unique(entries, {}, &BaselineEntry::key).begin(), entries.end());
  return entries;
}

bool hasEntryLike(const Baseline &baseline, const BaselineEntry &entry) {
  return !entriesLike(baseline, entry).empty();
}

std::string describe(const BaselineEntry &entry) {
  return fmt::format("{}: {}{}{} with {} on {}", entry.kernel, toString(entry.verdict),
                     entry.kind.empty() ? "" : " (" + entry.kind + ")",
                     entry.function.value_or("").empty() ? "" : " in " + *entry.function, entry.family,
                     entry.target);
}

} // namespace wrongcode
