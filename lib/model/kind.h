// The kinds of fault within a verdict. Their table is kinds.def.
#pragma once

#include "model/verdict.h"

namespace wrongcode {

enum class FaultKind : uint8_t {
#define KIND(enumerator, name, verdict, flags, fix) enumerator,
#include "model/kinds.def"
#undef KIND
};

struct KindInfo {
  FaultKind kind;
  std::string_view name;
  Verdict verdict;
  Args disablingFlags;
  std::string_view usualFix;
};

const std::vector<KindInfo> &allKinds();
inline const KindInfo &infoOf(FaultKind kind) { return allKinds().at(static_cast<size_t>(kind)); }
inline std::string toString(FaultKind kind) { return std::string(infoOf(kind).name); }

/// Empty for none.
inline std::string toString(std::optional<FaultKind> kind) { return kind ? toString(*kind) : ""; }

std::optional<FaultKind> findKind(std::string_view name);

} // namespace wrongcode
