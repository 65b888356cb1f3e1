// The code before and after the pass at fault.
#include "bisect/stages.h"
#include "toolchain/target.h"

namespace wrongcode {
namespace {

/// What the linker compiles is only to be had from the program.
std::string disassembly(BisectContext &context, const BuildConfig &config) {
  const std::string &target = config.toolchain->target;
  const auto objdump = findProgram(target == hostTarget() ? "objdump" : targetTriple(target) + "-objdump");
  if (!objdump || context.divergence.kernel.project)
    return "";
  const Trial trial = context.session.executor.trial(
      {planKernel(context.session.builder, context.divergence.kernel, config).steps,
       RunStep{
           {*objdump, "--disassemble", "--no-show-raw-insn", "--no-addresses", std::string(ProgramName)}}});
  return trial.outcome ? trial.outcome->out.read() : "";
}

} // namespace

std::vector<TextFile> makeDumps(BisectContext &context, const Bisection &found) {
  const GuiltyPass &pass = *found.pass;
  const auto assembly = [&](const Args &flags) {
    return context.usesLto() ? disassembly(context, context.adding(flags))
                             : context.print(context.adding(flags), pass.step, {"-S", "-o", "-"});
  };
  const PassDumps dumps =
      passKnowledge(context).dumps(context, pass, found.location ? found.location->symbol : "");
  std::vector<TextFile> files = {{"before." + dumps.extension, dumps.before},
                                 {"after." + dumps.extension, dumps.after},
                                 {"good.s", assembly(pass.good)},
                                 {"bad.s", assembly(pass.bad)}};
  std::erase_if(files, [](const TextFile &file) { return file.text.empty(); });
  return files;
}

} // namespace wrongcode
