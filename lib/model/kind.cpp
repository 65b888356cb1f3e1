#include "model/kind.h"

#include "support/shell.h"

#include <map>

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

std::string_view usualFixInFortran(FaultKind kind) {
  using enum FaultKind;
  static const std::map<FaultKind, std::string_view> fixes = {
      {UninitializedRead, "Define the variable before it is used. To keep a value between calls, give it "
                          "save; to keep an argument's, intent(inout)."},
      {ConstModification, "Pass a variable that may be changed, or have the procedure work on a copy."},
      {OutOfBounds, "Keep subscripts within the declared bounds and the actual argument, and make shapes and "
                    "lengths conform."},
      {SignedOverflow,
       "Compute in a wider kind, such as integer(int64), and reduce the result with modulo or iand."},
      {OversizedShift, "Keep the position and the count within bit_size of the argument."},
      {NullDereference, "Test it with allocated or associated first, in a statement of its own."},
      {InvalidEnum, "Keep only .true. and .false. in a logical; compare an integer with 0 to get one."},
      {DanglingPointer,
       "Point only at a target that outlives the pointer, such as one with save, or one that is allocated."},
      {FalseSimdAssertion, "Remove ivdep, or write a plain DO loop in place of the do concurrent, the forall "
                           "or the vector subscript."}};
  return fixes.contains(kind) ? fixes.at(kind) : infoOf(kind).usualFix;
}

std::optional<FaultKind> findKind(std::string_view name) {
  const auto found = std::ranges::find(allKinds(), name, &KindInfo::name);
  return found == allKinds().end() ? std::nullopt : std::optional(found->kind);
}

} // namespace wrongcode
