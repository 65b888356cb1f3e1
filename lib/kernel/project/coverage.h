// How much of what a project runs was built with the cell's flags.
#pragma once

#include "execute/plan.h"
#include "kernel/project/journal.h"
#include "kernel/project/loader_log.h"

#include <set>

namespace wrongcode {

/// What one build and run of a project left to go by.
struct BuildRecord {
  fs::path tree;
  fs::path untouched; ///< A copy of the project in which nothing was built.
  const std::vector<JournalEntry> &entries;
  int64_t started = 0;          ///< By the clock that stamps files.
  std::set<fs::path> opened{};  ///< Programs and libraries that were there before the run, and that it used.
  std::set<fs::path> created{}; ///< Those that the run made.
  bool runLinks = false;        ///< Then it may be the linker that opened a library.
  /// Opening a program is not starting it. Unless this is set, only a traced build can tell.
  bool startIsCertain = false;
  std::optional<std::vector<LoadedProgram>> loaded{}; ///< In a traced build.
};

struct CoverageReview {
  Coverage coverage;
  Strings foreign; ///< All that was linked or started, and was not compiled from C or C++ by the wrapper.
  std::vector<const JournalEntry *> used; ///< The compilations of C and C++ that may have gone into what ran.
  /// The file name of each program that ran, with the compilations that its link names itself.
  std::map<std::string, std::vector<const JournalEntry *>> programs;
};

CoverageReview reviewCoverage(const BuildRecord &record);

std::string unwrappedReason(const std::string &what);

/// The programs and shared libraries, and other files that can be run.
std::vector<fs::path> runnableAmong(std::vector<fs::path> files);

} // namespace wrongcode
