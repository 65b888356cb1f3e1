#include "triage/triage_context.h"

namespace wrongcode {

/// For what the helper's check cannot follow. TypeSanitizer reports on correct programs too, so it is asked
/// only where disabling the assumption fixes the cell, and believed only where the helper is blind.
std::optional<Evidence> explainByAliasing(TriageContext &context) {
  const CheckContext &program = context.program;
  if (context.betweenReferences || contains(program.reference.flags, "-fno-strict-aliasing") ||
      !context.isFixedBy(withFlags(context.cell, {"-fno-strict-aliasing"})))
    return std::nullopt;
  const Remark *blindSpot = context.monitored().find("aliasing-blind-spot");
  Evidence types = checkTypes(program);
  if (types.result == Evidence::Witness && (blindSpot != nullptr || !context.monitored().outcome)) {
    types.message += "; and the builds agree with -fno-strict-aliasing";
    return types;
  }
  if (types.result == Evidence::Witness)
    context.ask(types.check, "the builds agree with -fno-strict-aliasing, and this reports: " + types.message,
                types.location);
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
