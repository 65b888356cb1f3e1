#pragma once

#include "baseline/baseline.h"
#include "matrix/shard.h"

namespace wrongcode {

struct HuntSettings {
  fs::path folder;
  Seconds time{};
  uint64_t seed = 1;
  Shard shard{};
  Strings shapes{}; ///< Of wrongcode's own generator. Empty: all that suit each compiler.
  Args generator{}; ///< Another one's command, with "{seed}" in it.
  Language generatorLanguage = Language::C;
  MatrixSpec spec{};
  ExecutorSettings executor{};
  std::vector<Verdict> failOn{};
  Baseline baseline{}; ///< Its faults are counted, but not reduced.
  std::function<void(std::string_view activity, std::string_view state)> progress{};
};

/// In the hunt's folder. It is the report, and all that it takes to carry on.
constexpr const char *HuntReportName = "report.json";

/// Searches, triages and drafts until the time is up, from where an earlier hunt in the folder left off.
/// After Ctrl-C it returns what it has.
Report hunt(const HuntSettings &settings);

/// Writes the first `count` functions as whole programs, and returns how many files that took.
size_t emitPrograms(const HuntSettings &settings, uint64_t count);

} // namespace wrongcode
