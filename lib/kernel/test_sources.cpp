#include "kernel/test_sources.h"

#include "kernel/comments.h"
#include "support/pattern.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// A macro that stands for `assert` in each of its definitions is one.
std::string withAssertsExpanded(std::string code) {
  static const Pattern alias(
      R"(#\s*define\s+(\w+)(\([^)]*\))? +(do *\{ *)?assert\b(?!.*\b(exit|abort|return)\b).*)");
  for (Strings found; !(found = alias.groupsIn(code)).empty();) {
    code = replaceAll(code, found[0], "");
    if (!Pattern(fmt::format(R"(#\s*define\s+{}\b)", found[1])).occursIn(code))
      code = replaceAll(code, found[1] + "(", "assert(");
  }
  return code;
}

/// Giving up for lack of memory, a file, an argument or a variable of the environment tests nothing.
std::string withoutSetUp(const std::string &code, const std::string &argumentCount) {
  static const Pattern forResource(
      R"(\b(\w+) *= *(\([^()]*\) *)?((m|c|re)alloc|fopen|tmpfile) *\([^;]*;\s*)"
      R"((assert *\( *\1( *!= *(NULL|nullptr))? *\);|if *\( *(!\1|\1 *== *(NULL|nullptr)) *\)\s*(\{[^}]*\}|[^;]*;)))");
  static const Pattern forSystemError(R"(\{\s*perror *\([^}]*\})");
  const std::string count = argumentCount.empty() ? "argc" : argumentCount;
  const Pattern forInput(
      fmt::format(R"(\bif *\( *({}\b[^;{{)]*|!? *getenv *\([^()]*\)) *\)\s*(\{{[^}}]*\}}|[^;]*;))", count));
  const Pattern assertsInput(fmt::format(R"(\bassert *\( *{} *[<>=!]+ *\d+ *\);)", count));
  return assertsInput.removeFrom(
      forInput.removeFrom(forSystemError.removeFrom(forResource.removeFrom(code))));
}

struct TestSource {
  std::string code; ///< Without what only sets it up.
  bool asserts = false;
  bool mainFailsOtherwise = false;
};

/// Nothing if it has no `main`.
std::optional<TestSource> readTestSource(const std::string &source) {
  static const Pattern start(R"(\bint\s+main\s*\(\s*(?:(?:const\s+)?int\s+(\w+))?)");
  static const Pattern asserts(R"(\bassert *\()");
  static const Pattern fails(
      R"(\b(exit|abort|__builtin_trap|[A-Z_]{4,}) *\((?!(?<=exit\()(0|EXIT_SUCCESS)\))|\breturn\s+(?!0;|EXIT_SUCCESS))"
      R"(|\bthrow\b|\b(?i:check|expect|verify|require|fail)\w* *\([^;{]*[=!<>]=)");
  const std::string whole = codeOf(source);
  const Strings head = start.groupsIn(whole);
  if (head.empty())
    return std::nullopt;
  const std::string code = withoutSetUp(withAssertsExpanded(whole), head[1]);
  const size_t main = code.rfind(head[0]);
  return TestSource{code, asserts.occursIn(code),
                    main == std::string::npos || fails.occursIn(code.substr(main))};
}

} // namespace

bool definesMain(std::string_view source) {
  static const Pattern start(R"(\bmain\s*\(|^\w*_MAIN\w*\s*\()");
  return hasText(lowerCase(source), "main") && start.occursIn(codeOf(source));
}

bool onlyPrints(const std::string &source) {
  static const Pattern failsOrVaries(
      R"(\b(exit(?!\((0|EXIT_SUCCESS)\))|abort|throw|getpid|random_device)\b|(clock|time)\w*\s*\(|chrono::)");
  const auto test = readTestSource(source);
  return test && !test->mainFailsOtherwise && !test->asserts && !failsOrVaries.occursIn(test->code) &&
         !hasText(source, "%p");
}

bool failsOnlyByAssert(const std::string &source) {
  const auto test = readTestSource(source);
  return test && test->asserts && !test->mainFailsOtherwise && !hasText(test->code, "undef NDEBUG");
}

} // namespace wrongcode
