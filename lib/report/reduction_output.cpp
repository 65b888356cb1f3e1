#include "report/reduction_output.h"

#include "report/bisection_output.h"
#include "report/scripts.h"
#include "report/terminal.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

Words namesOf(const std::vector<fs::path> &files) { return {files.begin(), files.end()}; }

Words claimsOf(const std::vector<Control> &controls) {
  Words claims;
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
    printCommands(console, "To see the crash:", commandsOf(kernel, small.cell, "bad.bin").build);
    return;
  }
  printCommands(console, "This is right:", commandsOf(kernel, small.reference, "good.bin").all());
  printCommands(console, "and this is wrong:", commandsOf(kernel, small.cell, "bad.bin").all());
}

} // namespace

Json reductionJson(const Divergence &original, const Reduction &reduction) {
  const bool hasResult = !reduction.files.empty();
  const std::optional<Judgement> &judgement = reduction.judgement;
  return {{"schema_version", 1},
          {"complete", reduction.complete},
          {"cell", cellJson(original)},
          {"verdict", judgement ? Json(judgement->verdict) : Json()},
          {"kind", judgement && judgement->kind ? Json(*judgement->kind) : Json()},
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
  printHead(console, original, reduction.judgement, true);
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
                             reduction.complete ? "OUT OF TIME" : "INTERRUPTED", cost),
                 Style::Yellow);
}

} // namespace wrongcode
