#pragma once

#include "reduce/workshop.h"

namespace wrongcode {

/// Tries what wrongcode-clang's passes propose on the keeper's draft.
class PassRunner {
public:
  explicit PassRunner(Workshop &shop) : shop(shop) {}

  /// Whether it changed the draft. "a+b" tries what both propose, the most promising first;
  /// "harmless-a+b" tries only their harmless edits.
  bool run(std::string_view pass);

  /// Makes all the edits of each pass in turn, and only tries the end result: what one of them breaks often lies
  /// in code that the next takes away.
  bool runUnchecked(const Words &passes);

  /// An edit that has failed once is not tried again until this is called. False if none was passed over.
  bool forgetFailures();

  /// Whether the helper could not read some source, so that only whole lines of it could go.
  [[nodiscard]] bool fellBackOnLines() const { return unreadable; }

private:
  bool runOn(size_t source, std::string_view pass);
  std::vector<TextEdit> proposals(size_t source, std::string_view pass);
  std::vector<TextEdit> onlyUnreached(size_t source, const std::vector<TextEdit> &edits);

  Workshop &shop;
  std::set<Digest> failed;
  std::map<std::string, Digest>
      fruitless; ///< For a pass and a source, the draft that it last found nothing in.
  bool passedOver = false;
  bool unreadable = false;
};

} // namespace wrongcode
