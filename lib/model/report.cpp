#include "model/report.h"

#include "support/error.h"

#include <set>

namespace wrongcode {
namespace {

void fillFinding(Finding &finding, const Report &report,
                 const std::vector<std::pair<size_t, const CellCause *>> &members) {
  // The most telling cell: one that nobody expected, and that differs from its own reference.
  const auto [example, cause] = *std::ranges::min_element(members, {}, [&](const auto &member) {
    const CellRecord &cell = report.cells[member.first];
    return std::tuple(member.second->expected, !cell.rivalReference.empty(),
                      cell.tally && cell.tally->failures == 0, member.second->triage->function().empty());
  });
  std::tie(finding.example, finding.triage, finding.expected) =
      std::tie(example, cause->triage, cause->expected);
  finding.baselined = !finding.expected;
  std::set<std::string> tests;
  for (const auto &[cell, own] : members) {
    finding.cells.push_back(cell);
    finding.baselined &= own->isKnown();
    tests.insert(own->triage->tests.begin(), own->triage->tests.end());
  }
  finding.tests = {tests.begin(), tests.end()};
  finding.fails = !finding.expected && !finding.baselined && contains(report.failOn, finding.triage->verdict);
}

std::string untestedNote(const std::string &reason) { return "not tested: " + reason; }

std::string whyNotCompared(const std::string &kernel, const Strings &tests) {
  return fmt::format("{} has {} that {} in the reference too, and so {} not compared: {}. Fix {}, or list {} "
                     "in a baseline with run "
                     "--baseline FILE --update-baseline",
                     kernel, counted(tests.size(), "test"), tests.size() == 1 ? "fails" : "fail",
                     tests.size() == 1 ? "was" : "were", abbreviate(join(tests, ", "), 400),
                     tests.size() == 1 ? "it" : "them", tests.size() == 1 ? "it" : "them");
}

} // namespace

size_t Report::count(Status status) const {
  return static_cast<size_t>(std::ranges::count(cells, status, &CellRecord::status));
}

const CellRecord *Report::findReference(const std::string &id) const {
  const auto remembered = [&]() -> const CellRecord * {
    const auto place = referencePlaces.find(id);
    return place != referencePlaces.end() && place->second < references.size() &&
                   references[place->second].id == id
               ? &references[place->second]
               : nullptr;
  };
  if (!id.empty() && remembered() == nullptr)
    for (size_t i = references.size(); i-- > 0;)
      referencePlaces[references[i].id] = i;
  return remembered();
}

const CellRecord *Report::findCellOf(const std::string &kernel) const {
  const auto found = std::ranges::find(cells, kernel, &CellRecord::kernel);
  return found == cells.end() ? nullptr : &*found;
}

const ToolchainRecord *Report::findToolchain(const std::string &id) const {
  const auto found = std::ranges::find(toolchains, id, &ToolchainRecord::id);
  return found == toolchains.end() ? nullptr : &*found;
}

void addUntested(Report &report, const Strings &reasons) {
  append(report.untested, reasons);
  for (const std::string &reason : reasons)
    if (report.allowSkipped)
      report.notes.push_back(untestedNote(reason));
    else
      report.errors.push_back(untestedError(reason));
}

void listNotCompared(Report &report,
                     const std::function<bool(const CellRecord &, const std::string &)> &isAccepted) {
  for (const auto &[kernel, tests] : std::exchange(report.notCompared, {})) {
    const std::string reason = whyNotCompared(kernel, tests);
    std::erase(report.untested, reason);
    std::erase(report.errors, untestedError(reason));
    std::erase(report.notes, untestedNote(reason));
  }
  std::map<std::string, std::set<std::string>> left;
  for (const CellRecord &cell : report.cells)
    for (const std::string &test : cell.notCompared)
      if (!isAccepted || !isAccepted(cell, test))
        left[cell.kernel].insert(test);
  for (const auto &[kernel, tests] : left)
    addUntested(report, {whyNotCompared(kernel, report.notCompared[kernel] = {tests.begin(), tests.end()})});
}

void allowUntested(Report &report) {
  if (std::exchange(report.allowSkipped, true))
    return;
  for (const std::string &reason : report.untested)
    std::erase(report.errors, untestedError(reason));
  addUntested(report, std::exchange(report.untested, {}));
}

std::string untestedError(const std::string &reason) {
  return reason + "\n--allow-skipped accepts a run that was partly tested, but not one that tested nothing";
}

void eraseKernel(Report &report, const std::string &kernel) {
  std::erase_if(report.kernels, [&](const KernelRecord &one) { return one.name == kernel; });
  for (auto *list : {&report.cells, &report.references})
    std::erase_if(*list, [&](const CellRecord &one) { return one.kernel == kernel; });
}

void copyKernel(Report &to, const Report &from, const std::string &kernel) {
  eraseKernel(to, kernel);
  const auto isOfIt = [&](const std::string &name) { return name == kernel; };
  std::ranges::copy_if(from.kernels, std::back_inserter(to.kernels), isOfIt, &KernelRecord::name);
  std::ranges::copy_if(from.cells, std::back_inserter(to.cells), isOfIt, &CellRecord::kernel);
  std::ranges::copy_if(from.references, std::back_inserter(to.references), isOfIt, &CellRecord::kernel);
  for (const ToolchainRecord &toolchain : from.toolchains)
    if (to.findToolchain(toolchain.id()) == nullptr)
      to.toolchains.push_back(toolchain);
}

std::string findingId(const std::string &kernel, const TriageResult &triage) {
  return Hasher().add(kernel).add(toString(triage.verdict)).add(toString(triage.kind)).id();
}

size_t indexOfCause(const CellRecord &cell, const TriageResult &like) {
  const auto distance = [&](const CellCause &cause) {
    return std::pair(cause.triage->verdict != like.verdict || cause.triage->kind != like.kind,
                     cause.triage->functionAndFile() != like.functionAndFile());
  };
  const auto nearest = std::ranges::min_element(cell.causes, {}, distance);
  if (nearest == cell.causes.end() || distance(*nearest).first)
    throw Error("the cell {} lacks the verdict of its finding", cell.id);
  return static_cast<size_t>(nearest - cell.causes.begin());
}

std::vector<Finding> findingsOf(const Report &report) {
  std::unordered_map<std::string, std::vector<std::pair<std::string, std::string>>> functionsById;
  for (const CellRecord &cell : report.cells)
    for (const CellCause &cause : cell.causes)
      if (!cause.triage->function().empty())
        addOnce(functionsById[findingId(cell.kernel, *cause.triage)], cause.triage->functionAndFile());
  std::vector<Finding> findings;
  std::vector<std::vector<std::pair<size_t, const CellCause *>>> members;
  std::unordered_map<std::string, size_t> indexes;
  for (size_t i = 0; i < report.cells.size(); ++i)
    for (const CellCause &cause : report.cells[i].causes) {
      std::string id = findingId(report.cells[i].kernel, *cause.triage);
      // A cause whose function was not found is taken for the first, unless its own cell shows that it is not.
      const bool hasTwin = std::ranges::count(report.cells[i].causes, id, [&](const CellCause &other) {
                             return findingId(report.cells[i].kernel, *other.triage);
                           }) > 1;
      const auto &functions = functionsById[id];
      const auto [function, file] = cause.triage->function().empty() && !hasTwin && !functions.empty()
                                        ? functions[0]
                                        : cause.triage->functionAndFile();
      if (functions.size() > 1 || (hasTwin && function.empty()))
        id = Hasher().add(id).add(function).add(file).id();
      const auto [entry, isNew] = indexes.emplace(id, findings.size());
      if (isNew) {
        findings.push_back({.id = id, .cells = {}});
        members.emplace_back();
      }
      members[entry->second].emplace_back(i, &cause);
    }
  for (size_t i = 0; i < findings.size(); ++i)
    fillFinding(findings[i], report, members[i]);
  return findings;
}

void forgetBaseline(Report &report) {
  for (CellRecord &cell : report.cells)
    for (CellCause &cause : cell.causes)
      cause.baselined = false;
}

ExitStatus exitStatusOf(const Report &report) {
  if (!report.complete)
    return InterruptedStatus;
  if (std::ranges::any_of(report.findings, &Finding::fails))
    return FindingFails;
  if (report.dryRun || (report.shard && report.cells.empty()))
    return report.errors.empty() ? Success : NotDone;
  const size_t skipped = report.count(Status::Skipped);
  const bool done =
      report.errors.empty() && skipped < report.cells.size() && (skipped == 0 || !report.requireAll);
  return done ? Success : NotDone;
}

} // namespace wrongcode
