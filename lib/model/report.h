// A run's cells and findings, as plain data.
#pragma once

#include "model/difference.h"
#include "model/evidence.h"
#include "model/family.h"
#include "model/hunt_record.h"
#include "model/setting.h"
#include "model/status.h"
#include "support/rates.h"

#include <functional>
#include <map>
#include <unordered_map>

namespace wrongcode {

/// One cause of a cell's divergence.
struct CellCause {
  std::shared_ptr<const TriageResult> triage;
  bool expected = false; ///< The kernel's `expect` lists it.
  bool baselined = false;

  [[nodiscard]] bool isKnown() const { return expected || baselined; }
};

/// A cell or a reference, as plain data.
struct CellRecord {
  std::string id;
  std::string kernel;
  std::string compiler;
  std::string target;
  Args flags;
  Args matrixFlags;
  std::optional<int> vectorBits;
  Args runner;
  Digest sourceHash;
  std::string outcome;
  std::optional<Ending> ending;
  std::string reference;
  std::string rivalReference;
  Status status = Status::Skipped;
  std::string reason;
  Strings commands;
  std::shared_ptr<const Difference> difference;
  std::optional<Tally> tally; ///< If it was run more than once.
  std::vector<CellCause> causes;
  Strings notCompared; ///< Tests that fail in the same way in its reference.

  [[nodiscard]] std::string toolchain() const { return compiler + "/" + target; }
  [[nodiscard]] bool isKnown() const {
    return !causes.empty() && std::ranges::all_of(causes, &CellCause::isKnown);
  }
  [[nodiscard]] bool isExpected() const {
    return !causes.empty() && std::ranges::all_of(causes, &CellCause::expected);
  }
  [[nodiscard]] bool isBaselined() const { return isKnown() && !isExpected(); }
};

struct ToolchainRecord {
  std::string name;
  Family family = Family::Gcc;
  std::string version;
  std::string target;
  fs::path cDriver;
  fs::path cxxDriver;
  fs::path fortranDriver{}; ///< Empty unless it is named for that.

  [[nodiscard]] std::string id() const { return name + "/" + target; }
};

struct KernelRecord {
  std::string name;
  fs::path path;
  fs::path folder; ///< What paths in `commandLine` are relative to.
  Strings sources;
  Digest sourceHash;
  std::vector<Setting> commandLine;
};

/// What `explain` has made of a finding. Paths are as reports show them, and empty where there is no such file.
struct Explanation {
  std::string patch{};
  std::string reproducer{};
  std::string draft{};
  std::string page{};
  std::string pass{};
  Args workaroundFlags{}; ///< Tested on the reproducer.
  Strings notes{};        ///< Why something is missing, and what to know before filing the draft.
  bool finished = false;
};

/// What the checks say of a test that fails in the reference too.
struct ReferenceFailure {
  std::string kernel;
  std::string test;               ///< Empty for the whole run.
  std::vector<Evidence> faults{}; ///< None is shown to cause the failure.
  std::string error{};            ///< Why it was not checked.
};

struct Finding {
  std::string id;
  std::vector<size_t> cells; ///< Into Report::cells.
  size_t example = 0;        ///< The cell whose difference and triage result stand for all.
  bool expected = false;
  bool baselined = false; ///< Each of its cells that is not expected.
  bool fails = true;
  Strings news{};                               ///< Under a baseline, what that lacks of it.
  std::shared_ptr<const TriageResult> triage{}; ///< The example's.
  Strings tests{};                              ///< Of all its cells.
  std::optional<Explanation> explanation{};
};

struct BaselineEntry {
  std::string kernel;
  std::string family;
  std::string target;
  Verdict verdict = Verdict::Undetermined;
  std::string kind;             ///< As the file has it, so it may be none that is known.
  std::optional<double> ulps{}; ///< The largest difference that is accepted; nothing for any.
  std::string reason{};
  std::optional<std::string> function{}; ///< Nothing for any; empty for a finding that has none.
  std::optional<Strings> tests{};        ///< Those that may differ, sorted; nothing for any.
  std::optional<std::string> file{};     ///< Of the function; nothing for any.

