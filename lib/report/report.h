#pragma once

#include "compare/judgement.h"

namespace wrongcode {

/// A cell or a reference, as plain data.
struct CellRecord {
  std::string id;
  std::string kernel;
  std::string compiler;
  std::string target;
  Words flags;
  Words matrixFlags;
  std::optional<int> vectorBits;
  Words runner;
  Digest sourceHash;
  std::string outcome;
  std::string ending;
  std::string reference;
  std::string rivalReference;
  Status status = Status::Skipped;
  std::string reason;
  Words commands;
  std::shared_ptr<const Difference> difference;
  std::shared_ptr<const Judgement> judgement;
  bool expected = false; ///< The kernel's `expect` lists its judgement.

  [[nodiscard]] std::string toolchain() const { return compiler + "/" + target; }
};

struct KernelRecord {
  std::string name;
  fs::path path;
  fs::path folder; ///< What paths in `commandLine` are relative to.
  Words sources;
  Digest sourceHash;
  std::vector<Setting> commandLine;
};

struct Finding {
  std::string id;
  std::vector<size_t> cells; ///< Into Report::cells.
  size_t example = 0;        ///< The cell whose difference and judgement stand for all.
  bool expected = false;
  bool fails = true;
};

struct Report {
  bool complete = true;
  bool dryRun = false;
  bool triaged = false;
  bool requireAll = false;
  Words failOn; ///< The verdicts that fail the run.
  std::vector<Toolchain> toolchains;
  std::vector<KernelRecord> kernels;
  std::vector<CellRecord> cells;
  std::vector<CellRecord> references;
  std::vector<Finding> findings;
  Words errors;
  Words notes;

  [[nodiscard]] size_t count(Status status) const;
  [[nodiscard]] const CellRecord *findReference(const std::string &id) const;
};

/// Fills in the toolchains, kernels, cells and references, and then the findings.
void recordResults(Report &report, const Matrix &matrix, const MatrixResults &results,
                   const Judgements &judgements);

/// The same on every machine, and after edits.
std::string findingId(const std::string &kernel, const Judgement &judgement);

/// Groups the cells that have a judgement by kernel, verdict and kind.
std::vector<Finding> findingsOf(const Report &report);

enum ExitStatus : uint8_t {
  Success = 0,
  FindingFails = 1,
  NotDone = 2,
  GitBisectSkips = 125,
  GitBisectStops = 128,
  InterruptedStatus = 130
};

ExitStatus exitStatusOf(const Report &report);

} // namespace wrongcode
