// How a cell came out, as plain data.
#pragma once

#include "support/process.h"

#include <array>

namespace wrongcode {

enum class Status : uint8_t { Match, Diverged, CompilerCrash, BuildError, Skipped };

inline constexpr std::array AllStatuses = {Status::Match, Status::Diverged, Status::CompilerCrash,
                                           Status::BuildError, Status::Skipped};

std::string toString(Status status);

/// Throws for a name that is not known.
Status parseStatus(const std::string &name);

/// What keeps a cell that agrees with its reference from being a match.
struct Proof {
  std::string untested;          ///< Why it tested nothing, and what to change.
  Strings partlyTested;          ///< What it left out. `--allow-skipped` lets such a cell match.
  bool repeatsReference = false; ///< As the user asked, with -O0, say. That is no error beside other cells.
};

/// All that the review of a kernel needs to know of one cell. A shard's report keeps these for `merge`.
struct CellSummary {
  std::string kernel;
  std::string target;
  std::string toolchain;
  std::string flags;      ///< The matrix's.
  std::string builtFlags; ///< The same, or its reference's where that is what does not build.
  Status status = Status::Skipped;
  std::string reason;
  bool rejected = false;
  bool rejectedAtLink = false;
  bool ran = false;
  Ending ending;
  bool failed = false; ///< In a way that the kernel does not declare.
  std::string said;    ///< The start of its standard error, if it failed or lacks an output.
  Strings unwritten;
  Strings compared; ///< Notes on how little of it is compared.
  Strings notes;    ///< The build's.
  Proof proof;
  Strings named;      ///< As in `Cell`, but for what had no effect on it.
  Strings overridden; ///< The rest.
  bool onlyWitnesses = false;
  bool inapplicable = false;
};

} // namespace wrongcode
