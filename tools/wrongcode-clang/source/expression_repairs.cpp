#include "wrongcode-clang/source/expression_repairs.h"

#include <clang/AST/Expr.h>
#include <llvm/Support/FormatVariadic.h>

namespace wrongcode {
namespace {

struct RepairSite {
  const clang::Expr &expression;
  clang::SourceLocation place;
  const clang::ASTContext &context;
  SiteEdits &edits;

  void wrap(const clang::Expr &piece, SiteEdits::Affixes repair, SiteEdits::Affixes control) const {
    edits.wrap(piece, place, &piece == &expression ? SiteEdits::AsResult : SiteEdits::AsOperand,
               std::move(repair), std::move(control));
  }
};

std::string plainNameOf(clang::QualType type) {
  return type.getCanonicalType().getUnqualifiedType().getAsString();
}

const clang::Expr *loadedBy(const clang::Expr &expression) {
  const auto *load = llvm::dyn_cast<clang::ImplicitCastExpr>(&expression);
  return load != nullptr && load->getCastKind() == clang::CK_LValueToRValue ? load->getSubExpr() : nullptr;
}

const clang::Expr *accessedBy(const clang::Expr &expression) {
  if (const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(&expression))
    return binary->isAssignmentOp() ? binary->getLHS() : nullptr;
  if (const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(&expression))
    return unary->isIncrementDecrementOp() ? unary->getSubExpr() : nullptr;
  return loadedBy(expression);
}

const clang::Expr *arithmeticIn(const clang::Expr &expression) {
  using enum clang::BinaryOperatorKind;
  if (const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(&expression))
    return unary->isIncrementDecrementOp() || unary->getOpcode() == clang::UO_Minus ? unary : nullptr;
  const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(&expression);
  return binary != nullptr && llvm::is_contained({BO_Add, BO_Sub, BO_Mul, BO_Shl, BO_AddAssign, BO_SubAssign,
                                                  BO_MulAssign, BO_ShlAssign},
                                                 binary->getOpcode())
             ? binary
             : nullptr;
}

const clang::Expr *shiftIn(const clang::Expr &expression) {
  const auto *shift = llvm::dyn_cast<clang::BinaryOperator>(&expression);
  return shift != nullptr && (shift->isShiftOp() || shift->isShiftAssignOp()) ? shift : nullptr;
}

const clang::Expr *truncationIn(const clang::Expr &expression) {
  const auto *cast = llvm::dyn_cast<clang::CastExpr>(&expression);
  return cast != nullptr && cast->getCastKind() == clang::CK_FloatingToIntegral ? cast : nullptr;
}

/// `object` is used as an object of another type.
void reinterpret(const RepairSite &site, const clang::Expr &object, const std::string &type,
                 const std::string &typeInControl) {
  const std::string start = object.getType().isVolatileQualified() ? "(*(volatile " : "(*(";
  site.edits.require(!object.refersToBitField() && object.isOrdinaryOrBitFieldObject());
  site.wrap(object, {start + type + " *)&(", "))"}, {start + typeInControl + " *)&(", "))"});
}

/// One unsigned operand makes the operation unsigned.
void wrapArithmetic(const RepairSite &site) {
  const auto *compound = llvm::dyn_cast<clang::CompoundAssignOperator>(&site.expression);
  const clang::QualType type =
      compound != nullptr ? compound->getComputationResultType() : site.expression.getType();
  const auto &first = llvm::cast<clang::Expr>(**site.expression.child_begin());
  if (type.isNull() || !type->isBuiltinType() || !type->isSignedIntegerType() ||
      site.context.isPromotableIntegerType(type) || !first.getType()->isIntegerType() ||
      (site.place.isFileID() && site.expression.isEvaluatable(site.context)))
    return;
  const std::string name = plainNameOf(type);
  const std::string wrapping =
      plainNameOf(site.context.getCorrespondingUnsignedType(type.getCanonicalType().getUnqualifiedType()));
  const auto convert = [&](const clang::Expr &piece, const std::string &to) {
    site.wrap(piece, {"((" + to + ")(", "))"}, {"((" + name + ")(", "))"});
  };
  if (compound != nullptr && compound->getOpcode() != clang::BO_ShlAssign)
    return convert(*compound->getRHS(), wrapping);
  if (accessedBy(site.expression) == nullptr) {
    convert(first, wrapping);
  } else {
    site.edits.require(plainNameOf(first.getType()) == name);
    reinterpret(site, first, wrapping, name);
  }
  convert(site.expression, name);
}

void maskShiftCount(const RepairSite &site) {
  const clang::QualType type = site.expression.getType();
  if (!type->isIntegerType())
    return;
  const uint64_t width =
      std::max(site.context.getTypeSize(type), site.context.getTypeSize(site.context.IntTy));
  site.wrap(*llvm::cast<clang::BinaryOperator>(site.expression).getRHS(),
            {"((", llvm::formatv(") & {0})", width - 1)}, {"((", ") & -1)"});
}

/// A value that is out of range becomes 0.
void guardConversion(const RepairSite &site) {
  const clang::Expr &value = *llvm::cast<clang::CastExpr>(site.expression).getSubExpr();
  if (site.place.isFileID() && value.isEvaluatable(site.context))
    return;
  const bool isSigned = site.expression.getType()->isSignedIntegerOrEnumerationType();
  const unsigned bits = site.context.getIntWidth(site.expression.getType()) - (isSigned ? 1 : 0);
  const std::string start = "({ " + plainNameOf(value.getType()) + " wrongcode_value = (";
  const std::string isInRange = llvm::formatv("wrongcode_value {0} && wrongcode_value < 0x1p{1}",
                                              isSigned ? ">= -0x1p" + std::to_string(bits) : "> -1", bits);
  site.wrap(value, {start, "); " + isInRange + " ? wrongcode_value : 0; })"},
            {start, "); wrongcode_value; })"});
}

void readBoolAsByte(const RepairSite &site) {
  const clang::Expr &object = *loadedBy(site.expression);
  if (!object.getType()->isBooleanType() || site.expression.isEvaluatable(site.context))
    return;
  const std::string type = site.context.getLangOpts().CPlusPlus ? "bool" : "_Bool";
  site.edits.require(!object.refersToBitField());
  site.wrap(object, {"((" + type + ")*(const unsigned char *)&(", "))"},
            {"((" + type + ")*(const " + type + " *)&(", "))"});
}

/// Makes a load or a store go through a type with this attribute.
void relaxAccess(const RepairSite &site, const std::string &attribute, bool concernsGlobals) {
  const clang::Expr &object = *accessedBy(site.expression);
  // Taking a local's address would change how it is compiled.
  if (const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(object.IgnoreParens());
      name != nullptr && !name->getDecl()->getType()->isReferenceType()) {
    const auto *variable = llvm::dyn_cast<clang::VarDecl>(name->getDecl());
    if (!concernsGlobals || variable == nullptr || !variable->hasGlobalStorage())
      return;
  }
  const std::string text = site.edits.textOf(object, site.place);
  site.edits.require(object.isOrdinaryOrBitFieldObject() && !object.refersToBitField() &&
                     object.getType()->isScalarType() && text.find('\n') == std::string::npos);
  const auto through = [&](const std::string &said) {
    return SiteEdits::Affixes{"(*({ typedef __typeof__(" + text + ") " + said +
                                  " wrongcode_access; (wrongcode_access *)&(",
                              "); }))"};
  };
  site.wrap(object, through("__attribute__((" + attribute + "))"), through(""));
}

struct ExpressionRepair {
  llvm::StringRef kind;
  const clang::Expr *(*faultyPartOf)(const clang::Expr &) = nullptr;
  void (*apply)(const RepairSite &) = nullptr;
};

const ExpressionRepair *findRepair(llvm::StringRef kind) {
  static const std::array<ExpressionRepair, 6> repairs = {{
      {"signed-overflow", arithmeticIn, wrapArithmetic},
      {"oversized-shift", shiftIn, maskShiftCount},
      {"float-cast-overflow", truncationIn, guardConversion},
      {"invalid-bool", loadedBy, readBoolAsByte},
      {"strict-aliasing", accessedBy, [](const RepairSite &site) { relaxAccess(site, "may_alias", true); }},
      {"misaligned-access", accessedBy,
       [](const RepairSite &site) { relaxAccess(site, "aligned(1)", false); }},
  }};
  const auto *found = std::ranges::find(repairs, kind, &ExpressionRepair::kind);
  return found == repairs.end() ? nullptr : found;
}

} // namespace

clang::SourceLocation siteOfRepair(llvm::StringRef kind, const clang::Expr &expression) {
  const ExpressionRepair *repair = findRepair(kind);
  const clang::Expr *part = repair != nullptr ? repair->faultyPartOf(expression) : nullptr;
  return part != nullptr ? part->IgnoreParens()->getExprLoc() : clang::SourceLocation();
}

void repairExpression(llvm::StringRef kind, const clang::Expr &expression, const clang::ASTContext &context,
                      SiteEdits &edits) {
  findRepair(kind)->apply({expression, siteOfRepair(kind, expression), context, edits});
}

} // namespace wrongcode
