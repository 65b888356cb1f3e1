#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// How far a function goes from an argument. The monitor has the same list, in monitor/member_strings.h.
enum class Extent : uint8_t { None, String, StringUpToCount, EqualPrefix, Count, WrittenString };

std::array<Extent, 2> extentsOf(llvm::StringRef function) {
  using enum Extent;
  constexpr std::array<std::pair<llvm::StringRef, std::array<Extent, 2>>, 8> rows = {
      {{"strlen strchr strrchr strdup puts fputs", {String}},
       {"strcmp strcasecmp strstr strspn strcspn strpbrk", {String, String}},
       {"strnlen strndup", {StringUpToCount}},
       {"strncmp strncasecmp", {EqualPrefix, EqualPrefix}},
       {"strcpy stpcpy strcat", {WrittenString, String}},
       {"strncpy stpncpy", {Count, StringUpToCount}},
       {"strncat", {WrittenString, StringUpToCount}},
       {"sprintf vsprintf snprintf vsnprintf", {WrittenString}}}};
  for (const auto &[names, extents] : rows)
    if (llvm::is_contained(llvm::split(names, ' '), function))
      return extents;
  return {};
}

struct MemberArray {
  llvm::Value *start;
  uint64_t size;
  bool mayBeWholeObject;
};

/// 0 unless it is an array of characters. The last member, or one of one element, may stand for a longer one.
uint64_t lengthOfField(const llvm::StructType &record, uint64_t field) {
  const auto *array = field + 1 < record.getNumElements() && !record.isLiteral()
                          ? llvm::dyn_cast<llvm::ArrayType>(record.getElementType(field))
                          : nullptr;
  return array != nullptr && array->getElementType()->isIntegerTy(8) && array->getNumElements() > 1
             ? array->getNumElements()
             : 0;
}

/// The size is 0 if `pointer` was not derived from such a member in this function.
MemberArray memberArrayOf(llvm::Value *pointer) {
  while (auto *step = llvm::dyn_cast<llvm::GEPOperator>(pointer)) {
    if (const auto *record = llvm::dyn_cast<llvm::StructType>(step->getSourceElementType())) {
      const auto *field =
          step->getNumIndices() == 2 ? llvm::dyn_cast<llvm::ConstantInt>(step->getOperand(2)) : nullptr;
      return {step, field != nullptr ? lengthOfField(*record, field->getZExtValue()) : 0, false};
    }
    pointer = step->getPointerOperand();
  }
  // Clang folds a global's first member into the global's own address.
  const auto *global = llvm::dyn_cast<llvm::GlobalVariable>(pointer);
  const auto *record = global != nullptr ? llvm::dyn_cast<llvm::StructType>(global->getValueType()) : nullptr;
  return {pointer, record != nullptr ? lengthOfField(*record, 0) : 0, true};
}

/// Finds a string function that runs out of one member into the next. ASan sees only the whole object.
class MemberStrings final : public Check {
public:
  using Check::Check;

  /// A member that is passed on, or to a format, is known for as long as the call lasts.
  void instrumentLocals(Instrumenter &code) override {
    for (llvm::CallBase *call : code.all<llvm::CallBase>()) {
      const llvm::StringRef name = externalCallee(*call);
      const bool isFormatter = llvm::is_contained({"printf", "fprintf", "sprintf", "snprintf"}, name);
      if (code.isUsers && !llvm::isa<llvm::IntrinsicInst, llvm::CallBrInst>(call) &&
          (isFormatter || extentsOf(name)[0] == Extent::None))
        lendMembers(code, *call, isFormatter);
    }
  }

  void instrument(Instrumenter &code) override {
    for (llvm::CallBase *call : code.all<llvm::CallBase>()) {
      const std::array<Extent, 2> extents = extentsOf(externalCallee(*call));
      for (unsigned i = 0; i < std::min<size_t>(extents.size(), call->arg_size()); ++i)
        if (extents.at(i) != Extent::None && call->getArgOperand(i)->getType()->isPointerTy())
          checkArgument(code, *call, i, extents.at(i));
    }
  }

private:
  static void lendMembers(Instrumenter &code, llvm::CallBase &call, bool isFormatter) {
    IrBuilder builder(&call);
    llvm::Value *countBefore = nullptr;
    for (llvm::Value *argument : call.args()) {
      const MemberArray member = memberArrayOf(argument);
      if (member.size == 0 || member.mayBeWholeObject)
        continue;
      HookSite site = code.siteOf(call);
      site.size = member.size;
      site.flags |= isFormatter ? 0 : HookSite::Variant;
      llvm::Value *count =
          hook(builder, "lend_member", {code.emit(site), member.start}, builder.getInt32Ty());
      countBefore = countBefore != nullptr ? countBefore : count;
    }
    if (countBefore == nullptr)
      return;
    builder.SetInsertPoint(Instrumenter::after(call));
    hook(builder, "return_members", {countBefore});
  }

  static void checkArgument(Instrumenter &code, llvm::CallBase &call, unsigned index, Extent extent) {
    const MemberArray member = memberArrayOf(call.getArgOperand(index));
    HookSite site = code.siteOf(call);
    site.text = externalCallee(call);
    site.size = member.size;
    site.flags |= member.mayBeWholeObject ? HookSite::Variant : 0;
    IrBuilder builder(extent == Extent::WrittenString ? Instrumenter::after(call) : &call);
    llvm::Value *last = call.getArgOperand(call.arg_size() - 1);
    llvm::Value *count = last->getType()->isIntegerTy()
                             ? builder.CreateZExtOrTrunc(last, builder.getInt64Ty())
                             : builder.getInt64(0);
    llvm::Value *kind = builder.getInt32(static_cast<uint32_t>(extent));
    llvm::Value *text = call.getArgOperand(index);
    llvm::Value *other =
        call.getArgOperand(extent == Extent::EqualPrefix && call.arg_size() > 1 ? 1 - index : index);
    if (member.size != 0)
      hook(builder, "member_string", {code.emit(site), kind, member.start, text, other, count});
    else if (!llvm::isa<llvm::Constant>(text))
      hook(builder, "passed_string", {code.emit(site), kind, text, other, count});
  }
};

const Registered<MemberStrings> memberStrings;

} // namespace
} // namespace wrongcode
