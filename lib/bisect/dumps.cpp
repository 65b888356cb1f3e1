#include "bisect/stages.h"
#include "toolchain/target.h"

namespace wrongcode {
namespace {

/// What the linker compiles is only to be had from the program.
std::string disassembly(Prober &prober, const Setup &setup) {
  const std::string &target = setup.toolchain->target;
  const auto objdump = findProgram(target == hostTarget() ? "objdump" : targetTriple(target) + "-objdump");
  if (!objdump || prober.divergence.kernel.project)
    return "";
  const Trial trial =
      prober.bench.executor.trial({planKernel(prober.bench.builder, prober.divergence.kernel, setup).steps,
                                   RunStep{{*objdump, "--disassemble", "--no-show-raw-insn", "--no-addresses",
                                            std::string(ProgramName)}}});
  return trial.outcome ? trial.outcome->out.read() : "";
}

} // namespace

std::vector<TextFile> makeDumps(Prober &prober, const Bisection &found) {
  const GuiltyPass &pass = *found.pass;
  const auto assembly = [&](const Words &flags) {
    return prober.usesLto() ? disassembly(prober, prober.adding(flags))
                            : prober.print(prober.adding(flags), pass.step, {"-S", "-o", "-"});
  };
  const PassDumps dumps = passKnowledge(prober).dumps(prober, pass, found.place ? found.place->symbol : "");
  std::vector<TextFile> files = {{"before." + dumps.extension, dumps.before},
                                 {"after." + dumps.extension, dumps.after},
                                 {"good.s", assembly(pass.good)},
                                 {"bad.s", assembly(pass.bad)}};
  std::erase_if(files, [](const TextFile &file) { return file.text.empty(); });
  return files;
}

} // namespace wrongcode
