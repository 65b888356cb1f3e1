#include "toolchain/target.h"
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
      addresses = checkAddresses(program, Family::Clang, hostTarget());
  });
  for (Evidence &one : addresses)
    one.check = one.check == CheckId::Addresses ? CheckId::Asan : one.check;
  evidence = monitored.evidence;
  append(evidence, addresses);
  evidence.push_back(evidenceOf(CheckId::Ubsan, Evidence::NotRun,
                                "its checks are placed by a front end, and IR has passed that"));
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

std::optional<Evidence> withholdBlameForIr(TriageContext &context) {
  requireRepeats(context);
  if (context.difference.onlyFloatingPoint)
    context.ask(
        CheckId::FloatingPoint,
        "only floating-point values differ, and the IR may allow that, by fast-math flags or llvm.fmuladd");
  context.ask(CheckId::Ubsan,
              "without it, and without a second compiler that reads IR, the compiler cannot be blamed; "
              "wrongcode bisect names the pass, and reduce makes a case for Alive2");
  return std::nullopt;
}

} // namespace

TriagePipeline irPipeline() { return {runIrChecks, {withholdBlameForIr}}; }

} // namespace wrongcode
