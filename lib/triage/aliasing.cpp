#include "triage/inquiry.h"

namespace wrongcode {

/// For what the helper's check cannot follow. TypeSanitizer reports on correct programs too, so it is asked
/// only where withdrawing the assumption cures the cell, and believed only where the helper is blind.
std::optional<Evidence> explainByAliasing(Inquiry &inquiry) {
  const Subject &subject = inquiry.subject;
  if (inquiry.betweenReferences || contains(subject.reference.flags, "-fno-strict-aliasing") ||
      !inquiry.cures(withFlags(inquiry.cell, {"-fno-strict-aliasing"})))
    return std::nullopt;
  const Remark *blindSpot = inquiry.monitored().find("aliasing-blind-spot");
  Evidence types = checkTypes(subject);
  if (types.result == Evidence::Witness && (blindSpot != nullptr || !inquiry.monitored().outcome)) {
    types.message += "; and -fno-strict-aliasing cures the divergence";
    return types;
  }
  if (types.result == Evidence::Witness)
    inquiry.doubt(types.check, "-fno-strict-aliasing cures it, and this reports: " + types.message,
                  types.location);
  else if (blindSpot != nullptr)
    inquiry.doubt("strict aliasing", "-fno-strict-aliasing cures it; " + blindSpot->message,
                  blindSpot->location);
  else
    inquiry.evidence.push_back(
        evidenceOf("strict aliasing", Evidence::Observed,
                   "-fno-strict-aliasing cures it, though no access was seen to break the rule"));
  return std::nullopt;
}

} // namespace wrongcode
