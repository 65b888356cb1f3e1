#include "explain/explain_folder.h"

#include "localize/tests.h"
#include "report/json/output.h"
#include "support/error.h"
#include "support/output_guard.h"
#include "upstream/drafting.h"

#include <nlohmann/json.hpp>
#include <sys/file.h>

namespace wrongcode {
namespace {

Json editsAsJson(const TriageResult &triage) {
  Json list = Json::array();
  for (size_t i = 0; i < triage.evidence.size(); ++i)
    for (const SourceEdit &edit : triage.evidence[i].edits)
      list.push_back({i, edit.file.string(), edit.line, edit.offset, edit.text});
  return list;
}

void restoreEdits(Finding &finding, const Json &list) {
  TriageResult triage = *finding.triage;
  for (const Json &edit : list)
    triage.evidence.at(edit.at(0))
        .edits.push_back({edit.at(1).get<std::string>(), edit.at(2), edit.at(3), edit.at(4)});
  finding.triage = std::make_shared<const TriageResult>(std::move(triage));
}

void replaceState(const fs::path &file, std::string_view text) {
  adoptOutput(file);
  replaceFile(file, text);
}

} // namespace

ExplainFolder::ExplainFolder(const fs::path &path) : folder((absoluteFrom(".", path) / "").parent_path()) {
  if (fs::exists(folder) && !isExplainFolder(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw Error("{} is there already, and wrongcode explain did not write it; name a new folder with -o",
                displayPath(folder));
  makeFolders(folder / ExplainStateName);
  lock = lockFile(folder / ExplainStateName / "lock", LOCK_EX | LOCK_NB);
  if (!lock)
    throw Error("another wrongcode explain is writing {}; name another folder with -o", displayPath(folder));
  if (!fs::exists(folder / ".gitignore"))
    files().write(".gitignore", "*\n");
}

std::optional<Report> ExplainFolder::saved(const Digest &key) const {
  const Json state =
      Json::parse(tryReadFile(folder / ExplainStateName / "state.json").value_or(""), nullptr, false);
  const fs::path file = folder / ExplainStateName / "report.json";
  if (!state.is_object() || state.value("key", Json()) != key || !fs::exists(file))
    return std::nullopt;
  Report report = readReport(file);
  for (Finding &finding : report.findings)
    restoreEdits(finding, state.at("edits").at(finding.id));
  return report;
}

void ExplainFolder::save(const Digest &key, const Report &report) const {
  const fs::path state = folder / ExplainStateName / "state.json";
  Json edits = Json::object();
  for (const Finding &finding : report.findings)
    edits[finding.id] = editsAsJson(*finding.triage);
  fs::remove(state); // or a kill in between would leave the new report under the old key
  replaceState(folder / ExplainStateName / "report.json", reportJson(report));
  replaceState(state, compactJson({{"key", key}, {"edits", edits}}));
}

bool isWorthContinuing(const Report &saved) {
  return !saved.findings.empty() && std::ranges::none_of(saved.findings, [](const Finding &finding) {
    return finding.triage->verdict == Verdict::Undetermined && finding.explanation->finished;
  });
}

void ExplainFolder::carryOver(const std::vector<Finding> &earlier, Report &report) const {
  for (Finding &finding : report.findings)
    if (const auto same = std::ranges::find(earlier, finding.id, &Finding::id);
        same != earlier.end() && finding.triage->verdict != Verdict::Undetermined)
      finding.explanation = same->explanation;
    else
      clearDraftFolder(folderOf(finding));
}

bool reopen(Finding &finding) {
  Explanation &done = *finding.explanation;
  for (std::string *file : {&done.patch, &done.reproducer, &done.draft, &done.page})
    if (!file->empty() && !fs::exists(*file))
      std::tie(*file, done.finished) = std::pair("", false);
  // What stopped a draft or a patch may have been put right.
  const bool isCompilers = blameOf(finding.triage->verdict) == Blame::Compiler;
  return !done.finished || (isCompilers ? done.draft.empty() : !done.notes.empty());
}

Digest keyOfResults(const Matrix &matrix, const MatrixResults &results) {
  Hasher key;
  key.add(WRONGCODE_VERSION).add(fs::current_path().string()).add(matrix.allowSkipped ? "partly" : "");
  for (const char *name : {"CFLAGS", "CXXFLAGS", "CPPFLAGS", "FFLAGS", "FCFLAGS", "LDFLAGS"})
    key.add(environmentValue(name)); // builds read them
  const auto add = [&](const Cell &cell, const CellResult &result) {
    const Kernel &kernel = *cell.kernel;
    key.add(cell.id).add(cell.config.toolchain->fingerprint).add(cell.config.runner.command);
    key.add(kernel.sourceHash).add(digestOfFile(kernel.path).value_or("")).add(toString(result.status));
    for (const Setting &setting : kernel.commandLine)
      key.add(setting.key).add(setting.value);
    for (const std::string &file : result.usersFiles)
      key.add(digestOfFile(file).value_or(""));
    if (const auto &difference = result.difference) // wrong values may vary from run to run
      key.add(difference->output).add(namesOf(difference->tests)).add(toString(result.outcome->ending));
  };
  for (size_t i = 0; i < matrix.cells.size(); ++i)
    add(matrix.cells[i], results.cells[i]);
  for (size_t i = 0; i < matrix.references.size(); ++i)
    add(matrix.references[i], results.references[i]);
  return key.digest();
}

} // namespace wrongcode
