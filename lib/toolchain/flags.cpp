#include "toolchain/flags.h"

#include "support/error.h"
#include "support/shell.h"
#include "toolchain/target.h"

#include <array>
#include <fmt/format.h>

namespace wrongcode {
namespace {

bool isLinkOnly(const Flag &flag) { return hasProperty(flag, flag_is::LinkOnly) || flag[0].starts_with('/'); }

Language languageOfStandard(std::string_view flag) {
  if (flag.starts_with("-std=f") || flag == "-std=legacy" || flag == "-std=gnu")
    return Language::Fortran;
  return hasText(flag, "++") ? Language::Cxx : Language::C;
}

void addResponseFiles(Args &words, const Args &arguments, const fs::path &base, size_t &filesLeft) {
  for (const std::string &word : arguments) {
    if (std::error_code ignored;
        !word.starts_with('@') || !fs::is_regular_file(base / word.substr(1), ignored)) {
      words.push_back(word);
      continue;
    }
    if (filesLeft-- == 0)
      throw Error("the response file {} includes itself, or there are too many of them", word.substr(1));
    const std::string text = readFile(base / word.substr(1), "response file", 16 * MiB);
    addResponseFiles(words, splitWords(withoutByteOrderMark(text)), base, filesLeft);
  }
}

void requireAllowed(const Flag &flag) {
  constexpr std::array sources = {".c", ".cc", ".cpp", ".cxx", ".c++", ".s",
                                  ".i", ".ii", ".ll",  ".cu",  ".f",   ".f90"};
  if (hasProperty(flag, flag_is::Query | flag_is::NamingOutput) || flag[0] == "-c" || flag[0] == "-shared")
    throw Error("the flag {} cannot be used: wrongcode builds and names the program itself", flag[0]);
  if (flag[0].starts_with('@'))
    throw Error("the response file {} does not exist", flag[0].substr(1));
  if (flag.size() == 1 && takesNextWord(flag[0]))
    throw Error("the flag {} lacks its value", flag[0]);
  if (!flag[0].starts_with('-') && contains(sources, lowerCase(fs::path(flag[0]).extension().string())))
    throw Error("{} is a source, not a flag; list C, C++, Fortran, IR and CUDA sources in a manifest, and "
                "build others into an object first",
                flag[0]);
}

Args valuesOfFlags(const Args &flags, uint32_t properties) {
  Strings values;
  for (const Flag &flag : groupFlags(flags))
    if (hasProperty(flag, properties))
      values.push_back(valueOf(flag));
  return values;
}

/// Where in the flag's last word the name of an existing file starts, if there is one.
std::optional<size_t> fileOffset(const Flag &flag, const fs::path &base) {
  const std::string &word = flag.back();
  size_t offset = 0;
  if (word.starts_with('-'))
    offset = word.find_last_of("=,") + 1;
  std::error_code ignored;
  const bool found =
      !hasProperty(flag, flag_is::NamingNoFile) && fs::is_regular_file(base / word.substr(offset), ignored);
  // `-flto=thin` must not turn into a path because a file called "thin" lies there.
  const bool looksLikeFile = offset == 0 || word.find_first_of("./", offset) != std::string::npos;
  return found && looksLikeFile ? std::optional(offset) : std::nullopt;
}

} // namespace

std::vector<Flag> groupFlags(const Args &flags) {
  std::vector<Flag> groups;
  for (size_t i = 0; i < flags.size(); ++i) {
    groups.push_back({flags[i]});
    if (i + 1 < flags.size() && takesNextWord(flags[i]))
      groups.back().push_back(flags[++i]);
  }
  return groups;
}

Args filterFlags(const Args &flags, const std::function<bool(const Flag &)> &keep) {
  Strings kept;
  for (const Flag &flag : groupFlags(flags))
    if (keep(flag))
      append(kept, flag);
  return kept;
}

bool hasFlagStarting(const Args &flags, std::string_view prefix) {
  return std::ranges::any_of(flags, [&](const std::string &flag) { return flag.starts_with(prefix); });
}

Args withResponseFilesRead(const Args &arguments, const fs::path &base) {
  size_t filesLeft = 1000;
  Args words;
  addResponseFiles(words, arguments, base, filesLeft);
  return words;
}

Args userFlags(const Args &flags, const fs::path &base) {
  constexpr uint32_t namesFolder = flag_is::HeaderPath | flag_is::LibraryPath | flag_is::OtherPath;
  Strings resolved;
  for (Flag &flag : groupFlags(withResponseFilesRead(flags, base))) {
    if (hasProperty(flag, flag_is::DependencyOutput))
      continue; // a build system's own dependency files, which would displace ours
    requireAllowed(flag);
    const auto offset = hasProperty(flag, namesFolder) ? valueOffset(flag) : fileOffset(flag, base);
    std::string &word = flag.back();
    if (offset && *offset < word.size() && !contains(std::string_view("/=$"), word[*offset]))
      word = word.substr(0, *offset) + absoluteFrom(base, word.substr(*offset)).string();
    append(resolved, flag);
  }
  return resolved;
}

bool isOptimisation(const Flag &flag) { return hasProperty(flag, flag_is::Optimising); }

bool asksToOptimise(const Args &flags) {
  const Args levels = valuesOfFlags(flags, flag_is::Level);
  return !levels.empty() && levels.back() != "0";
}

bool asksForLto(const Args &flags) {
  const Strings said = filterFlags(flags, [](const Flag &flag) {
    return flag[0] == "-flto" || flag[0].starts_with("-flto=") || flag[0] == "-fno-lto";
  });
  return !said.empty() && said.back() != "-fno-lto";
}

bool relaxesArithmetic(const Flag &flag) {
  return isOptimisation(flag) && hasProperty(flag, flag_is::Relaxing | flag_is::Tightening) &&
         !hasProperty(flag, flag_is::Contraction);
}

bool disablesAssumption(const Flag &flag) { return hasProperty(flag, flag_is::DisablingAssumption); }

bool isModelled(const Flag &flag) {
  return !hasProperty(flag, flag_is::Promising) && (!flag[0].starts_with("-f") || hasProperty(flag, ~0U));
}

bool isPreprocessorFlag(const Flag &flag) {
  return hasProperty(flag, flag_is::HeaderPath | flag_is::IncludedFile | flag_is::Macro);
}

bool isWarningFlag(const Flag &flag) { return hasProperty(flag, flag_is::Warning); }

Args prebuiltLibraries(const Args &flags) {
  constexpr std::array standard = {"-lm",
                                   "-lc",
                                   "-lpthread",
                                   "-lrt",
                                   "-ldl",
                                   "-lstdc++",
                                   "-latomic",
                                   "-lgomp",
                                   "-lgcc",
                                   "-lgcc_s",
                                   "-lgcc_eh",
                                   "-lc++",
                                   "-lc++abi",
                                   "-lgfortran",
                                   "-lquadmath",
                                   "-lFortranRuntime",
                                   "-lFortranDecimal"};
  return filterFlags(flags, [&](const Flag &flag) {
    return flag[0].starts_with('/') || (flag[0].starts_with("-l") && !contains(standard, join(flag, "")));
  });
}

Args referenceFlags(const Args &flags, const Args &replacement) {
  return replacement + filterFlags(flags, std::not_fn(isOptimisation));
}

bool optimiseAlike(const Args &flags, const Args &reference) {
  const bool runsPasses = asksToOptimise(flags);
  const bool mayFuse = runsPasses && !hasFlagStarting(flags, "-g");
  const auto matters = [&](const Flag &flag) {
    if (flag[0] == "-ffp-contract=off")
      return mayFuse;
    return isOptimisation(flag) && (runsPasses || hasProperty(flag, flag_is::Level | flag_is::Relaxing));
  };
  return filterFlags(flags, matters) == filterFlags(reference, matters);
}

bool givesWayToCell(const Flag &flag) {
  return isOptimisation(flag) &&
         !hasProperty(flag, flag_is::TurningOff | flag_is::Tightening | flag_is::DisablingAssumption);
}

Args keptBeside(const Args &flags, const Args &own, bool asBuilt) {
  const bool sanitizes = hasFlagStarting(flags, "-fsanitize=");
  return filterFlags(own, [&](const Flag &flag) {
    // Warnings differ from level to level; the checks need them, and line numbers, and all of their sanitizers.
    const bool hinders = flag[0].starts_with("-Werror") || flag[0] == "-w" || flag[0] == "-g0" ||
                         flag[0] == "-s" ||
                         (sanitizes && startsWithAny(flag[0], std::array{"-fsanitize", "-fno-sanitize"}));
    return !hinders && (asBuilt || !givesWayToCell(flag));
  });
}

Args withOwnFlags(const Args &flags, const Args &own, bool asBuilt) {
  if (own.empty() || asBuilt)
    return keptBeside(flags, own, asBuilt) + flags;
  return filterFlags(flags, std::not_fn(isWarningFlag)) + keptBeside(flags, own, asBuilt) +
         filterFlags(flags, isWarningFlag);
}

bool linksSanitizer(const Args &flags) {
  return hasFlagStarting(flags, "-fsanitize=") && !contains(flags, "-fsanitize-trap=all");
}

Args compileFlags(const Args &flags, Language language) {
  return filterFlags(flags, [&](const Flag &flag) {
    if (flag[0].starts_with("-std="))
      return languageOfStandard(flag[0]) == (isCpuLanguage(language) ? language : Language::Cxx);
    return !isLinkOnly(flag) && (language == Language::Fortran || !hasProperty(flag, flag_is::OfFortran));
  });
}

Args linkFlags(const Args &flags, std::string_view target) {
  const bool linkOptimises = hasFlagStarting(flags, "-flto") || contains(flags, "-Ofast");
  return filterFlags(flags, [&](const Flag &flag) {
    if (hasProperty(flag, flag_is::CompileOnly) || flag[0] == "-mllvm")
      return false;
    if (linkOptimises)
      return true;
    if (isOptimisation(flag))
      return hasProperty(flag, flag_is::Linked);

    return !flag[0].starts_with("-march=") || targetInfo(target).marchChoosesLibraries;
  });
}

Strings includeFoldersOf(const Args &flags) { return valuesOfFlags(flags, flag_is::HeaderPath); }

Strings libraryFoldersOf(const Args &flags) { return valuesOfFlags(flags, flag_is::LibraryPath); }

Args withIncludePaths(const Args &flags, const std::function<Args(const std::string &)> &change) {
  Strings changed;
  for (Flag &flag : groupFlags(flags)) {
    const bool namesFile = hasProperty(flag, flag_is::IncludedFile);
    const size_t offset = valueOffset(flag);
    if (!namesFile && !hasProperty(flag, flag_is::HeaderPath)) {
      append(changed, flag);
      continue;
    }
    Args paths = change(flag.back().substr(offset));
    paths.resize(namesFile ? 1 : paths.size());
    for (const std::string &path : paths) {
      flag.back() = flag.back().substr(0, offset) + path;
      append(changed, flag);
    }
  }
  return changed;
}

Strings filesNamedBy(const Args &flags, const fs::path &base) {
  Strings files;
  for (const Flag &flag : groupFlags(flags))
    if (const auto offset = base != "/" || hasText(flag.back(), "/") ? fileOffset(flag, base) : std::nullopt)
      files.push_back(flag.back().substr(*offset));
  return files;
}

bool areCacheable(const Args &flags) {
  return std::ranges::none_of(groupFlags(flags), [](const Flag &flag) {
    // The driver hands such a response file on unread.
    return hasProperty(flag, flag_is::Uncacheable) || hasText(flag[0], ",@") || flag.back().starts_with('@');
  });
}

std::string macroWithText(std::string_view name, const std::string &text) {
  return fmt::format("-D{}=\"{}\"", name, replaceAll(replaceAll(text, "\\", "\\\\"), "\"", "\\\""));
}

} // namespace wrongcode
