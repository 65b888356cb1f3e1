// Records the calls of the Fortran procedures of some files, in an unoptimised run.
#pragma once

#include "triage/check_context.h"

namespace wrongcode {

struct FortranArgument {
  std::string name;
  std::string type;             ///< "real(8)", "character"
  size_t size = 0;              ///< Of an element, in bytes.
  std::vector<int64_t> extents; ///< The last is -1 for an array of assumed size.
  bool isPresent = true;
  bool isShaped = false; ///< It takes its shape from the actual argument.
  bool isWritten = false;
  /// By index, the bytes on entry of each element that the call used. Empty for one that was undefined.
  std::map<size_t, std::string> values;

  /// As many as it is declared with, or else as the call used.
  [[nodiscard]] size_t elements() const;
};

struct FortranCall {
  std::string file; ///< Without its folder.
  size_t line = 0;  ///< Of the procedure.
  size_t number = 0;
  std::string result; ///< Its type, or "none".
  std::vector<FortranArgument> arguments;
  bool needsInterface = false;
};

/// Only those whose arguments are all of intrinsic types, and that read nothing else that the run has set.
/// Nothing if the program cannot be built or run that way.
std::optional<std::vector<FortranCall>> recordFortranCalls(const CheckContext &program, const Strings &files);

} // namespace wrongcode
