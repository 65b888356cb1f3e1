#include "kernel/project/loader_log.h"
#include "kernel/project/tree.h"
#include "kernel/project/users_paths.h"
#include "matrix/shard.h"
#include "report/markup.h"
#include "support/confinement.h"
#include "support/shell.h"
#include "toolchain/driver_call.h"
#include "toolchain/object_file.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <thread>

namespace wrongcode {
namespace {

DriverCall callOf(std::string_view line) { return parseDriverCall(splitWords(line), Language::C); }

TEST(DriverCall, TellsTheJobs) {
  EXPECT_EQ(callOf("-c a.c").job, DriverCall::Job::Compile);
  EXPECT_EQ(callOf("a.c b.o -lm").job, DriverCall::Job::Link);
  EXPECT_EQ(callOf("-x c-header -c a.h.c -o a.gch").job, DriverCall::Job::PrecompileHeader);
  EXPECT_EQ(callOf("-o k k.c k.h").rest, Args{"k.c"});
  EXPECT_EQ(callOf("-o k k.c k.h").job, DriverCall::Job::Link);
  for (const char *question : {"-v", "--version", "-E a.c", "-MM a.c", "-print-prog-name=ld", "-x c -c -"})
    EXPECT_EQ(callOf(question).job, DriverCall::Job::Other) << question;
}

TEST(DriverCall, SetsOutputsAndRulesApart) {
  const DriverCall call =
      callOf("-MD -MT t -MFa.d -include x.c -oa.o -Xclang -include-pch -Xclang p.pch -c a.c -O2");
  EXPECT_EQ(call.output, "a.o");
  EXPECT_EQ(call.ruleFile, "a.d");
  EXPECT_EQ(call.ruleTargets, Strings{"t"});
  EXPECT_EQ(call.flags(), (Args{"-include", "x.c", "-O2"}));
  EXPECT_EQ(callOf("-Wp,-MMD,b.d -c b.c").ruleFile, "b.d");
}

TEST(DriverCall, KnowsEachSourcesLanguage) {
  const auto sources = callOf("a.c b.cc c.S -x c++ d.c -x none e.c").sources;
  std::vector<std::optional<Language>> languages;
  std::ranges::transform(sources, std::back_inserter(languages), &DriverCall::InputFile::language);
  EXPECT_EQ(languages,
            (decltype(languages){Language::C, Language::Cxx, std::nullopt, Language::Cxx, Language::C}));
  EXPECT_EQ(parseDriverCall({"a.c"}, Language::Cxx).sources.at(0).language, Language::Cxx);
}

RC_GTEST_PROP(DriverCall, KeepsEachSourceInItsPlace, ()) {
  const Args words = *rc::gen::container<Strings>(
      rc::gen::element<std::string>("-c", "-o", "-x", "c", "none", "a.c", "b.o", "-I", "-MF", "-MD",
                                    "-Xclang", "-include-pch", "-Wp,-MD,", ""));
  const DriverCall call = parseDriverCall(words, Language::C);
  for (const DriverCall::InputFile &source : call.sources)
    RC_ASSERT(call.rest.at(source.position) == source.path);
  RC_ASSERT(call.flags().size() + call.sources.size() == call.rest.size());
}

TEST(OwnFlags, GiveWayOnlyWhereTheyOptimise) {
  const Args own = splitWords(
      "-O2 -ffast-math -fno-signed-zeros -flto -Werror -mavx2 -fno-tree-vectorize -ffp-contract=off");
  EXPECT_EQ(withOwnFlags({"-O3"}, own), splitWords("-O3 -mavx2 -fno-tree-vectorize -ffp-contract=off"));
  EXPECT_EQ(withOwnFlags({"-fwrapv"}, {"-O2", "-flto"}, true), splitWords("-O2 -flto -fwrapv"));
}

TEST(UsersPaths, ReplaceWhatCanOnlyMeanOneFile) {
  UsersPaths paths("/copy", "/my project");
  JournalEntry entry;
  entry.folder = "build";
  entry.files = {"../a.c", "util.c"};
  paths.learn(entry);
  entry.folder = "other";
  entry.files = {"util.c"};
  paths.learn(entry);
  EXPECT_EQ(paths.in("../a.c:1:2: error\n #0 in f /copy/build/../b.c:3\nutil.c:4"),
            "/my project/a.c:1:2: error\n #0 in f /my project/b.c:3\nutil.c:4");
}

TEST(ProjectCopy, MovesOnlyTheFolderItself) {
  const std::string relative = R"(${TOP}/a $(TOP)/a @top@/a "${TOP}"/a $TOP/a */a)";
  EXPECT_EQ(withFolderMoved(relative, "/a", "/copy"), relative);
  EXPECT_EQ(withFolderMoved("A=/a/b -I/a/b/c /a/bc /x/a/b '/a/b'", "/a/b", "/copy"),
            "A=/copy -I/copy/c /a/bc /x/a/b '/copy'");
}

TEST(LoaderLog, SaysWhoAskedForEachLibrary) {
  const auto programs = parseLoaderLog("  7:\tfile=libz.so.1 [0];  needed by ./check [0]\n"
                                       "  7:\tcalling init: /my libs/libz.so.1\n"
                                       "  7:\tinitialize program: ./check\n"
                                       "  7:\tfile=m.so [0];  dynamically loaded by ./check [0]\n"
                                       "  7:\tcalling init: /site/m.so\n");
  ASSERT_EQ(programs.size(), 1U);
  EXPECT_EQ(programs[0].name, "./check");
  ASSERT_EQ(programs[0].libraries.size(), 2U);
  EXPECT_EQ(programs[0].libraries[0].path, "/my libs/libz.so.1");
  EXPECT_EQ(programs[0].libraries[0].neededBy, "./check");
  EXPECT_EQ(programs[0].libraries[1].neededBy, "");
}

RC_GTEST_PROP(ObjectFile, DamageIsSurvived, ()) {
  static const std::string whole = tryReadFile("/bin/true").value();
  RC_ASSERT(readObject(whole).hasInterpreter);
  std::string bytes = whole;
  for (int i = 0; i < 20; ++i) { // the headers lie at both ends
    const auto at = *rc::gen::resize(100, rc::gen::inRange<size_t>(5, 2000));
    bytes[i == 0 ? at % 64 : bytes.size() - at] = *rc::gen::arbitrary<char>();
  }
  RC_ASSERT(readObject(bytes).code.size() <= digestOf("").size());
  RC_ASSERT(readObject(bytes.substr(0, *rc::gen::inRange<size_t>(0, 100))).sources.empty());
}

TEST(Confinement, WithoutMountsNoFileCanBeLost) {
  const TemporaryFolder top;
  for (const char *name : {"project/cache", "beside"}) {
    makeFolders(top.path() / name);
    writeFile(top.path() / name / "file", "text");
  }
  writeFile(top.path() / "project/file", "text");
  bool isConfined = false;
  std::vector<bool> removed;
  std::jthread([&] { // Landlock holds for one thread
    isConfined = forbidChanges(top.path() / "project", top.path() / "project/cache");
    std::error_code refused;
    for (const char *name : {"project", "project/cache", "beside"})
      removed.push_back(fs::remove(top.path() / name / "file", refused));
  })
      .join();
  if (!isConfined)
    GTEST_SKIP() << "no Landlock";
  EXPECT_EQ(removed, (std::vector{false, true, true}));
}

RC_GTEST_PROP(Shards, ShareOutEachCellOnceAndEvenly, ()) {
  Matrix whole;
  whole.cells.resize(*rc::gen::inRange<size_t>(1, 60));
  for (size_t i = 0; i < whole.cells.size(); ++i)
    whole.cells[i].id = std::to_string(i);
  const size_t count = *rc::gen::inRange<size_t>(1, 70);
  size_t next = 0;
  for (size_t index = 1; index <= count; ++index) {
    const Matrix part = shardOf(whole, parseShard(std::to_string(index) + "/" + std::to_string(count)));
    RC_ASSERT(part.cells.size() - whole.cells.size() / count <= 1U);
    for (const Cell &cell : part.cells)
      RC_ASSERT(cell.id == std::to_string(next++));
  }
  RC_ASSERT(next == whole.cells.size());
}

RC_GTEST_PROP(Markup, LeavesNoCommandAndNoTag, ()) {
  const std::string text = join(*rc::gen::container<Strings>(rc::gen::element<std::string>(
                                    ":", "::", "#", "##[", "\n", " ", "<", "`", "\r", "a")),
                                "");
  const std::string logged = withoutCiCommands(printable(text));
  for (const std::string_view line : split(logged, '\n'))
    RC_ASSERT(!trim(line).starts_with("::") && !hasText(line, "##["));
  RC_ASSERT(xmlText(text).find_first_of("<\n\r") == std::string::npos);
  const std::string block = markdownBlock(text);
  RC_ASSERT(!hasText(text, firstLine(block)));
}

} // namespace
} // namespace wrongcode
