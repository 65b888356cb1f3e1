#include "explain/explainer.h"

#include "explain/assembly.h"
#include "explain/patches.h"
#include "kernel/project/survey.h"
#include "localize/tests.h"
#include "reduce/extraction.h"
#include "report/formats/finding_page.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/output_folder.h"
#include "triage/check_context.h"
#include "upstream/drafting.h"

namespace wrongcode {
namespace {

class Explainer {
public:
  Explainer(Session &session, const Report &report, Finding &finding, const Divergence &whole,
            const ExplainJob &job, std::optional<KnownAs> &knownAs)
      : session(session), report(report), finding(finding), triage(*finding.triage),
        explanation(*finding.explanation), whole(whole), job(job), knownAs(knownAs),
        kernel(surveyed(session, whole.kernel, whole.reference)), checkers(session),
        program(checkers, kernel, whole.reference, whole.expected),
        outlines(kernel, std::bind_front(&CheckContext::askHelper, &program)) {}

  void go() {
    makeFolders(job.folder);
    writePage(listingsOfFunction());
    const bool isCompilers = blameOf(triage.verdict) == Blame::Compiler;
    if (!isCompilers && explanation.patch.empty())
      patchProgram();
    explanation.finished = !isCompilers || followCompiler();
  }

private:
  static SourceEdits repairOf(const TriageResult &cause) {
    SourceEdits edits;
    for (const Evidence &one : cause.evidence)
      append(edits, cause.verdict == Verdict::UndefinedBehavior ? one.edits : SourceEdits());
    return edits;
  }

  /// Where several faults break one test, the first gets the patch for them all.
  void patchProgram() {
    std::vector<SourceEdits> candidates = {repairOf(triage)};
    if (candidates[0].empty())
      return;
    SourceEdits together;
    for (size_t i = indexOfCause(example(), triage); i < example().causes.size(); ++i)
      if (const TriageResult &cause = *example().causes[i].triage;
          triage.tests.empty() || std::ranges::find_first_of(cause.tests, triage.tests) != cause.tests.end())
        append(together, repairOf(cause));
    if (together.size() > candidates[0].size())
      candidates.push_back(std::move(together));
    writeFirstPatchThatWorks(candidates, "the repair");
  }

  void writeFirstPatchThatWorks(const std::vector<SourceEdits> &candidates, std::string_view what) {
    job.progress("Testing a patch", "");
    Strings testsOfCauses;
    for (const auto &cause : example().causes)
      append(testsOfCauses, cause.triage->tests);
    std::string reason = fmt::format("{} would lie outside the sources that can be edited", what);
    for (const SourceEdits &edits : candidates) {
      const auto patch = patchOf(edits, rootOfPatches(whole.kernel));
      const auto outcome = patch ? outcomeWith(session, whole, edits, outlines) : nullptr;
      if (outcome && isFixedIn(*outcome, whole, triage.tests, testsOfCauses)) {
        explanation.patch = displayPath(job.folder / OutputFolder(job.folder).write("fix.patch", *patch));
        return job.announce("Patch", explanation.patch);
      }
      if (patch && !outcome)
        reason = fmt::format("{} could not be tested", what);
      else if (patch)
        reason = fmt::format("{} does not make {}{}", what,
                             triage.tests.empty() ? "the builds agree" : "the test pass",
                             example().causes.size() > 1 ? " by itself; see the other findings" : "");
    }
    explanation.notes.push_back(fmt::format("No patch: {}.", reason));
  }

  /// False if the time ran out before the reduction had ended.
  bool followCompiler() {
    if (!example().rivalReference.empty())
      throw Error(
          "the unoptimised builds of two compilers or targets disagree, so there is no pass to look for");
    if (infoOf(kernel.language()).needsGpu)
      throw Error("only what GCC or Clang builds can be bisected and reduced");
    job.progress("Isolating the guilty code", "");
    const Divergence alone = withoutBuildSystem(session, ofThisCause());
    if (explanation.patch.empty())
      workAround(alone);

    // The rest is for bisecting the result.
    constexpr int tenthsForReducing = 7;
    const auto now = Clock::now();
    const Drafted drafted = draftIntoFolder(
        session, alone,
        {.folder = job.folder,
         .finding = finding.id,
         .sourceHash = job.key,
         .deadline =
             job.deadline ? Deadline(now + (*job.deadline - now) * tenthsForReducing / 10) : std::nullopt,
         .progress = [&](std::string_view activity, std::string_view state) {
           job.progress("Drafting the report", fmt::format("{}, {}", lowerCase(activity), state));
         }});
    const std::vector<TextFile> &files = drafted.draft.files;
    knownAs = drafted.knownAs;
    explanation.draft = displayPath(job.folder / files.at(0).name);
    explanation.reproducer = displayPath(job.folder / files.at(1).name);
    append(explanation.notes, drafted.draft.warnings);
    if (const auto listings = listingsOfDraft(files); !listings.empty())
      writePage(listings);
    job.announce("Draft", explanation.draft);
    return drafted.isReduced;
  }

