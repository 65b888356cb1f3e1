// Finds what the user's own build has left that would keep a copy from being built or tested anew.
#include "kernel/project/build.h"
#include "kernel/project/tree.h"

namespace wrongcode {

const Leftovers &ProjectBuild::leftoversOf(Session &session, const Kernel &kernel,
                                           const BuildConfig &config) {
  return session.projectLeftovers.get(kernel.name, [&] {
    const fs::path &copy = firstCopyOf(session, *kernel.project);
    if (std::ranges::none_of(filesBelow(copy), isLeftover))
      return Leftovers();
    struct Attempt {
      std::shared_ptr<const Outcome> outcome;
      Strings untested;
      size_t work;
    };
    const BuildConfig plain{config.toolchain, unoptimisedFlags(config.flags), config.runner};
    const auto attempt = [&](const Leftovers &leftovers) {
      const ProjectBuild build(session, kernel, plain, Tracing::None, leftovers);
      return Attempt{build.trial.outcome, build.untested, build.entries.size() + build.filesRun};
    };
    // Touching the sources can also have a manual page made, with a tool that is missing. So it is only done
    // where it has more compiled or run.
    Attempt best = attempt({});
    const Attempt touched = attempt({.touchesSources = true});
    Leftovers found{.touchesSources = touched.outcome && touched.work > best.work};
    best = found.touchesSources ? touched : best;

    Leftovers without = found;
    for (const std::string &name : best.untested)
      if (!name.starts_with('/') && isCompiledFile(copy / name))
        without.removed.push_back(name);
    const auto after = best.outcome && !without.removed.empty() ? attempt(without).outcome : nullptr;
    return after && after->ending == best.outcome->ending ? without : found;
  });
}

void ProjectBuild::setLeftoversAside() const {
  for (const std::string &name : leftovers.removed)
    fs::remove(tree() / name);
  if (!leftovers.touchesSources)
    return;
  // The clock that stamps files is coarse, and what is built from now on must not look older.
  const auto time = fs::file_time_type::clock::now() - std::chrono::milliseconds(20);
  for (const fs::path &file : filesBelow(tree()))
    if (isCpuSource(file))
      fs::last_write_time(file, time);
}

} // namespace wrongcode
