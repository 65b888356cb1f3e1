// `wrongcode report --format upstream`.
#include "report/bisection_output.h"
#include "report/json/saved_findings.h"
#include "report/terminal/progress_bar.h"
#include "report/terminal/terminal.h"
#include "starting_point.h"
#include "support/error.h"
#include "upstream/drafting.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

UpstreamDraft draftFinding(Session &session, Options options, const SavedFinding &finding,
                           const fs::path &folder) {
  options.finding = finding.id;
  // A draft needs to claim nothing: its folder keeps clear of what is not its own.
  const StartingPoint start = findStartingPoint(session, options, [](const Kernel &) {});
  StatusLine status(!options.common.quiet);
  return draftIntoFolder(session, start.divergence,
                         {.folder = folder,
                          .finding = finding.id,
                          .sourceHash = finding.kernel.sourceHash,
                          .deadline = deadlineAfter(std::chrono::steady_clock::now(), options.time),
                          .reduced = options.reduced,
                          .moreVersions = start.named,
                          .origin = finding.origin,
                          .progress = std::bind_front(&StatusLine::show, &status)})
      .draft;
}

Json announceDraft(Console &console, const UpstreamDraft &draft, const fs::path &folder) {
  Strings names;
  for (const TextFile &file : draft.files)
    names.push_back(file.name);
  printRow(console, "Title", draft.title);
  printRow(console, "Draft", (folder / names[0]).string());
  printRow(console, "Beside it", join({names.begin() + 1, names.end()}, ", "));
  printRow(console, "File it at", draft.tracker);
  for (const std::string &warning : draft.warnings)
    printRow(console, "Warning", warning);
  return {{"folder", folder.string()},
          {"title", draft.title},
          {"tracker", draft.tracker},
          {"files", names},
          {"warnings", draft.warnings}};
}

std::vector<SavedFinding> findingsToDraft(const Options &options) {
  if (options.output.empty())
    throw Error("--format upstream needs -o DIR, where the draft goes");
  std::vector<SavedFinding> findings = readFindings(options.kernels[0]);
  if (findings.empty() || !options.finding.empty())
    return {chooseFinding(findings, options.finding, options.kernels[0])};
  return findings;
}

} // namespace

int draftCommand(const Options &options) {
  const std::vector<SavedFinding> findings = findingsToDraft(options);
  const auto wanted = std::ranges::count_if(
      findings, [](const SavedFinding &one) { return blameOf(one.verdict) == Blame::Compiler; });
  if (!options.reduced.empty() && wanted > 1)
    throw Error("--reduced is for one finding; say which with --finding");
  if (!options.reduced.empty())
    readSource(options.reduced);
  Session session(prepare(options.common));
  Console console = consoleFor(options.common);
  Json results = Json::array();
  size_t drafted = 0;
  for (const SavedFinding &finding : findings) {
    console.line(fmt::format("{}  {}: {}", finding.id, finding.kernel.name, toString(finding.verdict)),
                 Style::Bold);
    std::string reason = whyNotDrafted(finding.verdict);
    Json draft;
    try {
      const fs::path folder =
          wanted > 1 ? options.output / fs::path(finding.id).filename() : fs::path(options.output);
      if (reason.empty())
        draft = announceDraft(console, draftFinding(session, options, finding, folder), folder);
    } catch (const Error &error) {
      if (wanted == 1)
        throw;
      reason = error.what();
    }
    if (!reason.empty())
      printRow(console, "Not drafted", reason);
    drafted += reason.empty() ? 1 : 0;
    results.push_back(
        {{"finding", finding.id}, {"draft", draft}, {"reason", reason.empty() ? Json() : Json(reason)}});
    console.line();
  }
  if (!options.common.json.empty())
    writeJson(options.common, compactJson({{"schema_version", 1}, {"findings", results}}) + "\n");
  if (drafted == 0 || std::cmp_less(drafted, wanted)) {
    console.line(
        fmt::format("NOT DONE: {} for {}", counted(drafted, "draft"), counted(findings.size(), "finding")),
        Style::Red);
    return NotDone;
  }
  console.line(fmt::format("DONE: {}, for you to read and file; nothing was sent", counted(drafted, "draft")),
               Style::Green);
  return Success;
}

} // namespace wrongcode