  [[nodiscard]] auto keyWithoutFunction() const {
    return std::tuple_cat(std::tie(kernel, family, target), std::tuple(toString(verdict)), std::tie(kind));
  }
  [[nodiscard]] auto key() const { return std::tuple_cat(keyWithoutFunction(), std::tie(function, file)); }
};

/// What became of a baseline's entries that no cell matches.
struct BaselineUse {
  std::string file;
  std::vector<BaselineEntry> gone;     ///< Their cells ran, and no longer give them.
  std::vector<BaselineEntry> untested; ///< Their cells did not all run, or are no part of this run.
};

/// What `merge` needs of one shard beyond its cells.
struct ShardRecord {
  Shard shard;
  std::map<std::string, Digest> identity;
  Strings errors; ///< These and the notes are of the whole run, and the same in every shard.
  Strings notes;
  std::vector<CellSummary> summaries;
  Strings untested{}; ///< Of the whole run too.
  /// Digests of the files that its builds and runs read, and of all that each reference's build read.
  std::map<std::string, Digest> inputs{};
};

struct Report {
  bool complete = true;
  bool dryRun = false;
  bool triaged = false;
  bool requireAll = false;
  bool allowSkipped = false;
  std::vector<Verdict> failOn; ///< The verdicts that fail the run.
  std::vector<ToolchainRecord> toolchains;
  std::vector<KernelRecord> kernels;
  std::vector<CellRecord> cells;
  std::vector<CellRecord> references;
  std::vector<Finding> findings;
  Strings errors;
  Strings notes;
  Strings untested; ///< Each is among the errors too, or with `allowSkipped` among the notes.
  std::map<std::string, Strings> notCompared; ///< By kernel, the tests that `untested` speaks of.
  std::vector<ReferenceFailure> referenceFailures;
  std::optional<BaselineUse> baseline;
  std::optional<ShardRecord> shard;
  std::optional<HuntRecord> hunt;
  std::optional<std::vector<KnownBugsWorkaround>> knownBugs; ///< Of `run --known`.

  [[nodiscard]] size_t count(Status status) const;
  [[nodiscard]] const CellRecord *findReference(const std::string &id) const;
  /// Its first cell; in a hunt, each kernel that has a finding has only one.
  [[nodiscard]] const CellRecord *findCellOf(const std::string &kernel) const;
  [[nodiscard]] const ToolchainRecord *findToolchain(const std::string &id) const;

  /// Where `findReference` last saw each. It is checked before it is believed.
  mutable std::unordered_map<std::string, size_t> referencePlaces{};
};

/// Adds to what was not tested.
void addUntested(Report &report, const Strings &reasons);

/// Says which tests were not compared, in place of what it said before. `isAccepted` leaves some out.
void listNotCompared(Report &report,
                     const std::function<bool(const CellRecord &, const std::string &test)> &isAccepted = {});

std::string untestedError(const std::string &reason);

/// Turns the errors about what was not tested into notes.
void allowUntested(Report &report);

/// Copies the records of one kernel from a report to another, in place of any that it has. The findings stay as they were.
void copyKernel(Report &to, const Report &from, const std::string &kernel);
void eraseKernel(Report &report, const std::string &kernel);

/// The same on every machine, and after edits.
std::string findingId(const std::string &kernel, const TriageResult &triage);

/// Groups the causes of all cells by kernel, verdict, kind and function.
std::vector<Finding> findingsOf(const Report &report);

/// The one that has the verdict and kind of `like`, and its function too if any has. Throws if there is none.
size_t indexOfCause(const CellRecord &cell, const TriageResult &like);

inline const CellCause &causeIn(const CellRecord &cell, const Finding &finding) {
  return cell.causes[indexOfCause(cell, *finding.triage)];
}

/// Null for a compiler's crash.
inline const Difference *differenceOf(const Report &report, const Finding &finding) {
  return (finding.triage->difference ? finding.triage->difference : report.cells[finding.example].difference)
      .get();
}

void forgetBaseline(Report &report);

enum ExitStatus : uint8_t {
  Success = 0,
  FindingFails = 1,
  NotDone = 2,
  GitBisectSkips = 125,
  GitBisectStops = 128,
  InterruptedStatus = 130
};

ExitStatus exitStatusOf(const Report &report);

/// A finding of a stored report, with all that it takes to run its example cell again.
struct SavedFinding {
  std::string id;
  Verdict verdict;
  KernelRecord kernel;
  CellRecord cell;
  CellRecord reference;
  ToolchainRecord toolchain;
  ToolchainRecord referenceToolchain;
  std::string origin; ///< What generated the kernel, in a hunt.
  Strings tests{};
  bool fails = true;
  std::optional<std::pair<CellRecord, ToolchainRecord>>
      rival{}; ///< The reference that disagrees with its own.
};

} // namespace wrongcode
