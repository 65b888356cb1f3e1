#include "bisect/stages.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

struct Annotation {
  const Spot *spot;
  std::string text;
  std::string what;
};

/// The narrowest first.
std::vector<Annotation> annotationsToTry(const Prober &prober, const Annotator &annotator,
                                         const Bisection &found) {
  const FlagKnowledge &knowledge = flagKnowledge(prober);
  const Place &place = *found.place;
  std::vector<Annotation> annotations;
  const std::string pragma = knowledge.loopPragma(found.pass->name);
  if (const Spot *loop = place.loop ? annotator.loopAt(*place.loop) : nullptr;
      loop != nullptr && !pragma.empty())
    annotations.push_back({loop, pragma, "the loop"});
  std::vector<const Definition *> functions;
  for (const Definition *function :
       {place.loop ? annotator.around(*place.loop) : nullptr, annotator.withSymbol(place.symbol)})
    if (function != nullptr)
      addOnce(functions, function);
  for (const std::string &attribute : knowledge.functionAttributes(*found.cures))
    for (const Definition *function : functions)
      annotations.push_back({&function->start, attribute, "the function " + function->name});
  return annotations;
}

} // namespace

std::optional<SourceWorkaround> findWorkaround(Prober &prober, Annotator &annotator, const Bisection &found) {
  const Toolchain &own = *prober.divergence.cell.toolchain;
  for (const Annotation &annotation : annotationsToTry(prober, annotator, found)) {
    const auto guarded = [&](const Words &majors) {
      return fmt::format("#if {}\n{}\n#endif", flagKnowledge(prober).versionGuard(majors), annotation.text);
    };
    const auto curesUnder = [&](const Toolchain &toolchain) {
      Setup setup = prober.divergence.cell;
      setup.toolchain = &toolchain;
      return annotator.cures(*annotation.spot, guarded({toolchain.major()}), setup);
    };
    if (!curesUnder(own))
      continue;
    Words majors;
    for (const VersionResult &version : *found.versions)
      if (version.answer == VersionResult::Bad && version.toolchain->family == own.family &&
          curesUnder(*version.toolchain))
        addOnce(majors, version.toolchain->major());
    return SourceWorkaround{guarded(majors), annotation.spot->location, annotation.what};
  }
  return std::nullopt;
}

} // namespace wrongcode
