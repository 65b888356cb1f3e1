// Records the calls of some functions, in an unoptimised run.
#pragma once

#include "support/json.h"
#include "triage/check_context.h"

namespace wrongcode {

/// A line of what lib/runtime/capture writes. Only wrongcode-clang reads the objects in it.
struct RecordedCall {
  struct Symbol {
    std::string name;
    std::string source; ///< Its path in that build.
  };

  std::string json;
  Symbol function;
  std::string caller; ///< Empty if none of the user's functions is.
  size_t number = 0;  ///< In its process, from 1.
  /// The functions that it ran and the globals that it used, where only one source defines them.
  std::vector<Symbol> used{};
  /// What the functions of other sources returned, by the source that called them.
  std::vector<std::pair<Symbol, uint64_t>> results{};
};

/// Runs a build whose last runtime source logs calls, and passes on each line of the log. False if it does not run.
bool runWithCallLog(const CheckContext &program, BuildConfig config,
                    const std::function<void(std::string_view, const Json &)> &onCall);

/// The outermost calls of these symbols, without those that repeat an earlier call's inputs.
/// Nothing if the program cannot be built or run that way.
std::optional<std::vector<RecordedCall>> recordCalls(const CheckContext &program, const Strings &symbols);

/// The source whose path ends most like the recorded one. Of equals, it takes one of `preferred`.
std::optional<size_t> sourceRecordedAs(const Kernel &kernel, const fs::path &recorded,
                                       const std::vector<size_t> &preferred);

} // namespace wrongcode
