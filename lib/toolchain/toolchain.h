#pragma once

#include "execute/executor.h"
#include "model/family.h"
#include "toolchain/flags.h"

namespace wrongcode {

/// The independent family, which is asked for a second opinion.
Family otherFamily(Family family);

struct Toolchain {
  std::string name; ///< "gcc-12"; with the target, unique within one invocation.
  Family family = Family::Gcc;
  std::string version;
  std::string target;
  fs::path cDriver;
  fs::path cxxDriver;             ///< The same as cDriver where only one of the two exists.
  fs::path fortranDriver;         ///< Empty if there is none.
  bool isNamedForFortran = false; ///< It is called "gfortran-12" or "flang-19".
  Args targetFlags;               ///< What points a Clang at another target than its own.
  fs::path compiler;              ///< What the driver runs: cc1, or Clang itself.
  fs::path linker;
  bool wrapped = false; ///< The driver is a script or a launcher, which may do anything with its arguments.
  Digest fingerprint;   ///< Changes when any program or library of the toolchain is replaced.
  bool isInstalled = false; ///< By `wrongcode toolchain install`.
  std::string missing;      ///< If not empty, this one is not installed, and this says what to do.

  [[nodiscard]] std::string id() const { return name + "/" + target; }
  [[nodiscard]] std::string major() const { return version.substr(0, version.find('.')); }
  /// Flang links only for its own machine.
  [[nodiscard]] bool buildsFortran() const { return !fortranDriver.empty() && targetFlags.empty(); }
  /// "gcc", or "gfortran".
  [[nodiscard]] std::string familyName() const;
  [[nodiscard]] Args driver(Language language) const;

  /// Whether "gcc", "gcc-12", "gcc-12.2" or "gcc-12/aarch64" describes it.
  [[nodiscard]] bool matches(std::string_view pattern) const;
};

bool isOlderVersion(std::string_view version, std::string_view other);

/// Flags under which it accepts the old or lax code that another compiler has.
Args lenientFlags(const Toolchain &toolchain);

/// For an unoptimised build: flags under which the compiler prints the functions that it optimises all the
/// same, as GCC does after a pragma or an attribute. Nothing for other builds.
Args optimisedFunctionsFlags(Family family, const Args &flags);

/// Their names.
Strings optimisedFunctionsIn(std::string_view printed);

/// The start of a step that asks a toolchain about itself.
BuildStep probeStep(Args command, std::string salt);

/// The variables that change what a compiler does, with their paths made absolute.
const Args &compilerEnvironment();

} // namespace wrongcode
