// Whether the reference varies by itself.
#include "triage/checks/checks.h"

#include <fmt/format.h>
#include <thread>

namespace wrongcode {
namespace {

Evidence variation(const CheckContext &program, const Monitored &monitored, const Difference &difference) {
  Evidence evidence = evidenceOf(CheckId::Reruns, Evidence::Witness,
                                 "two runs of the same unoptimised program differ: " + difference.summary);
  if (const Difference::DifferingValue &first = difference.first[0]; !difference.inEnding)
    evidence.message += fmt::format(" ({}, then {})", first.expected, first.actual);
  const Remark *cause = monitored.findAny({"time-seed", "random-seed", "threads", "prints-address"});
  if (program.usesOpenMp() && (cause == nullptr || cause->id == "prints-address")) {
    evidence.kind = FaultKind::OpenmpSchedule;
  } else if (cause != nullptr) {
    evidence.kind = cause->id == "threads" ? FaultKind::ThreadSchedule : findKind(cause->id);
    evidence.location = cause->location;
  }
  evidence.commands = program.commands(program.reference);
  evidence.commands.push_back(evidence.commands.back());
  return evidence;
}

/// For a kernel that asks for many runs. The matrix may have made them already.
std::optional<Evidence> rareVariation(const CheckContext &program, const Monitored &monitored) {
  const Repetition repetition =
      program.repetition
          ? *program.repetition
          : repeatReference(program.session, program.kernel, program.reference, program.outcome).first;
  const auto difference =
      repetition.failing ? compareOutcomes(*repetition.expected, *repetition.failing, program.kernel.options)
                         : std::nullopt;
  if (!difference)
    return std::nullopt;
  if (!repetition.isIntermittent() && repetition.alike.runs > 1) {
    Evidence question =
        evidenceOf(CheckId::Reruns, Evidence::OpenQuestion,
                   fmt::format("the reference too fails in all {} runs with {}, and not with some other "
                               "thread counts; look for what depends on the number of threads",
                               repetition.alike.runs,
                               repetition.environment.empty() ? "this machine's usual threads"
                                                              : join(repetition.environment, " ")));
    question.kind = FaultKind::ThreadCount;
    return question;
  }
  Evidence evidence = variation(program, monitored, *difference);
  evidence.message += "; it " + inWords(repetition.tally);
  if (!repetition.environment.empty())
    evidence.message += ", most often with " + join(repetition.environment, " ");
  return evidence;
}

} // namespace

Evidence checkReruns(const CheckContext &program, const Monitored &monitored) {
  if (program.outcome->ending.hitLimit())
    return evidenceOf(CheckId::Reruns, Evidence::NotRun,
                      "the reference " + endingInWords(program.outcome->ending));
  if (const auto rare = program.kernel.options.runs() > 1 ? rareVariation(program, monitored) : std::nullopt)
    return *rare;
  const bool mayVary = !monitored.outcome || program.usesOpenMp() ||
                       monitored.findAny({"threads", "random-seed", "prints-address"}) != nullptr;
  const bool readsClock =
      monitored.outcome ? monitored.find("time-seed") != nullptr : program.sourcesMention({"time", "clock"});
  const size_t count = mayVary && program.outcome->took < Seconds(0.5) ? 12 : 3;
  BuildConfig config = program.reference;
  config.fresh = true;
  config.timeout = std::max(timeLimitFor(program.session, program.kernel), 10 * program.outcome->took);
  for (size_t i = 1; i <= count; ++i) {
    if (i == count && readsClock) // a seed from time() repeats within a second
      std::this_thread::sleep_for(std::chrono::milliseconds(1100));
    config.fromScratch = i == count; // what varies may be something that the build writes
    const Trial trial = program.attempt(config);
    if (!trial.outcome)
      return evidenceOf(CheckId::Reruns, Evidence::NotRun, troubleOf(trial));
    if (const auto difference = compareOutcomes(*program.outcome, *trial.outcome, program.kernel.options))
      return variation(program, monitored, *difference);
  }
  return evidenceOf(CheckId::Reruns, Evidence::Clean,
                    fmt::format("the reference gave the same result {} more times",
                                count + program.kernel.options.runs() - 1));
}

} // namespace wrongcode
