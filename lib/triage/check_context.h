// What a check is given: the program, and the toolchains that it may use.
#pragma once

#include "compare/results.h"
#include "kernel/location.h"

namespace wrongcode {

/// The toolchains that triage may call as witnesses: any on the machine, not only those of the matrix.
class CheckerToolchains {
public:
  explicit CheckerToolchains(Session &session) : session(session) {}

  /// Those that are installed, newest first.
  const std::vector<const Toolchain *> &all(Family family, const std::string &target);

  /// The one to ask first; null if there is none. For Clang, the one that the helper is built on.
  const Toolchain *first(Family family, const std::string &target);

  /// Null unless both the helper and its Clang are installed.
  const Program *helper();
  const Toolchain *helpersClang(const std::string &target);

  /// One of the LLVM that the helper runs on.
  std::optional<fs::path> llvmProgram(const std::string &name);

  Session &session;

private:
  OnceMap<fs::path> ownClang;
  OnceMap<std::vector<const Toolchain *>> lists;
  OnceMap<std::optional<Program>> helpers;
};

/// A kernel, and the reference whose language, target and runner the checks take over.
class CheckContext {
public:
  CheckContext(CheckerToolchains &checkers, const Kernel &kernel, BuildConfig reference,
               std::shared_ptr<const Outcome> outcome, std::shared_ptr<const Repetition> repetition = {})
      : checkers(checkers), session(checkers.session), kernel(kernel), reference(std::move(reference)),
        outcome(std::move(outcome)), repetition(std::move(repetition)) {}

  [[nodiscard]] const std::string &target() const { return reference.toolchain->target; }
  [[nodiscard]] bool isNative() const { return reference.runner.command.empty(); }
  [[nodiscard]] bool usesOpenMp() const;
  [[nodiscard]] bool isHosted() const { return kernel.project && kernel.project->isHosted; }

  /// As `CheckerToolchains` has them, but only those that build this kernel's language.
  [[nodiscard]] std::vector<const Toolchain *> allCheckers(Family family, const std::string &target) const;
  [[nodiscard]] const Toolchain *firstChecker(Family family, const std::string &target) const;

  [[nodiscard]] const FlagFacts &factsOf(const BuildConfig &config) const {
    return session.builder.facts(*config.toolchain, linkLanguage(kernel.sources), config.flags);
  }

  /// What is linked in as it is, beyond the reach of the checks.
  [[nodiscard]] Strings prebuilt() const;

  /// `config` under another toolchain, without the flags that this does not know.
  [[nodiscard]] BuildConfig under(const Toolchain &toolchain, BuildConfig config) const;

  /// An unoptimised build with line numbers and time to spare, for the toolchain's own target. On the host
  /// it stands in for an emulated reference as nearly as it can.
  [[nodiscard]] BuildConfig forChecking(const Toolchain &toolchain, const Args &flags) const;

  /// If the toolchain refuses the kernel as old or lax, `config` gains the flags under which it does not.
  KernelTrial attempt(BuildConfig &config) const;
  [[nodiscard]] std::shared_ptr<const Outcome> outcomeOf(BuildConfig config) const {
    return attempt(config).outcome;
  }
  [[nodiscard]] Strings commands(const BuildConfig &config) const {
    return reproduction(kernel, config, "check.bin");
  }

  /// Whether a build of this toolchain's, with checks in it, has come to the program's own end.
  [[nodiscard]] bool ranToEnd(const Toolchain &toolchain, const Ending &ending) const;

  void recordEmulatorCrash(const std::string &reason) const;

  /// Adds an open question if the emulator crashed in an attempt since the last call: that experiment ruled nothing out.
  void noteEmulatorCrash(std::vector<Evidence> &evidence) const;

  /// Has wrongcode-clang read one source as the reference does, and do `job` on it.
  /// Nothing if it is not installed, or cannot read the source.
  [[nodiscard]] std::optional<std::string> askHelper(const Source &source, const Args &job) const;

  /// False where either did not build.
  [[nodiscard]] bool same(const std::shared_ptr<const Outcome> &a,
                          const std::shared_ptr<const Outcome> &b) const;
  [[nodiscard]] bool differ(const std::shared_ptr<const Outcome> &a,
                            const std::shared_ptr<const Outcome> &b) const;

  /// As against system headers, sanitizer runtimes and kernel.h.
  [[nodiscard]] bool isUsersFile(const std::string &file) const;
  [[nodiscard]] bool sourcesMention(const Strings &texts) const;

  CheckerToolchains &checkers;
  Session &session;
  const Kernel &kernel;
  const BuildConfig reference;
  const std::shared_ptr<const Outcome> outcome;
  const std::shared_ptr<const Repetition> repetition; ///< Of the reference, if it has been repeated.
  Strings focus; ///< The monitor follows only calls into the files of these names, if there are any.

private:
  mutable std::mutex mutex;
  mutable std::string firstEmulatorCrash;
};

/// With OpenMP's pragmas and functions, but one thread and none of its runtime.
BuildConfig withSerialOpenMp(BuildConfig config);

/// "gcc-12 at -O3"
std::string nameOf(const BuildConfig &config);

/// "clang-19 at -O3 -mavx2 -ffp-contract=off": for a build that the user did not ask for, and cannot look up.
std::string nameWithFlags(const BuildConfig &config);

} // namespace wrongcode
