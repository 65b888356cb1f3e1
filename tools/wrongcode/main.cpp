#include "command_line.h"
#include "report/terminal.h"
#include "support/error.h"
#include "support/interrupt.h"

#include <sys/resource.h>

namespace {

/// Each job holds a few descriptors, and a machine may have hundreds of cores.
void allowManyOpenFiles() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 16384));
  setrlimit(RLIMIT_NOFILE, &limit);
}

} // namespace

int main(int argc, char **argv) {
  using namespace wrongcode;
  try {
    const Invocation invocation = readCommandLine({argv + 1, argv + argc});
    catchInterrupts();
    allowManyOpenFiles();
    const int status = invocation.command != nullptr ? invocation.command(invocation.options) : Success;
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw Error("cannot write to standard output: {}", systemError());
    return status;
  } catch (const Interrupted &) {
    return InterruptedStatus;
  } catch (const std::exception &error) {
    printErrors({error.what()});
    return NotDone;
  }
}
