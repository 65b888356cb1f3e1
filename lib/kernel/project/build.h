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

  [[nodiscard]] fs::path tree() const { return place ? place->path() / "tree" : fs::path(); }
  [[nodiscard]] fs::path calls() const { return place->path() / "calls"; }
  [[nodiscard]] Workplace &workplace() { return *place; }

  /// Of a link: the files that the wrapper did not make from C or C++.
  [[nodiscard]] Words untestedIn(const JournalEntry &link) const;
  [[nodiscard]] Words untested() const;

private:
  [[nodiscard]] WrapperOrders orders(bool tracesCalls) const;
  [[nodiscard]] Words environment() const;
  void installTools() const;
  std::optional<StepResult> buildAndRun();
  std::optional<StepResult> takeEntries();
  [[nodiscard]] StepResult resultOf(const JournalEntry &entry);
  [[nodiscard]] StepResult failureSaying(const std::string &message);
  [[nodiscard]] std::string reportsOfChecks() const;
  void noteWhatWasNotTested();

  Workbench &bench;
  const Kernel &kernel;
  const Project &project;
  const Setup &setup;
  std::optional<Workplace> place;
  std::optional<JournalEntry> failed;
  std::map<Digest, const JournalEntry *> byOutput;
};

/// Builds and runs it, unless this invocation has done the same before.
Trial tryProject(Workbench &bench, const Kernel &kernel, const Setup &setup);

/// The command for a shell that does the same.
std::string replayLine(const Kernel &kernel, const Setup &setup);

} // namespace wrongcode
