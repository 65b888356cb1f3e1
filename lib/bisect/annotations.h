// What may be written into a source to keep a pass away from it.
#pragma once

#include "bisect/families.h"

namespace wrongcode {

/// For one family of compilers, in the language of one file.
class Annotations {
public:
  Annotations(Family family, const Location &place);

  /// Empty if nothing keeps the pass off the next loop.
  [[nodiscard]] std::string ofLoop(const std::string &pass) const;
  /// What may do on one function what these flags do on all, the narrowest first.
  [[nodiscard]] Strings ofFunction(const Args &workaroundFlags) const;
  /// Only for these major versions. A Fortran source need not be preprocessed, so there it is for all.
  [[nodiscard]] std::string guarded(const std::string &annotation, const Strings &majors) const;
  [[nodiscard]] std::string comment(const std::string &text) const;

  const bool isFortran;

private:
  const FlagKnowledge &knowledge;
};

} // namespace wrongcode
