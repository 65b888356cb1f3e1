#include "kernel/llvm_ir.h"
#include "reduce/context.h"
#include "support/error.h"
#include "support/output_guard.h"
#include "support/shell.h"

#include <fcntl.h>
#include <future>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace wrongcode {
namespace {

/// llvm-reduce's test, which only passes each candidate on, so that the history judges IR as it judges source.
class TestBridge {
public:
  TestBridge() : questions(makePipe("questions")), answers(makePipe("answers")) {
    replaceScript(script(), fmt::format(R"(#!/bin/sh
here={}
cp "$1" "$here/candidate.ll" && echo >"$here/questions" && read -r answer <"$here/answers"
[ "$answer" != stop ] || kill $PPID
[ "$answer" = yes ]
)",
                                        shellQuote(folder.path().string())));
  }

  [[nodiscard]] fs::path script() const { return folder.path() / "test"; }
  [[nodiscard]] fs::path fileNamed(const char *name) const { return folder.path() / name; }

  /// Waits a moment for one.
  std::optional<std::string> nextCandidate() {
    pollfd waiting{questions.get(), POLLIN, 0};
    char mark = 0;
    return poll(&waiting, 1, 50) == 1 && read(questions.get(), &mark, 1) == 1
               ? tryReadFile(fileNamed("candidate.ll"))
               : std::nullopt;
  }

  void answer(std::string_view line) {
    if (write(answers.get(), line.data(), line.size()) < 0)
      throw Error("cannot answer llvm-reduce: {}", systemError());
  }

private:
  FileDescriptor makePipe(const char *name) {
    if (mkfifo(fileNamed(name).c_str(), 0600) != 0)
      throw Error("cannot make a pipe in {}: {}", folder.path().string(), systemError());
    return openFile(fileNamed(name), O_RDWR);
  }

  TemporaryFolder folder;
  FileDescriptor questions;
  FileDescriptor answers;
};

/// Without the names of the files that it has passed through, and the comments that repeat what it says.
std::string plainModule(std::string_view text) {
  std::string plain;
  for (const std::string_view line : split(text, '\n'))
    if (!startsWithAny(trim(line), Strings{";", "source_filename", "uselistorder"}) &&
        (!line.empty() || !plain.empty()))
      plain +=
          fmt::format("{}\n", line.substr(0, line.find_last_not_of(' ', line.find("; preds = ") - 1) + 1));
  return plain;
}

size_t undefinedValuesIn(const std::string &text) {
  size_t count = 0;
  for (const std::string_view word : {" undef", " poison", "unreachable"})
    for (size_t at = 0; (at = text.find(word, at)) != std::string::npos; ++at)
      ++count;
  return count;
}

fs::path findLlvmReduce(const Toolchain &toolchain) {
  if (const auto program = findProgram(toolchain.compiler.parent_path() / "llvm-reduce"))
    return *program;
  throw Error("IR is reduced by the llvm-reduce of its Clang, and {} has none beside it; install llvm-{}",
              toolchain.name, toolchain.major());
}

void reduceModule(ReduceContext &context, size_t source) {
  ReductionHistory &history = context.history;
  TestBridge bridge;
  writeFile(bridge.fileNamed("input.ll"), history.current().text(source));
  RunStep step{.command = {findLlvmReduce(*context.original.cell.toolchain),
                           "--test=" + bridge.script().string(), "--max-pass-iterations=1", "-o",
                           bridge.fileNamed("output.ll"), bridge.fileNamed("input.ll")},
               .timeout = Seconds(1e8),
               .fresh = true,
               .crowded = true}; // it only waits while the jobs work
  auto reducer =
      std::async(std::launch::async, [&] { return context.checkers.session.executor.trial({{}, step}); });
  bool isFirst = true; // that is the input, as this LLVM prints it
  try {
    while (reducer.wait_for(Seconds(0)) != std::future_status::ready)
      if (const auto text = bridge.nextCandidate()) {
        const Candidate candidate = history.current().with(source, plainModule(*text));
        const bool isCurrent = std::exchange(isFirst, false) || candidate.key() == history.current().key();
        const bool staysDefined =
            context.original.isCrash() ||
            undefinedValuesIn(candidate.text(source)) <= undefinedValuesIn(history.current().text(source));
        bridge.answer(isCurrent || (staysDefined && history.offer(candidate)) ? "yes\n" : "no\n");
      }
  } catch (...) {
    bridge.answer("stop\n");
    throw;
  }
  if (const Trial trial = reducer.get(); isFirst)
    throw Error("llvm-reduce does not take this IR: {}", firstLines(trial.outcome->err.read(), 3));
}

} // namespace

std::string textOfModule(Session &session, const Divergence &original, size_t source) {
  const BuildRequest request{original.cell.toolchain, sourcesUnder(original.kernel, original.cell.flags), {}};
  const StepResult printed =
      session.executor
          .trial({{Builder::printStep(request, source,
                                      {"-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", "-"})}})
          .steps[0];
  if (!printed.succeeded())
    throw Error("{} cannot print this IR as text: {}", original.cell.toolchain->name,
                firstLine(printed.err.read()));
  return plainModule(printed.out.read());
}

void reduceModules(ReduceContext &context) {
  for (size_t source = 0; source < context.history.current().sources.size(); ++source)
    if (context.history.current().sources[source].language == Language::Ir)
      reduceModule(context, source);
}

} // namespace wrongcode
