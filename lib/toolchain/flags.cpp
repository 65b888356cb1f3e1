#include "toolchain/flags.h"

#include "support/error.h"
#include "toolchain/nvcc.h"

#include <array>

namespace wrongcode {
namespace {

constexpr std::array TakesNextWord = {
    "-D",           "-U",         "-I",        "-L",          "-l",
    "-B",           "-T",         "-u",        "-z",          "-x",
    "-o",           "-include",   "-imacros",  "-isystem",    "-idirafter",
    "-iquote",      "-isysroot",  "--sysroot", "-mllvm",      "--param",
    "-Xclang",      "-Xlinker",   "-target",   "-Xassembler", "-Xpreprocessor",
    "-include-pch", "-MF",        "-MT",       "-MQ",         "--config",
    "-Xptxas",      "-Xcompiler", "-arch",     "-gencode",    "-code",
    "-ccbin",       "--fmad",     "-fmad",     "-dopt"};

constexpr std::array IncludeOptions = {"-I", "-isystem", "-idirafter", "-iquote"};
constexpr std::array OtherFolderOptions = {
    "-L", "-B", "-isysroot", "--sysroot=", "--sysroot", "-Wl,-rpath,", "-Wl,-rpath=", "--gcc-toolchain="};

/// After "-f" or "-fno-".
constexpr std::array PassStems = {"tree-",
                                  "ipa-",
                                  "loop-",
                                  "graphite",
                                  "gcse",
                                  "unroll",
                                  "peel-",
                                  "unswitch-",
                                  "split-loops",
                                  "split-paths",
                                  "split-wide-types",
                                  "vectorize",
                                  "slp-vectorize",
                                  "vect-cost-model",
                                  "simd-cost-model",
                                  "inline",
                                  "early-inlining",
                                  "partial-inlining",
                                  "devirtualize",
                                  "sched",
                                  "predictive-commoning",
                                  "if-conversion",
                                  "peephole",
                                  "cse-",
                                  "dse",
                                  "dce",
                                  "code-hoisting",
                                  "store-merging",
                                  "thread-jumps",
                                  "expensive-optimizations",
                                  "optimize-",
                                  "reorder-",
                                  "move-loop-",
                                  "version-loops",
                                  "ssa-",
                                  "ivopts",
                                  "forward-propagate",
                                  "prefetch-loop-arrays",
                                  "strict-aliasing",
                                  "allow-store-data-races",
                                  "lto",
                                  "fat-lto-objects",
                                  "whole-program",
                                  "profile-use",
                                  "dbg-cnt",
                                  "disable-tree-",
                                  "disable-rtl-",
                                  "disable-ipa-",
                                  "enable-tree-",
                                  "enable-rtl-",
                                  "enable-ipa-"};

constexpr std::array ArithmeticStems = {"fast-math",          "unsafe-math-optimizations",
                                        "associative-math",   "reciprocal-math",
                                        "finite-math-only",   "signed-zeros",
                                        "trapping-math",      "math-errno",
                                        "fp-contract",        "fp-model",
                                        "approx-func",        "honor-nans",
                                        "honor-infinities",   "denormal-fp-math",
                                        "cx-limited-range",   "cx-fortran-rules",
                                        "complex-arithmetic", "veclib"};

constexpr std::array OtherOptimisations = {"-O", "-mllvm", "--param"};
constexpr std::array OtherRelaxations = {"-Ofast", "-mrecip", "-mdaz-ftz", "-mlow-precision-", "-mveclibabi"};

/// Optimisation flags that also add start-up code or a library.
constexpr std::array LinkedOptimisations = {"fast-math",   "unsafe-math", "fp-model", "daz-ftz",
                                            "denormal-fp", "parallelize", "veclib",   "profile"};

std::string_view stemOf(const Flag &flag) {
  return flag[0].starts_with("-f") ? std::string_view(flag[0]).substr(flag[0].starts_with("-fno-") ? 5 : 2)
                                   : "";
}

bool isArithmetic(const Flag &flag) {
  return startsWithAny(stemOf(flag), ArithmeticStems) || startsWithAny(flag[0], OtherRelaxations);
}

bool isLinkOnly(const Flag &flag) {
  constexpr std::array prefixes = {
      "-l", "-L",     "-Wl,",      "-Xlinker",   "-static",   "-shared-",     "-rdynamic",
      "-T", "-rtlib", "-fuse-ld=", "--ld-path=", "-nostdlib", "-nostartfiles"};
  constexpr std::array whole = {"-pie", "-no-pie", "-s", "-u", "-z"};
  return startsWithAny(flag[0], prefixes) || contains(whole, flag[0]) || flag[0].starts_with('/');
}

bool isCompileOnly(const Flag &flag) {
  constexpr std::array prefixes = {"-D",       "-U", "-I", "-i", "-std=", "-x", "-Xclang", "-Xpreprocessor",
                                   "-pedantic"};
  return startsWithAny(flag[0], prefixes) || (flag[0].starts_with("-W") && !flag[0].starts_with("-Wl,"));
}

void requireAllowed(const Flag &flag) {
  constexpr std::array takesOver = {"-c", "-S", "-E", "-o", "-M", "-MM", "-shared", "-fsyntax-only"};
  constexpr std::array sources = {".c", ".cc", ".cpp", ".cxx", ".c++", ".s", ".i", ".ii", ".ll", ".cu"};
  if (contains(takesOver, flag[0]))
    throw Error("the flag {} cannot be used: wrongcode builds and names the program itself", flag[0]);
  if (flag.size() == 1 && contains(TakesNextWord, flag[0]))
    throw Error("the flag {} lacks its value", flag[0]);
  if (!flag[0].starts_with('-') && contains(sources, lowerCase(fs::path(flag[0]).extension().string())))
    throw Error("{} is a source, not a flag; list C, C++, IR and CUDA sources in a manifest, and build "
                "others into an "
                "object first",
                flag[0]);
}

/// Where in the flag's last word a folder's name starts, if it names one.
template <class Options> std::optional<size_t> folderOffset(const Flag &flag, const Options &options) {
  for (const std::string_view option : options)
    if (flag.size() == 2 ? flag[0] == option : flag[0].starts_with(option))
      return flag.size() == 2 ? 0 : option.size();
  return std::nullopt;
}

template <class Options> Words foldersOf(const Words &flags, const Options &options) {
  Words folders;
  for (const Flag &flag : groupFlags(flags))
    if (const auto offset = folderOffset(flag, options))
      folders.push_back(flag.back().substr(*offset));
  return folders;
}

/// Where in the flag's last word the name of an existing file starts, if there is one.
std::optional<size_t> fileOffset(const Flag &flag, const fs::path &base) {
  constexpr std::array notFiles = {"-D", "-U", "-l", "-std=", "-m", "-x", "--param"};
  const std::string &word = flag.back();
  size_t offset = 0;
  if (word.starts_with('@'))
    offset = 1;
  else if (word.starts_with('-'))
    offset = word.find_last_of("=,") + 1;
  std::error_code ignored;
  const bool found =
      !startsWithAny(flag[0], notFiles) && fs::is_regular_file(base / word.substr(offset), ignored);
  // `-flto=thin` must not turn into a path because a file called "thin" lies there.
  const bool looksLikeFile = offset <= 1 || word.find_first_of("./", offset) != std::string::npos;
  return found && looksLikeFile ? std::optional(offset) : std::nullopt;
}

} // namespace

std::string extensionOf(Language language) {
  constexpr std::array extensions = {".c", ".cpp", ".ll", ".cu", ".py"};
  return extensions.at(static_cast<size_t>(language));
}

std::vector<Flag> groupFlags(const Words &flags) {
  std::vector<Flag> groups;
  for (size_t i = 0; i < flags.size(); ++i) {
    groups.push_back({flags[i]});
    if (i + 1 < flags.size() && (contains(TakesNextWord, flags[i]) || nvccTakesNextWord(flags[i])))
      groups.back().push_back(flags[++i]);
  }
  return groups;
}

Words filterFlags(const Words &flags, const std::function<bool(const Flag &)> &keep) {
  Words kept;
  for (const Flag &flag : groupFlags(flags))
    if (keep(flag))
      append(kept, flag);
  return kept;
}

bool hasFlagStarting(const Words &flags, std::string_view prefix) {
  return std::ranges::any_of(flags, [&](const std::string &flag) { return flag.starts_with(prefix); });
}

Words userFlags(const Words &flags, const fs::path &base) {
  Words resolved;
  for (Flag &flag : groupFlags(flags)) {
    if (flag[0].starts_with("-Wp,-M") || (flag[0].starts_with("-M") && flag[0] != "-M" && flag[0] != "-MM"))
      continue; // a build system's own dependency files, which would displace ours
    requireAllowed(flag);
    auto offset = folderOffset(flag, IncludeOptions);
    offset = offset ? offset : folderOffset(flag, OtherFolderOptions);
    offset = offset ? offset : fileOffset(flag, base);
    std::string &word = flag.back();
    if (offset && *offset < word.size() && !contains(std::string_view("/=$"), word[*offset]))
      word = word.substr(0, *offset) + absoluteFrom(base, word.substr(*offset)).string();
    append(resolved, flag);
  }
  return resolved;
}

bool isOptimisation(const Flag &flag) {
  return flag[0] == AsBuilt || startsWithAny(flag[0], OtherOptimisations) ||
         startsWithAny(stemOf(flag), PassStems) || isArithmetic(flag);
}

bool relaxesArithmetic(const Flag &flag) {
  return isArithmetic(flag) && !flag[0].starts_with("-ffp-contract");
}

bool withdrawsAssumption(const Flag &flag) {
  constexpr std::array withdrawals = {"-ffp-contract=off",    "-fwrapv",
                                      "-fno-strict-aliasing", "-fno-strict-overflow",
                                      "-fno-lifetime-dse",    "-fno-delete-null-pointer-checks",
                                      "-fno-finite-loops",    "-fno-merge-constants",
                                      "-frounding-math"};
  return contains(withdrawals, flag[0]);
}

bool isPreprocessorFlag(const Flag &flag) {
  constexpr std::array others = {"-D", "-U", "-include", "-imacros"};
  return startsWithAny(flag[0], others) || startsWithAny(flag[0], IncludeOptions);
}

bool isWarningFlag(const Flag &flag) {
  constexpr std::array forOtherTools = {"-Wl,", "-Wa,", "-Wp,"};
  return (flag[0].starts_with("-W") && !startsWithAny(flag[0], forOtherTools)) || flag[0] == "-w" ||
         flag[0].starts_with("-pedantic");
}

Words prebuiltLibraries(const Words &flags) {
  constexpr std::array standard = {"-lm",  "-lc",      "-lpthread", "-lrt",
                                   "-ldl", "-lstdc++", "-latomic",  "-lgomp"};
  return filterFlags(flags, [&](const Flag &flag) {
    return flag[0].starts_with('/') || (flag[0].starts_with("-l") && !contains(standard, join(flag, "")));
  });
}

Words referenceFlags(const Words &flags, const Words &replacement) {
  return replacement + filterFlags(flags, std::not_fn(isOptimisation));
}

bool givesWayToCell(const Flag &flag) {
  constexpr std::array relaxations = {"-fno-signed-zeros", "-fno-honor-nans", "-fno-honor-infinities"};
  const bool holdsBack = flag[0].starts_with("-fno-") || withdrawsAssumption(flag);
  return isOptimisation(flag) && (!holdsBack || contains(relaxations, flag[0]));
}

Words keptBeside(const Words &flags, const Words &own) {
  const bool asBuilt = contains(flags, AsBuilt);
  const bool sanitizes = hasFlagStarting(flags, "-fsanitize=");
  return filterFlags(own, [&](const Flag &flag) {
    // Warnings differ from level to level; the checks need them, and line numbers, and all of their sanitizers.
    const bool hinders = flag[0].starts_with("-Werror") || flag[0] == "-w" || flag[0] == "-g0" ||
                         flag[0] == "-s" || (sanitizes && stemOf(flag).starts_with("sanitize"));
    return !hinders && (asBuilt || !givesWayToCell(flag));
  });
}

Words withOwnFlags(const Words &flags, const Words &own) {
  const Words cells = filterFlags(flags, [](const Flag &flag) { return flag[0] != AsBuilt; });
  if (own.empty() || cells != flags)
    return keptBeside(flags, own) + cells;
  return filterFlags(cells, std::not_fn(isWarningFlag)) + keptBeside(flags, own) +
         filterFlags(cells, isWarningFlag);
}

Words compileFlags(const Words &flags, Language language) {
  return filterFlags(flags, [&](const Flag &flag) {
    if (flag[0].starts_with("-std="))
      return hasText(flag[0], "++") == (language != Language::C);
    return !isLinkOnly(flag) && flag[0] != AsBuilt;
  });
}

Words linkFlags(const Words &flags, std::string_view target) {
  const bool linkOptimises = hasFlagStarting(flags, "-flto") || contains(flags, "-Ofast");
  return filterFlags(flags, [&](const Flag &flag) {
    if (isCompileOnly(flag) || flag[0] == "-mllvm" || flag[0] == AsBuilt)
      return false;
    if (linkOptimises)
      return true;
    if (isOptimisation(flag))
      return hasAnyText(flag[0], LinkedOptimisations);
    // On RISC-V, -march chooses among the installed C libraries.
    return !flag[0].starts_with("-march=") || target.starts_with("riscv");
  });
}

Words includeFoldersOf(const Words &flags) { return foldersOf(flags, IncludeOptions); }

Words libraryFoldersOf(const Words &flags) { return foldersOf(flags, std::array{"-L"}); }

Words withIncludePaths(const Words &flags, const std::function<Words(const std::string &)> &change) {
  constexpr std::array fileOptions = {"-include", "-imacros"};
  Words changed;
  for (Flag &flag : groupFlags(flags)) {
    const bool namesFile = flag.size() == 2 && contains(fileOptions, flag[0]);
    const auto offset = namesFile ? 0 : folderOffset(flag, IncludeOptions);
    if (!offset) {
      append(changed, flag);
      continue;
    }
    Words paths = change(flag.back().substr(*offset));
    paths.resize(namesFile ? 1 : paths.size());
    for (const std::string &path : paths) {
      flag.back() = flag.back().substr(0, *offset) + path;
      append(changed, flag);
    }
  }
  return changed;
}

Words filesNamedBy(const Words &flags) {
  Words files;
  for (const Flag &flag : groupFlags(flags))
    if (const auto offset = hasText(flag.back(), "/") ? fileOffset(flag, "/") : std::nullopt)
      files.push_back(flag.back().substr(*offset));
  return files;
}

} // namespace wrongcode
