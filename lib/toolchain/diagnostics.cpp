#include "toolchain/diagnostics.h"

#include <array>
#include <fmt/format.h>

namespace wrongcode {
namespace {

constexpr std::array CrashMarkers = {
    "internal compiler error",
    "PLEASE submit a bug report",
    "Please submit a full bug report",
    "LLVM ERROR:",
    "fatal error: error in backend",
    "error: unable to execute command: Segmentation",
    "error: unable to execute command: Abort",
    "error: clang frontend command failed",
    "out of memory allocating",
    "virtual memory exhausted",
    "' died due to signal",
    "Internal Compiler Error",
};

/// GCC's verifiers report through ordinary errors before they give up.
constexpr std::array CrashPreludes = {"during GIMPLE pass", "during RTL pass", "during IPA pass"};

/// Source lines are quoted with a margin, and may say anything.
bool isQuotation(std::string_view line) { return line.starts_with(' '); }

bool isErrorLine(std::string_view line) {
  return !isQuotation(line) && (hasText(line, "error: ") || hasText(line, "Error: "));
}

bool isCrashLine(std::string_view line) {
  const size_t diagnostic = std::min({line.find("error: "), line.find("warning: "), line.find("note: ")});
  return !isQuotation(line) && std::ranges::any_of(CrashMarkers, [&](const char *marker) {
    return hasText(line, marker) && line.find(marker) <= diagnostic;
  });
}

struct CrashParts {
  std::string cause;
  std::string pass;
  std::string passAsPrinted;
};

CrashParts crashPartsIn(std::string_view messages) {
  constexpr std::array causes = {"internal compiler error: ", "Assertion `",
                                 "error in backend: ", "LLVM ERROR: ", "UNREACHABLE executed"};
  constexpr std::string_view running = "Running pass ";
  std::string cause;
  std::string pass;
  std::string mark;
  for (const std::string_view line : split(messages, '\n')) {
    if (isQuotation(line))
      continue;
    for (const std::string_view marker : causes)
      if (cause.empty() && hasText(line, marker))
        cause = line.substr(line.find(marker));
    if (startsWithAny(line, CrashPreludes)) {
      mark = pass = line.substr(0, line.find_last_not_of("0123456789") + 1);
    } else if (const size_t at = line.find(running); at != std::string_view::npos) {
      const std::string_view name = line.substr(at + running.size());
      pass = fmt::format("in the pass {}", name.substr(0, name.find(" on ")));
      mark = fmt::format("{}{}", running, name.substr(0, name.find(" on ")));
    }
  }
  // LLVM goes on to print the node that it cannot select, with its address and operands.
  if (const size_t node = cause.find("Cannot select"); node != std::string::npos)
    cause.resize(std::min(cause.size(), cause.find(':', node)));
  return {cause, pass, mark};
}

} // namespace

std::optional<FaultKind> crashKind(const Ending &ending, std::string_view messages) {
  const auto lines = split(messages, '\n');
  const auto crash = std::ranges::find_if(lines, isCrashLine);
  const bool inAPass = crash != lines.end() && std::any_of(lines.begin(), crash, [](auto line) {
                         return startsWithAny(line, CrashPreludes);
                       });
  if (ending.succeeded() || (!inAPass && std::any_of(lines.begin(), crash, isErrorLine)))
    return std::nullopt;
  if (ending.kind == Ending::Kind::TimeLimit)
    return FaultKind::CompileTimeLimit;
  if (ending.kind == Ending::Kind::MemoryLimit)
    return FaultKind::CompileMemoryLimit;
  // A wrapper script passes its compiler's death on as 128 plus the signal.
  const bool died = ending.kind == Ending::Kind::Signaled ||
                    (ending.kind == Ending::Kind::Exited && ending.code > 128 && ending.code < 160);
  return crash != lines.end() || died ? std::optional(FaultKind::InternalError) : std::nullopt;
}

std::string failureMessage(const Ending &ending, std::string_view messages) {
  constexpr size_t linesShown = 8;
  if (ending.hitLimit() && crashKind(ending, messages))
    return ending.kind == Ending::Kind::TimeLimit ? "the build passed its time limit (--build-timeout)"
                                                  : "the build passed its memory limit (--build-memory)";
  if (hasText(messages, "undefined reference to `main'") || hasText(messages, "undefined symbol: main\n"))
    return "the kernel has no main function";
  const auto lines = split(messages, '\n');
  auto first = std::ranges::find_if(lines, [](auto line) {
    return isErrorLine(line) || isCrashLine(line) || startsWithAny(line, CrashPreludes) ||
           hasText(line, "ld: ");
  });
  // gfortran names the place, and quotes it, before it says what is wrong there.
  if (first != lines.end() && hasText(*first, "Error: ")) {
    const auto place = std::find_if(std::reverse_iterator(first), lines.rend(),
                                    [](auto line) { return !isQuotation(line) && line.ends_with(':'); });
    return place == lines.rend() ? std::string(*first) : fmt::format("{} {}", *place, *first);
  }
  first = first == lines.end() ? lines.begin() : first;
  if (first == lines.end())
    return fmt::format("the compiler ended with {} and no message", toString(ending));
  // A backtrace's addresses differ on every run.
  const std::string_view rest = messages.substr(static_cast<size_t>(first->data() - messages.data()));
  return firstLines(rest.substr(0, std::min(rest.find("\n0x"), rest.find("\n #0 0x"))), linesShown);
}

std::string crashSignature(std::string_view messages) {
  const CrashParts parts = crashPartsIn(messages);
  return parts.cause + (parts.cause.empty() || parts.pass.empty() ? "" : ", ") + parts.pass;
}

Strings crashMarks(std::string_view messages) {
  const CrashParts parts = crashPartsIn(messages);
  Strings marks = {parts.cause, parts.passAsPrinted};
  std::erase(marks, "");
  return marks.empty() ? Strings{"submit a"} : marks;
}

} // namespace wrongcode
