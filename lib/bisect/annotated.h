#pragma once

#include "bisect/prober.h"
#include "compare/judgement.h"
#include "triage/subject.h"

namespace wrongcode {

struct Spot {
  Location location; ///< With a column only if other code comes first on the line.
  size_t offset = 0; ///< In its source, once the headers are in it.
};

struct Definition {
  std::string name;
  Words symbols;
  Spot start;
  size_t lastLine = 0;
  std::vector<Spot> loops;
  bool callsOwnCode = false;
};

/// Knows the kernel's functions and loops, and builds copies of it with lines put in front of one.
class Annotator {
public:
  /// `step` is the build step that matters: one source, or the link for all.
  Annotator(Prober &prober, const Subject &subject, size_t step);

  /// These give null where the helper could not read the source, or it is not the user's.
  [[nodiscard]] const Definition *withSymbol(std::string_view symbol) const;
  [[nodiscard]] const Definition *around(const Location &location) const;
  [[nodiscard]] const Spot *loopAt(const Location &location) const;

  /// Whether the copy is wrong without the lines and right with them.
  bool cures(const Spot &spot, const std::string &lines, const Setup &setup);

private:
  struct Unit {
    size_t source;
    std::string text;
    std::vector<Definition> definitions;
  };

  Prober &prober;
  std::vector<Unit> units;
};

} // namespace wrongcode
