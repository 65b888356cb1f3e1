#include "reduce/scripts.h"

#include "support/resources.h"
#include "support/shell.h"
#include "toolchain/diagnostics.h"
#include "toolchain/emulator.h"

#include <cmath>
#include <fmt/format.h>

namespace wrongcode {
namespace {

Strings sourceNames(const Kernel &kernel) {
  Strings names;
  for (const Source &source : kernel.sources)
    names.push_back(source.path);
  return names;
}

constexpr const char *InScratchFolder = R"(scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
)";

/// `observe PROGRAM LINE` runs the line, and leaves all that is compared in PROGRAM.txt. If the emulator crashes,
/// which may look like the program's own abort, the script ends with status 2.
std::string observeFunction(const Divergence &divergence, Seconds patience) {
  const KernelOptions &options = divergence.kernel.options;
  const std::string errors = divergence.cell.runner.command.empty()
                                 ? "/dev/null"
                                 : fmt::format("errors.txt\n  if grep -aE {} errors.txt; then exit 2; fi",
                                               shellQuote(emulatorCrashPattern()));
  const bool readsErrors = divergence.result.difference && divergence.result.difference->inStandardError;
  std::string files;
  for (const std::string &output : options.outputs)
    files += fmt::format("    cat \"$1.run\"/{}\n", shellQuote(output));
  return fmt::format(R"(observe() {{
  {{
    timeout {} sh -c "$2"{}
    echo "exit status $?"
{}  }} >"$1.txt" 2>{}
}}
)",
                     std::ceil(patience.count()),
                     options.compareStatusOnly ? " >/dev/null"
                     : readsErrors             ? " 2>&1"
                                               : "",
                     files, errors);
}

std::string building(const Commands &commands, int statusIfNot) {
  std::string text;
  for (const std::string &line : commands.buildLines())
    text += fmt::format("{} || exit {}\n", line, statusIfNot);
  return text;
}

std::string observing(const Kernel &kernel, const BuildConfig &config, const std::string &program,
                      int statusIfNot) {
  const Commands commands = standaloneCommands(kernel, config, program);
  return building(commands, statusIfNot) + fmt::format("observe {} {}\n", program, shellQuote(commands.run));
}

std::string statusLine(const Ending &ending) {
  constexpr int ofTimeout = 124;
  constexpr int beforeSignals = 128;
  return fmt::format("exit status {}", ending.hitLimit()                       ? ofTimeout
                                       : ending.kind == Ending::Kind::Signaled ? beforeSignals + ending.code
                                                                               : ending.code);
}

/// A command that succeeds if the build, which left `$status` and said.txt, crashed as the original's did.
std::string sameCrash(const CellResult &crash) {
  if (crash.crashKind != FaultKind::InternalError)
    return "[ $status = 124 ]";
  Strings searches = {"[ $status != 0 ]"};
  for (const std::string &part : crash.crashMarks)
    searches.push_back(fmt::format("grep -qF -e {} said.txt", shellQuote(part)));
  return join(searches, " && ");
}

std::string crashing(const Kernel &kernel, const BuildConfig &cell, Seconds patience) {
  return fmt::format("LC_ALL=C timeout {} sh -c {} >said.txt 2>&1\nstatus=$?\n", std::ceil(patience.count()),
                     shellQuote(join(standaloneCommands(kernel, cell, "bad").buildLines(), " && ")));
}

std::string testingFault(const Divergence &divergence, const Kernel &kernel, Seconds patience) {
  if (divergence.isCrash())
    return crashing(kernel, divergence.cell, patience) + sameCrash(divergence.result) + " || exit 1\n";
  const auto side = [&](const BuildConfig &config, const std::string &program, const Outcome &outcome) {
    return observing(kernel, config, program, 1) +
           fmt::format("grep -q '{}$' {}.txt || exit 1\n", statusLine(outcome.ending), program);
  };
  return side(divergence.reference, "good", *divergence.expected) +
         side(divergence.cell, "bad", *divergence.result.outcome) + "cmp -s good.txt bad.txt && exit 1\n";
}

std::string testingControl(const Kernel &kernel, const Control &control) {
  return fmt::format("# {}\n", replaceAll(control.claim, "\n", " ")) +
         (control.runs
              ? observing(kernel, control.config, "control", 1) + "cmp -s good.txt control.txt || exit 1\n"
              : building(standaloneCommands(kernel, control.config, "control"), 1));
}

