#include "bisect/clang/listings.h"
#include "bisect/families.h"
#include "bisect/gcc/listings.h"
#include "toolchain/diagnostics.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace wrongcode {
namespace {

using testing::ElementsAre;

TEST(GccListings, OnlyPassesThatOptimisationAddsAreOptional) {
  const auto listing = [](const char *state) {
    return fmt::format("   tree-ssa :  ON\n   *all_optimizations :  {}\n      tree-forwprop2 :  ON\n"
                       "      tree-loop :  ON\n         tree-aprefetch :  OFF\n   *all-postreload :  OFF\n"
                       "      rtl-pro_and_epilogue :  ON\n      rtl-rtl pre :  {}\n   rtl-vsetvl :  {}\n",
                       state, state, state);
  };
  EXPECT_THAT(optionalGccPasses(listing("ON"), listing("OFF")),
              ElementsAre(GccPass{"tree", "forwprop2"}, GccPass{"rtl", "rtl pre"}));
}

TEST(GccListings, ADifferenceOfLevelsIsAFlagList) {
  EXPECT_THAT(gccFlagDifference("  -fgcse \t[disabled]\n  -fdce \t[enabled]\n  -fsame \t[enabled]\n  "
                                "-fmodel=[a|b] \t[default]\n  --param=n=<0,9> \t1\n",
                                "  -fgcse \t[enabled]\n  -fdce \t[disabled]\n  -fsame \t[enabled]\n  "
                                "-fmodel=[a|b] \tb\n  --param=n=<0,9> \t2\n"),
              ElementsAre("--param=n=2", "-fno-dce", "-fgcse", "-fmodel=b"));
}

TEST(GccListings, ASectionNamesItsSymbol) {
  const auto sections = dumpSections("\n;; Function operator() (_ZclEv.isra.0, funcdef_no=4, decl_uid=1, "
                                     "cgraph_uid=75, symbol_order=8) (executed once)\nbody\n");
  ASSERT_EQ(sections.size(), 1);
  EXPECT_EQ(sections[0].symbol, "_ZclEv.isra.0");
  EXPECT_EQ(sections[0].uid, 75);
}

TEST(GccListings, OnlySlotsOfSeveralVariablesAreShared) {
  EXPECT_THAT(sharedSlotsIn("Partition 1 (_1 - 1 )\nPartition 2: size 16 align 16\n\trow\tD.2051\n"
                            "Partition 0: size 8 align 8\n\talone\n"),
              ElementsAre("D row"));
}

TEST(GccListings, StatementsLeaveOutNumbersAndTheEndsOfLifetimes) {
  EXPECT_THAT(statementsIn("int f ()\n  int x;\n  <bb 2> :\n  x_3 = g (&row);\n  row ={v} {CLOBBER(eol)};\n"),
              ElementsAre("x_ = g (&row);"));
}

TEST(ClangListings, EveryWayToNameAUnit) {
  Strings symbols;
  std::vector<bool> inBackEnd;
  for (const ClangPassRun &run :
       clangPassRuns("BISECT: running pass (1) IPSCCPPass on [module]\n"
                     "BISECT: running pass (2) InlinerPass on (f)\nBISECT: running pass (3) licm on loop %5 "
                     "in function g\n"
                     "BISECT: running pass (4) LICMPass on <unnamed loop>\nBISECT: NOT running pass (5) Loop "
                     "Strength Reduction on loop\n"
                     "BISECT: running pass (6) Constant Hoisting on function (h)\n")) {
    symbols.push_back(run.symbol());
    inBackEnd.push_back(run.inBackEnd());
  }
  EXPECT_THAT(symbols, ElementsAre("", "f", "g", "", "", "h"));
  EXPECT_THAT(inBackEnd, ElementsAre(false, false, false, false, true, true));
}

TEST(Listings, AnyTextIsRead) {
  EXPECT_TRUE(rc::check([] {
    const auto pieces = *rc::gen::container<Strings>(rc::gen::element<std::string>(
        "\n", "   ", ":", " ON", "tree-", "(", ") ", " on ", "BISECT: ", ";; Function ", "define ", "@", "-f",
        "=", "\t", "7", ": optimized: ", "\n}\n"));
    const std::string text = join(pieces, "");
    RC_ASSERT(gccFlagDifference(text, text).empty());
    RC_ASSERT(optionalGccPasses("", text).empty());
    RC_ASSERT(dumpSections(text).size() + clangPassRuns(text).size() + definitionsIn(text).size() <=
              pieces.size());
    RC_ASSERT(!diagnosticLocation(text, ": optimized: ") || hasText(text, "7"));
  }));
}

TEST(CrashSignature, LeavesOutWhatDependsOnTheProgram) {
  EXPECT_EQ(crashSignature("during GIMPLE pass: fre3\na.c: In function 'f':\na.c:8:3: internal compiler "
                           "error: in g, at x.cc:7\n"),
            "internal compiler error: in g, at x.cc:7, during GIMPLE pass: fre");
  EXPECT_EQ(crashSignature("fatal error: error in backend: Cannot select: 0x55: v2i64 = foo\n3.\tRunning "
                           "pass 'X86 DAG' on function '@f'\n"),
            "error in backend: Cannot select, in the pass 'X86 DAG'");
}

} // namespace
} // namespace wrongcode
