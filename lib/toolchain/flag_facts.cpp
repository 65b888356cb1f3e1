#include "toolchain/builder.h"
#include "toolchain/diagnostics.h"

#include <array>

namespace wrongcode {
namespace {

/// Flags that vary from kernel to kernel and tell nothing about the toolchain.
bool isKernelsOwn(const Flag &flag) { return isPreprocessorFlag(flag) || flag[0].starts_with("-W"); }

std::map<std::string, std::string> reservedMacros(std::string_view definitions) {
  constexpr std::string_view start = "#define ";
  std::map<std::string, std::string> macros;
  for (std::string_view line : split(definitions, '\n')) {
    if (!line.starts_with("#define __"))
      continue;
    line.remove_prefix(start.size());
    const size_t space = std::min(line.find(' '), line.size());
    if (parseNumber<int>(trim(line.substr(space))))
      macros.emplace(line.substr(0, space), trim(line.substr(space)));
  }
  return macros;
}

/// Those that do not exist count too, for one may be created.
Words searchedFolders(std::string_view log) {
  constexpr std::string_view absent = "ignoring nonexistent directory \"";
  Words folders;
  bool inList = false;
  for (const std::string_view line : split(log, '\n')) {
    inList = line.starts_with("#include ") || (inList && line.starts_with(' '));
    std::string folder;
    if (inList && line.starts_with(' '))
      folder = trim(line);
    else if (line.starts_with(absent))
      folder = line.substr(absent.size(), line.size() - absent.size() - 1);
    std::error_code ignored;
    if (folder.starts_with('/')) { // dependency lists spell it either way
      addOnce(folders, folder);
      addOnce(folders, fs::weakly_canonical(folder, ignored).string());
    }
  }
  return folders;
}

FlagFacts probe(Executor &executor, const Toolchain &toolchain, Language language, const Words &flags) {
  const bool native =
      std::ranges::any_of(flags, [](const std::string &flag) { return flag.ends_with("=native"); });
  BuildStep step =
      probeStep(toolchain.driver(language) + Words{"-O0"} + flags +
                    Words{"-E", "-dM", "-v", "-x", language == Language::C ? "c" : "c++", "/dev/null"},
                toolchain.fingerprint);
  step.files = filesNamedBy(flags);
  step.cacheable = !native && step.files.empty();
  const StepResult answer = executor.trial({{step}}).steps[0];
  const std::string log = answer.err.read();
  FlagFacts facts;
  // A compiler that crashes here will crash on the kernel too, and that is a finding.
  if (!answer.succeeded() && !crashKind(answer.ending, log))
    facts.rejection = firstLine(failureMessage(answer.ending, log));
  facts.macros = reservedMacros(answer.out.read());
  facts.systemIncludeFolders = searchedFolders(log);
  if (native)
    facts.nativeExpansion = Hasher().add(log).add(answer.out.digest()).digest();
  return facts;
}

} // namespace

const FlagFacts &Builder::facts(const Toolchain &toolchain, Language language, const Words &flags) {
  const Words asked = filterFlags(compileFlags(flags, language), [](const Flag &flag) {
    return !isKernelsOwn(flag) && !isOptimisation(flag);
  });
  return flagFacts.get(Hasher()
                           .add(toolchain.fingerprint)
                           .add(toolchain.driver(language))
                           .add(asked)
                           .add(language == Language::C ? "c" : "c++")
                           .digest(),
                       [&] { return probe(executor, toolchain, language, asked); });
}

std::string Builder::rejection(const Toolchain &toolchain, Language language, const Words &flags) {
  constexpr std::array acceptedByAll = {"-O0",
                                        "-O1",
                                        "-O2",
                                        "-O3",
                                        "-Os",
                                        "-ffp-contract=off",
                                        "-ffast-math",
                                        "-fstrict-aliasing",
                                        "-fno-strict-aliasing"};
  if (const std::string &message = facts(toolchain, language, flags).rejection; !message.empty())
    return message;
  // Asked apart from the rest, so that N flag lists by M targets take N + M questions.
  const Words asked = filterFlags(flags, [&](const Flag &flag) {
    return isOptimisation(flag) && flag[0] != AsBuilt && !contains(acceptedByAll, flag[0]);
  });
  if (asked.empty())
    return "";
  const auto ask = [&] {
    return FlagFacts{probe(executor, toolchain, Language::C, asked).rejection, {}, {}, {}};
  };
  return flagFacts.get(Hasher().add(toolchain.fingerprint).add(asked).digest(), ask).rejection;
}

} // namespace wrongcode
