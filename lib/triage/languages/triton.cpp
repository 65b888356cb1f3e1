#include "toolchain/triton/triton.h"
#include "triage/pipeline.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

Evidence checkInactiveLanes(const CheckContext &program) {
  constexpr size_t mostLoadsTried = 8;
  const auto filling = [&](const std::string &location) {
    BuildConfig config = program.reference;
    config.flags = fillingInactiveLanes(location);
    return config;
  };
  BuildConfig config = filling("all");
  const Trial trial = program.attempt(config);
  if (const std::string trouble = troubleOf(trial); !trouble.empty())
    return evidenceOf(CheckId::NanFill, Evidence::NotRun, trouble);
  const auto difference = compareOutcomes(*program.outcome, *trial.outcome, program.kernel.options);
  if (!difference)
    return evidenceOf(CheckId::NanFill, Evidence::Clean,
                      "neither NaN nor very large values in the undefined lanes change any output");
  const Strings loads = launcherSaid(trial.outcome->err.read(), "filled");
  if (loads.empty())
    return evidenceOf(CheckId::NanFill, Evidence::NotRun, "the result changed though no lane was filled");
  std::string guilty = loads[0];
  for (size_t i = 0; loads.size() > 1 && i < std::min(loads.size(), mostLoadsTried); ++i)
    if (program.differ(program.outcome, program.outcomeOf(filling(loads[i])))) {
      std::tie(guilty, config) = std::pair(loads[i], filling(loads[i]));
      break;
    }
  const size_t colon = guilty.rfind(':');
  const bool isAlone = loads.size() == 1 || config.flags != fillingInactiveLanes("all");
  return {CheckId::NanFill,
          Evidence::Witness,
          fmt::format("{} has a mask and no `other`, so its inactive lanes are undefined. With NaN or very "
                      "large values in them in place of zeroes, {}",
                      isAlone ? "this load" : "this load, like others after it,", difference->summary),
          FaultKind::InactiveLanes,
          locationAt(guilty.substr(0, colon), parseNumber<size_t>(guilty.substr(colon + 1)).value_or(0), 0),
          program.commands(config)};
}

CheckResults runTritonChecks(const CheckContext &program, bool /*thorough*/) {
  CheckResults checks;
  // A script that varies by itself would differ under any fill.
  checks.evidence.push_back(checkReruns(program, checks.monitored));
  checks.evidence.push_back(
      checks.evidence[0].result == Evidence::Clean
          ? checkInactiveLanes(program)
          : evidenceOf(CheckId::NanFill, Evidence::NotRun, "it needs a reference that gives one result"));
  return checks;
}

std::optional<Evidence> withholdBlameFromTriton(TriageContext &context) {
  requireRepeats(context);
  if (context.difference.onlyFloatingPoint)
    context.ask(CheckId::FloatingPoint,
                "only floating-point values differ, and a GPU may fuse, reorder and "
                "approximate what the interpreter does not; --tolerance allows for that");
  context.ask(CheckId::IndependentCompiler,
              "the interpreter runs one program at a time and shows no race between them, and no second "
              "compiler is asked, so Triton cannot be blamed");
  return std::nullopt;
}

} // namespace

TriagePipeline tritonPipeline() {
  return {runTritonChecks, {explainByDeviceArithmetic, withholdBlameFromTriton}};
}

} // namespace wrongcode
