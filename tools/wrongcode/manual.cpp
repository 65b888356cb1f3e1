#include "help.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

std::string roff(const std::string &text) {
  return "\\&" + replaceAll(replaceAll(replaceAll(text, "\\", "\\e"), "-", "\\-"), "\n\n", "\n.PP\n\\&") +
         "\n";
}

std::string optionsIn(const CommandHelp &command, std::string_view group) {
  std::string text;
  for (const OptionHelp &option : command.options)
    if (option.group == group)
      text += fmt::format(".TP\n.B\n{}{}",
                          roff(join(option.names, ", ") + (option.value.empty() ? "" : " " + option.value)),
                          roff(option.help));
  return text;
}

} // namespace

std::string manualPage(const std::vector<CommandHelp> &commands) {
  std::string page = R"(.TH WRONGCODE 1 "" "wrongcode )" WRONGCODE_VERSION R"("
.SH NAME
wrongcode \- find programs that are right at \-O0 and wrong when optimised
.SH SYNOPSIS
.B wrongcode
.I command
.RI [ option ]...
.SH DESCRIPTION
wrongcode builds programs, called kernels, under a matrix of compilers, flags and targets, and compares each run
with an unoptimised reference.
It says whether the compiler or the program is at fault, narrows the fault down, and drafts the bug report.
.SH COMMANDS
)";
  // What several commands share is told once, from the one that has it all.
  Strings shared;
  for (const OptionHelp &option : commands[0].options)
    if (option.group != "Options")
      addOnce(shared, option.group);
  for (const CommandHelp &command : commands) {
    page += ".SS\n" + roff(command.name + " " + command.operands) + roff(command.help + ".");
    if (!command.operandsHelp.empty())
      page += roff("PATH: " + command.operandsHelp + ".");
    Strings taken;
    for (const OptionHelp &option : command.options)
      if (option.group != "Options")
        addOnce(taken, lowerCase(option.group.substr(0, option.group.find(' '))));
    page += optionsIn(command, "Options");
    if (!taken.empty())
      page += ".PP\n" + roff("It also takes these options: " + join(taken, ", ") + ".");
    if (!command.footer.empty())
      page += ".PP\n" + roff(command.footer);
  }
  page += ".SH OPTIONS\n";
  for (const std::string &group : shared)
    page += ".SS\n" + roff(group) + optionsIn(commands[0], group);
  return page + R"(.SH ENVIRONMENT
.TP
.B WRONGCODE_CACHE_DIR
Where builds are kept, unless \-\-cache\-dir says so.
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
The manual, in share/doc/wrongcode; wrongcode\-slurm \-\-help.
)";
}

} // namespace wrongcode
