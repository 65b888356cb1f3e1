// Finds the function and the loop that the pass was working on.
#include "bisect/annotations.h"
#include "bisect/stages.h"
#include "support/pattern.h"

#include <cxxabi.h>

namespace wrongcode {
namespace {

std::string readableName(const std::string &symbol) {
  const std::string original = symbol.substr(0, symbol.find('.'));
  static const Pattern ofModule(R"(\A(?:__\w+_MOD_|_Q[a-z0-9_MSF]*P)(\w+)\z)"); // by gfortran, and by flang
  if (const Strings procedure = ofModule.groupsIn(original); !procedure.empty())
    return procedure[1];
  const std::unique_ptr<char, decltype(&std::free)> name(
      original.starts_with("_Z") ? abi::__cxa_demangle(original.c_str(), nullptr, nullptr, nullptr) : nullptr,
      std::free);
  return name ? name.get() : original;
}

std::optional<Location> guiltyLoop(BisectContext &context, Annotator &annotator, const GuiltyPass &pass,
                                   const PassTrace &trace) {
  std::vector<Location> loops;
  for (const Location &loop : trace.loops)
    if (std::ranges::none_of(
            loops, [&](const Location &seen) { return seen.file == loop.file && seen.line == loop.line; }))
      loops.push_back(loop);
  if (loops.size() == 1)
    return loops[0];
  for (const Location &loop : loops)
    if (const std::string pragma =
            Annotations(context.divergence.cell.toolchain->family, loop).ofLoop(pass.name);
        !pragma.empty())
      if (const InsertionPoint *point = annotator.loopAt(loop);
          point != nullptr && annotator.isFixedBy(*point, pragma, context.divergence.cell))
        return loop;
  // Nothing can have been inlined into it, so its one loop is all that the pass had.
  const Definition *compiled = annotator.withSymbol(trace.symbol);
  if (trace.isLoopPass && compiled != nullptr && compiled->loops.size() == 1 && !compiled->callsOwnCode)
    return compiled->loops[0].location;
  return std::nullopt;
}

} // namespace

GuiltyLocation findLocation(BisectContext &context, Annotator &annotator, const GuiltyPass &pass) {
  const PassTrace trace = passKnowledge(context).trace(context, pass);
  const Definition *compiled = annotator.withSymbol(trace.symbol);
  GuiltyLocation location;
  location.symbol = trace.symbol;
  location.compiled = compiled != nullptr ? compiled->name : readableName(trace.symbol);
  location.loop = guiltyLoop(context, annotator, pass, trace);
  const Definition *holder = location.loop ? annotator.around(*location.loop) : compiled;
  location.function = holder != nullptr ? holder->name : location.compiled;
  if (holder != nullptr)
    location.definition = holder->start.location;
  return location;
}

} // namespace wrongcode
