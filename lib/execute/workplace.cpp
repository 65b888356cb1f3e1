#include "execute/workplace.h"

#include "execute/run_folder.h"
#include "support/error.h"

#include <sys/file.h>

namespace wrongcode {

Workplace::Workplace(Executor &executor) : executor(executor), permit(executor.workplaces) {
  constexpr int mostAtOnce = 10'000;
  const fs::path all = executor.store.folder() / "places";
  makeFolders(all);
  for (int number = 0; !lock; ++number) {
    if (number == mostAtOnce)
      throw Error("cannot lock a folder in {}: {}", all.string(), systemError());
    folder = all / fmt::format("{:04}", number);
    lock = lockFile(folder.string() + ".lock", LOCK_EX | LOCK_NB);
  }
  removeTree(folder); // what a killed run left
  makeFolders(folder / "tmp");
}

Workplace::~Workplace() { removeTree(folder); }

Words Workplace::surroundings() const {
  return {"TMPDIR=" + (folder / "tmp").string(), "SOURCE_DATE_EPOCH=" + executor.startTime};
}

ProcessResult Workplace::build(const Words &command, const Words &environment, const fs::path &in) {
  constexpr double stepsInABuild = 30;
  Limits limits = executor.options.build;
  limits.time *= stepsInABuild;
  ++executor.tally.stepsRun;
  return executor.start({command, surroundings() + environment, in}, limits);
}

Outcome Workplace::run(const RunStep &step, const fs::path &in) {
  for (const std::string &name : step.outputs)
    removeTree(in / name); // or one that was there before would pass for written
  const RunFolder place(in, {}, step, executor.store.folder());
  Limits limits = executor.options.run;
  limits.time = step.timeout.value_or(limits.time);
  ProcessResult process =
      executor.start({step.command, surroundings() + step.environment, in, step.standardInput}, limits);
  ++executor.tally.runs;
  process.out = replaceAll(std::move(process.out), folder.string(), fmt::format("{}/..", ScratchMarker));
  Outcome outcome = place.collect(std::move(process), limits.output, executor.spool);
  outcome.undeclaredFiles.clear();
  return outcome;
}

} // namespace wrongcode
