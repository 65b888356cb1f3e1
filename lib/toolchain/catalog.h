// Finds the compilers on this machine.
#pragma once

#include "toolchain/devices.h"
#include "toolchain/toolchain.h"

#include <deque>

namespace wrongcode {

/// The toolchains of this machine. The references that it hands out live as long as it does.
class Catalog {
public:
  explicit Catalog(Executor &executor) : executor(executor) {}

  /// What `--cc` asks for: a name, a path, "newest-gcc", "newest-clang" or "all". The PATH comes before what
  /// `wrongcode toolchain` has installed, so that installing changes no default. It is for `target`, or else for
  /// the compiler's own. A cross compiler that is not installed comes back with `missing` set.
  /// Throws if a named compiler does not exist.
  std::vector<const Toolchain *> select(const std::string &wanted, const std::optional<std::string> &target);

  /// The same under the name of its Fortran compiler; with `missing` set if it has none.
  const Toolchain *forFortran(const Toolchain &toolchain);

  /// The one that is there without being named; or one with `missing` set.
  const Toolchain *usual(const DeviceFamily &family);

  /// Asks the named compilers about themselves side by side. `select` names them in the order that it is
  /// called, so it cannot.
  void prefetch(const Strings &wanted);

private:
  const Toolchain &identified(const fs::path &driver, const Args &targetFlags = {});
  const std::vector<const Toolchain *> &onPath();
  const std::vector<const Toolchain *> &installed();
  std::vector<const Toolchain *> ofFamily(const std::vector<const Toolchain *> &among, Family family,
                                          const std::string &target);
  const Toolchain *named(const std::string &wanted, const std::optional<std::string> &target);
  const Toolchain *retargeted(const Toolchain &found, const std::string &target);
  const Toolchain *absentGcc(const std::string &version, const std::string &target);
  const Toolchain *enrol(Toolchain toolchain);

  Executor &executor;
  OnceMap<Toolchain> identities;
  OnceMap<std::vector<const Toolchain *>> discovery;
  std::mutex mutex;
  std::deque<Toolchain> enrolled;
};

} // namespace wrongcode
