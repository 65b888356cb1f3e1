#pragma once

#include "model/report.h"
#include "report/terminal/console.h"

namespace wrongcode {

/// The grid, the findings, what did not run, and the result. `brief` leaves out the grid and the details.
/// `file` is where its JSON is saved, if anywhere.
void printReport(Console &console, const Report &report, bool brief, const std::string &file);

/// The part of that which follows the findings.
void printResult(Console &console, const Report &report, bool brief);

/// A finding that has an explanation. `rootOfPatch` is where its patch applies.
void printExplanation(Console &console, const Report &report, size_t index, const fs::path &rootOfPatch);
void printReferenceFailure(Console &console, const ReferenceFailure &failure);

void printKnownBugs(Console &console, const Report &report, bool brief);
void printKnownAs(Console &console, const KnownAs &bug);

void printGrid(Console &console, const Report &report);
void printHunt(Console &console, const Report &report, bool brief);
void printFinding(Console &console, const Report &report, size_t index, bool brief, const std::string &file);

/// In one line.
void printKnownFinding(Console &console, const Report &report, const Finding &finding);

/// The same, for a file.
std::string findingAsText(const Report &report, size_t index);

/// "8 cells: 6 match, 2 diverged"
std::string tally(const Report &report);

/// "1200 functions, 35 loops a second, 71% vectorised; 3 hits, 2 distinct faults"
std::string tallyOf(const HuntRecord &hunt);

/// "PASSED: no divergence", "FAILED: 1 finding fails the run"
std::string resultOf(const Report &report);

/// Why a finding does not fail the run: "expected", "in the baseline". Empty if it does.
std::string_view whyItDoesNotFail(const Finding &finding);

/// How many cells were skipped for each reason.
std::map<std::string, size_t> reasonsForSkipping(const Report &report);

/// What the verdict means, the source line, the next step and the witness. `nextStep` is for a verdict that has no usual fix.
void printVerdict(Console &console, const TriageResult &triage, const std::string &nextStep = "");

/// Why a finding with this verdict is nothing for a compiler's tracker; empty if it is.
std::string whyNotDrafted(Verdict verdict);

/// All but the witnesses.
void printChecks(Console &console, const std::vector<Evidence> &evidence, std::string_view titleOfQuestions,
                 bool withClean);
void printCommands(Console &console, const std::string &title, const Strings &commands);

inline std::string verdictAndKind(const TriageResult &triage) {
  return toString(triage.verdict) + (triage.kind ? " (" + toString(triage.kind) + ")" : "");
}

/// " in extend", or empty.
inline std::string inFunction(const TriageResult &triage) {
  return triage.function().empty() ? "" : " in " + triage.function();
}

/// The first few, and how many more there are.
std::string namesOfTests(const Strings &tests);

/// For --dry-run.
void printCellList(Console &console, const Report &report);

/// Each error on standard error, whatever stream the report takes.
void printErrors(const Strings &errors);
void printNotDone(Console &console, const Strings &errors);

/// What sets a cell apart from others of its toolchain: "-O3 -march=armv8.2-a+sve at 256 bits".
std::string variantOf(const CellRecord &cell);

} // namespace wrongcode
