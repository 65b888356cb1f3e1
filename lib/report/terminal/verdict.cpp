#include "kernel/location.h"
#include "report/terminal/terminal.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

void printLocation(Console &console, const Location &location) {
  console.line(fmt::format("  {}:{}{}:", location.file, location.line,
                           location.column > 0 ? fmt::format(":{}", location.column) : ""),
               Style::Bold);
  const std::string text = sourceLine(location);
  const size_t indentation = text.find_first_not_of(" \t");
  if (indentation == std::string::npos)
    return;
  const size_t column =
      location.column > indentation ? std::min(location.column - 1, text.size()) : indentation;
  const size_t start = column > 100 ? column - 40 : indentation;
  const std::string shown = replaceAll(abbreviate(text.substr(start), 140), "\t", " ");
  const std::string number = std::to_string(location.line);
  console.write(fmt::format("    {} | ", number), Style::Faint).line(shown);
  console.write(fmt::format("    {} | ", std::string(number.size(), ' ')), Style::Faint);
  console.write(std::string(displayWidth(shown.substr(0, column - start)), ' ')).line("^", Style::Red);
}

void printEach(Console &console, const std::vector<Evidence> &evidence, Evidence::Result result,
               std::string_view title) {
  for (const Evidence &one : evidence) {
    if (one.result != result)
      continue;
    if (!title.empty())
      console.line(fmt::format("  {}", std::exchange(title, "")));
    console.paragraph(
        fmt::format("    {}: ", toString(one.check)),
        one.message + (one.location ? fmt::format(" ({}:{})", one.location->file, one.location->line) : ""));
  }
}

void printAlsoFound(Console &console, const std::vector<Evidence> &faults) {
  const size_t shown = console.wantsDetails() ? faults.size() : std::min<size_t>(faults.size(), 5);
  if (shown > 0)
    console.line("  Also found, but not shown to cause this difference:");
  for (size_t i = 0; i < shown; ++i)
    if (const auto &location = faults[i].location)
      console.paragraph(fmt::format("    {}:{}: ", location->file, location->line),
                        console.wantsDetails() ? faults[i].message : toString(faults[i].kind));
  if (shown < faults.size())
    console.line(fmt::format("    and {} more; -v lists them", faults.size() - shown));
}

} // namespace

void printCommands(Console &console, const std::string &title, const Strings &commands) {
  console.line("  " + title);
  for (const std::string &command : commands)
    console.indented(4, command, Style::Cyan);
}

void printChecks(Console &console, const std::vector<Evidence> &evidence, std::string_view titleOfQuestions,
                 bool withClean) {
  if (withClean)
    printEach(console, evidence, Evidence::Clean, "Checks that ran clean:");
  printEach(console, evidence, Evidence::NotRun, "Checks that did not run, and so are not clean:");
  printEach(console, evidence, Evidence::Observed, "Also seen:");
  printEach(console, evidence, Evidence::OpenQuestion, titleOfQuestions);
}

void printVerdict(Console &console, const TriageResult &triage, const std::string &nextStep) {
  if (console.isNew(meaningOf(triage.verdict)))
    console.paragraph("  ", meaningOf(triage.verdict));
  if (triage.location)
    printLocation(console, *triage.location);
  if (triage.knownAs)
    printKnownAs(console, *triage.knownAs);
  if (const std::string &next = triage.fix.empty() ? nextStep : triage.fix; !next.empty())
    console.paragraph("  Next step: ", next, Style::Green);
  if (triage.verdict == Verdict::CompilerCrash)
    return;
  if (triage.verdict != Verdict::Undetermined && !triage.evidence.empty()) {
    const Evidence &witness = triage.evidence[0];
    console.paragraph(fmt::format("  Witness ({}): ", toString(witness.check)), witness.message);
    if (triage.verdict != Verdict::Miscompile && console.wantsDetails() && !witness.commands.empty())
      printCommands(console, "To see the witness again, paste:", witness.commands);
    for (const Evidence &one : triage.evidence)
      if (one.check == CheckId::Repair && one.result != Evidence::OpenQuestion)
        console.paragraph("  Confirmed: ", one.message);
  }
  printAlsoFound(console, triage.alsoFound);
  if (triage.verdict == Verdict::Undetermined ||
      (triage.verdict == Verdict::Miscompile && console.wantsDetails()))
    printChecks(console, triage.evidence, "Open questions:", console.wantsDetails());
}

std::string whyNotDrafted(Verdict verdict) {
  if (blameOf(verdict) == Blame::Compiler)
    return "";
  if (blameOf(verdict) == Blame::Unknown)
    return "its verdict is undetermined, so nothing shows that the compiler is at fault";
  return fmt::format(
      "its verdict is {}: the compiler is within its rights, and wrongcode run says what to fix",
      toString(verdict));
}

} // namespace wrongcode
