#include "compare/merge.h"

#include "conclusion.h"
#include "outputs.h"
#include "report/json/output.h"

#include <fmt/format.h>

namespace wrongcode {

int mergeCommand(const Options &options) {
  prepare(options.common);
  removeOlderReports();
  const std::optional<Baseline> baseline = baselineFor(options);
  std::vector<NamedReport> shards;
  shards.reserve(options.kernels.size());
  for (const std::string &file : options.kernels)
    shards.push_back({file, readReport(file)});
  const std::optional<BaselineUse> used =
      shards.size() > 1 || shards[0].report.shard ? shards[0].report.baseline : std::nullopt;
  Report report = mergeShards(std::move(shards), options.matrix.allowSkipped);
  if (used && !baseline)
    report.notes.push_back(fmt::format(
        "the shards ran with --baseline {}; merge only applies one that it is given too", used->file));
  protectKernelsOf(report, options.common.json);
  conclude(report, baseline, options);
  return exitStatusOf(report);
}

} // namespace wrongcode
