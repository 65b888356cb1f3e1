#include "report/bisection_output.h"
#include "report/terminal/terminal.h"
#include "support/shell.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace wrongcode {
namespace {

constexpr size_t LabelWidth = 15;

void printPass(Console &console, const Divergence &divergence, const GuiltyPass &pass, bool brief) {
  const auto &sources = divergence.kernel.sources;
  std::string text = pass.name + (pass.inBackEnd ? ", in the back end" : "");
  if (pass.step >= sources.size())
    text += ", at link time";
  else if (sources.size() > 1)
    text += ", compiling " + reportedName(divergence.kernel, sources[pass.step]);
  printRow(console, "Pass", text + (pass.role && pass.role->onlyExposes() ? ", which only exposes it" : ""));
  if (!brief) {
    console.write(padded("", LabelWidth) + "right with ").line(shellJoin(pass.good), Style::Green);
    console.write(padded("", LabelWidth) + "wrong with ")
        .line(pass.bad.empty() ? "nothing added" : shellJoin(pass.bad), Style::Red);
  }
  if (pass.role)
    printRow(console, "Cause", inWords(*pass.role));
}

void printGuiltyLocation(Console &console, const GuiltyLocation &location, bool brief) {
  const std::optional<Location> &where = location.loop ? location.loop : location.definition;
  printRow(console, "Location",
           location.function + (where ? fmt::format(" at {}:{}", where->file, where->line) : "") +
               (location.compiled != location.function && !location.compiled.empty()
                    ? ", inlined into " + location.compiled
                    : ""));
  if (const std::string line = location.loop && !brief ? sourceLine(*location.loop) : ""; !trim(line).empty())
    console.write(fmt::format("{}{} | ", padded("", LabelWidth), location.loop->line), Style::Faint)
        .line(abbreviate(trim(line), 100));
}

void printVersions(Console &console, const std::vector<VersionResult> &versions) {
  printRow(console, "Wrong with", join(versionsThatAre(Answer::Bad, versions), ", "));
  const Args good = versionsThatAre(Answer::Good, versions);
  printRow(console, "Right with",
           good.empty() ? "none that was tested; name more with --cc" : join(good, ", "));
  for (const VersionResult &version : versions)
    if (version.answer == Answer::CannotTell)
      printRow(console, "Not tested", version.toolchain->name + ": " + abbreviate(version.reason, 200));
}

void printReleases(Console &console, const Toolchain &toolchain, const ReleaseHistory &history) {
  const std::string family = toolchain.familyName();
  std::string_view label = "Releases";
  for (const auto &[major, firstBad, firstFixed] : history.series)
    if (history.series.size() > 1 || !firstFixed.empty())
      printRow(console, std::exchange(label, ""),
               fmt::format("{} {}: {}{}{}", family, major,
                           !firstBad.empty()    ? "first wrong in " + firstBad
                           : firstFixed.empty() ? "right"
                                                : "",
                           firstBad.empty() || firstFixed.empty() ? "" : ", ",
                           firstFixed.empty() ? "" : "first fixed in " + firstFixed));
  if (!history.untried.empty()) {
    printRow(console, label, "To try those in between:");
    console.line(fmt::format("{0}  wrongcode toolchain install {1}-{2}", padded("", LabelWidth), family,
                             join(history.untried, " " + family + "-")),
                 Style::Cyan);
  }
  printRow(console, "Newest", ofNewestInWords(toolchain, history));
}

void printSetting(Console &console, const SettingResults &setting) {
  Strings parts;
  for (const auto &[word, values] :
       {std::pair{"wrong", &setting.bad}, {"right", &setting.good}, {"not tested", &setting.untested}})
    if (!values->empty())
      parts.push_back(fmt::format("{} at {}", word, fmt::join(*values, ", ")));
  printRow(console, setting.name, join(parts, "; "));
}

void printWorkaround(Console &console, const Bisection &bisection) {
  const bool hasFlag = !bisection.workaroundFlags->empty();
  if (hasFlag)
    printRow(console, "Workaround",
             "Add " + bisection.workaroundFlags->front() +
                 (bisection.triage->verdict == Verdict::UndefinedBehavior
                      ? ". The program is still at fault, and only a fix makes it safe."
                      : ""));
  if (const auto &source = bisection.workaround) {
    printRow(console, hasFlag ? "" : "Workaround",
             fmt::format("{} this in front of {}, at {}:{}{}:", hasFlag ? "or put" : "Put", source->what,
                         source->before.file, source->before.line,
                         source->before.column == 0
                             ? ""
                             : fmt::format(", breaking that line before column {}", source->before.column)));
    console.indented(LabelWidth + 2, source->lines, Style::Cyan);
  }
}

void printEnd(Console &console, const Divergence &divergence, const Bisection &bisection) {
  const std::string cost =
      fmt::format("{} in {:.0f} s", counted(bisection.builds, "build"), bisection.took.count());
  if (!bisection.complete)
    console.line("INTERRUPTED after " + cost + ": this is what was established so far", Style::Yellow);
  else if (bisection.repeats == false)
    console.line("NOT DONE: " + whyItDoesNotRepeat(divergence) + ", so a search would end by chance",
                 Style::Red);
  else if (!bisection.triage && !bisection.files)
    console.line("NOT DONE: no file was found", Style::Red);
  else
    console.line("DONE: " + cost, Style::Green);
}

} // namespace

