// Lists a project's sources and programs, by building it.
#pragma once

#include "kernel/trial.h"

namespace wrongcode {

/// How a project's run started one of its programs.
struct ProgramCall {
  std::string program;
  fs::path folder; ///< In the copy that was built.
  Args arguments;
  bool operator==(const ProgramCall &) const = default;
};

/// A project with its sources and programs, which only a build can tell; any other kernel as it is.
/// The sources stay empty if it does not build. With `calls`, the run is traced too.
Kernel surveyed(Session &session, Kernel kernel, const BuildConfig &reference,
                std::vector<ProgramCall> *calls = nullptr);

/// In place of a cell that is as-built, the first that names the flags of one of the kernel's sources and
/// `behavesAlike`. Any other cell as it is.
std::optional<BuildConfig> spelledOut(const Kernel &kernel, const BuildConfig &cell,
                                      const std::function<bool(const BuildConfig &)> &behavesAlike);

} // namespace wrongcode
