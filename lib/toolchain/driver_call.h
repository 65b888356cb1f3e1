// Parses a compiler's command line.
#pragma once

#include "toolchain/flags.h"

namespace wrongcode {

/// What a build system asks of a compiler's driver.
struct DriverCall {
  enum class Job : uint8_t { Compile, Link, PrecompileHeader, Other };
  struct InputFile {
    std::string path;
    std::optional<Language> language; ///< Nothing for assembly and the like.
    std::string as;                   ///< The value of -x.
    size_t position = 0;              ///< In `rest`.
  };

  Job job = Job::Other;
  std::vector<InputFile> sources;
  Strings headers;            ///< Those among its inputs.
  Strings precompiledHeaders; ///< What -include-pch names.
  /// In their order: flags, sources, objects and libraries. Without -c, -o, -x, -MD and its like, and headers.
  Args rest;
  std::string output;                  ///< Empty if the call names none.
  std::optional<std::string> ruleFile; ///< Where it wants a rule for make; empty for the usual place.
  Strings ruleTargets;

  /// `rest` without the sources.
  [[nodiscard]] Args flags() const;
};

/// `driver` is the language that the driver is for.
DriverCall parseDriverCall(const Args &arguments, Language driver);

} // namespace wrongcode
