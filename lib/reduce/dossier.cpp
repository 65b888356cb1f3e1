#include "reduce/dossier.h"

#include "support/error.h"
#include "support/interrupt.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

bool isNativeFlag(const std::string &flag) { return flag.starts_with("-m") && flag.ends_with("=native"); }

bool stillGoesWrong(Workbench &bench, const Divergence &divergence) {
  const CellResult result = tryCell(bench, divergence.kernel, divergence.cell);
  if (divergence.isCrash())
    return result.crashKind == divergence.result.crashKind &&
           result.crashSignature == divergence.result.crashSignature;
  return result.outcome && result.outcome->id() == divergence.result.outcome->id();
}

/// `-march=native` gives way to the features that the fault needs.
Divergence withoutNativeFlags(Workbench &bench, const Divergence &divergence, const Words &minimalFlags) {
  if (std::ranges::none_of(divergence.cell.flags, isNativeFlag))
    return divergence;
  Divergence portable = divergence;
  for (Words *flags : {&portable.cell.flags, &portable.reference.flags}) {
    std::erase_if(*flags, isNativeFlag);
    for (const std::string &flag : minimalFlags)
      if (flag.starts_with("-m"))
        addOnce(*flags, flag);
  }
  return stillGoesWrong(bench, portable) ? portable : divergence;
}

void readSources(Workbench &bench, Dossier &dossier) {
  const Setup &cell = dossier.divergence.cell;
  BuildRequest request{cell.toolchain, {}, cell.flags};
  for (const Source &source : dossier.divergence.kernel.sources) {
    dossier.sources.push_back({source.path.filename(), readSource(source.path)});
    request.sources.push_back({source.path.filename(), source.language, dossier.sources.back().text});
  }
  const auto ask = [&](size_t index, const Words &how) {
    return bench.executor.trial({{Builder::printStep(request, index, how)}}).steps.at(0);
  };
  for (size_t i = 0; i < request.sources.size(); ++i) {
    const Source &source = request.sources[i];
    if (source.language == Language::Ir)
      continue;
    dossier.preprocessed.push_back(
        {fs::path(source.path).replace_extension(source.language == Language::C ? "i" : "ii"),
         ask(i, {"-E"}).out.read()});
    dossier.warnings += ask(i, dossier.divergence.isCrash() ? Words{"-Wall", "-Wextra", "-fsyntax-only"}
                                                            : Words{"-Wall", "-Wextra", "-S", "-o", "-"})
                            .err.read();
  }
}

} // namespace

Words cautiousFlags(const Toolchain &toolchain) {
  return Words{"-fno-strict-aliasing", "-fwrapv"} +
         (toolchain.family == Family::Gcc ? Words{"-fno-aggressive-loop-optimizations"} : Words());
}

Dossier compileDossier(Workbench &bench, const Reduction &reduction, BisectOptions options) {
  options.dumps = true;
  Dossier dossier{reduction.divergence, reduction.selfChecking, reduction.controls,
                  bisect(bench, reduction.divergence, options)};
  if (!dossier.bisection.complete)
    throw Interrupted();
  if (dossier.bisection.judgement.value().referenceIsWrong)
    throw Error("the reduced program expects the wrong build's result; draft it anew in another folder");
  if (reduction.selfChecking)
    dossier.checkedValue = reduction.checkedValue;
  dossier.divergence =
      withoutNativeFlags(bench, dossier.divergence, dossier.bisection.minimalFlags.value_or(Words()));
  readSources(bench, dossier);
  const Toolchain &toolchain = *dossier.divergence.cell.toolchain;
  const Words driver = toolchain.driver(linkLanguage(dossier.divergence.kernel.sources));
  dossier.versionOutput =
      bench.executor.trial({{probeStep(driver + Words{"-v"}, toolchain.fingerprint)}}).steps.at(0).err.read();
  Divergence cautious = dossier.divergence;
  append(cautious.cell.flags, cautiousFlags(toolchain));
  dossier.survivesCautiousFlags = stillGoesWrong(bench, cautious);
  return dossier;
}

std::optional<std::string> packagerOf(std::string_view versionOutput) {
  for (const std::string_view line : split(versionOutput, '\n')) {
    const size_t clang = line.find("clang version ");
    if (clang == std::string_view::npos && !line.starts_with("gcc version "))
      continue;
    if (clang != std::string_view::npos && clang > 0)
      return std::string(trim(line.substr(0, clang)));
    const size_t open = line.rfind('(');
    const std::string_view remark =
        open == std::string_view::npos ? "" : line.substr(open + 1, line.rfind(')') - open - 1);
    if (!remark.empty() && remark != "GCC" && !hasText(remark, "llvm/llvm-project"))
      return std::string(remark);
  }
  return std::nullopt;
}

} // namespace wrongcode
