// Clang's flags, pragmas and attributes for turning a pass off.
#include "bisect/families.h"

#include <array>

namespace wrongcode {
namespace {

/// Clang 22 says "loop-vectorize" where 19 says "LoopVectorizePass".
std::string plainPassName(const std::string &pass) {
  std::string name = lowerCase(pass);
  std::erase_if(name, [](char letter) { return letter < 'a' || letter > 'z'; });
  return name;
}

/// Levels are separate pipelines, and these are all of the difference that has a flag.
Args clangLevelDifference(BisectContext &context, const std::string &lower, const std::string & /*level*/) {
  return lower == "-O1" && context.divergence.kernel.language() != Language::Fortran
             ? Args{"-fvectorize", "-fslp-vectorize", "-funroll-loops"}
             : Args();
}

WorkaroundCandidates clangWorkaroundsFor(const BisectContext &context, const std::string &pass) {
  // A part of the pass's plain name, and a flag.
  constexpr std::array<std::pair<const char *, const char *>, 30> table = {
      {{"loopvectorize", "-fno-vectorize"},
       {"slpvectorizer", "-fno-slp-vectorize"},
       {"unroll", "-fno-unroll-loops"},
       {"inline", "-fno-inline-functions"},
       {"tailcallelim", "-fno-optimize-sibling-calls"},
       {"vectorcombine", "-mllvm -disable-vector-combine"},
       {"loopidiom", "-mllvm -disable-loop-idiom-all"},
       {"licm", "-mllvm -disable-licm-promotion"},
       {"gvn", "-mllvm -enable-load-pre=false"},
       {"gvn", "-mllvm -enable-pre=false"},
       {"constraintelim", "-mllvm -enable-constraint-elimination=false"},
       {"simplifycfg", "-fno-jump-tables"},
       {"consthoist", "-mllvm -disable-constant-hoisting"},
       {"constanthoisting", "-mllvm -disable-constant-hoisting"},
       {"loopstrength", "-mllvm -disable-lsr"},
       {"codegenprepare", "-mllvm -disable-cgp"},
       {"machinelicm", "-mllvm -disable-machine-licm"},
       {"machineloopinvariant", "-mllvm -disable-machine-licm"},
       {"machinecse", "-mllvm -disable-machine-cse"},
       {"machinecommonsub", "-mllvm -disable-machine-cse"},
       {"sink", "-mllvm -disable-machine-sink"},
       {"peephole", "-mllvm -disable-peephole"},
       {"copyprop", "-mllvm -disable-copyprop"},
       {"machinecp", "-mllvm -disable-copyprop"},
       {"controlflowopt", "-mllvm -disable-branch-fold"},
       {"branchfold", "-mllvm -disable-branch-fold"},
       {"taildup", "-mllvm -disable-tail-duplicate"},
       {"earlyifc", "-mllvm -disable-early-ifcvt"},
       {"scheduler", "-mllvm -enable-misched=false"},
       {"blockplacement", "-mllvm -disable-block-placement"}}};
  WorkaroundCandidates candidates{
      {},
      {"-fno-vectorize", "-fno-slp-vectorize", "-fno-unroll-loops", "-fno-inline-functions", "-fno-builtin"}};
  for (const auto &[part, flag] : table)
    if (hasText(plainPassName(pass), part))
      candidates.own.emplace_back(flag);
  if (!candidates.own.empty() && candidates.own[0].ends_with("vectorize"))
    candidates.prerequisites = {"-fno-unroll-loops"};
  // Flang takes few of Clang's flags. The linker runs passes too, and hears neither -fno-vectorize nor -mllvm.
  const bool isFortran = context.divergence.kernel.language() == Language::Fortran;
  if ((isFortran || context.usesLto()) && contains(candidates.own, "-fno-vectorize"))
    candidates.own.emplace_back("-mllvm -force-vector-width=1");
  if (isFortran) // those tags are what tells LLVM that dummy arguments do not overlap
    candidates.prerequisites.emplace_back("-mllvm -disable-fir-alias-tags");
  if (context.usesLto()) {
    for (std::string &flag : candidates.own)
      if (flag.starts_with("-mllvm "))
        flag += " -Wl,-plugin-opt=" + flag.substr(flag.find(' ') + 1);
  }
  return candidates;
}

std::string clangVersionGuard(const Strings &majors) {
  Strings tests;
  for (const std::string &major : majors)
    tests.push_back("__clang_major__ == " + major);
  return "defined(__clang__) && " + (tests.size() == 1 ? tests[0] : "(" + join(tests, " || ") + ")");
}

std::string clangLoopPragma(const std::string &pass) {
  const std::string name = plainPassName(pass);
  if (hasText(name, "loopvectorize"))
    return "#pragma clang loop vectorize(disable) interleave(disable)";
  if (hasText(name, "loopdistribute"))
    return "#pragma clang loop distribute(disable)";
  return hasText(name, "unroll") ? "#pragma clang loop unroll(disable)" : "";
}

std::string flangLoopDirective(const std::string &pass) {
  const std::string name = plainPassName(pass);
  return hasText(name, "loopvectorize") ? "!dir$ novector" : hasText(name, "unroll") ? "!dir$ nounroll" : "";
}

Strings clangFunctionAttributes(const Strings & /*fixes*/) { return {"__attribute__((optnone))"}; }

} // namespace

const FlagKnowledge ClangFlags = {clangLevelDifference, clangWorkaroundsFor, clangVersionGuard,
                                  clangLoopPragma,      flangLoopDirective,  clangFunctionAttributes};

} // namespace wrongcode
