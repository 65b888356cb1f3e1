#include "report/json/saved_findings.h"

#include "report/json/output.h"
#include "support/error.h"

namespace wrongcode {

std::vector<SavedFinding> readFindings(const fs::path &report) {
  const Report stored = readReport(report);
  std::vector<SavedFinding> findings;
  for (const Finding &finding : stored.findings) {
    const CellRecord &cell = stored.cells[finding.example];
    const CellRecord &reference = *stored.findReference(cell.reference);
    findings.push_back({finding.id, finding.triage->verdict,
                        *std::ranges::find(stored.kernels, cell.kernel, &KernelRecord::name), cell, reference,
                        *stored.findToolchain(cell.toolchain()), *stored.findToolchain(reference.toolchain()),
                        stored.hunt ? stored.hunt->origin() : "", finding.triage->tests, finding.fails});
    if (const CellRecord *rival = stored.findReference(cell.rivalReference))
      findings.back().rival = {*rival, *stored.findToolchain(rival->toolchain())};
  }
  return findings;
}

SavedFinding chooseFinding(const std::vector<SavedFinding> &findings, const std::string &id,
                           const fs::path &report) {
  if (findings.empty())
    throw Error("no divergence: {} has no finding", displayPath(report));
  Strings known;
  std::vector<const SavedFinding *> fitting;
  for (const SavedFinding &finding : findings) {
    known.push_back(fmt::format("{}  {}: {}", finding.id, finding.kernel.name, toString(finding.verdict)));
    if (finding.id.starts_with(lowerCase(trim(id))))
      fitting.push_back(&finding);
  }
  if (fitting.size() == 1 || id.empty())
    return *fitting[0];
  throw Error("{} has {} finding '{}'; it has:\n{}", displayPath(report),
              fitting.empty() ? "no" : "more than one", id, join(known, "\n"));
}

} // namespace wrongcode