void printRow(Console &console, std::string_view label, const std::string &text) {
  console.paragraph(padded(label, LabelWidth), text, Style::Bold);
}

void printHead(Console &console, const Divergence &divergence, const std::optional<TriageResult> &triage,
               bool brief) {
  console.write(divergence.kernel.name + ": ", Style::Bold)
      .line(triage ? verdictAndKind(*triage) : "no verdict yet", Style::Red);
  if (triage && !brief && triage->verdict != Verdict::CompilerCrash)
    printVerdict(console, *triage);
  console.line();
  printRow(console, "Cell", describe(divergence.cell));
  if (divergence.isCrash())
    printRow(console, "Crash",
             divergence.result.crashSignature.empty() ? firstLine(divergence.result.reason)
                                                      : divergence.result.crashSignature);
  else
    printRow(console, "Difference", divergence.result.difference->summary);
}

void printBisection(Console &console, const Divergence &divergence, const Bisection &bisection, bool brief) {
  printHead(console, divergence, bisection.triage, brief);
  if (const auto &files = bisection.files)
    printRow(console, files->names.size() == 1 ? "File" : "Files",
             fmt::format("{}{} (of {}, in {})", join(files->names, ", "),
                         files->names.size() > 1 ? ", together" : "", files->among,
                         counted(files->runs, "run")));
  const Divergence &searched = *bisection.searched;
  if (bisection.minimalFlags)
    printRow(console, "Minimal flags",
             bisection.minimalFlags->empty() ? "none" : shellJoin(*bisection.minimalFlags));
  if (bisection.pass)
    printPass(console, searched, *bisection.pass, brief);
  if (bisection.location)
    printGuiltyLocation(console, *bisection.location, brief);
  for (const SettingResults &setting : bisection.settings)
    printSetting(console, setting);
  if (bisection.workaroundFlags)
    printRow(console, "Avoided by",
             bisection.workaroundFlags->empty() ? "no single flag was found"
                                                : join(*bisection.workaroundFlags, ", "));
  if (bisection.versions)
    printVersions(console, *bisection.versions);
  if (bisection.releases)
    printReleases(console, *searched.cell.toolchain, *bisection.releases);
  if (bisection.workaroundFlags)
    printWorkaround(console, bisection);
  if (const auto &known = bisection.knownAs) {
    printRow(console, "Known", fmt::format("Probably the same as {}: {}", known->kernel, known->title));
    printRow(console, "", known->reportInWords());
    printRow(console, "", "Evidence: " + join(known->evidence, "; "));
  }
  for (const std::string &note : bisection.notes)
    printRow(console, "Note", note);
  if (bisection.pass && console.wantsDetails()) {
    console.line();
    for (const auto &[flags, title, program] :
         {std::tuple(bisection.pass->good, "To confirm the pass, paste this, which is right:", "good.bin"),
          {bisection.pass->bad, "and this, which is wrong:", "bad.bin"}})
      printCommands(console, title, reproduction(searched.kernel, withFlags(searched.cell, flags), program));
  }
  console.line();
  printEnd(console, divergence, bisection);
}

} // namespace wrongcode
