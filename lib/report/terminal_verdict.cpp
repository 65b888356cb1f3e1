#include "report/terminal.h"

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
        fmt::format("    {}: ", one.check),
        one.message + (one.location ? fmt::format(" ({}:{})", one.location->file, one.location->line) : ""));
  }
}

} // namespace

std::string_view meaningOf(std::string_view verdict) {
  if (verdict == "miscompile")
    return "The compiler is at fault, as far as these checks can tell.";
  if (verdict == "compiler-crash")
    return "The compiler is at fault: it failed while it built the program.";
  if (verdict == "undefined-behavior")
    return "The program is at fault: it has undefined behaviour.";
  if (verdict == "floating-point")
    return "Neither side is wrong: the compiler is allowed to round this differently.";
  if (verdict == "unspecified")
    return "The program relies on something that the language leaves open.";
  if (verdict == "nondeterministic")
    return "The program's result varies by itself, so its builds cannot be compared.";
  return "Whether the compiler or the program is at fault has not been established.";
}

void printCommands(Console &console, const std::string &title, const Words &commands) {
  console.line("  " + title);
  for (const std::string &command : commands)
    console.indented(4, command, Style::Cyan);
}

void printChecks(Console &console, const std::vector<Evidence> &evidence, std::string_view titleOfDoubts) {
  printEach(console, evidence, Evidence::Clean, "Checks that ran clean:");
  printEach(console, evidence, Evidence::NotRun, "Checks that did not run, and so are not clean:");
  printEach(console, evidence, Evidence::Observed, "Also seen:");
  printEach(console, evidence, Evidence::Doubt, titleOfDoubts);
}

void printVerdict(Console &console, const Judgement &judgement) {
  if (judgement.verdict == "compiler-crash")
    return;
  console.paragraph("  ", meaningOf(judgement.verdict));
  if (judgement.location)
    printLocation(console, *judgement.location);
  if (judgement.verdict != "undetermined" && !judgement.evidence.empty()) {
    const Evidence &witness = judgement.evidence[0];
    console.paragraph(fmt::format("  Witness ({}): ", witness.check), witness.message);
    if (judgement.verdict != "miscompile")
      printCommands(console, "To see the witness again, paste:", witness.commands);
  }
  if (judgement.verdict == "miscompile" || judgement.verdict == "undetermined")
    printChecks(console, judgement.evidence, "Ruling these out would settle it:");
  if (!judgement.mend.empty())
    console.paragraph("  Usual mend: ", judgement.mend, Style::Green);
}

} // namespace wrongcode
