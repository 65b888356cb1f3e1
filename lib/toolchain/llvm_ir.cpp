#include "toolchain/llvm_ir.h"

#include "support/resources.h"
#include "toolchain/compiler_family.h"
#include "toolchain/diagnostics.h"
#include "toolchain/runner.h"
#include "toolchain/target.h"

#include <fmt/format.h>

namespace wrongcode {

bool isBitcode(std::string_view bytes) {
  return bytes.starts_with("BC\xC0\xDE") || bytes.starts_with("\xDE\xC0\x17\x0B");
}

std::string targetOfIr(std::string_view bytes) {
  if (isBitcode(bytes)) { // its symbol table spells the triple out
    for (const std::string &target : knownTargets())
      if (hasAnyText(bytes, Args{target + "-pc-", target + "-unknown-", target + "-conda-"}))
        return target;
    return "";
  }
  for (const std::string_view line : split(bytes, '\n'))
    if (const auto quoted = split(line, '"'); trim(line).starts_with("target triple") && quoted.size() > 1)
      return std::string(quoted[1].substr(0, quoted[1].find('-')));
  return "";
}

std::vector<std::string_view> definitionLines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  std::erase_if(lines, [](std::string_view line) { return !trim(line).starts_with("define "); });
  return lines;
}

Optnone optnoneIn(std::string_view text) {
  const auto marksOf = [&](const Strings &attributes) {
    Strings marks = attributes;
    for (const std::string_view line : split(text, '\n'))
      if (line.starts_with("attributes #") && hasAnyText(line, attributes))
        marks.push_back(fmt::format(" {} ", split(line, ' ')[1]));
    return marks;
  };
  const Strings marked = marksOf({" optnone"});
  // Clang leaves it off what must be inlined or small, and off the functions that it makes itself.
  const Strings local = {" internal ", " linkonce_odr ", " available_externally "};
  const Strings markedOrExempt = marked + marksOf({" alwaysinline", " minsize"}) + local;
  const auto lines = definitionLines(text);
  const auto anyIs = [&](auto fits) { return std::ranges::any_of(lines, fits); };
  if (!anyIs([&](std::string_view line) { return hasAnyText(line, marked); }))
    return Optnone::Nowhere;
  if (!anyIs([&](std::string_view line) { return !hasAnyText(line, markedOrExempt); }))
    return Optnone::Everywhere;
  return anyIs([&](std::string_view line) { return hasAnyText(line, marked) && !hasAnyText(line, local); })
             ? Optnone::InPlaces
             : Optnone::Nowhere;
}

bool choosesCpu(const Args &flags) {
  return std::ranges::any_of(flags, [](const std::string &flag) {
    return namesCpu(flag) || (flag.starts_with("-m") &&
                              contains(knownFeatures(), flag.substr(flag.starts_with("-mno-") ? 5 : 2)));
  });
}

PreparedSource prepareIr(const Toolchain &toolchain, const Source &source, const std::string &stem) {
  PreparedSource prepared{{}, source.path};
  if (source.rewrites.empty())
    return prepared;
  if (isBitcode(tryReadFile(source.path, 4).value_or(""))) {
    prepared.file = stem + ".read.ll";
    prepared.commands.push_back(toolchain.driver(Language::C) + Args{"-S", "-emit-llvm", "-Xclang",
                                                                     "-disable-llvm-passes", "-x", "ir",
                                                                     source.path, "-o", prepared.file});
  }
  Args command = {installPrefix() / "bin/wrongcode-clang", "--job=rewrite-ir",
                  std::exchange(prepared.file, stem + ".ll"), stem + ".ll"};
  if (source.rewrites.dropsOptnone)
    command.emplace_back("--drop-optnone");
  if (source.rewrites.dropsCpu)
    command.emplace_back("--drop-cpu");
  for (const std::string &function : source.rewrites.exposed)
    command.push_back("--expose=" + function);
  prepared.commands.push_back(command);
  return prepared;
}

Args irArguments(const Args &flags) {
  const auto applies = [](const Flag &flag) {
    return !isPreprocessorFlag(flag) && !isWarningFlag(flag) && !flag[0].starts_with("-std=");
  };
  return filterFlags(compileFlags(flags, Language::Ir), applies) + Args{"-Wno-override-module", "-x", "ir"};
}

std::string obstacleToIr(Executor &executor, const Toolchain &toolchain, const Source &source) {
  if (!compilerFamily(toolchain.family).readsIr)
    return toolchain.name + " does not read LLVM IR; only Clang does";
  // The driver turns the verifier off, and a crash on a broken module is no fault of the compiler's.
  const PreparedSource prepared = prepareIr(toolchain, source, "source");
  BuildStep step = probeStep({toolchain.compiler, "-cc1", "-triple", toolchain.target + "-unknown-linux-gnu",
                              "-w", "-emit-llvm", "-x", "ir", prepared.file, "-o", "/dev/null"},
                             toolchain.fingerprint);
  step.before = prepared.commands;
  provideSource(step, source);
  const StepResult answer = executor.trial({{step}}).steps[0];
  if (!answer.succeeded())
    return fmt::format("{} cannot read this IR, which is invalid or of a newer LLVM: {}", toolchain.name,
                       firstLine(hasText(answer.err.read(), "Broken module")
                                     ? answer.err.read()
                                     : failureMessage(answer.ending, answer.err.read())));
  return "";
}

} // namespace wrongcode
