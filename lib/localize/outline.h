// The functions and loops of a kernel's sources, and copies of the sources with edits in them.
#pragma once

#include "kernel/trial.h"
#include "model/evidence.h"

#include <set>

namespace wrongcode {

struct InsertionPoint {
  Location location; ///< With a column only if other code comes first on the line.
  size_t offset = 0; ///< In its source, once the headers are in it.
};

struct Insertion {
  size_t offset = 0;
  std::string text;

  bool operator==(const Insertion &) const = default;
};

struct Definition {
  std::string name;
  Strings symbols{};
  InsertionPoint start{};
  size_t lastLine = 0;
  std::vector<InsertionPoint> loops{};
  bool callsOwnCode = false;
  bool callsUnseenCode = false; ///< Such as another source's, or a library's.
  Strings callees{};
  std::string parameters{}; ///< "(int, char)", if the name is overloaded.
  size_t operators = 0;
  bool isLambda = false;
  bool isAlwaysInlined = false;
  std::optional<Insertion> beforeAttribute{}; ///< Where one can be written, and what it needs in front.
  std::pair<size_t, size_t> whole{};          ///< Offsets, around any macros that it is written with.

  [[nodiscard]] std::string fullName() const { return name + parameters; }
  [[nodiscard]] bool holds(const Location &location) const;
};

/// A source with the text of its headers in it.
struct SourceOutline {
  size_t source;
  std::string text;
  std::vector<Definition> definitions;
  fs::path file{}; ///< That the text is from, until a #line says otherwise.
};

/// What differs from the cell in a build that mixes good and bad code.
struct Mix {
  std::set<size_t> unoptimised{};                        ///< Sources.
  std::map<size_t, std::vector<Insertion>> insertions{}; ///< By source.

  Mix &operator+=(const Mix &more);
};

/// Reads each source once. Safe to call from any number of threads.
class Outlines {
public:
  /// Has wrongcode-clang do a job on a source; nothing if it cannot.
  using Helper = std::function<std::optional<std::string>(const Source &, const Args &job)>;

  Outlines(const Kernel &kernel, Helper helper) : kernel(kernel), helper(std::move(helper)) {}

  /// Null if the helper cannot read it.
  const SourceOutline *of(size_t source);

  /// Has the helper do a job on the outline's text.
  [[nodiscard]] std::optional<std::string> ask(const SourceOutline &outline, const std::string &job) const;

  /// The sources that may read this file.
  [[nodiscard]] std::vector<size_t> readersOf(const fs::path &file) const;

  /// The outline of a source with a function that holds the location; null if there is none.
  const SourceOutline *holding(const Location &location);

  /// The innermost function that holds it and has a name; null if there is none.
  const Definition *around(const Location &location);

  /// Sets its `function`, if that can be found.
  void nameFunction(Location &location);

  /// `whole` with the mix's changes. `plain` says how to compile without optimising.
  Kernel mixed(Kernel whole, const Mix &mix, const BuildConfig &plain);

  const Kernel &kernel;

private:
  Helper helper;
  OnceMap<std::optional<SourceOutline>> outlines;
};

/// The same source with another text.
Source copyOf(const Source &source, size_t index, std::string text);

} // namespace wrongcode
