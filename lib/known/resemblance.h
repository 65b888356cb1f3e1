// Whether a miscompile is probably one of the catalogue.
#pragma once

#include "known/catalogue.h"
#include "search/answer.h"

#include <functional>
#include <map>

namespace wrongcode {

/// What is known of a miscompile, and the experiments that can be made on it. Those are only made if needed.
struct Suspect {
  Family family = Family::Gcc;
  std::string version;
  std::string target;
  bool isFortran = false;
  Args flags;
  std::string pass;
  bool isWrongUnoptimised = false;
  std::map<std::string, Answer> releases;
  /// The function after the pass, or the source if `pass` is empty.
  std::function<std::string()> code;
  std::function<bool(const Args &flags)> isAvoidedBy;
  /// Whether its compiler gets the entry's own program wrong.
  std::function<bool(const KnownBug &bug)> compilerHas;
};

/// Without the number of its instance, and the same for "LoopVectorizePass" and "loop-vectorize".
std::string passStem(const std::string &pass);

/// Nothing unless one entry fits better than all others.
std::optional<KnownAs> findInCatalogue(const std::vector<KnownBug> &bugs, const Suspect &suspect);

} // namespace wrongcode
