#pragma once

#include "execute/workplace.h"
#include "kernel/project/journal.h"
#include "kernel/trial.h"

namespace wrongcode {

/// One build and run of a project, in a copy that lasts as long as this does.
class ProjectBuild {
public:
  /// With `tracesCalls`, its programs write down how they are called.
  ProjectBuild(Workbench &bench, const Kernel &kernel, const Setup &setup, bool tracesCalls = false);

  /// Shaped like that of any other kernel: a step for each of the kernel's sources, then one for the rest.
  Trial trial;

  /// The compilations and links that went well, without the build system's own trials.
  std::vector<JournalEntry> entries;

  [[nodiscard]] fs::path tree() const { return place.path() / "tree"; }
  [[nodiscard]] fs::path calls() const { return place.path() / "calls"; }
  [[nodiscard]] Workplace &workplace() { return place; }

  /// Of a link: the files that the wrapper did not make from C or C++.
  [[nodiscard]] Words untestedIn(const JournalEntry &link) const;
  [[nodiscard]] Words untested() const;

private:
  ProjectBuild(Workbench &bench, const Kernel &kernel, const Setup &setup, bool tracesCalls,
               const Words &leftOut);

  /// Libraries in the project that its build takes as they are, but makes if they are missing.
  static const Words &leftoversOf(Workbench &bench, const Kernel &kernel, const Setup &setup);

  [[nodiscard]] std::vector<Source> runtimeSources() const;
  [[nodiscard]] Words inCopy(const Words &command) const;
  [[nodiscard]] WrapperOrders orders(bool tracesCalls) const;
  [[nodiscard]] Words environment() const;
  void installTools() const;
  std::optional<StepResult> buildAndRun();
  std::optional<StepResult> takeEntries();
  [[nodiscard]] StepResult resultOf(const JournalEntry &entry);
  [[nodiscard]] StepResult failureSaying(const std::string &message);
  [[nodiscard]] std::string reportsOfChecks() const;
  [[nodiscard]] std::vector<fs::path> runnableFiles() const;
  /// Why the run tested nothing; empty if it may have.
  std::string reviewWhatRan(const std::vector<fs::path> &opened);
  void noteWhatWasNotTested();

  Workbench &bench;
  const Kernel &kernel;
  const Project &project;
  const Setup &setup;
  Workplace place;
  std::optional<JournalEntry> failed;
  Words foreignPrograms;
  std::map<Digest, const JournalEntry *> byOutput;
};

/// Builds and runs it, unless this invocation has done the same before.
Trial tryProject(Workbench &bench, const Kernel &kernel, const Setup &setup);

/// The command for a shell that does the same.
std::string replayLine(const Kernel &kernel, const Setup &setup);

} // namespace wrongcode
