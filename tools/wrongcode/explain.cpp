#include "bisect/bisection.h"
#include "compare/record.h"
#include "explain/explainer.h"
#include "explain/patches.h"
#include "explain/reference_failures.h"
#include "explain_input.h"
#include "localize/tests.h"
#include "report/bisection_output.h"
#include "report/formats/formats.h"
#include "report/json/output.h"
#include "report/terminal/progress_bar.h"
#include "report/terminal/terminal.h"
#include "support/interrupt.h"
#include "support/output_guard.h"
#include "triage/triage.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

ExecutorSettings settingsFor(const Options &options) {
  ExecutorSettings settings = prepare(options.common);
  settings.watchesProjectData = true; // a saved verdict holds only for the data that the tests read then
  return settings;
}

class ExplainRun {
public:
  explicit ExplainRun(const Options &options)
      : options(options), deadline(deadlineAfter(Clock::now(), options.time)), input(options),
        folder(options.output), session(settingsFor(options)), console(consoleFor(options.common)) {}

  int go() {
    report.triaged = true;
    report.allowSkipped = options.matrix.allowSkipped;
    report.failOn = allVerdicts();
    if (options.time)
      interruptAfter(*options.time);
    try {
      Console unread;
      matrix = input.load(session, folder, options.common.quiet ? unread : console);
      report.requireAll = input.requireAll;
      for (const char *name : {"report.json", "report.html"})
        folder.files().removeIfUnchanged(name);
      buildAndCompare();
      findVerdicts();
      explainFindings();
      checkFailuresOfReferences();
    } catch (const Interrupted &) {
      report.complete = interruptedByTimer();
      if (interruptedByTimer())
        report.errors.emplace_back("the time ran out; the same command carries on");
    }
    printSummary();
    writeReports();
    return exitStatusOf(report);
  }

private:
  void announce(std::string_view label, const std::string &answer) {
    const std::scoped_lock lock(mutex);
    status.clear();
    if (!options.common.quiet && console.isNew(std::string(label) + answer))
      printRow(console, label, answer);
    std::fflush(stdout);
  }

  void buildAndCompare() {
    if (matrix.cells.size() == 1 && matrix.references.size() == 1)
      announce("Comparing",
               describe(matrix.cells[0].config) + " with " + describe(matrix.references[0].config));
    results = runWithProgress(session, matrix, options.common);
    for (size_t i = 0; i < results.cells.size(); ++i)
      if (const auto &difference = results.cells[i].difference)
        announce("Differs",
                 difference->tests.empty() ? difference->summary : namesOfTests(namesOf(difference->tests)));
  }

  TriageResults triageWithAnswers() {
    ProgressBar bar("Finding whose fault it is", !options.common.quiet && !options.common.verbose);
    return triageMatrix(session, matrix, results, std::bind_front(&ProgressBar::update, &bar),
                        [&](const TriageResult &cause) {
                          bar.clear();
                          announce("Verdict", verdictAndKind(cause) + inFunction(cause));
                        });
  }

  void findVerdicts() {
    key = keyOfResults(matrix, results);
    auto saved = results.complete ? folder.saved(key) : std::nullopt;
    if (saved && isWorthContinuing(*saved)) {
      report = std::move(*saved);
      announce("Continuing", "from the verdicts in " + displayPath(folder.path()));
      return;
    }
    TriageResults verdicts = results.complete ? triageWithAnswers() : withoutTriage(results);
    if (results.complete)
      findKnownUnoptimisedBugs(session, matrix, results, verdicts);
    recordResults(report, matrix, results, verdicts);
    for (Finding &finding : report.findings)
      finding.explanation = Explanation();
    if (!results.complete)
      throw Interrupted();
    folder.carryOver(saved ? saved->findings : std::vector<Finding>(), report);
    folder.save(key, report);
  }

  void explainFindings() {
    std::vector<Finding *> open;
    for (Finding &finding : report.findings)
      if (reopen(finding) && input.wants(finding))
        open.push_back(&finding);
    // A draft takes longest.
    std::ranges::stable_partition(
        open, [](const Finding *one) { return blameOf(one->triage->verdict) != Blame::Compiler; });
    for (size_t i = 0; i < open.size(); ++i) {
      const auto now = Clock::now();
      explainFinding(session, report, *open[i], divergenceAt(matrix, results, open[i]->example),
                     {.folder = folder.folderOf(*open[i]),
                      .key = key,
                      .deadline = deadline
                                      ? Deadline(now + (*deadline - now) / static_cast<int>(open.size() - i))
                                      : std::nullopt,
                      .progress = std::bind_front(&StatusLine::show, &status),
                      .announce = [&](std::string_view label, const std::string &answer) {
                        folder.save(key, report);
                        announce(label, answer);
                      }});
      folder.save(key, report);
    }
  }

  void checkFailuresOfReferences() {
    if (!report.referenceFailures.empty())
      return;
    report.referenceFailures =
        checkReferenceFailures(session, matrix, results, [&](const ReferenceFailure &failure) {
          announce("Checking", (failure.test.empty() ? failure.kernel : failure.test) +
                                   ", which fails in the reference too");
        });
    folder.save(key, report);
  }

  void printSummary() {
    const bool brief = options.common.quiet;
    status.clear();
    if (!brief)
      console.line();
    for (size_t i = 0; i < report.findings.size(); ++i)
      if (const Finding &finding = report.findings[i]; brief || !input.wants(finding))
        printFinding(console, report, i, true, "");
      else
        printExplanation(console, report, i, rootOfPatches(*matrix.cells[finding.example].kernel));
    for (const ReferenceFailure &failure : brief ? std::vector<ReferenceFailure>() : report.referenceFailures)
      printReferenceFailure(console, failure);
    printResult(console, report, brief);
  }

  void writeReports() {
    const std::string json = reportJson(report);
    const fs::path own = folder.path() / "report.json";
    if (!options.common.json.empty())
      writeJson(options.common, json);
    if (options.common.json.empty() || !isSameFile(options.common.json, own))
      folder.files().write("report.json", json);
    folder.files().write("report.html", htmlPage(report, own));
  }

  const Options &options;
  Deadline deadline;
  ExplainInput input;
  ExplainFolder folder;
  Session session;
  Console console;
  StatusLine status{!options.common.quiet};
  std::mutex mutex;
  Matrix matrix;
  MatrixResults results;
  Digest key;
  Report report;
};

} // namespace

int explainCommand(const Options &options) { return ExplainRun(options).go(); }

} // namespace wrongcode
