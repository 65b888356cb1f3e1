#include "kernel/project/rebuild.h"
#include "kernel/project/stubs.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace wrongcode {
namespace {

/// a calls b, which calls c and reads the data of d. Nothing uses e.
StubPlans chain() {
  return planStubs({{"a", "", {.functions = {{"main"}}, .undefined = {"b"}}},
                    {"b", "", {.functions = {{"b"}}, .undefined = {"c", "table", "printf"}}},
                    {"c", "", {.functions = {{"c"}}}},
                    {"d", "", {.data = {{"table"}}}},
                    {"e", "", {.functions = {{"e"}}, .data = {{"other"}}}}});
}

TEST(Stubs, KeepTheirReferencesWithinTheProject) {
  EXPECT_EQ(chain().at("b").references, (Strings{"c", "table"}));
}

TEST(Stubs, DataAndUnequalInlineFunctionsAreNeededOnceLoaded) {
  EXPECT_TRUE(chain().at("e").isNeededOnceLoaded);
  const StubPlans plans = planStubs({{"a", "", {.comdats = {{"same", "1"}, {"size", "2"}}}},
                                     {"b", "", {.comdats = {{"size", "3"}}}},
                                     {"c", "", {.comdats = {{"same", "1"}}}}});
  EXPECT_TRUE(plans.at("a").isNeededOnceLoaded);
  EXPECT_TRUE(plans.at("b").isNeededOnceLoaded);
  EXPECT_FALSE(plans.at("c").isNeededOnceLoaded);
}

TEST(Stubs, DataGoesWithItsUserButCalleesStayAtFirst) {
  EXPECT_EQ(stubsLeft({"a", "b", "c", "d", "e"}, {"a"}, chain(), 0), (Units{"b", "c", "d", "e"}));
  EXPECT_EQ(stubsLeft({"b", "c", "d", "e"}, {"b"}, chain(), 0), (Units{"c", "e"}));
}

TEST(Stubs, ADepthTakesWhatMayBeCalled) {
  EXPECT_EQ(stubsLeft({"a", "b", "c", "d", "e"}, {"a"}, chain(), 1), (Units{"c", "e"}));
}

TEST(Stubs, ASearchGuessesLittleWhileItIsQuickAndEndsOnceItIsSlow) {
  const Units all = {"a", "b", "c", "d", "e"};
  StubSearch search;
  const auto afterRounds = [&](size_t count, Seconds spent) {
    Units left;
    while (count-- > 0)
      left = search.next(all, {"a"}, chain(), spent);
    return left;
  };
  EXPECT_EQ(afterRounds(4, Seconds(100)), (Units{"b", "c", "d", "e"}));
  EXPECT_EQ(afterRounds(50, Seconds(0)), (Units{"c", "e"}));
  EXPECT_EQ(afterRounds(5, Seconds(100)), Units{"e"});
  EXPECT_EQ(afterRounds(1, Seconds(100)), Units());
}

TEST(Stubs, LackOnlyWhatIsNoStrongFunction) {
  EXPECT_EQ(stubsLacking({"c", "table", "printf"}, {"c", "d", "e"}, chain()), Units{"d"});
}

TEST(Stubs, NoSourceThatIsCompiledIsLeftWithoutItsData) {
  EXPECT_TRUE(rc::check([] {
    const int count = *rc::gen::inRange(1, 12);
    std::vector<CompiledUnit> units;
    Units all;
    for (int i = 0; i < count; ++i) {
      const std::string name = std::to_string(i);
      units.push_back({name, "", {.functions = {{"f" + name}}, .data = {{"d" + name}}}});
      for (const char *kind : {"f", "d"})
        units.back().symbols.undefined.push_back(kind + std::to_string(*rc::gen::inRange(0, count * 2)));
      all.insert(name);
    }
    const StubPlans symbols = planStubs(units);
    const Units left = stubsLeft(all, {"0"}, symbols, *rc::gen::inRange<size_t>(0, 4));
    RC_ASSERT(!left.contains("0"));
    for (const auto &[unit, own] : symbols)
      RC_ASSERT(left.contains(unit) || stubsLacking(own.undefined, left, symbols).empty());
  }));
}

TEST(ObjectSymbols, OtherBytesHaveNone) {
  const std::string self = tryReadFile("/proc/self/exe", 4096).value_or("");
  EXPECT_FALSE(readSymbols(self)); // its section headers are cut off
  EXPECT_FALSE(readSymbols("BC\xc0\xde"));
  EXPECT_THROW(withSymbols(self, "stub", 4, {}, {}), std::exception);
}

/// Two programs, each of its own object and of one archive.
Recording twoPrograms() {
  Recording recording;
  const auto add = [&](const std::string &name, JournalEntry::Product kind, const Strings &inputs) {
    JournalEntry entry{.kind = kind, .output = name};
    for (const std::string &input : inputs) {
      entry.inputs.push_back({input});
      recording.realNames[input] = input;
    }
    recording.files[name].parts = {{.makers = {{recording.calls.size(), 0}}}};
    recording.calls.push_back({entry});
  };
  for (const char *name : {"lib.o", "one.o", "two.o"})
    add(name, JournalEntry::C, {});
  recording.files["lib.a"] = {.parts = recording.files["lib.o"].parts, .isArchive = true};
  add("one", JournalEntry::Program, {"one.o", "lib.a"});
  add("two", JournalEntry::Program, {"two.o", "lib.a"});
  return recording;
}

TEST(Rebuild, UpdatesOnlyWhatGoesIntoTheFilesUsed) {
  EXPECT_EQ(filesToUpdate(twoPrograms(), {"one", "run.sh"}, {}),
            (std::set<fs::path>{"lib.a", "one", "one.o"}));
}

TEST(Rebuild, IsImpossibleWithAFileOfAnotherTool) {
  Recording recording = twoPrograms();
  recording.files["two.o"].parts.clear();
  EXPECT_TRUE(filesToUpdate(recording, {"one"}, {"table.inc"}));
  EXPECT_FALSE(filesToUpdate(recording, {"two"}, {}));
  EXPECT_FALSE(filesToUpdate(recording, {"one", "table.inc"}, {"table.inc"}));
}

} // namespace
} // namespace wrongcode
