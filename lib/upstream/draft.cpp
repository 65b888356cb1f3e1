#include "upstream/draft.h"

#include "reduce/scripts.h"
#include "support/shell.h"
#include "upstream/compiler_explorer.h"
#include "upstream/text.h"
#include "upstream/tracker.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

bool isNameLetter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '-';
}

/// Where no letter of a name follows, and `fits` says so of the start of the word and of what follows.
template <class Fits>
std::string replaceWhere(std::string text, const std::string &from, std::string_view to, Fits fits) {
  for (size_t at = 0; !from.empty() && (at = text.find(from, at)) != std::string::npos; ++at) {
    const size_t word = at == 0 ? 0 : text.find_last_of(" \t\n\"'=<>", at - 1) + 1;
    if (const char after = text[at + from.size()];
        !isNameLetter(after) && fits(std::string_view(text).substr(word, at - word), after)) {
      text.replace(at, from.size(), to);
      at += to.size() - 1;
    }
  }
  return text;
}

/// A user may be called "dev" or "gcc".
bool isSystemsFolder(std::string_view folder) {
  constexpr std::array systems = {"/usr/", "/lib/", "/bin/", "/dev/"};
  const std::string_view path = folder.substr(folder.find('/'));
  return path == "/" || startsWithAny(path, systems);
}

Strings warningsFor(const BugReportData &data) {
  const Divergence &divergence = data.divergence;
  const Toolchain &toolchain = *divergence.cell.toolchain;
  Strings warnings;
  if (const auto &known = data.bisection.knownAs)
    warnings.push_back(
        fmt::format("It is probably the same as {} ({}).{}", known->kernel, known->reportInWords(),
                    known->report.empty() ? "" : " Read that report before you file another."));
  Strings newer = familyVersions(data, Answer::Good);
  std::erase_if(newer,
                [&](const std::string &version) { return !isOlderVersion(toolchain.version, version); });
  const auto &releases = data.bisection.releases;
  if (releases && releases->ofNewest != Answer::Bad)
    warnings.push_back(ofNewestInWords(toolchain, *releases));
  if (!newer.empty() && (!releases || releases->ofNewest == Answer::CannotTell))
    warnings.push_back(
        fmt::format("A newer {} here is already right ({}). The fault may be fixed, or only hidden: search "
                    "the tracker first.",
                    toolchain.familyName(), join(newer, ", ")));
  if (const auto packager = packagerOf(data.versionOutput))
    warnings.push_back(
        fmt::format("This compiler is a distribution's build ({}). Report it there, or first see the fault "
                    "with an upstream build, such as Compiler Explorer's.",
                    *packager));
  if (!divergence.isCrash() && !data.survivesCautiousFlags)
    warnings.push_back(
        fmt::format("It does not fail in the same way with {}. A compiler's team reads that as a sign of "
                    "undefined behaviour, though no check found any.",
                    shellJoin(data.cautiousFlags)));
  if (!divergence.isCrash() && !divergence.cell.runner.command.empty())
    warnings.emplace_back("It was only run through an emulator or a runner, which can have faults of its "
                          "own. Try it on hardware, or read bad.s.");
  if (!divergence.isCrash() && !data.selfChecking)
    warnings.emplace_back("The program does not check itself, so the test needs a check of yours.");
  if (std::ranges::any_of(divergence.cell.flags,
                          [](const std::string &flag) { return flag.ends_with("=native"); }))
    warnings.emplace_back(
        "The fault needs a flag with =native, which means something else on another machine.");
  const KernelOptions &options = divergence.kernel.options;
  if (options.standardInput || !options.inputs.empty() ||
      !filterFlags(divergence.cell.flags, isPreprocessorFlag).empty() ||
      !libraryFoldersOf(divergence.cell.flags).empty())
    warnings.emplace_back("The program still needs files of yours, which are not in this folder.");
  return warnings;
}

} // namespace

std::string Privacy::scrubbed(std::string text) const {
  text = replaceAll(std::move(text), (folder / "").string(), "");
  const std::string root = (fs::path(home) / "").parent_path();
  text = replaceWhere(std::move(text), root == "/" ? "" : root, "$HOME",
                      [](std::string_view before, char) { return !before.ends_with('/'); });
  return replaceWhere(std::move(text), user, "$USER", [](std::string_view before, char after) {
    return before.ends_with('/') ? !isSystemsFolder(before)
                                 : after == '@' && (before.empty() || !isNameLetter(before.back()));
  });
}

UpstreamDraft draftForUpstream(const BugReportData &data, const Privacy &privacy, Seconds patience) {
  const Divergence &divergence = data.divergence;
  const Tracker &tracker = trackerOf(data);
  UpstreamDraft draft{privacy.scrubbed(upstreamTitle(data)), std::string(tracker.address), data.sources,
                      warningsFor(data)};
  for (const TextFile &source : data.sources)
    if (privacy.scrubbed(source.text) != source.text)
      draft.warnings.push_back(source.name +
                               " named your home folder or you, and was changed: try reproduce.sh.");
  append(draft.files, data.preprocessed);
  draft.files.push_back({"reproduce.sh", reproductionScript(divergence, patience)});
  draft.files.push_back(tracker.test(data));
  draft.files.push_back({"version.txt", data.versionOutput});
  append(draft.files, data.bisection.dumps);

  constexpr size_t longestLink = 8000; // what web servers commonly take
  BuildConfig cell = divergence.cell;
  for (std::string &flag : cell.flags)
    flag = privacy.scrubbed(flag);
  std::string link = compilerExplorerLink(cell, divergence.kernel.sources[0].language,
                                          privacy.scrubbed(data.sources[0].text));
  if (divergence.kernel.language() == Language::Fortran && cell.toolchain->target != "x86_64") {
    link.clear();
  } else if (data.sources.size() > 1 || link.size() > longestLink) {
    link.clear();
    draft.warnings.emplace_back("The program is too much for a Compiler Explorer link.");
  }
  Strings attachments;
  for (const TextFile &file : draft.files)
    attachments.push_back(file.name);
  draft.files.insert(draft.files.begin(),
                     {std::string(tracker.reportName), upstreamText(data, link, attachments)});
  for (TextFile &file : draft.files)
    file.text = privacy.scrubbed(std::move(file.text));
  return draft;
}

} // namespace wrongcode
