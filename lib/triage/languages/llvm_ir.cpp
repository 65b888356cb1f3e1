#include "support/shell.h"
#include "toolchain/target.h"
#include "triage/checks/host_checks.h"
#include "triage/pipeline.h"

namespace wrongcode {
namespace {

CheckResults runIrChecks(const CheckContext &program, bool thorough) {
  CheckResults checks;
  std::vector<Evidence> &evidence = checks.evidence;
  const Monitored &monitored = checks.monitored;
  std::vector<Evidence> addresses;
  program.session.executor.forEach(2, [&](size_t i) {
    if (i == 0)
      checks.monitored = runMonitor(program);
    else
      addresses = asFoundOnHost(program, checkAddresses(program, Family::Clang, hostTarget()));
  });
  for (Evidence &one : addresses)
    one.check = one.check == CheckId::Addresses ? CheckId::Asan : one.check;
  evidence = monitored.evidence;
  append(evidence, addresses);
  evidence.push_back(evidenceOf(CheckId::Ubsan, Evidence::NotRun,
                                "its checks are placed by a front end, and IR has passed that"));
  // The allow-list for IR has only what the other checks model.
  evidence.back().hasStandIn = std::ranges::all_of(
      program.kernel.sources, [](const Source &one) { return one.language == Language::Ir; });
  if (monitored.find("threads") != nullptr || program.usesOpenMp())
    evidence.push_back(checkThreads(program));
  checks.isCutShort = !thorough && !checks.faults().empty();
  if (checks.isCutShort)
    return checks;
  // Optimised IR may compute on unset values that it then drops, which MSan does not always follow.
  for (Evidence &one : checkMemory(program, monitored)) {
    one.result = one.result == Evidence::Witness ? Evidence::OpenQuestion : one.result;
    evidence.push_back(std::move(one));
  }
  evidence.push_back(checkReruns(program, monitored));
  return checks;
}

std::optional<Evidence> testCompilerOfIr(TriageContext &context) {
  const CheckContext &program = context.program;
  const bool isHost = program.target() == hostTarget();
  context.checkedTarget = {program.target(), isHost, false};
  requireRepeats(context);
  if (context.difference.onlyFloatingPoint || context.isFixedBy(withStrictArithmetic(context.cell)))
    context.ask(CheckId::FloatingPoint,
                "the difference may lie in floating-point results that the IR or the flags leave open");
  if (context.isFixedBy(withFlags(
          context.cell, {"-mllvm", "-enable-tbaa=false", "-mllvm", "-enable-scoped-noalias=false"})))
    context.ask(CheckId::StrictAliasing,
                "the builds agree without !tbaa and !alias.scope, which no check tests");
  if (!isHost)
    context.ask(CheckId::Asan, "it only runs on the host, and IR is made for one target");
  if (const Strings libraries = program.prebuilt(); !libraries.empty())
    context.ask(CheckId::PrebuiltLibrary, shellJoin(libraries) + " is beyond the reach of the checks");
  askOtherVersions(context);
  program.noteEmulatorCrash(context.evidence);
  return std::nullopt;
}

} // namespace

TriagePipeline irPipeline() { return {runIrChecks, {testCompilerOfIr}}; }

} // namespace wrongcode
