#include "wrongcode-clang/check.h"
#include "wrongcode-clang/types.h"

#include <set>

namespace wrongcode {
namespace {

/// The monitor compares the types of all traced accesses. This adds what Clang's metadata leaves out.
class StrictAliasing final : public Check {
public:
  using Check::Check;

  void onStatement(const clang::Stmt &statement) override {
    if (const auto *cast = llvm::dyn_cast<clang::CastExpr>(&statement))
      noteBlindSpot(*cast);
    if (const auto *member = llvm::dyn_cast<clang::MemberExpr>(&statement);
        member != nullptr && member->refersToBitField())
      usesBitFields = true;
    if (usesBitFields && firstCast)
      unit.remark(RemarkRole::Fact, "aliasing-blind-spot", *firstCast,
                  "a pointer is cast, and the aliasing check cannot follow bit-fields");
    const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(&statement);
    if ((unary != nullptr && unary->getOpcode() == clang::UO_Deref) ||
        llvm::isa<clang::ArraySubscriptExpr>(statement))
      noteVectorAccess(llvm::cast<clang::Expr>(statement));
  }

  /// To Clang a vector may alias anything. To GCC it aliases only its element type, unless it is `may_alias`.
  void instrument(Instrumenter &code) override {
    for (llvm::Instruction *access : code.instructions()) {
      if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access) ||
          !llvm::getLoadStoreType(access)->isVectorTy() ||
          llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(llvm::getLoadStorePointerOperand(access)))
        continue;
      const FilePosition place = filePositionOf(access->getDebugLoc());
      const auto types = vectorTypesByLine.find({place.file, place.line});
      if (types != vectorTypesByLine.end() && types->second.size() == 1 && !types->second.begin()->empty())
        access->setMetadata(llvm::LLVMContext::MD_tbaa,
                            scalarAccessTag(access->getContext(), *types->second.begin()));
    }
  }

private:
  static bool mayAlias(clang::QualType type) {
    while (const auto *alias = type->getAs<clang::TypedefType>()) {
      if (alias->getDecl()->hasAttr<clang::MayAliasAttr>())
        return true;
      type = alias->desugar();
    }
    return type->isCharType() || type->isVoidType() || type->isStdByteType();
  }

  /// Only a vector type of the user's own: Clang's `__m128` lacks the `may_alias` that GCC's has.
  void noteVectorAccess(const clang::Expr &access) {
    const auto *vector = access.getType()->getAs<clang::VectorType>();
    const auto *alias = access.getType()->getAs<clang::TypedefType>();
    if (vector == nullptr || unit.compiler.getCodeGenOpts().RelaxedAliasing)
      return;
    const bool typed = alias != nullptr && unit.isUsers(alias->getDecl()->getLocation()) &&
                       alias->desugar()->getAs<clang::TypedefType>() == nullptr &&
                       !mayAlias(access.getType()) && !vector->getElementType()->isCharType();
    const std::string spelled =
        vector->getElementType().getCanonicalType().getUnqualifiedType().getAsString();
    llvm::StringRef element = spelled;
    element.consume_front("unsigned ");
    const FilePosition place = unit.place(access.getExprLoc());
    vectorTypesByLine[{place.file, place.line}].insert(typed ? element.str() : "");
  }

  void noteBlindSpot(const clang::CastExpr &cast) {
    const bool byReference = cast.getCastKind() == clang::CK_LValueBitCast;
    if (!byReference && (cast.getCastKind() != clang::CK_BitCast || !cast.getType()->isPointerType()))
      return;
    const clang::QualType to = byReference ? cast.getType() : cast.getType()->getPointeeType();
    const auto *call = llvm::dyn_cast<clang::CallExpr>(cast.getSubExpr()->IgnoreParenCasts());
    if (mayAlias(to) || (call != nullptr && calleeName(*call).ends_with("alloc")))
      return;
    firstCast = firstCast.value_or(cast.getExprLoc());
    if (to->isRecordType() || to->isPointerType() || to->isVectorType() || to->isEnumeralType() ||
        to->isAnyComplexType())
      unit.remark(RemarkRole::Fact, "aliasing-blind-spot", cast.getExprLoc(),
                  "memory is cast to " + to.getAsString() +
                      ", and the aliasing check cannot follow all accesses of such a type");
  }

  std::map<std::pair<std::string, unsigned>, std::set<std::string>> vectorTypesByLine;
  std::optional<clang::SourceLocation> firstCast;
  bool usesBitFields = false;
};

const Registered<StrictAliasing> strictAliasing;

} // namespace
} // namespace wrongcode
