#include "support/process.h"
#include "support/shell.h"
#include "toolchain/flags.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <set>

namespace wrongcode {
namespace {

std::string answerOf(const std::string &compiler, const Strings &question) {
  const ProcessResult result =
      runProcess({Strings{findProgram(compiler).value()} + question, {"LC_ALL=C"}}, {Seconds(60)});
  return result.out + result.err;
}

/// By GCC's own account, the flag for each optimisation that `flags` turn on or off.
std::set<std::string> switchesUnder(const Args &flags) {
  std::set<std::string> switches;
  const std::string listing = answerOf("gcc-12", Args{"-Q", "--help=optimizers"} + flags);
  for (const std::string_view line : split(listing, '\n'))
    if (const std::string name(trim(line).substr(0, trim(line).find_first_of(" \t=")));
        name.starts_with("-f")) {
      if (line.ends_with("[enabled]"))
        switches.insert(name);
      else if (line.ends_with("[disabled]"))
        switches.insert("-fno-" + name.substr(2));
    }
  return switches;
}

Args switchesAddedBy(const Args &flags) {
  Args added;
  std::ranges::set_difference(switchesUnder(flags), switchesUnder({}), std::back_inserter(added));
  return added;
}

bool lacksValueFor(const std::string &compiler, const std::string &option) {
  return hasText(answerOf(compiler, {"-###", option}), "missing");
}

TEST(FlagTable, KnowsWhatGccsLevelsTurnOn) {
  // Assembly and linker scripts can rely on these, so a reference keeps them.
  const Args layout = {"-falign-", "-fomit-frame-pointer", "-ftoplevel-reorder"};
  const Args added = switchesAddedBy({"-O3"});
  EXPECT_GT(added.size(), 80U);
  for (const std::string &flag : added) {
    EXPECT_EQ(givesWayToCell({flag}), !startsWithAny(flag, layout)) << flag;
    EXPECT_FALSE(givesWayToCell({"-fno-" + flag.substr(2)})) << flag;
  }
}

TEST(FlagTable, KnowsThePartsOfFastMath) {
  Strings parts = switchesAddedBy({"-ffast-math"});
  const Args plain = splitWords(answerOf("clang-19", {"-###", "-c", "-xc", "/dev/null"}));
  for (const std::string &word :
       splitWords(answerOf("clang-19", {"-###", "-c", "-xc", "/dev/null", "-ffast-math"})))
    if (word.starts_with("-f") && !contains(plain, word) && !word.starts_with("-fcomplex-range"))
      parts.push_back(word);
  EXPECT_GT(parts.size(), 12U);
  for (const std::string &flag : parts) {
    EXPECT_TRUE(hasProperty(flag, flag_is::Relaxing) && isOptimisation({flag})) << flag;
    const std::string opposite = flag.starts_with("-fno-") ? "-f" + flag.substr(5) : "-fno-" + flag.substr(2);
    EXPECT_TRUE(hasProperty(opposite, flag_is::Tightening) && !givesWayToCell({opposite})) << opposite;
  }
  for (const char *strict : {"-ffp-model=strict", "-frounding-math"})
    EXPECT_EQ(referenceFlags({"-O2", strict}, {"-O0"}), (Args{"-O0", strict}));
}

TEST(FlagTable, KnowsEachOptionThatTakesTheNextWord) {
  size_t found = 0;
  for (const auto &[compiler, question] :
       {std::pair("gcc-12", "--help=separate"), {"clang-19", "--help-hidden"}}) {
    const std::string help = answerOf(compiler, {question});
    for (const std::string_view line : split(help, '\n')) {
      const std::string option(trim(line).substr(0, trim(line).find(' ')));
      const bool isListed = compiler == std::string("gcc-12") || hasText(line, option + " <");
      // To nvcc, -G stands alone; to Clang it is for MIPS.
      if (line.starts_with("  -") && isListed && option.find_first_of("<=") == std::string::npos &&
          option != "-G") {
        EXPECT_TRUE(takesNextWord(option) || !lacksValueFor(compiler, option)) << option;
        ++found;
      }
    }
  }
  EXPECT_GT(found, 100U);
}

TEST(FlagTable, TakesTheNextWordOnlyWhereACompilerDoes) {
  for (const FlagRow &row : flagTable())
    if (const std::string option(row.spelling);
        takesNextWord(option) && !hasProperty(option, flag_is::OfNvcc)) {
      EXPECT_TRUE(lacksValueFor("gcc-12", option) || lacksValueFor("clang-19", option) ||
                  lacksValueFor("flang-new-19", option))
          << option;
    }
}

TEST(FlagTable, HeaderPathsAreOnesThatClangSearches) {
  for (const FlagRow &row : flagTable())
    if (const std::string option(row.spelling); hasProperty(option, flag_is::HeaderPath)) {
      EXPECT_TRUE(hasText(answerOf("clang-19", {option, "/absent", "-E", "-Wp,-v", "-xc++", "/dev/null"}),
                          "directory \"/absent\""))
          << option;
      EXPECT_EQ(includeFoldersOf({option, "/absent"}), Strings{"/absent"});
    }
  EXPECT_EQ(includeFoldersOf({"--include-directory=/a", "-I=/b"}), (Args{"/a", "=/b"}));
}

TEST(FlagTable, AFlagThatMayPromiseMoreIsNotModelled) {
  for (const char *flag :
       {"-O3", "-mavx2", "-fPIC", "-fvisibility=hidden", "-fno-tree-vectorize", "-fwrapv", "-ffast-math"})
    EXPECT_TRUE(isModelled({flag})) << flag;
  for (const char *flag :
       {"-fstrict-vtable-pointers", "-fwhole-program", "-fno-threadsafe-statics", "-Xclang", "-fnew"})
    EXPECT_FALSE(isModelled({flag})) << flag;
}

RC_GTEST_PROP(FlagTable, FindsTheLongestRowThatFits, ()) {
  const auto table = flagTable();
  const std::string word = std::string(table[*rc::gen::inRange<size_t>(0, table.size())].spelling) +
                           *rc::gen::element<std::string>("", "a", "z", "=1", "-", ",");
  RC_PRE(!word.starts_with("-fno-"));
  uint32_t expected = 0;
  for (const auto &[spelling, properties] : table)
    if (word == spelling || (word.starts_with(spelling) &&
                             ((properties & flag_is::Joined) != 0 ||
                              ((properties & flag_is::Separate) != 0 && word[spelling.size()] == '='))))
      expected = properties;
  RC_ASSERT(!hasProperty(word, ~expected) && (expected == 0 || hasProperty(word, expected)));
  RC_ASSERT(std::ranges::adjacent_find(table, {}, &FlagRow::spelling) == table.end());
}

} // namespace
} // namespace wrongcode
