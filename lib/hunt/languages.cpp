#include "hunt/languages.h"

#include "hunt/generator/generate.h"

namespace wrongcode {

CompilersByLanguage compilersByLanguage(Session &session, const HuntSettings &settings) {
  const MatrixSpec &spec = settings.spec;
  if (!settings.generator.empty())
    return {spec.compilers, {}};
  if (!settings.shapes.empty())
    return {shapesOf(settings, false).empty() ? Strings() : spec.compilers,
            shapesOf(settings, true).empty() ? Strings() : spec.compilers};
  CompilersByLanguage compilers;
  const auto target = spec.targets.empty() ? std::nullopt : std::optional(spec.targets[0]);
  session.catalog.prefetch(spec.compilers);
  for (const std::string &name : spec.compilers) {
    const std::vector<const Toolchain *> found = session.catalog.select(name, target);
    (found.size() == 1 && found[0]->isNamedForFortran ? compilers.ofFortran : compilers.ofC).push_back(name);
  }
  return compilers;
}

Strings shapesOf(const HuntSettings &settings, bool inFortran) {
  Strings shapes = settings.shapes.empty() ? generator::shapeNames() : settings.shapes;
  std::erase_if(shapes, [&](const std::string &shape) {
    return (generator::languageOfShape(shape) == Language::Fortran) != inFortran;
  });
  return shapes;
}

} // namespace wrongcode
