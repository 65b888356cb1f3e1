#pragma once

#include "model/test_result.h"
#include "support/files.h"
#include "toolchain/object_symbols.h"

#include <map>
#include <memory>
#include <set>

namespace wrongcode {

/// Compilations, each named as `Source::unit` is.
using Units = std::set<std::string>;

/// What the stub for one compilation has, and what it lacks.
struct StubPlan {
  Digest mark{}; ///< Equal objects get equal stubs.
  bool isNeededOnceLoaded = false;
  std::vector<ObjectSymbols::Symbol>
      symbols{};              ///< Data too, so that a link takes the same members of an archive.
  Strings references{};       ///< To the project's other symbols, for the same reason.
  Strings otherDefinitions{}; ///< All but its functions. Code that uses one of these needs the real object.
  Strings undefined{};
};
using StubPlans = std::map<std::string, StubPlan>;

/// What a trial may leave undone. One that turns out to need more is repeated with it.
struct Shortcuts {
  bool rebuilds = true;            ///< From a recording, in place of running the build system.
  Units stubbed{};                 ///< Not compiled, for the test runs none of their code.
  std::set<std::string> varying{}; ///< Generated files that depend on the flags, so no rebuild may use them.
  Args matrixFlags{};              ///< Only these call for another configuration; a check's own do not.
  bool areTested = false;          ///< They have been seen to change neither side's result.
};

/// A folder with a build system of its own.
struct Project {
  fs::path directory;
  std::vector<Args> build;
  Args run;
  Strings resultFiles{}; ///< Patterns for the JUnit or TAP files that the run writes.

  bool isMostlyFortran = false; ///< By the number of its sources.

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
  std::map<std::string, Digest> generated{};                                  ///< As in `Coverage`.
  std::shared_ptr<const StubPlans> stubPlans = std::make_shared<StubPlans>(); ///< By unit.

  std::optional<Shortcuts> shortcuts{};
  [[nodiscard]] bool isStubbed(const std::string &unit) const {
    return shortcuts && shortcuts->stubbed.contains(unit);
  }

  /// In place of the cell's, for the compilations that the kernel's sources do not list.
  std::optional<Args> otherFlags{};
  bool othersAsBuilt = false;

  std::map<fs::path, std::string> patched{}; ///< The text that these files get in each copy.
};

} // namespace wrongcode
