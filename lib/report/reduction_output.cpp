#include "report/reduction_output.h"

#include "reduce/scripts.h"
#include "report/bisection_output.h"
#include "report/terminal/terminal.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

Strings namesOf(const std::vector<fs::path> &files) { return {files.begin(), files.end()}; }

Strings claimsOf(const std::vector<Control> &controls) {
  Strings claims;
  for (const Control &control : controls)
    claims.push_back(control.claim);
  return claims;
}

void printResult(Console &console, const Reduction &reduction, bool brief) {
  const Divergence &small = reduction.divergence;
  printRow(console, "Result",
           fmt::format("{}: {}, from {}{}", join(namesOf(reduction.files), ", "),
                       counted(reduction.tokensAfter, "token"), reduction.tokensBefore,
                       reduction.selfChecking ? "; it exits with 0 when right, and only then" : ""));
  if (!small.isCrash() && small.result.difference)
    printRow(console, "It shows", small.result.difference->summary);
  if (!reduction.controls.empty())
    printRow(console, "Still true", join(claimsOf(reduction.controls), "; "));
  for (const std::string &note : reduction.notes)
    printRow(console, "Note", note);
  if (brief)
    return;
  console.line();
  Kernel kernel = small.kernel;
  for (Source &source : kernel.sources)
    source.path = displayPath(source.path);
  if (small.isCrash()) {
    printCommands(console,
                  "To see the crash:", standaloneCommands(kernel, small.cell, "bad.bin").buildLines());
    return;
  }
  printCommands(console, "This is right:", standaloneCommands(kernel, small.reference, "good.bin").lines());
  printCommands(console, "and this is wrong:", standaloneCommands(kernel, small.cell, "bad.bin").lines());
}

} // namespace

Json reductionJson(const Divergence &original, const Reduction &reduction) {
  const bool hasResult = !reduction.files.empty();
  const std::optional<TriageResult> &triage = reduction.triage;
  return {{"schema_version", 1},
          {"complete", reduction.complete},
          {"cell", cellJson(original)},
          {"verdict", triage ? Json(toString(triage->verdict)) : Json()},
          {"kind", triage && triage->kind ? Json(toString(triage->kind)) : Json()},
          {"output", hasResult ? Json(reduction.files[0].string()) : Json()},
          {"files", namesOf(reduction.files)},
          {"flags", reduction.divergence.cell.flags},
          {"self_checking", reduction.selfChecking},
          {"tokens",
           {{"before", hasResult ? Json(reduction.tokensBefore) : Json()},
            {"after", hasResult ? Json(reduction.tokensAfter) : Json()}}},
          {"checks", claimsOf(reduction.controls)},
          {"notes", reduction.notes},
          {"trials", reduction.trials},
          {"finished", reduction.finished}};
}

void printReduction(Console &console, const Divergence &original, const Reduction &reduction, bool brief) {
  printHead(console, original, reduction.triage, true);
  if (!reduction.files.empty())
    printResult(console, reduction, brief);
  console.line();
  const std::string cost =
      fmt::format("{} in {:.0f} s", counted(reduction.trials, "trial"), reduction.took.count());
  if (reduction.files.empty())
    console.line("INTERRUPTED before anything was written", Style::Yellow);
  else if (reduction.finished)
    console.line("DONE: " + cost, Style::Green);
  else
    console.line(fmt::format("{} after {}: this is the best so far, and reduce can carry on from it",
                             reduction.complete ? "STOPPED at --time" : "INTERRUPTED", cost),
                 Style::Yellow);
}

} // namespace wrongcode
