// Reports for LLVM's tracker, and tests for lit.
#include "support/shell.h"
#include "toolchain/target.h"
#include "upstream/tracker.h"

namespace wrongcode {
namespace {

Strings llvmLabels(const BugReportData &data) {
  const Divergence &divergence = data.divergence;
  Strings labels = {!divergence.isCrash()                                     ? "miscompilation"
                    : divergence.result.crashKind == FaultKind::InternalError ? "crash"
                                                                              : "slow-compile"};
  if (divergence.kernel.language() == Language::Fortran)
    labels.emplace_back("flang");
  const auto &pass = data.bisection.pass;
  const std::string &backEnd = targetInfo(toolchainOf(data).target).upstream.llvmBackEnd;
  if ((pass && (pass->inBackEnd || pass->laterCulprit())) ||
      hasText(divergence.result.crashSignature, "error in backend"))
    return labels + (backEnd.empty() ? Strings() : Strings{"backend:" + backEnd});
  if (!pass)
    return labels;
  const std::string name = lowerCase(pass->name);
  return labels + Strings{hasText(name, "slp")           ? "llvm:SLPVectorizer"
                          : hasText(name, "vectorize")   ? "vectorizers"
                          : hasText(name, "instcombine") ? "llvm:instcombine"
                                                         : "llvm:optimizations"};
}

std::string litHead(const BugReportData &data) {
  const BuildConfig &cell = data.divergence.cell;
  const Language language = linkLanguage(data.divergence.kernel.sources);
  const std::string_view comment = infoOf(data.divergence.kernel.sources[0].language).lineComment;
  std::string build = fmt::format("{} RUN: {} {} %s", comment,
                                  language == Language::Fortran ? "%flang"
                                  : language == Language::C     ? "%clang"
                                                                : "%clangxx",
                                  shellJoin(cell.flags));
  for (const std::string &name : furtherSources(data))
    build += " %S/" + name;
  const std::string &target = cell.toolchain->target;
  if (data.divergence.isCrash())
    return fmt::format("{} REQUIRES: {}-registered-target\n{} --target={} -S -o /dev/null\n", comment,
                       targetInfo(target).upstream.litName, build, targetTriple(target));
  return fmt::format("{0} REQUIRES: native, target={{{{{1}.*}}}}\n{2} -lm -o %t\n{0} RUN: %t\n", comment,
                     targetArchitecture(target), build);
}

std::string llvmTitle(const BugReportData &data, const std::string &what) {
  const auto &pass = data.bisection.pass;
  std::string part = pass ? pass->name : "";
  if (pass && pass->laterCulprit())
    part = targetInfo(toolchainOf(data).target).upstream.llvmBackEnd;
  return (part.empty() ? "" : "[" + replaceAll(part + "] ", "Pass] ", "] ")) + what +
         (data.origin.empty() ? "" : " (generated test)"); // as LLVM asks
}

std::vector<std::pair<std::string, std::string>> llvmFields(const BugReportData &data) {
  return {{"Labels", join(llvmLabels(data), ", ")}};
}

TextFile litTest(const BugReportData &data) {
  return {"lit-test" + extensionOf(data.divergence.kernel.sources[0].language),
          litHead(data) + "\n" + data.sources[0].text};
}

} // namespace

const Tracker LlvmTracker = {
    "https://github.com/llvm/llvm-project/issues", "report.md", true, llvmTitle, llvmFields, litTest};

} // namespace wrongcode
