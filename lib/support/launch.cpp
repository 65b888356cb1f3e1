// The only file that sees Boost.Process. It only launches: Boost's own waiting hangs under threads, and
// its exit code confuses signals with statuses.
#include "support/launch.h"

#include <boost/version.hpp>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/posix.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/posix.hpp>
namespace bp = boost::process;
#endif
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>
#include <unordered_set>

namespace wrongcode {
namespace {

/// Points into `overrides` and `environ`.
std::vector<char *> mergedEnvironment(Args &overrides) {
  std::vector<char *> merged;
  std::unordered_set<std::string_view> names;
  const auto add = [&](char *entry) {
    const std::string_view text = entry;
    if (names.insert(text.substr(0, text.find('='))).second)
      merged.push_back(entry);
  };
  std::for_each(overrides.rbegin(), overrides.rend(), [&](std::string &entry) { add(entry.data()); });
  for (char **entry = environ; *entry != nullptr; ++entry)
    add(*entry);
  merged.push_back(nullptr);
  return merged;
}

void lowerLimit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, value);
  setrlimit(resource, &limit);
}

} // namespace

int launch(const Command &command, StandardStreams streams, uint64_t largestFile, int &cause) {
  Args overrides = command.environment;
  std::vector<char *> environment = mergedEnvironment(overrides);
  // Runs between vfork and exec: system calls only.
  const auto enterChild = [&](auto &executor) {
    executor.env = environment.data();
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Orphans stay with the child while it lives, so any that reach us belong to a finished command.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    lowerLimit(RLIMIT_CORE, 0);
    lowerLimit(RLIMIT_FSIZE, largestFile);
    if (dup2(streams.in, 0) < 0 || dup2(streams.out, 1) < 0 || dup2(streams.err, 2) < 0 ||
        chdir(command.folder.c_str()) != 0)
      _exit(127);
    // Another thread may be copying a program just now. While a child held that file open, it could not be run.
    close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
  };
  std::error_code error;
  const Args arguments(command.arguments.begin() + 1, command.arguments.end());
  bp::child child(bp::exe = command.arguments[0], bp::args = arguments, bp::posix::use_vfork,
                  bp::extend::on_exec_setup = enterChild, error);
  child.detach();
  cause = error.value();
  return error ? -1 : child.id();
}

} // namespace wrongcode
