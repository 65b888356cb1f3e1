#include "matrix/shard.h"

#include "support/error.h"

#include <set>

namespace wrongcode {

Matrix shardOf(const Matrix &whole, Shard shard) {
  const auto startOf = [&](size_t index) {
    return whole.cells.begin() +
           static_cast<ptrdiff_t>((whole.cells.size() * index + shard.count - 1) / shard.count);
  };
  Matrix part{{startOf(shard.index - 1), startOf(shard.index)},
              {},
              whole.notes,
              whole.untested,
              {},
              true,
              whole.allowSkipped,
              whole.acrossTargets,
              whole.needsTwoTargets};
  const auto addElsewhere = [&](const auto &begin, const auto &end, const Cell &own) {
    for (auto cell = begin; cell != end && cell->kernel == own.kernel; ++cell)
      if (cell->reference)
        append(part.elsewhere, {*cell, whole.references[*cell->reference]});
  };
  if (!part.cells.empty()) {
    addElsewhere(std::make_reverse_iterator(startOf(shard.index - 1)), whole.cells.rend(),
                 part.cells.front());
    addElsewhere(startOf(shard.index), whole.cells.end(), part.cells.back());
  }
  const auto groupOf = [&](const Cell &reference) {
    return whole.acrossTargets ? reference.kernel->name
                               : keyAcrossCompilers(*reference.kernel, reference.config);
  };
  std::set<Digest> groups;
  for (const Cell &cell : part.cells)
    if (cell.reference)
      groups.insert(groupOf(whole.references[*cell.reference]));
  std::vector<size_t> newIndexes;
  for (const Cell &reference : whole.references) {
    newIndexes.push_back(part.references.size());
    if (groups.contains(groupOf(reference)))
      part.references.push_back(reference);
  }
  for (Cell &cell : part.cells)
    if (cell.reference)
      cell.reference = newIndexes[*cell.reference];
  return part;
}

std::map<std::string, Digest> identityOf(const Matrix &whole, const MatrixSpec &spec) {
  // Each machine may have its checkout elsewhere.
  const auto portable = [here = fs::current_path().string()](const Args &words) {
    return replaceAll(join(words, "\n"), here, ".");
  };
  Hasher cells;
  Hasher sources;
  Hasher options;
  std::set<std::string> compilers;
  const Kernel *previous = nullptr;
  for (const Cell &cell : whole.cells) {
    const BuildConfig &config = cell.config;
    cells.add(cell.kernel->name).add(config.toolchain->id()).add(portable(config.flagsAsTyped()));
    cells.add(std::to_string(config.runner.vectorBits.value_or(0)));
    compilers.insert(config.toolchain->id() + " " + config.toolchain->version);
    if (std::exchange(previous, cell.kernel) == cell.kernel)
      continue;
    sources.add(cell.kernel->sourceHash).add(digestOfFile(cell.kernel->path).value_or(""));
    for (const Setting &setting : cell.kernel->commandLine)
      options.add(setting.key).add(portable({setting.value}));
  }
  options.add(portable(spec.referenceFlags + spec.runner + Args{spec.referenceCompiler}));
  if (spec.acrossTargets)
    options.add("across targets");
  return {{"cells", cells.digest()},
          {"compiler versions", Hasher().add(Strings(compilers.begin(), compilers.end())).digest()},
          {"options", options.digest()},
          {"sources", sources.digest()}};
}

} // namespace wrongcode
