#include "triage/checks/host_checks.h"
#include "triage/triage_context.h"

namespace wrongcode {

/// For what the helper's check cannot follow. TypeSanitizer reports on correct programs too, so it is asked
/// only where disabling the assumption fixes the cell, and believed only in the guilty code, where the helper is blind.
std::optional<Evidence> explainByAliasing(TriageContext &context) {
  const CheckContext &program = context.program;
  if (context.betweenReferences || contains(program.reference.flags, "-fno-strict-aliasing") ||
      !context.isFixedBy(withFlags(context.cell, {"-fno-strict-aliasing"})))
    return std::nullopt;
  const Remark *blindSpot = context.monitored().find("aliasing-blind-spot");
  std::vector<Evidence> reports = asFoundOnHost(program, checkTypes(program));
  const bool isNear = std::ranges::stable_partition(reports, context.isInGuiltyCode).size() < reports.size();
  if (isNear && reports[0].result == Evidence::Witness &&
      (blindSpot != nullptr || !context.monitored().outcome)) {
    reports[0].message += "; and the builds agree with -fno-strict-aliasing";
    return reports[0];
  }
  if (isNear || (!reports.empty() && blindSpot == nullptr))
    context.ask(CheckId::Types,
                "the builds agree with -fno-strict-aliasing, and this reports: " + reports[0].message,
                reports[0].location);
  else if (blindSpot != nullptr)
    context.ask(CheckId::StrictAliasing, "the builds agree with -fno-strict-aliasing; " + blindSpot->message,
                blindSpot->location);
  else
    context.evidence.push_back(evidenceOf(
        CheckId::StrictAliasing, Evidence::Observed,
        "the builds agree with -fno-strict-aliasing, though no access was seen to break the rule"));
  return std::nullopt;
}

} // namespace wrongcode
