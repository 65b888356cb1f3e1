#include "compare/merge.h"

#include "compare/results.h"
#include "support/error.h"

#include <set>

namespace wrongcode {
namespace {

Shard partOf(const Report &report) { return report.hunt ? report.hunt->shard : report.shard->shard; }

std::string labelOf(const Report &report) {
  return fmt::format("{}/{}", partOf(report).index, partOf(report).count);
}

/// Its program may lie elsewhere on another machine.
std::string generatorOf(const HuntRecord &hunt) {
  Args command = hunt.generator;
  if (!command.empty())
    command[0] = hunt.origin();
  return join(command, "\n");
}

std::map<std::string, Digest> identityIn(const Report &report) {
  if (!report.hunt)
    return report.shard->identity;
  return {{"seeds", std::to_string(report.hunt->seed)},
          {"generators", generatorOf(*report.hunt)},
          {"matrices or compiler versions", report.hunt->matrix}};
}

void requireSameRun(const NamedReport &first, const NamedReport &other) {
  const Report &a = first.report;
  const Report &b = other.report;
  Strings differences;
  if (partOf(a).count != partOf(b).count)
    differences.emplace_back("numbers of shards");
  auto others = identityIn(b);
  for (const auto &[part, digest] : identityIn(a))
    if (others[part] != digest)
      differences.push_back(part);
  if (std::tie(a.triaged, a.requireAll, a.failOn) != std::tie(b.triaged, b.requireAll, b.failOn))
    addOnce(differences, std::string("options"));
  if (!differences.empty())
    throw Error("{} is a foreign shard: it and {} come from runs with different {}", other.name, first.name,
                join(differences, ", "));
}

void requireSameInputs(const std::vector<NamedReport> &shards) {
  std::map<std::string, const NamedReport *> firstReaders;
  for (const NamedReport &one : shards)
    for (const auto &[input, digest] : one.report.shard->inputs)
      if (const NamedReport &first = *firstReaders.emplace(input, &one).first->second;
          first.report.shard->inputs.at(input) != digest)
        throw Error(
            "{} and {} were built from different inputs: {} is not the same; run them again on one checkout",
            first.name, one.name, input);
}

void requireWholeRun(const std::vector<NamedReport> &shards) {
  std::map<size_t, std::string> names;
  for (const NamedReport &one : shards) {
    if (!one.report.shard && !one.report.hunt)
      throw Error("{} is not a shard: it was made without --shard", one.name);
    if (!one.report.complete || one.report.dryRun)
      throw Error("{}, shard {}, {}; run it again", one.name, labelOf(one.report),
                  one.report.dryRun ? "is of a --dry-run" : "was interrupted");
    requireSameRun(shards[0], one);
    if (const auto [earlier, isNew] = names.emplace(partOf(one.report).index, one.name); !isNew)
      throw Error("shard {} is repeated: in {} and in {}", labelOf(one.report), earlier->second, one.name);
  }
  const size_t count = partOf(shards[0].report).count;
  Strings missing;
  for (size_t index = 1; index <= count; ++index)
    if (!names.contains(index))
      missing.push_back(fmt::format("{}/{}", index, count));
  if (!missing.empty())
    throw Error("{} missing: {}", missing.size() == 1 ? "a shard is" : "shards are",
                abbreviate(join(missing, ", "), 400));
}

/// Several shards may have run one reference, or seen one kernel or toolchain. One run lists each once,
/// where its first cell is.
void addParticipants(Report &merged, const std::vector<NamedReport> &shards) {
  std::map<std::string, const CellRecord *> references;
  std::map<std::string, const ToolchainRecord *> toolchains;
  std::set<std::string> kernels;
  for (const auto &[name, report] : shards) {
    for (const CellRecord &reference : report.references)
      references.emplace(reference.id, &reference);
    for (const ToolchainRecord &toolchain : report.toolchains)
      toolchains.emplace(toolchain.id(), &toolchain);
    for (const KernelRecord &kernel : report.kernels)
      if (kernels.insert(kernel.name).second)
        merged.kernels.push_back(kernel);
  }
  for (const CellRecord &cell : merged.cells)
    if (const auto reference = references.extract(cell.reference))
      merged.references.push_back(*reference.mapped());
  for (const auto &[id, reference] : references)
    merged.references.push_back(*reference);
  for (const auto *list : {&merged.cells, &merged.references})
    for (const CellRecord &cell : *list)
      if (const auto toolchain = toolchains.extract(cell.toolchain()))
        merged.toolchains.push_back(*toolchain.mapped());
}

} // namespace

Report mergeShards(std::vector<NamedReport> shards, bool allowSkipped) {
  if (const Report &only = shards[0].report;
      shards.size() == 1 && !only.shard && (!only.hunt || only.hunt->shard.count == 1)) {
    if (allowSkipped)
      allowUntested(shards[0].report);
    return std::move(shards[0].report);
  }
  requireWholeRun(shards);
  std::ranges::sort(shards, {}, [](const NamedReport &one) { return partOf(one.report).index; });
  if (shards[0].report.hunt)
    return mergeHunts(std::move(shards));
  requireSameInputs(shards);
  const Report &first = shards[0].report;
  Report merged;
  merged.allowSkipped = allowSkipped || std::ranges::all_of(shards, [](const NamedReport &one) {
                          return one.report.allowSkipped;
                        });
  std::tie(merged.triaged, merged.requireAll, merged.failOn) =
      std::tie(first.triaged, first.requireAll, first.failOn);
  std::vector<CellSummary> summaries;
  for (auto &[name, report] : shards) {
    if (report.shard->summaries.size() != report.cells.size())
      throw Error("{} is damaged: its shard does not describe each of its cells", name);
    append(summaries, report.shard->summaries);
    std::ranges::move(report.cells, std::back_inserter(merged.cells));
    for (const std::string &error : report.shard->errors)
      addOnce(merged.errors, error);
  }
  // A shard has seen only some cells of a kernel, and that is too few to tell whether it tested anything.
  const Review review = reviewKernels(summaries, false, merged.allowSkipped);
  for (size_t i = 0; i < summaries.size(); ++i) {
    const auto skipped = review.skipped.find(i);
    std::tie(merged.cells[i].status, merged.cells[i].reason) =
        skipped != review.skipped.end() ? std::pair(Status::Skipped, skipped->second)
                                        : std::pair(summaries[i].status, summaries[i].reason);
  }
  forgetBaseline(merged);
  append(merged.errors, review.errors);
  addUntested(merged, first.shard->untested + review.untested);
  append(merged.notes, first.shard->notes + review.notes);
  listNotCompared(merged);
  addParticipants(merged, shards);
  merged.findings = findingsOf(merged);
  return merged;
}

} // namespace wrongcode
