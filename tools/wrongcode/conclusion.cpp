#include "conclusion.h"

#include "report/json/output.h"
#include "report/terminal/terminal.h"
#include "support/error.h"
#include "support/output_guard.h"

namespace wrongcode {
namespace {

Baseline updateBaseline(Report &report, const Baseline &atStart, const std::string &file) {
  if (!report.complete) {
    report.notes.push_back(file + " was not updated, for the run was interrupted");
    return atStart;
  }
  const auto lacks = [](const Baseline &list, const BaselineEntry &entry) {
    return !hasEntryLike(list, entry);
  };
  Baseline old;
  Baseline updated;
  updateFile(file, [&] {
    old = replacesFile(file) ? readBaseline(file) : Baseline();
    updated = updatedBaseline(report, old);
    // What another run has added meanwhile, this one may have had no cell for.
    Baseline others;
    std::ranges::copy_if(old, std::back_inserter(others), [&](const BaselineEntry &entry) {
      return lacks(atStart, entry) && lacks(updated, entry);
    });
    append(updated, others);
    std::ranges::sort(updated, {}, &BaselineEntry::key);
    return baselineText(updated);
  });
  for (const BaselineEntry &entry : old)
    if (lacks(updated, entry))
      report.notes.push_back(fmt::format("removed from {}, as it is no longer found: {}{}", file,
                                         describe(entry), entry.reason.empty() ? "" : ": " + entry.reason));
  const auto added =
      std::ranges::count_if(updated, [&](const BaselineEntry &entry) { return lacks(old, entry); });
  report.notes.push_back(
      fmt::format("updated {}: {} in all, {} new{}", file,
                  fmt::format("{} {}", updated.size(), updated.size() == 1 ? "entry" : "entries"), added,
                  added > 0 ? "; give each its reason" : ""));
  return updated;
}

} // namespace

std::vector<Verdict> failingVerdicts(const Strings &failOn) {
  std::vector<Verdict> verdicts = failOn.empty() ? allVerdicts() : std::vector<Verdict>();
  for (const std::string &typed : failOn)
    if (const std::string name = knownKey(trim(typed), verdictNames() + Strings{"none"}, "verdict");
        name != "none")
      addOnce(verdicts, parseVerdict(name));
  return verdicts;
}

std::optional<Baseline> baselineFor(const Options &options) {
  const std::string &file = options.baseline;
  if (options.updateBaseline && file.empty())
    throw Error("--update-baseline needs --baseline FILE");
  if (file.empty())
    return std::nullopt;
  if (options.updateBaseline && (options.shard || options.dryRun))
    throw Error("--update-baseline needs a whole run; {}",
                options.shard ? "give it to wrongcode merge" : "--dry-run tests nothing");
  if (options.gitBisect)
    throw Error("--git-bisect looks for one finding, which --baseline could hide");
  if (fs::exists(file))
    return readBaseline(file);
  if (!options.updateBaseline)
    throw Error("the baseline {} does not exist; --update-baseline makes it", file);
  return Baseline();
}

void conclude(Report &report, std::optional<Baseline> baseline, const Options &options) {
  if (options.updateBaseline)
    baseline = updateBaseline(report, *baseline, options.baseline);
  if (baseline)
    applyBaseline(report, *baseline, options.baseline);
  Console console = consoleFor(options.common);
  if (report.dryRun)
    printCellList(console, report);
  else
    printReport(console, report, options.common.quiet, options.common.json == "-" ? "" : options.common.json);
  if (!options.common.json.empty())
    writeJson(options.common, reportJson(report));
}

} // namespace wrongcode
