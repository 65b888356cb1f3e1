#include "bisect/annotations.h"
#include "bisect/stages.h"

namespace wrongcode {
namespace {

struct Annotation {
  const InsertionPoint *point;
  std::string text;
  std::string what;
};

/// The narrowest first.
std::vector<Annotation> annotationsToTry(const BisectContext &context, const Annotator &annotator,
                                         const Bisection &found) {
  const Family family = context.divergence.cell.toolchain->family;
  const GuiltyLocation &location = *found.location;
  std::vector<Annotation> annotations;
  const std::string pragma =
      location.loop ? Annotations(family, *location.loop).ofLoop(found.pass->name) : "";
  if (const InsertionPoint *loop = location.loop ? annotator.loopAt(*location.loop) : nullptr;
      loop != nullptr && !pragma.empty())
    annotations.push_back({loop, pragma, "the loop"});
  std::vector<const Definition *> functions;
  for (const Definition *function :
       {location.loop ? annotator.around(*location.loop) : nullptr, annotator.withSymbol(location.symbol)})
    if (function != nullptr)
      addOnce(functions, function);
  for (const std::string &attribute :
       functions.empty()
           ? Strings()
           : Annotations(family, functions[0]->start.location).ofFunction(*found.workaroundFlags))
    for (const Definition *function : functions)
      annotations.push_back({&function->start, attribute, "the function " + function->name});
  return annotations;
}

} // namespace

std::optional<SourceWorkaround> findWorkaround(BisectContext &context, Annotator &annotator,
                                               const Bisection &found) {
  const Toolchain &own = *context.divergence.cell.toolchain;
  for (const Annotation &annotation : annotationsToTry(context, annotator, found)) {
    const auto guarded = [&](const Strings &majors) {
      return Annotations(own.family, annotation.point->location).guarded(annotation.text, majors);
    };
    const auto worksUnder = [&](const Toolchain &toolchain) {
      BuildConfig config = context.divergence.cell;
      config.toolchain = &toolchain;
      return annotator.isFixedBy(*annotation.point, guarded({toolchain.major()}), config);
    };
    if (!worksUnder(own))
      continue;
    Strings majors;
    for (const VersionResult &version : *found.versions)
      if (version.answer == Answer::Bad && version.toolchain->family == own.family &&
          worksUnder(*version.toolchain))
        addOnce(majors, version.toolchain->major());
    return SourceWorkaround{guarded(majors), annotation.point->location, annotation.what};
  }
  return std::nullopt;
}

} // namespace wrongcode
