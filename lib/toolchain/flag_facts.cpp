// Asks a compiler what it makes of some flags.
#include "support/resources.h"
#include "toolchain/builder.h"
#include "toolchain/dependencies.h"
#include "toolchain/devices.h"
#include "toolchain/diagnostics.h"
#include "toolchain/fortran/inputs.h"

#include <array>

namespace wrongcode {
namespace {

/// Flags that vary from kernel to kernel and tell nothing about the toolchain.
bool isKernelsOwn(const Flag &flag) { return isPreprocessorFlag(flag) || flag[0].starts_with("-W"); }

std::map<std::string, std::string> reservedMacros(std::string_view definitions) {
  constexpr std::string_view start = "#define ";
  std::map<std::string, std::string> macros;
  for (std::string_view line : split(definitions, '\n')) {
    if (!line.starts_with("#define _"))
      continue;
    line.remove_prefix(start.size());
    const size_t space = std::min(line.find(' '), line.size());
    macros.emplace(line.substr(0, space), trim(line.substr(space)));
  }
  return macros;
}

FlagFacts probe(Executor &executor, const Toolchain &toolchain, Language language, const Args &flags) {
  const bool native =
      std::ranges::any_of(flags, [](const std::string &flag) { return flag.ends_with("=native"); });
  BuildStep step = probeStep(toolchain.driver(language) + flags +
                                 Args{"-E", "-dM", "-v", "-x", driverLanguageOf(language), "/dev/null"},
                             toolchain.fingerprint);
  step.files = filesNamedBy(flags);
  step.cacheable = !native && !toolchain.wrapped && step.files.empty() && areCacheable(flags);
  const StepResult answer = executor.trial({{step}}).steps[0];
  const std::string log = answer.err.read();
  FlagFacts facts;
  // A compiler that crashes here will crash on the kernel too, and that is a finding.
  if (!answer.succeeded() && !crashKind(answer.ending, log))
    facts.rejection = firstLine(failureMessage(answer.ending, log));
  facts.macros = reservedMacros(answer.out.read());
  facts.includeFolders = searchedFolders(log);
  if (native || toolchain.wrapped)
    facts.salt = Hasher().add(log).add(answer.out.digest()).digest();
  return facts;
}

} // namespace

std::string FlagFacts::macro(const std::string &name) const {
  const auto found = macros.find(name);
  return found == macros.end() ? "" : found->second;
}

bool FlagFacts::defines(const std::string &condition) const {
  const size_t at = condition.find(">=");
  return at == std::string::npos
             ? macros.contains(condition)
             : parseNumber<int>(macro(condition.substr(0, at))) >= parseNumber<int>(condition.substr(at + 2));
}

/// Neither Fortran compiler has macros for the level or the CPU, so the C compiler beside it is asked for those.
FlagFacts Builder::probeFortran(const Toolchain &toolchain, const Args &flags) {
  FlagFacts facts =
      answerTo(toolchain, Language::C, filterFlags(flags, [](const Flag &flag) {
                 return hasProperty(flag, flag_is::Level) || (flag[0].starts_with("-m") && flag.size() == 1 &&
                                                              !hasProperty(flag, flag_is::OfFortran));
               }));
  const Args asked =
      filterFlags(flags, [](const Flag &flag) { return !hasProperty(flag, flag_is::ModulePath); });
  BuildStep step = probeStep(toolchain.driver(Language::Fortran) + fortranArguments(asked, toolchain.family) +
                                 Args{"-fsyntax-only", "empty.f90"},
                             toolchain.fingerprint);
  step.texts = {{"empty.f90", "      end\n"}};
  step.cacheable = !toolchain.wrapped;
  const StepResult answer = executor.trial({{step}}).steps[0];
  const std::string log = answer.err.read();
  facts.rejection = answer.succeeded() || crashKind(answer.ending, log)
                        ? ""
                        : firstLine(failureMessage(answer.ending, log));
  return facts;
}

const FlagFacts &Builder::answerTo(const Toolchain &toolchain, Language language, const Args &flags) {
  return flagFacts.get(Hasher()
                           .add(toolchain.fingerprint)
                           .add(toolchain.driver(language))
                           .add(flags)
                           .add(driverLanguageOf(language))
                           .digest(),
                       [&] {
                         return language == Language::Fortran ? probeFortran(toolchain, flags)
                                                              : probe(executor, toolchain, language, flags);
                       });
}

const FlagFacts &Builder::facts(const Toolchain &toolchain, Language language, const Args &flags) {
  return answerTo(toolchain, language,
                  Args{"-O0"} + filterFlags(compileFlags(flags, language), [](const Flag &flag) {
                    return !isKernelsOwn(flag) && !isOptimisation(flag);
                  }));
}

const FlagFacts &Builder::factsOfBuild(const Toolchain &toolchain, Language language, const Args &flags) {
  return answerTo(toolchain, language, filterFlags(compileFlags(flags, language), [&](const Flag &flag) {
                    const bool isOnlyForCode = isOptimisation(flag) || isWarningFlag(flag) ||
                                               flag[0].starts_with("-m") || hasProperty(flag, flag_is::Macro);
                    return !hasProperty(flag, flag_is::IncludedFile) &&
                           (toolchain.wrapped || hasProperty(flag, flag_is::Level) || !isOnlyForCode);
                  }));
}

bool Builder::optimises(const Toolchain &toolchain, Language language, const Args &flags) {
  // With the search path of a kernel's build, so that one answer serves both.
  const FlagFacts &known = factsOfBuild(toolchain, language,
                                        filterFlags(flags, std::not_fn(isPreprocessorFlag)) +
                                            Args{"-I" + includeFolder().string()});
  // A compiler that crashes on these flags names no macro.
  return known.macros.empty() ? asksToOptimise(flags) : known.macros.contains("__OPTIMIZE__");
}

std::string Builder::rejection(const Toolchain &toolchain, Language language, const Args &flags) {
  constexpr std::array acceptedByAll = {"-O0",
                                        "-O1",
                                        "-O2",
                                        "-O3",
                                        "-Os",
                                        "-ffp-contract=off",
                                        "-ffast-math",
                                        "-fstrict-aliasing",
                                        "-fno-strict-aliasing"};
  if (const DeviceFamily *device = deviceFamilyOf(toolchain.family))
    return device->rejection(executor, toolchain, flags);
  if (const std::string &message = facts(toolchain, language, flags).rejection; !message.empty())
    return message;
  // Asked apart from the rest, so that N flag lists by M targets take N + M questions.
  const bool isFortran = language == Language::Fortran;
  const Args asked = filterFlags(compileFlags(flags, language), [&](const Flag &flag) {
    return isOptimisation(flag) && (isFortran || !contains(acceptedByAll, flag[0]));
  });
  return asked.empty()
             ? ""
             : answerTo(toolchain, isFortran ? language : Language::C, Args{"-O0"} + asked).rejection;
}

} // namespace wrongcode
