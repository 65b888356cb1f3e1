#include "report/terminal/terminal.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

std::string vectorisedShare(const ShapeTally &shape) {
  return fmt::format("{}%",
                     shape.tested == 0 ? 0 : (shape.vectorised * 200 + shape.tested) / (2 * shape.tested));
}

void printCoverage(Console &console, const Report &report) {
  const HuntRecord &hunt = *report.hunt;
  console.line(fmt::format("Seed {}, {:.0f} s. Compared with their references", hunt.seed, hunt.seconds),
               Style::Bold);
  for (const CellRecord &cell : report.cells)
    if (const auto found = hunt.compared.find(cell.id); found != hunt.compared.end())
      console.line(fmt::format("  {:>8}  {} {}", found->second, cell.toolchain(), variantOf(cell)));
  console.line();
  if (!hunt.generator.empty() || hunt.total().tested == 0)
    return;
  console.line(fmt::format("  {:<18}{:>10}{:>12}{:>6}", "shape", "functions", "vectorised", "hits"),
               Style::Bold);
  for (const auto &[name, shape] : hunt.shapes)
    if (shape.tested > 0)
      console.line(
          fmt::format("  {:<18}{:>10}{:>12}{:>6}", name, shape.tested, vectorisedShare(shape), shape.hits));
  console.line();
}

std::string stateOfDraft(const HuntRecord &hunt, const HuntFault &fault, const CellRecord &cell) {
  const Verdict verdict = cell.causes[0].triage->verdict;
  if (!fault.draft.empty())
    return (fs::path(fault.folder) / fault.draft).string() +
           (fault.isReduced ? "" : "; not fully reduced, and the same command carries on");
  if (blameOf(verdict) == Blame::Program)
    return fmt::format("none, for this is a bug in the generator ({}), not in the compiler", hunt.origin());
  if (const std::string reason = fault.problem.empty() ? whyNotDrafted(verdict) : fault.problem;
      !reason.empty())
    return "none: " + reason;
  return cell.isBaselined() ? "none, for the baseline lists it" : "none yet; the same command carries on";
}

void printFault(Console &console, const Report &report, size_t index, bool brief) {
  const HuntFault &fault = report.hunt->faults[index];
  const CellRecord &cell = *report.findCellOf(fault.first.kernel);
  const Finding &finding =
      *std::ranges::find(report.findings, findingId(cell.kernel, *cell.causes[0].triage), &Finding::id);
  console
      .write(fmt::format("Fault {} of {}: {}: ", index + 1, report.hunt->faults.size(), cell.kernel),
             Style::Bold)
      .write(verdictAndKind(*cell.causes[0].triage), finding.fails ? Style::Red : Style::Yellow)
      .write(finding.fails ? "" : fmt::format(", {}", whyItDoesNotFail(finding)))
      .line(fmt::format("  [{}]", finding.id), Style::Faint);
  if (brief)
    return;
  console.paragraph("  Cell    ", fmt::format("{} {}", cell.toolchain(), variantOf(cell)));
  console.paragraph("  Found   ",
                    fmt::format("{} in the shape {}; the pass is {}", counted(fault.hits, "hit"),
                                fault.first.shape(), fault.pass.empty() ? "not known" : fault.pass));
  console.paragraph("  Shows   ", cell.difference ? cell.difference->summary : firstLine(cell.reason));
  for (const Evidence &one : cell.causes[0].triage->evidence)
    if (blameOf(cell.causes[0].triage->verdict) != Blame::Compiler &&
        (one.result == Evidence::Witness || one.result == Evidence::OpenQuestion))
      console.paragraph(one.result == Evidence::Witness ? "  Witness " : "  Open    ",
                        toString(one.check) + ": " + one.message);
  const fs::path &kernel = std::ranges::find(report.kernels, cell.kernel, &KernelRecord::name)->path;
  console.line("  Kernel  " + displayPath(kernel));
  console.paragraph("  Draft   ", stateOfDraft(*report.hunt, fault, cell));
  for (const std::string &warning : fault.warnings)
    console.paragraph("  Warning ", warning);
  console.line();
}

} // namespace

std::string tallyOf(const HuntRecord &hunt) {
  const ShapeTally total = hunt.total();
  const auto rate = [&](uint64_t count) {
    return static_cast<double>(count) / std::max(hunt.searchSeconds, 0.001);
  };
  const std::string work =
      hunt.generator.empty()
          ? fmt::format("{}, {:.0f} loops a second, {} vectorised", counted(total.tested, "function"),
                        rate(hunt.loops), vectorisedShare(total))
          : fmt::format("{}, {:.1f} a second", counted(total.tested, "program"), rate(total.tested));
  return fmt::format("{}{}; {}, {}", work,
                     hunt.unusable > 0 ? fmt::format(", {} more unusable", hunt.unusable) : "",
                     counted(total.hits, "hit"), counted(hunt.faults.size(), "distinct fault"));
}

void printHunt(Console &console, const Report &report, bool brief) {
  if (!brief)
    printCoverage(console, report);
  for (size_t i = 0; i < report.hunt->faults.size(); ++i)
    printFault(console, report, i, brief);
  if (report.hunt->pending.empty())
    return;
  console.line("Not yet triaged, and so undetermined; the same command carries on", Style::Bold);
  for (const HuntHit &hit : report.hunt->pending)
    console.line("  " +
                 displayPath(std::ranges::find(report.kernels, hit.kernel, &KernelRecord::name)->path));
  console.line();
}

} // namespace wrongcode
