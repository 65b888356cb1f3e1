// The kinds of fault within a verdict. Their table is kinds.def.
#pragma once

#include "model/verdict.h"

namespace wrongcode {

enum class FaultKind : uint8_t {
#define KIND(enumerator, ...) enumerator,
#include "model/kinds.def"
#undef KIND
};

/// How a kind of fault can cause a difference. Without a trait, it has to lie in the guilty code.
enum class KindTrait : uint8_t {
  ReachesNeighbours, ///< A caller passes a bad value, or a callee breaks a promise.
  ReachesFile,       ///< It is about data, and how a whole file is laid out.
  NeedsNoGuiltyFile, ///< It can show without any one file being optimised.
  DamagesAnything,   ///< Whatever else differs in the same run may come from it too.
  HasRepairEdit,     ///< wrongcode-clang can edit its line so that it has a meaning.
};

struct KindInfo {
  FaultKind kind;
  std::string_view name;
  Verdict verdict;
  Args disablingFlags;
  std::string_view usualFix;
  std::vector<KindTrait> traits;
};

const std::vector<KindInfo> &allKinds();
inline const KindInfo &infoOf(FaultKind kind) { return allKinds().at(static_cast<size_t>(kind)); }
inline std::string toString(FaultKind kind) { return std::string(infoOf(kind).name); }

inline bool hasTrait(std::optional<FaultKind> kind, KindTrait trait) {
  return kind && contains(infoOf(*kind).traits, trait);
}

/// Empty for none.
inline std::string toString(std::optional<FaultKind> kind) { return kind ? toString(*kind) : ""; }

/// The kind's own, unless that speaks of C.
std::string_view usualFixInFortran(FaultKind kind);

std::optional<FaultKind> findKind(std::string_view name);

} // namespace wrongcode
