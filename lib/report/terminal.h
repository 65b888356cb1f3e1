#pragma once

#include "report/console.h"
#include "report/report.h"

namespace wrongcode {

/// The grid, the findings, what did not run, and the result. `brief` leaves out the grid and the details.
void printReport(Console &console, const Report &report, bool brief);

void printGrid(Console &console, const Report &report);
void printFinding(Console &console, const Report &report, size_t index, bool brief);

/// What the verdict means, the source line, the witness and the mend.
void printVerdict(Console &console, const Judgement &judgement);

/// All but the witnesses.
void printChecks(Console &console, const std::vector<Evidence> &evidence, std::string_view titleOfDoubts);
void printCommands(Console &console, const std::string &title, const Words &commands);

inline std::string verdictAndKind(const Judgement &judgement) {
  return judgement.verdict + (judgement.kind ? " (" + *judgement.kind + ")" : "");
}

/// For --dry-run.
void printCellList(Console &console, const Report &report);

/// Each error on standard error, whatever stream the report takes.
void printErrors(const Words &errors);
void printNotDone(Console &console, const Words &errors);

/// What sets a cell apart from others of its toolchain: "-O3 -march=armv8.2-a+sve at 256 bits".
std::string variantOf(const CellRecord &cell);

} // namespace wrongcode
