#pragma once

#include "model/test_result.h"
#include "support/files.h"

#include <map>

namespace wrongcode {

/// A folder with a build system of its own.
struct Project {
  fs::path directory;
  std::vector<Args> build;
  Args run;
  Strings resultFiles{}; ///< Patterns for the JUnit or TAP files that the run writes.

  std::optional<TestId> test{}; ///< The only one whose result counts.
  bool runsOnlyTest = false;    ///< The others are left out, where the runners allow that.
  bool isHosted = false;        ///< As in `Coverage`. A sanitizer's runtime then has to be preloaded.

  struct LinkedProgram {
    std::string name;
    std::vector<size_t> sources; ///< Into the kernel's: those that the link takes.
    Strings libraries;           ///< The prebuilt ones, as a link names them.
  };
  /// What a survey has found, along with the kernel's sources.
  bool surveyed = false;
  std::vector<LinkedProgram> programs{};
  std::vector<LinkedProgram> libraries{};            ///< The shared ones.
  std::map<fs::path, std::vector<size_t>> readers{}; ///< For each of its files, the sources that read it.
  Strings untested{}; ///< What goes into the programs and was not compiled from C or C++ by the wrapper.
  fs::path built{};   ///< The copy that was built.

  /// In place of the cell's, for the compilations that the kernel's sources do not list.
  std::optional<Args> otherFlags{};
  bool othersAsBuilt = false;

  std::map<fs::path, std::string> patched{}; ///< The text that these files get in each copy.
};

} // namespace wrongcode
