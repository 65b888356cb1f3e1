#include "wrongcode-clang/check.h"
#include "wrongcode-clang/provenance.h"
#include "wrongcode-clang/unlisted.h"

#include <llvm/IR/DebugInfo.h>

namespace wrongcode {
namespace {

/// Opens a scope in the monitor for each `restrict` parameter and local.
class RestrictPointers final : public Check {
public:
  using Check::Check;

  void onDeclaration(const clang::Decl &declaration) override {
    const auto *value = llvm::dyn_cast<clang::ValueDecl>(&declaration);
    const auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    if (value != nullptr && value->getType().isRestrictQualified() &&
        (variable == nullptr || !variable->hasLocalStorage()))
      unit.remark(RemarkRole::OpenQuestion, "restrict-overlap", value->getLocation(),
                  "'" + value->getNameAsString() +
                      "' is a restrict member or global, and the check follows only parameters and locals");
  }

  void instrumentLocals(Instrumenter &code) override {
    askAboutMembers(code);
    // The C++ library's own are on pointers into storage that it has just allocated.
    const bool isFollowed = code.isUsers || !isNamed(code.function, {"_ZSt", "_ZNSt", "_ZNKSt"});
    for (llvm::AllocaInst *slot : code.all<llvm::AllocaInst>()) {
      const llvm::DILocalVariable *variable = isFollowed ? variableOf(*slot) : nullptr;
      if (variable != nullptr && hasQualifier(variable->getType(), llvm::dwarf::DW_TAG_restrict_type) &&
          !variable->getName().starts_with("."))
        follow(code, *slot, *variable);
    }
  }

private:
  /// A system header's too, as std::valarray has them. Clang names a member's address after the member.
  void askAboutMembers(Instrumenter &code) {
    if (!members) {
      members.emplace();
      llvm::DebugInfoFinder finder;
      finder.processModule(*code.function.getParent());
      for (const llvm::DIType *type : finder.types())
        if (type->getTag() == llvm::dwarf::DW_TAG_member &&
            hasQualifier(llvm::cast<llvm::DIDerivedType>(type)->getBaseType(),
                         llvm::dwarf::DW_TAG_restrict_type))
          members->insert(type->getName());
    }
    for (llvm::GetElementPtrInst *member : code.all<llvm::GetElementPtrInst>())
      if (members->contains(member->getName()))
        askIfExecuted(code, *member, "the use of a restrict member");
  }

  static void follow(Instrumenter &code, llvm::AllocaInst &slot, const llvm::DILocalVariable &variable) {
    if (llvm::Module &module = *slot.getModule(); module.getModuleFlag(RestrictFlag) == nullptr)
      module.addModuleFlag(llvm::Module::Max, RestrictFlag, 1);
    HookSite declared = code.functionSite();
    declared.place.line = variable.getLine();
    declared.text = variable.getName();
    llvm::Constant *site = code.emit(declared);
    for (llvm::User *user : llvm::to_vector(slot.users())) {
      IrBuilder builder(llvm::cast<llvm::Instruction>(user));
      auto *store = llvm::dyn_cast<llvm::StoreInst>(user);
      const auto *marker = llvm::dyn_cast<llvm::LifetimeIntrinsic>(user);
      if (store != nullptr && store->getPointerOperand() == &slot &&
          store->getValueOperand()->getType() == builder.getPtrTy())
        store->setOperand(0, hook(builder, RestrictMarker, {store->getValueOperand(), site, code.scopeBase()},
                                  builder.getPtrTy()));
      else if (marker != nullptr && marker->getIntrinsicID() == llvm::Intrinsic::lifetime_end)
        hook(builder, "close_scope", {site, code.scopeBase()});
    }
  }

  std::optional<llvm::StringSet<>> members;
};

const Registered<RestrictPointers> restrictPointers;

} // namespace
} // namespace wrongcode
