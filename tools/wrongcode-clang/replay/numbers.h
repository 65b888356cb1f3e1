// Recorded bits as the literals that give them, and as printf shows them.
#pragma once

#include <clang/AST/ASTContext.h>

namespace wrongcode {

/// Statements, and what they print in a correct build.
struct Printing {
  std::string code{};
  std::string expected{};

  Printing &operator+=(const Printing &more) {
    code += more.code;
    expected += more.expected;
    return *this;
  }
};

/// `type` is an integer, an enumeration or a real floating type. Nothing if the bits are no value of it.
std::optional<std::string> numberLiteral(const clang::ASTContext &context, clang::QualType type,
                                         const llvm::APInt &bits);

Printing printingOfNumber(const clang::ASTContext &context, clang::QualType type,
                          const std::string &expression, const llvm::APInt &bits);

std::string stringLiteral(llvm::StringRef bytes);

/// As it can be written anywhere after the source. With a `name`, as a declaration of that.
std::string spell(const clang::ASTContext &context, clang::QualType type, const std::string &name = "");

} // namespace wrongcode
