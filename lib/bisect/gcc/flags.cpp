// GCC's flags, pragmas and attributes for turning a pass off.
#include "bisect/families.h"
#include "bisect/gcc/listings.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

Args gccLevelDifference(BisectContext &context, const std::string &lower, const std::string &level) {
  Args flags;
  for (const char *help : {"--help=optimizers", "--help=params"})
    append(flags, gccFlagDifference(context.askCompiler({lower, "-Q", help}).out.read(),
                                    context.askCompiler({level, "-Q", help}).out.read()));
  std::erase(flags, "-funroll-completely-grow-size"); // listed, but internal: it only draws a warning
  // The C++ front end turns this on by itself from -O2 up.
  if (linkLanguage(context.divergence.kernel.sources) == Language::Cxx && lower < "-O2" && level != "-O1" &&
      level != "-Og" && context.askCompiler({"-ffinite-loops"}).succeeded())
    addOnce(flags, std::string("-ffinite-loops"));
  // So does the Fortran front end with this, from -O1 up.
  if (context.divergence.kernel.language() == Language::Fortran && lower == "-O0")
    addOnce(flags, std::string("-ffrontend-optimize"));
  return flags;
}

WorkaroundCandidates gccWorkaroundsFor(const BisectContext & /*context*/, const std::string &pass) {
  // Each entry is a pass without its number; then, after "-fno-", its own flags, and after "|" its prerequisites'.
  static const std::map<std::string, std::string> table = {
      {"vect", "tree-loop-vectorize tree-vectorize | tree-loop-if-convert tree-loop-optimize"},
      {"slp", "tree-slp-vectorize tree-vectorize"},
      {"ifcvt", "tree-loop-if-convert | tree-loop-vectorize tree-vectorize"},
      {"ch", "tree-ch"},
      {"ch_vect", "tree-ch | tree-loop-vectorize"},
      {"cunroll", "peel-loops tree-loop-ivcanon | tree-loop-optimize"},
      {"cunrolli", "peel-loops | tree-loop-optimize"},
      {"ivcanon", "tree-loop-ivcanon aggressive-loop-optimizations | tree-loop-optimize"},
      {"ivopts", "ivopts | tree-loop-optimize"},
      {"sccp", "tree-scev-cprop | tree-loop-optimize"},
      {"lim", "move-loop-stores tree-loop-im | tree-loop-optimize"},
      {"ldist", "tree-loop-distribute-patterns tree-loop-distribution | tree-loop-optimize"},
      {"unswitch", "unswitch-loops | tree-loop-optimize"},
      {"lsplit", "split-loops | tree-loop-optimize"},
      {"lversion", "version-loops-for-strides | tree-loop-optimize"},
      {"linterchange", "loop-interchange | tree-loop-optimize"},
      {"unrolljam", "loop-unroll-and-jam | tree-loop-optimize"},
      {"pcom", "predictive-commoning | tree-loop-optimize"},
      {"aprefetch", "prefetch-loop-arrays"},
      {"ccp", "tree-bit-ccp tree-ccp"},
      {"evrp", "tree-vrp"},
      {"dom", "tree-dominator-opts thread-jumps"},
      {"ethread", "thread-jumps"},
      {"thread", "thread-jumps"},
      {"threadfull", "thread-jumps"},
      {"esra", "tree-sra"},
      {"ealias", "tree-pta"},
      {"alias", "tree-pta"},
      {"cddce", "tree-dce"},
      {"cdce", "tree-builtin-call-dce"},
      {"copyprop", "tree-copy-prop"},
      {"phiopt", "ssa-phiopt"},
      {"backprop", "ssa-backprop"},
      {"pre", "tree-partial-pre code-hoisting tree-tail-merge tree-pre"},
      {"tailr", "optimize-sibling-calls"},
      {"tailc", "optimize-sibling-calls"},
      {"switchconv", "tree-switch-conversion"},
      {"iftoswitch", "jump-tables bit-tests"},
      {"fnsplit", "partial-inlining"},
      {"strlen", "optimize-strlen"},
      {"bswap", "expensive-optimizations"},
      {"widening_mul", "expensive-optimizations"},
      {"isolate-paths", "isolate-erroneous-paths-dereference"},
      {"stdarg", "stdarg-opt"},
      {"local-pure-const", "ipa-pure-const"},
      {"cp", "ipa-bit-cp ipa-vrp ipa-cp-clone ipa-cp"},
      {"devirt", "devirtualize-speculatively devirtualize"},
      {"static-var", "ipa-reference"},
      {"dse", "tree-dse dse"},
      {"dce", "tree-dce dce"},
      {"ud_dce", "dce"},
      {"rtl_dce", "dce"},
      {"sra", "tree-sra ipa-sra"},
      {"cse", "rerun-cse-after-loop cse-follow-jumps"},
      {"fwprop", "forward-propagate"},
      {"cprop", "gcse"},
      {"rtl pre", "gcse"},
      {"hoist", "gcse"},
      {"gcse", "gcse-after-reload"},
      {"ce", "if-conversion if-conversion2"},
      {"subreg", "split-wide-types"},
      {"loop2_invariant", "move-loop-invariants"},
      {"loop2_unroll", "unroll-loops"},
      {"loop2_doloop", "branch-count-reg"},
      {"sched", "schedule-insns schedule-insns2"},
      {"peephole", "peephole2"},
      {"cmpelim", "compare-elim"},
      {"csa", "combine-stack-adjustments"},
      {"rnreg", "rename-registers"},
      {"cprop_hardreg", "cprop-registers"},
      {"bbro", "reorder-blocks"},
      {"bbpart", "reorder-blocks-and-partition"},
      {"late_combine", "late-combine-instructions"}};
  const std::string stem = GccPass{"", pass}.stem();
  const auto entry = table.find(stem);
  if (entry == table.end()) { // most other flags are named after their pass
    const std::string name = replaceAll(stem, "_", "-");
    return {{"-fno-tree-" + name, "-fno-ipa-" + name, "-fno-" + name}, {}};
  }
  WorkaroundCandidates candidates;
  Strings *list = &candidates.own;
  for (const std::string_view word : split(entry->second, ' '))
    if (word == "|")
      list = &candidates.prerequisites;
    else
      list->push_back(fmt::format("-fno-{}", word));
  return candidates;
}

