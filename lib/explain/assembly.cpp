#include "explain/assembly.h"

#include "support/pattern.h"

namespace wrongcode {

std::string assemblyOf(Session &session, const Source &source, const BuildConfig &config) {
  const Args flags = (config.asBuilt ? filterFlags(source.ownFlags, givesWayToCell) : Args()) + config.flags;
  const BuildStep step =
      Builder::printStep({config.toolchain, {source}, flags}, 0, {"-fno-lto", "-g0", "-S", "-o", "-"});
  const StepResult result = session.executor.trial({{step}}).steps[0];
  return result.succeeded() ? result.out.read() : "";
}

Strings instructionsIn(std::string_view assembly, const Strings &symbols) {
  static const Pattern globalLabel(R"(^([A-Za-z_$][\w$]*)[\w.$]*:)");
  static const Pattern noInstruction(R"(^\s*($|#|//|\.L(FB|FE|func_)|\.[\w.]+(\s|$)))");
  Strings all;
  Strings wanted;
  bool isWanted = false;
  for (const std::string_view line : split(assembly, '\n')) {
    if (const Strings groups = globalLabel.groupsIn(line); !groups.empty())
      isWanted = contains(symbols, groups[1]);
    if (noInstruction.occursIn(std::string(line)))
      continue;
    all.emplace_back(line);
    if (isWanted)
      wanted.emplace_back(line);
  }
  return wanted.empty() ? all : wanted;
}

} // namespace wrongcode
