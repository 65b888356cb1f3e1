#include "bisect/annotations.h"

#include <fmt/format.h>

namespace wrongcode {

Annotations::Annotations(Family family, const Location &place)
    : isFortran(languageOf(place.file) == Language::Fortran), knowledge(flagKnowledge(family)) {}

std::string Annotations::ofLoop(const std::string &pass) const {
  return isFortran ? knowledge.fortranLoopDirective(pass) : knowledge.loopPragma(pass);
}

Strings Annotations::ofFunction(const Args &workaroundFlags) const {
  return isFortran ? Strings() : knowledge.functionAttributes(workaroundFlags);
}

std::string Annotations::guarded(const std::string &annotation, const Strings &majors) const {
  return isFortran ? annotation
                   : fmt::format("#if {}\n{}\n#endif", knowledge.versionGuard(majors), annotation);
}

std::string Annotations::comment(const std::string &text) const {
  return isFortran ? "! " + text : "/* " + text + " */";
}

} // namespace wrongcode
