#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// Finds a virtual call through an old pointer to an object that placement new has given another type.
class ReplacedObjects final : public Check {
public:
  using Check::Check;

  void onStatement(const clang::Stmt &statement) override {
    const auto *cast = llvm::dyn_cast<clang::CastExpr>(&statement);
    if (cast != nullptr ? cast->getCastKind() == clang::CK_ToVoid
                        : !llvm::isa<clang::Expr, clang::DeclStmt, clang::ReturnStmt>(statement))
      for (const clang::Stmt *child : statement.children())
        if (const auto *value = llvm::dyn_cast_or_null<clang::Expr>(child))
          if (const clang::Expr *bare = withoutCleanups(value); llvm::isa<clang::CXXNewExpr>(bare))
            discarded.insert(bare);
    if (const auto *made = llvm::dyn_cast<clang::CXXNewExpr>(&statement))
      notePlacement(*made);
    if (const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement))
      laundersUnseen |= call->getBuiltinCallee() == clang::Builtin::BI__builtin_launder;
  }

  void instrument(Instrumenter &code) override {
    for (llvm::Instruction *instruction : code.instructions()) {
      auto *store = llvm::dyn_cast<llvm::StoreInst>(instruction);
      auto *load = llvm::dyn_cast<llvm::LoadInst>(instruction);
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(instruction)) {
        instrumentCall(code, *call);
      } else if (store != nullptr && isVirtualTable(*store->getValueOperand())) {
        IrBuilder builder(Instrumenter::after(*store));
        hook(builder, "set_vptr",
             {store->getPointerOperand(), builder.getInt32(isConstructor(code.function) ? 1 : 0)});
      } else if (load != nullptr && isNamed(*load, {"vtable"}) && !isLaunder(*load->getPointerOperand())) {
        IrBuilder builder(load);
        hook(builder, "use_vptr", {code.site(*load), load->getPointerOperand()});
      }
    }
  }

private:
  /// The monitor has the same list, in monitor/lifetimes.h.
  enum Placement : uint8_t { OverObject = 1, ResultDiscarded = 2 };

  static const clang::Expr *withoutCleanups(const clang::Expr *value) {
    const auto *full = llvm::dyn_cast<clang::FullExpr>(value);
    return (full != nullptr ? full->getSubExpr() : value)->IgnoreParens();
  }

  void notePlacement(const clang::CXXNewExpr &made) {
    const clang::CXXRecordDecl *record = made.getAllocatedType()->getAsCXXRecordDecl();
    if (made.getNumPlacementArgs() != 1 || !made.getOperatorNew()->isReservedGlobalPlacementOperator() ||
        record == nullptr || !record->isPolymorphic() || made.getConstructExpr() == nullptr || made.isArray())
      return;
    const clang::CXXRecordDecl *old =
        made.getPlacementArg(0)->IgnoreParenCasts()->getType()->getPointeeCXXRecordDecl();
    const uint32_t how = (old != nullptr && old->hasDefinition() && old->isPolymorphic() ? OverObject : 0) |
                         (discarded.contains(&made) ? ResultDiscarded : 0);
    // Raw storage whose user keeps the new pointer is a pool, and the old pointers are gone with their objects.
    if (how != 0)
      placements.try_emplace(unit.place(made.getConstructExpr()->getExprLoc()), how).first->second &= how;
  }

  void instrumentCall(Instrumenter &code, llvm::CallBase &call) {
    IrBuilder builder(&call);
    if (isLaunder(call))
      hook(builder, "launder", {call.getArgOperand(0)});
    const auto placement = placements.find(filePositionOf(call.getDebugLoc()));
    if (placement == placements.end() || !isConstructor(*call.getCalledOperand()))
      return;
    llvm::Value *how = builder.getInt32(laundersUnseen ? placement->second & OverObject : placement->second);
    llvm::Value *object = call.getArgOperand(0);
    llvm::Value *replaced = hook(builder, "replaced_type", {object, how}, builder.getPtrTy());
    builder.SetInsertPoint(Instrumenter::after(call));
    hook(builder, "replace_object", {code.site(call), object, replaced, how});
  }

  static bool isVirtualTable(const llvm::Value &value) {
    return llvm::isa<llvm::Constant>(value) && value.getType()->isPointerTy() &&
           value.stripInBoundsConstantOffsets()->getName().starts_with("_ZTV");
  }

  static bool isLaunder(const llvm::Value &value) {
    const auto *call = llvm::dyn_cast<llvm::CallBase>(&value);
    return call != nullptr && isNamed(*call->getCalledOperand(), {"_ZSt7launder", "_ZNSt3__17launder"});
  }

  llvm::SmallPtrSet<const clang::Expr *, 4> discarded;
  std::map<FilePosition, uint32_t> placements;
  bool laundersUnseen = false; ///< The builtin leaves no trace in the code.
};

const Registered<ReplacedObjects> replacedObjects;

} // namespace
} // namespace wrongcode
