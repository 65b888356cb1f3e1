#pragma once

#include "reduce/context.h"

namespace wrongcode {

/// Tries what wrongcode-clang's passes propose on the history's candidate.
class PassRunner {
public:
  explicit PassRunner(ReduceContext &context) : context(context) {}

  /// Whether it changed the candidate. "a+b" tries what both propose, the most promising first;
  /// "harmless-a+b" tries only their harmless edits.
  bool run(std::string_view pass);

  /// Makes all the edits of each pass in turn, and only tries the end result: what one of them breaks often lies
  /// in code that the next takes away.
  bool runUnchecked(const Strings &passes);

  /// An edit that has failed once is not tried again until this is called. False if none was passed over.
  bool forgetFailures();

  /// Whether the helper could not read some source, so that only whole lines of it could go.
  [[nodiscard]] bool fellBackOnLines() const { return unreadable; }

private:
  bool runOn(size_t source, std::string_view pass);
  std::vector<TextEdit> proposals(size_t source, std::string_view pass);
  std::vector<TextEdit> onlyUnreached(size_t source, const std::vector<TextEdit> &edits);

  ReduceContext &context;
  std::set<Digest> failed;
  std::map<std::string, Digest>
      fruitless; ///< For a pass and a source, the candidate that it last found nothing in.
  bool passedOver = false;
  bool unreadable = false;
};

} // namespace wrongcode
