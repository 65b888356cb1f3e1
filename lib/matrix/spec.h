// The axes of a matrix, as options and configs give them.
#pragma once

#include "support/files.h"

#include <map>
#include <set>

namespace wrongcode {

struct FlagSet {
  std::string name; ///< Empty unless a config names it.
  Args flags;
};

/// An axis whose values may depend on the target, as those of -march do.
template <class Value> struct Axis {
  std::vector<Value> values;
  std::map<std::string, std::vector<Value>> byTarget{};

  [[nodiscard]] const std::vector<Value> &on(const std::string &target) const {
    const auto found = byTarget.find(target);
    return found == byTarget.end() ? values : found->second;
  }
};

/// Leaves out the cells that fit every list that is not empty.
struct Exclusion {
  Strings kernels;
  Strings compilers;
  Strings targets;
  std::vector<FlagSet> flags;
  Strings marches;
  std::vector<int> vectorBits;
};

struct MatrixSpec {
  Strings compilers = {"newest-gcc", "newest-clang"};
  Axis<FlagSet> flags = {{{"", {"-O1"}}, {"", {"-O2"}}, {"", {"-O3"}}, {"", {"-Os"}}}};
  Axis<std::string> marches = {{""}};
  std::set<std::string> named; ///< The axes that the user gave, by their keys in a config.
  Strings targets;             ///< Empty: each compiler's own.
  std::vector<int> vectorBits; ///< Empty: what the flags or the runner fix, or else 128, 256 and 512.
  std::vector<Exclusion> exclusions;
  std::map<std::string, Args> flagSets;
  Args runner;
  std::string referenceCompiler;
  Args referenceFlags = {"-O0", "-ffp-contract=off"};
  Args commonFlags;
  bool requireAll = false;
  bool allowSkipped = false;
  bool acrossTargets = false;

  /// Those that come with wrongcode are for CPUs.
  [[nodiscard]] bool flagsAreUsers() const { return named.contains("flags"); }
};

/// The matrix options, as typed.
struct MatrixOptions {
  std::string config;
  Strings compilers;
  Args flags;
  Strings marches;
  Strings targets;
  Strings vectorBits;
  std::string runner;
  std::string referenceCompiler;
  std::string referenceFlags;
  Args commonFlags;
  bool requireAll = false;
  bool allowSkipped = false;
  bool acrossTargets = false;

  bool operator==(const MatrixOptions &) const = default;
};

MatrixSpec makeMatrixSpec(const MatrixOptions &options);

/// These read one value as the command line or a config gives it; `base` is what paths are relative to.
FlagSet parseFlagSet(const MatrixSpec &spec, const std::string &text, const fs::path &base);
std::string parseCompiler(const std::string &text, const fs::path &base);
std::string parseMarch(const std::string &text);
Args parseRunner(const std::string &text, const fs::path &base, std::string_view what = "runner");
Args parseReferenceFlags(const std::string &text, const fs::path &base);

template <class Parse> auto parseEach(const Strings &texts, Parse parse) {
  std::vector<decltype(parse(texts[0]))> values;
  values.reserve(texts.size());
  for (const std::string &text : texts)
    values.push_back(parse(text));
  return values;
}

} // namespace wrongcode
