#include "toolchain/triton.h"
#include "triage/procedure.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

constexpr std::string_view NanFill = "NaN fill";

Evidence checkInactiveLanes(const Subject &subject) {
  constexpr size_t mostLoadsTried = 8;
  const auto filling = [&](const std::string &place) {
    Setup setup = subject.reference;
    setup.flags = fillingInactiveLanes(place);
    return setup;
  };
  Setup setup = filling("all");
  const Trial trial = subject.attempt(setup);
  if (const std::string trouble = troubleOf(trial); !trouble.empty())
    return evidenceOf(NanFill, Evidence::NotRun, trouble);
  const auto difference = compareOutcomes(*subject.outcome, *trial.outcome, subject.kernel.options);
  if (!difference)
    return evidenceOf(NanFill, Evidence::Clean,
                      "neither NaN nor very large values in the undefined lanes change any output");
  const Words loads = launcherSaid(trial.outcome->err.read(), "filled");
  if (loads.empty())
    return evidenceOf(NanFill, Evidence::NotRun, "the result changed though no lane was filled");
  std::string guilty = loads[0];
  for (size_t i = 0; loads.size() > 1 && i < std::min(loads.size(), mostLoadsTried); ++i)
    if (subject.differ(subject.outcome, subject.outcomeOf(filling(loads[i])))) {
      std::tie(guilty, setup) = std::pair(loads[i], filling(loads[i]));
      break;
    }
  const size_t colon = guilty.rfind(':');
  const bool isAlone = loads.size() == 1 || setup.flags != fillingInactiveLanes("all");
  return {std::string(NanFill),
          Evidence::Witness,
          fmt::format("{} has a mask and no `other`, so its inactive lanes are undefined. With NaN or very "
                      "large values in them in place of zeroes, {}",
                      isAlone ? "this load" : "this load, like others after it,", difference->summary),
          "inactive-lanes",
          locationAt(guilty.substr(0, colon), parseNumber<size_t>(guilty.substr(colon + 1)).value_or(0), 0),
          subject.commands(setup)};
}

Examination examineTriton(const Subject &subject, bool /*thorough*/) {
  Examination examination;
  // A script that varies by itself would differ under any fill.
  examination.evidence.push_back(checkReruns(subject, examination.monitored));
  examination.evidence.push_back(
      examination.evidence[0].result == Evidence::Clean
          ? checkInactiveLanes(subject)
          : evidenceOf(NanFill, Evidence::NotRun, "it needs a reference that gives one result"));
  return examination;
}

std::optional<Evidence> withholdBlameFromTriton(Inquiry &inquiry) {
  requireRepeats(inquiry);
  if (inquiry.difference.onlyFloatingPoint)
    inquiry.doubt("floating point", "only floating-point values differ, and a GPU may fuse, reorder and "
                                    "approximate what the interpreter does not; --tolerance allows for that");
  inquiry.doubt("independent compiler",
                "the interpreter runs one program at a time and shows no race between them, and no second "
                "compiler is asked, so Triton cannot be blamed");
  return std::nullopt;
}

} // namespace

Procedure tritonProcedure() { return {examineTriton, {{"miscompile", withholdBlameFromTriton}}}; }

} // namespace wrongcode