std::string gccVersionGuard(const Strings &majors) {
  Strings tests;
  for (const std::string &major : majors)
    tests.push_back("__GNUC__ == " + major);
  return "defined(__GNUC__) && !defined(__clang__) && " +
         (tests.size() == 1 ? tests[0] : "(" + join(tests, " || ") + ")");
}

/// `#pragma GCC novector` came with GCC 14, and is an error before.
std::string gccLoopPragma(const std::string &pass) {
  return pass.starts_with("cunroll") ? "#pragma GCC unroll 1" : "";
}

std::string gfortranLoopDirective(const std::string &pass) {
  return pass.starts_with("cunroll")         ? "!GCC$ unroll 1"
         : pass == "vect" || pass == "ifcvt" ? "!GCC$ novector"
                                             : "";
}

Args gccFunctionAttributes(const Args &workaroundFlags) {
  Strings attributes;
  for (const std::string &flag : workaroundFlags)
    if (attributes.empty() && flag.starts_with("-f") && !flag.starts_with("-fdisable-"))
      attributes.push_back(fmt::format("__attribute__((optimize(\"{}\"), noinline))", flag.substr(2)));
  return attributes + Strings{"__attribute__((optimize(\"O0\"), noinline))"};
}

} // namespace

const FlagKnowledge GccFlags = {gccLevelDifference, gccWorkaroundsFor,     gccVersionGuard,
                                gccLoopPragma,      gfortranLoopDirective, gccFunctionAttributes};

} // namespace wrongcode
