#include "support/process.h"

#include "support/descendants.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/launch.h"
#include "support/log.h"
#include "support/shell.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace wrongcode {
namespace {

/// Collects one of a child's output streams.
class Capture {
public:
  Capture(std::string &text, uint64_t limit) : text(text), limit(limit) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
      throw Error("cannot make a pipe: {}", systemError());
    reader = FileDescriptor(ends[0]);
    writer = FileDescriptor(ends[1]);
    fcntl(reader.get(), F_SETFL, O_NONBLOCK);
  }

  void drain() {
    std::array<char, 65536> buffer; // NOLINT(*-member-init): read() fills it
    while (reader && !overflowed()) {
      const ssize_t count = read(reader.get(), buffer.data(), buffer.size());
      if (count < 0)
        return;
      if (count == 0)
        reader = FileDescriptor();
      text.append(buffer.data(), static_cast<size_t>(count));
    }
  }

  [[nodiscard]] bool overflowed() const { return text.size() > limit; }

  FileDescriptor reader;
  FileDescriptor writer;

private:
  std::string &text;
  uint64_t limit;
};

/// Waits until the child ends by itself (nothing) or passes a limit (which one).
std::optional<Ending::Kind> watch(const Child &child, Capture &out, Capture &err, const Limits &limits) {
  const FileDescriptor exited(static_cast<int>(syscall(SYS_pidfd_open, child.pid(), 0)));
  if (!exited)
    throw Error("cannot watch a child process: {} (wrongcode needs Linux 5.3 or later)", systemError());
  constexpr Seconds tooYoungToMatter{0.3}; // most compilations end without costing a census
  const auto start = Clock::now();
  while (true) {
    const Seconds left = limits.time - (Clock::now() - start);
    std::array<pollfd, 4> events = {{{exited.get(), POLLIN, 0},
                                     {out.reader.get(), POLLIN, 0},
                                     {err.reader.get(), POLLIN, 0},
                                     {interruptDescriptor(), POLLIN, 0}}};
    const Seconds wait = std::clamp<Seconds>(left, Seconds(0), CensusInterval);
    poll(events.data(), events.size(), static_cast<int>(wait.count() * 1000) + 1);
    if (interrupted())
      throw Interrupted();
    out.drain();
    err.drain();
    if (out.overflowed() || err.overflowed())
      return Ending::Kind::OutputLimit;
    if (events[0].revents != 0)
      return std::nullopt;
    if (left <= Seconds(0))
      return Ending::Kind::TimeLimit;
    if (limits.time - left > tooYoungToMatter && child.residentBytes() > limits.memory)
      return Ending::Kind::MemoryLimit;
  }
}

} // namespace

std::string toString(const Ending &ending) {
  switch (ending.kind) {
  case Ending::Kind::Exited:
    return fmt::format("status {}", ending.code);
  case Ending::Kind::Signaled:
    if (const char *name = sigabbrev_np(ending.code))
      return fmt::format("signal SIG{}", name);
    return fmt::format("signal {}", ending.code);
  case Ending::Kind::TimeLimit:
    return "time-out";
  case Ending::Kind::OutputLimit:
    return "output limit";
  case Ending::Kind::MemoryLimit:
    return "memory limit";
  case Ending::Kind::NotStarted:
    break;
  }
  return fmt::format("not started ({})", std::generic_category().message(ending.code));
}

std::optional<Ending> parseEnding(std::string_view text) {
  const std::string wanted = lowerCase(text);
  if (wanted == "status 0") // as most cells of a large report end
    return Ending();
  for (const auto &[kind, codes] : {std::pair(Ending::Kind::Exited, 256),
                                    {Ending::Kind::Signaled, NSIG},
                                    {Ending::Kind::TimeLimit, 1},
                                    {Ending::Kind::OutputLimit, 1},
                                    {Ending::Kind::MemoryLimit, 1}})
    for (int code = kind == Ending::Kind::Signaled ? 1 : 0; code < codes; ++code)
      if (const Ending ending{kind, code}; lowerCase(toString(ending)) == wanted)
        return ending;
  return std::nullopt;
}

ProcessResult runProcess(const Command &command, const Limits &limits) {
  if (interrupted())
    throw Interrupted();
  if (verbose())
    logDetail(shellJoin(command.arguments));
  ProcessResult result;
  const FileDescriptor input = openFile(command.input, O_RDONLY);
  if (!input)
    throw Error("cannot read {}: {}", command.input.string(), systemError());
  Capture out(result.out, limits.output);
  Capture err(result.err, limits.output);
  // Generous, for it is only there to keep a runaway from filling the disk.
  const uint64_t largestFile = std::max(4 * GiB, limits.output + 1);

  const auto start = Clock::now();
  int cause = 0;
  Child child(
      [&] { return launch(command, {input.get(), out.writer.get(), err.writer.get()}, largestFile, cause); });
  if (child.pid() < 0) {
    if (cause == EAGAIN || cause == ENOMEM)
      throw Error("cannot start {}: {}", command.arguments[0], std::generic_category().message(cause));
    result.ending = {Ending::Kind::NotStarted, cause};
    return result;
  }
  out.writer = FileDescriptor();
  err.writer = FileDescriptor();

  const auto limit = watch(child, out, err, limits);
  const int status = child.killAndReap();
  result.took = Clock::now() - start;
  if (limit)
    result.ending = {*limit, 0};
  else if (WIFSIGNALED(status))
    result.ending = {Ending::Kind::Signaled, WTERMSIG(status)};
  else
    result.ending = {Ending::Kind::Exited, WEXITSTATUS(status)};
  return result;
}

void become(Args command) {
  std::vector<char *> words;
  for (std::string &word : command)
    words.push_back(word.data());
  words.push_back(nullptr);
  execv(words[0], words.data());
  throw Error("cannot start {}: {}", command[0], systemError());
}

} // namespace wrongcode