  /// Searches follow the first cause that they meet, so a later one needs a test to itself.
  [[nodiscard]] Divergence ofThisCause() const {
    const size_t own = indexOfCause(example(), triage);
    Strings tests = triage.tests;
    for (size_t i = 0; i < own; ++i)
      std::erase_if(
          tests, [&](const std::string &test) { return contains(example().causes[i].triage->tests, test); });
    if (own > 0 && tests.empty())
      throw Error("the same run differs for another cause too; fix that one and run again");
    Divergence one = whole;
    one.kernel = kernel;
    return narrowToOneTest(session, one, tests);
  }

  void workAround(const Divergence &alone) {
    const Bisection bisection = bisect(
        session, alone, {.onlyPassAndWorkaround = true, .progress = [&](std::string_view, size_t builds) {
                           job.progress("Finding the pass", counted(builds, "build"));
                         }});
    if (!bisection.complete)
      throw Interrupted();
    explanation.workaroundFlags = bisection.workaroundFlags.value_or(Args());
    if (bisection.pass) {
      explanation.pass = bisection.pass->name;
      const auto culprit = bisection.pass->laterCulprit();
      job.announce("Guilty pass",
                   explanation.pass +
                       (culprit ? ", which only exposes a fault in " + inWords(*culprit) : ""));
    }
    if (triage.location && isCpuLanguage(kernel.language()))
      writeFirstPatchThatWorks(workaroundsFor(*triage.location, bisection, *whole.cell.toolchain, outlines),
                               "an annotation of the function");
  }

  std::vector<ListingPair> listingsOfFunction() {
    const SourceOutline *outline =
        triage.location && isCpuLanguage(kernel.language()) ? outlines.holding(*triage.location) : nullptr;
    if (outline == nullptr)
      return {};
    const auto under = [&](const BuildConfig &config) {
      return Listing{describe(config),
                     instructionsIn(assemblyOf(session, kernel.sources[outline->source], config),
                                    outlines.around(*triage.location)->symbols)};
    };
    return {{"Assembly", under(whole.reference), under(whole.cell)}};
  }

  [[nodiscard]] std::vector<ListingPair> listingsOfDraft(const std::vector<TextFile> &files) const {
    const auto textOf = [&](std::string_view stem) {
      const auto file =
          std::ranges::find_if(files, [&](const TextFile &one) { return one.name.starts_with(stem); });
      return file != files.end() ? std::string_view(file->text) : "";
    };
    const auto linesOf = [&](std::string_view stem) {
      const auto lines = split(textOf(stem), '\n');
      return Strings(lines.begin(), lines.end());
    };
    std::vector<ListingPair> pairs = {
        {"Assembly of the reproducer",
         {"Right: without the guilty step", instructionsIn(textOf("good."), {})},
         {"Wrong: with it", instructionsIn(textOf("bad."), {})}},
        {"IR of the reproducer", {"Before the pass", linesOf("before.")}, {"After it", linesOf("after.")}}};
    std::erase_if(pairs,
                  [](const ListingPair &pair) { return pair.good.lines.empty() || pair.bad.lines.empty(); });
    return pairs;
  }

  void writePage(const std::vector<ListingPair> &listings) {
    explanation.page = displayPath(
        job.folder / OutputFolder(job.folder).write("index.html", findingPage(report, finding, listings)));
  }

  [[nodiscard]] const CellRecord &example() const { return report.cells[finding.example]; }

  Session &session;
  const Report &report;
  const Finding &finding;
  const TriageResult &triage;
  Explanation &explanation;
  const Divergence &whole;
  const ExplainJob &job;
  std::optional<KnownAs> &knownAs;
  Kernel kernel; ///< With its sources listed.
  CheckerToolchains checkers;
  CheckContext program;
  Outlines outlines;
};

} // namespace

void explainFinding(Session &session, const Report &report, Finding &finding, const Divergence &whole,
                    const ExplainJob &job) {
  Explanation &explanation = *finding.explanation;
  explanation.notes.clear();
  explanation.finished = false;
  TriageResult triage = *finding.triage;
  try {
    Explainer(session, report, finding, whole, job, triage.knownAs).go();
  } catch (const Error &error) {
    explanation.notes.push_back(fmt::format(
        "No {}: {}", blameOf(finding.triage->verdict) == Blame::Compiler ? "draft" : "patch", error.what()));
    explanation.finished = true;
  }
  finding.triage = std::make_shared<const TriageResult>(std::move(triage));
}

} // namespace wrongcode
