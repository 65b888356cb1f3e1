#include "model/family.h"

#include "support/json.h"

namespace wrongcode {

const Strings &familyNames() {
  static const Strings names = {"gcc", "clang", "nvcc", "triton"};
  return names;
}

Family parseFamily(const std::string &name) { return parseEnum<Family>(name, familyNames(), "family"); }

std::string toString(Family family) { return familyNames().at(static_cast<size_t>(family)); }

} // namespace wrongcode