/// IR has no source to check, so only the builds by the same Clang are asked of it.
std::string testingIr(const Reduction &reduction, Kernel kernel, Seconds patience) {
  const Divergence &divergence = reduction.divergence;
  kernel.sources = {{"input.ll", Language::Ir}};
  std::string text = testingFault(divergence, kernel, patience);
  for (const Control &control : reduction.controls)
    if (control.isWorkaround)
      text += testingControl(kernel, control);

  return fmt::format(
      "if [ $# = 1 ]; then\ncp \"$1\" \"$scratch/input.ll\" && cd \"$scratch\" || exit 2\n{}exit 0\nfi\n",
      text);
}

} // namespace

Kernel seenFromItsFolder(Kernel kernel) {
  for (Source &source : kernel.sources)
    source.path = source.path.filename();
  return kernel;
}

std::string interestingnessTest(const Reduction &reduction, const std::string &name, Seconds patience) {
  const Divergence &divergence = reduction.divergence;
  const Kernel kernel = seenFromItsFolder(divergence.kernel);
  const std::string sources = shellJoin(sourceNames(kernel));
  const Toolchain &toolchain = *divergence.cell.toolchain;
  const bool takesIr = toolchain.family == Family::Clang && kernel.sources.size() == 1 &&
                       kernel.language() != Language::Fortran;
  Strings usage = {
      "Exits with 0 while the program goes wrong as it did, and passes the checks that it passed.",
      "To carry on, in the folder that holds it:", fmt::format("  cvise {} {}", shellQuote(name), sources)};
  if (takesIr)
    append(usage,
           {"or, on its IR, where nothing keeps it free of undefined behaviour:",
            "  " +
                shellJoin(toolchain.driver(kernel.sources[0].language) +
                          compileFlags(divergence.cell.flags, kernel.sources[0].language)) +
                " -Xclang -disable-llvm-passes -S -emit-llvm " + sources + " -o reduced.ll",
            fmt::format("  llvm-reduce-{} --test={} reduced.ll", toolchain.major(), shellQuote(name))});
  std::string text = "#!/bin/sh\n# " + replaceAll(join(usage, "\n"), "\n", "\n# ") + "\n" + InScratchFolder +
                     (divergence.isCrash() ? "" : observeFunction(divergence, patience)) +
                     (takesIr ? testingIr(reduction, kernel, patience) : "") +
                     fmt::format("cp -- {} \"$scratch\" && cd \"$scratch\" || exit 2\n", sources) +
                     testingFault(divergence, kernel, patience);
  for (const Control &control : reduction.controls)
    text += testingControl(kernel, control);
  return text + "exit 0\n";
}

std::string reproductionScript(const Divergence &divergence, Seconds patience) {
  const Kernel kernel = seenFromItsFolder(divergence.kernel);
  const std::string start = fmt::format(
      "#!/bin/sh\n# Exits with 1 if the fault shows, with 0 if it does not, and with 2 if it cannot tell.\n"
      "cd \"$(dirname \"$0\")\" || exit 2\n{}cp -- {} \"$scratch\" && cd \"$scratch\" || exit 2\n",
      InScratchFolder, shellJoin(sourceNames(kernel)));
  if (divergence.isCrash())
    return start + crashing(kernel, divergence.cell, patience) +
           fmt::format(R"(cat said.txt
[ $status = 0 ] && echo "The compiler is fine." && exit 0
{} && echo "The fault shows." && exit 1
exit 2
)",
                       sameCrash(divergence.result));
  return start + observeFunction(divergence, patience) + observing(kernel, divergence.reference, "good", 2) +
         observing(kernel, divergence.cell, "bad", 2) +
         fmt::format(R"(echo "Expected:" && cat good.txt
echo "Actual:" && cat bad.txt
grep -q '{}$' good.txt || exit 2
cmp -s good.txt bad.txt && echo "The results agree." && exit 0
grep -q '{}$' bad.txt || {{ echo "It fails in another way than was seen." && exit 2; }}
echo "The fault shows."
exit 1
)",
                     statusLine(divergence.expected->ending), statusLine(divergence.result.outcome->ending));
}

} // namespace wrongcode
