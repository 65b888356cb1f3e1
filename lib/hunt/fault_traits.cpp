#include "hunt/fault_traits.h"

#include "bisect/stages.h"
#include "known/resemblance.h"

namespace wrongcode {

Strings FaultTraits::partsOfName(const std::string &shape) const {
  if (!knownBug.empty())
    return {"known", knownBug};
  Strings parts;
  if (!pass.empty())
    parts.push_back(passStem(pass));
  if (!firstWrong.empty())
    parts.push_back("from-" + firstWrong);
  if (!firstFixed.empty())
    parts.push_back("fixed-" + firstFixed);
  if (pass.empty() || (firstWrong.empty() && firstFixed.empty()))
    parts.push_back(shape);
  if (!workaroundFlags.empty())
    parts.push_back(Hasher().add(workaroundFlags).digest().substr(0, 4));
  return parts;
}

FaultTraits traitsOf(const Bisection &found) {
  if (liesWithProgram(found))
    return {};
  FaultTraits traits{found.pass ? found.pass->name : "",
                     found.knownAs ? fs::path(found.knownAs->kernel).stem().string() : "",
                     found.workaroundFlags.value_or(Args())};
  const Family family = found.searched->cell.toolchain->family;
  bool wasRight = false;
  bool wasWrong = false;
  for (const VersionResult &one : found.versions.value_or(std::vector<VersionResult>())) { // oldest first
    if (one.toolchain->family != family || one.answer == Answer::CannotTell)
      continue;
    if (one.answer == Answer::Good) {
      wasRight = true;
      if (wasWrong && traits.firstFixed.empty())
        traits.firstFixed = one.toolchain->major();
      continue;
    }
    if (wasRight && !wasWrong)
      traits.firstWrong = one.toolchain->major();
    wasWrong = true;
    traits.firstFixed.clear();
  }
  return traits;
}

} // namespace wrongcode
