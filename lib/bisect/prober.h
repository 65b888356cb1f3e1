#pragma once

#include "compare/divergence.h"
#include "search/answer.h"

#include <set>

namespace wrongcode {

/// Asks whether a variant of one divergence still shows it. Safe to call from any number of threads.
class Prober {
public:
  Prober(Workbench &bench, const Divergence &divergence, std::function<void(size_t builds)> onBuild);

  /// The cell with these flags in place of its own.
  [[nodiscard]] Setup with(Words flags) const;
  [[nodiscard]] Setup adding(const Words &flags) const { return with(divergence.cell.flags + flags); }

  /// Good if it agrees with the reference. Bad if it goes wrong as the cell does: with the same crash of the
  /// compiler, or with another result and the cell's ending.
  Answer test(const Setup &setup) { return test(divergence.kernel, setup); }
  Answer test(const Kernel &kernel, const Setup &setup) { return answerTo(run(kernel, setup)); }
  [[nodiscard]] Answer answerTo(const CellResult &result) const;
  [[nodiscard]] bool agrees(const CellResult &result) const;

  /// Whether further runs, as many as are quick, all give this answer.
  bool repeats(Setup setup, Answer answer, size_t mostRuns);

  CellResult run(const Kernel &kernel, Setup setup);

  /// Builds without running. Returns what each step that was reached said on standard error.
  Words messages(const Setup &setup);
  std::string messagesOfStep(const Setup &setup, size_t step);

  /// What the compiler prints of one source, as `how` says. Empty if it fails.
  std::string print(const Setup &setup, size_t source, const Words &how);

  /// Asks the cell's compiler about itself, with an empty source.
  StepResult askCompiler(const Words &flags);

  [[nodiscard]] bool isLink(size_t step) const { return step >= divergence.kernel.sources.size(); }
  [[nodiscard]] bool usesLto() const;
  [[nodiscard]] unsigned width() const { return bench.executor.settings().jobs; }
  size_t builds();

  Workbench &bench;
  const Divergence &divergence;
  /// Damaged memory ends a program in many ways, so a search that finds no other answer may allow them all.
  bool anyEndingCounts = false;

private:
  void count(const Kernel &kernel, const Setup &setup, const Words &how = {});

  std::function<void(size_t)> onBuild;
  std::mutex mutex;
  std::set<Digest> built;
};

} // namespace wrongcode
