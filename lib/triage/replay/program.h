// Makes a program of recorded calls.
#pragma once

#include "compare/divergence.h"
#include "triage/replay/capture.h"

#include <span>

namespace wrongcode {

struct ReplayStyle {
  bool usesTypes =
      false; ///< Otherwise objects are bytes, which suits those whose pointers have another type.
  bool keepsOtherSources = false; ///< Otherwise calls into them give their recorded results.
  bool isBrief = false;           ///< It leaves out what the call did not read or write.
};

/// What a replay of several calls prints before each.
constexpr std::string_view ReplaySeparator = "\n-- the next call of the replay --\n";

struct ReplayProgram {
  Divergence divergence; ///< It has no results yet.
  Strings expected;      ///< For each call, what it prints last if it does what it did in the real run.
};

class ReplayWriter {
public:
  ReplayWriter(const CheckContext &program, const Divergence &original, std::vector<size_t> guiltySources)
      : program(program), original(original), guiltySources(std::move(guiltySources)) {}

  /// The calls are all of one function. Nothing if they cannot be written.
  std::optional<ReplayProgram> write(std::span<const RecordedCall> calls, ReplayStyle style);

  /// With its sources in files that last as long as the session, as the checks and the reducer need them.
  Divergence inFiles(Divergence replay);

private:
  std::optional<std::string> ask(const Source &source, const std::string &job, const std::string &request);

  const CheckContext &program;
  const Divergence &original;
  std::vector<size_t> guiltySources;
  fs::path folder = program.session.executor.lastingFolder();
  size_t written = 0;
  std::map<size_t, std::optional<std::string>> flattened; ///< By source.
};

/// As the recording names them: that of the function, then the others that the calls ran or used.
Strings sourcesUsedBy(std::span<const RecordedCall> calls);

} // namespace wrongcode
