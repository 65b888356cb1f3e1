#include "wrongcode-clang/replay/numbers.h"

#include <charconv>
#include <clang/AST/Decl.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/FormatVariadic.h>

namespace wrongcode {
namespace {

llvm::APFloat floatOf(const clang::ASTContext &context, clang::QualType type, const llvm::APInt &bits) {
  const llvm::fltSemantics &semantics = context.getFloatTypeSemantics(type);
  return {semantics, bits.zextOrTrunc(llvm::APFloat::getSizeInBits(semantics))};
}

double nearestDouble(llvm::APFloat value) {
  bool isInexact = false;
  value.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &isInexact);
  return value.convertToDouble();
}

std::string floatLiteral(const clang::ASTContext &context, clang::QualType type, const llvm::APInt &bits) {
  const llvm::APFloat value = floatOf(context, type, bits);
  const std::string sign = value.isNegative() ? "-" : "";
  if (!value.isFinite())
    return sign + (value.isNaN() ? "__builtin_nanf(\"\")" : "__builtin_inff()");
  if (value.isNegZero())
    return "-0.0f";
  std::array<char, 64> text{};
  const uint64_t width = context.getTypeSize(type);
  if (width > 64 && !value.isZero()) {
    value.convertToHexString(text.data(), 0, false, llvm::APFloat::rmNearestTiesToEven);
    return std::string(text.data()) + (type->isFloat128Type() ? "Q" : "L");
  }
  const double wide = nearestDouble(value);
  constexpr double exactInAnyType = 2048;
  if (value.isInteger() && std::abs(wide) <= exactInAnyType)
    return std::to_string(static_cast<int>(wide));
  if (width == 64)
    std::to_chars(text.begin(), text.end(), wide);
  else
    std::to_chars(text.begin(), text.end(), static_cast<float>(wide));
  const std::string digits = text.data();
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0" : "") + (width == 64 ? "" : "f");
}

std::string integerLiteral(const llvm::APInt &bits, bool isSigned) {
  if (bits.getBitWidth() > 64 && !bits.isIntN(63))
    return llvm::formatv("({0}__int128)((unsigned __int128){1}u << 64 | {2}u)", isSigned ? "" : "unsigned ",
                         bits.lshr(64).getZExtValue(), bits.trunc(64).getZExtValue());
  if (isSigned && bits.getBitWidth() == 64 && bits.isMinSignedValue())
    return "(-9223372036854775807 - 1)";
  return llvm::toString(bits, 10, isSigned) + (!isSigned && !bits.isIntN(31) ? "u" : "");
}

Printing printingOf(llvm::StringRef format, const std::string &expression, const std::string &expected) {
  return {llvm::formatv("__builtin_printf(\"%{0}\\n\", {1});\n", format, expression), expected + "\n"};
}

} // namespace

std::optional<std::string> numberLiteral(const clang::ASTContext &context, clang::QualType type,
                                         const llvm::APInt &bits) {
  if (type->isRealFloatingType())
    return floatLiteral(context, type, bits);
  if (type->isBooleanType() && !bits.isIntN(1))
    return std::nullopt;
  const std::string number = integerLiteral(bits, type->isSignedIntegerOrEnumerationType());
  return type->isEnumeralType() && context.getLangOpts().CPlusPlus
             ? "(" + spell(context, type.getUnqualifiedType()) + ")" + number
             : number;
}

Printing printingOfNumber(const clang::ASTContext &context, clang::QualType type,
                          const std::string &expression, const llvm::APInt &bits) {
  const uint64_t width = context.getTypeSize(type);
  if (type->isRealFloatingType()) {
    std::string digits;
    const bool isFloat = width <= 32;
    llvm::raw_string_ostream(digits) << llvm::format(isFloat ? "%.9g" : "%.17g",
                                                     nearestDouble(floatOf(context, type, bits)));
    return printingOf(isFloat ? ".9g" : ".17g",
                      width == 32 || width == 64 ? expression : "(double)" + expression, digits);
  }
  if (bits.getBitWidth() > 64) {
    Printing halves = printingOfNumber(context, context.UnsignedLongLongTy,
                                       "(unsigned long long)" + expression, bits.trunc(64));
    return halves +=
           printingOfNumber(context, context.UnsignedLongLongTy,
                            "(unsigned long long)(" + expression + " >> 64)", bits.lshr(64).trunc(64));
  }
  const bool isSigned = type->isSignedIntegerOrEnumerationType();
  const std::string digits = llvm::toString(bits, 10, isSigned);
  const auto is = [&](clang::QualType other) {
    return bits.getBitWidth() == width && context.hasSameUnqualifiedType(type, other);
  };
  if (is(context.IntTy) || (width < 32 && !type->isEnumeralType()))
    return printingOf("d", expression, digits);
  if (is(context.UnsignedIntTy))
    return printingOf("u", expression, digits);
  if (is(context.LongTy) || is(context.UnsignedLongTy))
    return printingOf(isSigned ? "ld" : "lu", expression, digits);
  return printingOf(isSigned ? "lld" : "llu",
                    (isSigned ? "(long long)" : "(unsigned long long)") + expression, digits);
}

std::string stringLiteral(llvm::StringRef bytes) {
  std::string text = "\"";
  llvm::raw_string_ostream out(text);
  for (const char byte : bytes)
    if (llvm::isPrint(byte) && !llvm::StringRef("\"\\?").contains(byte))
      out << byte;
    else
      out << llvm::format("\\%03o", static_cast<unsigned char>(byte));
  return text + "\"";
}

std::string spell(const clang::ASTContext &context, clang::QualType type, const std::string &name) {
  clang::PrintingPolicy policy = context.getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  policy.Bool = context.getLangOpts().CPlusPlus;
  policy.Restrict = false;
  // Each compiler has its own way to write a vector type, so those keep their typedefs.
  clang::QualType inner = type;
  while (!inner->getPointeeType().isNull() || inner->isArrayType())
    inner = inner->isArrayType() ? context.getBaseElementType(inner) : inner->getPointeeType();
  const auto *function = inner->getAs<clang::FunctionProtoType>();
  const auto hasVector = [](clang::QualType part) {
    return (part->getPointeeType().isNull() ? part : part->getPointeeType())->isVectorType();
  };
  const bool keepsNames =
      inner->isVectorType() || (function != nullptr && (hasVector(function->getReturnType()) ||
                                                        llvm::any_of(function->param_types(), hasVector)));
  std::string spelled = name;
  (keepsNames ? type : type.getCanonicalType()).getAsStringInternal(spelled, policy);
  return spelled;
}

} // namespace wrongcode
