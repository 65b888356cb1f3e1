#include "upstream/bug_report_data.h"

#include "support/error.h"
#include "support/interrupt.h"
#include "toolchain/compiler_family.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

bool isNativeFlag(const std::string &flag) { return flag.starts_with("-m") && flag.ends_with("=native"); }

bool stillGoesWrong(Session &session, const Divergence &divergence) {
  Oracle oracle(session, divergence, Patience::Full);
  oracle.likeness = Likeness::SameOutcome;
  return oracle.test(divergence.cell) == Answer::Bad;
}

/// `-march=native` gives way to the features that the fault needs.
Divergence withoutNativeFlags(Session &session, const Divergence &divergence, const Args &minimalFlags) {
  if (std::ranges::none_of(divergence.cell.flags, isNativeFlag))
    return divergence;
  Divergence portable = divergence;
  for (Args *flags : {&portable.cell.flags, &portable.reference.flags}) {
    std::erase_if(*flags, isNativeFlag);
    for (const std::string &flag : minimalFlags)
      if (flag.starts_with("-m"))
        addOnce(*flags, flag);
  }
  return stillGoesWrong(session, portable) ? portable : divergence;
}

void readSources(Session &session, BugReportData &data) {
  const BuildConfig &cell = data.divergence.cell;
  BuildRequest request{cell.toolchain, {}, cell.flags};
  for (const Source &source : data.divergence.kernel.sources) {
    data.sources.push_back({source.path.filename(), readSource(source.path)});
    request.sources.push_back({source.path.filename(), source.language, data.sources.back().text});
  }
  const auto ask = [&](size_t index, const Args &how) {
    return session.executor.trial({{Builder::printStep(request, index, how)}}).steps.at(0);
  };
  for (size_t i = 0; i < request.sources.size(); ++i) {
    const Source &source = request.sources[i];
    if (source.language == Language::Ir)
      continue;
    if (!infoOf(source.language).preprocessedExtension.empty())
      data.preprocessed.push_back(
          {fs::path(source.path).replace_extension(infoOf(source.language).preprocessedExtension),
           ask(i, {"-E"}).out.read()});
    data.warnings += ask(i, data.warningFlags +
                                (data.divergence.isCrash() ? Args{"-fsyntax-only"} : Args{"-S", "-o", "-"}))
                         .err.read();
  }
}

} // namespace

BugReportData gatherBugReportData(Session &session, const Reduction &reduction, BisectOptions options) {
  options.dumps = true;
  BugReportData data{reduction.divergence, reduction.selfChecking, reduction.controls,
                     bisect(session, reduction.divergence, options)};
  if (!data.bisection.complete)
    throw Interrupted();
  if (data.bisection.triage.value().wrongSide == Side::Reference)
    throw Error("the reduced program expects the wrong build's result; draft it anew in another folder");
  if (reduction.selfChecking)
    data.checkedValue = reduction.checkedValue;
  data.divergence =
      withoutNativeFlags(session, data.divergence, data.bisection.minimalFlags.value_or(Args()));
  const Toolchain &toolchain = *data.divergence.cell.toolchain;
  const bool isFlang =
      toolchain.family == Family::Clang && data.divergence.kernel.language() == Language::Fortran;
  data.warningFlags = isFlang ? Args{"-pedantic"} : Args{"-Wall", "-Wextra"};
  data.cautiousFlags = isFlang ? Args() : compilerFamily(toolchain.family).cautiousFlags;
  readSources(session, data);
  const Args driver = toolchain.driver(linkLanguage(data.divergence.kernel.sources));
  data.versionOutput = session.executor.trial({{probeStep(driver + Args{"-v"}, toolchain.fingerprint)}})
                           .steps.at(0)
                           .err.read();
  Divergence cautious = data.divergence;
  append(cautious.cell.flags, data.cautiousFlags);
  data.survivesCautiousFlags = stillGoesWrong(session, cautious);
  return data;
}

std::optional<std::string> packagerOf(std::string_view versionOutput) {
  for (const std::string_view line : split(versionOutput, '\n')) {
    const size_t clang = std::min(line.find("clang version "), line.find("flang"));
    if ((clang == std::string_view::npos || !hasText(line, " version ")) && !line.starts_with("gcc version "))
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
