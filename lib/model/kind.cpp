#include "model/kind.h"

#include "support/shell.h"

namespace wrongcode {

const std::vector<KindInfo> &allKinds() {
  using enum KindTrait;
  static const std::vector<KindInfo> kinds = {
#define KIND(enumerator, name, verdict, flags, fix, ...)                                                     \
  {FaultKind::enumerator, name, Verdict::verdict, splitWords(flags), fix, {__VA_ARGS__}},
#include "model/kinds.def"
#undef KIND
  };
  return kinds;
}

std::optional<FaultKind> findKind(std::string_view name) {
  const auto found = std::ranges::find(allKinds(), name, &KindInfo::name);
  return found == allKinds().end() ? std::nullopt : std::optional(found->kind);
}

} // namespace wrongcode
