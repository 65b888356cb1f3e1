#include "support/interrupt.h"

#include <atomic>
#include <csignal>
#include <sys/eventfd.h>
#include <sys/time.h>

namespace wrongcode {
namespace {

std::atomic<bool> wasInterrupted;
std::atomic<bool> timerCameFirst;
std::atomic<int> wakeUp = -1;

void onInterrupt(int /*signal*/) {
  wasInterrupted = true;
  eventfd_write(wakeUp, 1);
}

} // namespace

void catchInterrupts() {
  wakeUp = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  std::signal(SIGINT, onInterrupt);
  std::signal(SIGTERM, onInterrupt);
  std::signal(SIGQUIT, onInterrupt);
  std::signal(SIGPIPE, [](int) {});                // `| head` must not cost the JSON report
  if (std::signal(SIGHUP, onInterrupt) == SIG_IGN) // under nohup
    std::signal(SIGHUP, SIG_IGN);
  // A write past `ulimit -f` then fails like any other. Unlike SIG_IGN, children do not inherit a handler.
  std::signal(SIGXFSZ, [](int) {});
  // With SIGCHLD ignored by whoever started us, no child's status could be read.
  std::signal(SIGCHLD, SIG_DFL);
}

bool interrupted() { return wasInterrupted; }

void interruptAfter(std::chrono::duration<double> time) {
  constexpr int64_t million = 1'000'000;
  std::signal(SIGALRM, [](int signal) {
    timerCameFirst = !wasInterrupted;
    onInterrupt(signal);
  });
  const int64_t microseconds = std::chrono::ceil<std::chrono::microseconds>(time).count();
  const itimerval timer{{}, {microseconds / million, microseconds % million}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

bool interruptedByTimer() { return timerCameFirst; }

int interruptDescriptor() { return wakeUp; }

} // namespace wrongcode
