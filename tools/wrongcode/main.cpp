#include "command_line.h"
#include "kernel/project/wrapper.h"
#include "outputs.h"
#include "report/terminal/terminal.h"
#include "support/confinement.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/log.h"

#include <sys/resource.h>

namespace {

/// Each job holds a few descriptors, and a machine may have hundreds of cores.
void allowManyOpenFiles() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 16384));
  setrlimit(RLIMIT_NOFILE, &limit);
}

void logOwnCost() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto milliseconds = [](const timeval &time) { return time.tv_sec * 1000 + time.tv_usec / 1000; };
  wrongcode::logDetail(fmt::format("own cost, without child processes: {} ms of CPU, {} KiB at the peak",
                                   milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime),
                                   usage.ru_maxrss));
}

int runCommandLine(const wrongcode::Args &arguments) {
  using namespace wrongcode;
  Invocation invocation;
  try {
    invocation = readCommandLine(arguments);
  } catch (const Error &) {
    claimReportsNamedIn(arguments);
    throw;
  }
  catchInterrupts();
  allowManyOpenFiles();
  if (invocation.command == nullptr)
    return Success;
  claimReports(invocation.options);
  return invocation.command(invocation.options);
}

} // namespace

int main(int argc, char **argv) {
  using namespace wrongcode;
  const Args arguments(argv + 1, argv + argc);
  try {
    if (!arguments.empty() && arguments[0] == ConfineOption)
      startConfined({arguments.begin() + 1, arguments.end()});
    if (!arguments.empty() && arguments[0] == WrapperOption) {
      catchInterrupts();
      return actAsCompiler({arguments.begin() + 1, arguments.end()});
    }
    const int status = runCommandLine(arguments);
    logOwnCost();
    if ((std::fflush(stdout) != 0 || std::ferror(stdout) != 0) && !fs::is_fifo("/dev/stdout"))
      throw Error("cannot write to standard output: {}", systemError());
    return status;
  } catch (const Interrupted &) {
    removeOlderReports();
    return InterruptedStatus;
  } catch (const std::exception &error) {
    removeOlderReports();
    printErrors({error.what()});
    return contains(arguments, "--git-bisect") ? GitBisectStops : NotDone;
  }
}
