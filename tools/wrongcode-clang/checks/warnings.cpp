#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// Clang's own warnings: the few that are proof, and those that name what no other check sees.
class Warnings final : public Check {
public:
  using Check::Check;

  void onWarning(llvm::StringRef option, clang::SourceLocation location, llvm::StringRef message) override {
    constexpr llvm::StringRef suspicious =
        "format format-insufficient-args return-stack-address dangling dangling-gsl dangling-field varargs "
        "non-pod-varargs "
        "sentinel string-compare implicit-function-declaration deprecated-non-prototype invalid-noreturn "
        "return-type "
        "return-mismatch main-return-type dynamic-class-memaccess delete-incomplete "
        "undefined-bool-conversion "
        "tautological-undefined-compare incompatible-function-pointer-types "
        "incompatible-library-redeclaration";
    if (option == "unsequenced")
      pending.push_back({RemarkRole::Fault, "unsequenced-modification", location, message.str()});
    else if (llvm::is_contained(llvm::split(suspicious, ' '), option) && !isHarmlessFormat(message))
      pending.push_back(
          {RemarkRole::OpenQuestion, "warning", location, (message + " [-W" + option + "]").str()});
  }

  /// Warnings come before the syntax tree is whole, and only that says which function each lies in.
  void onStatement(const clang::Stmt &statement) override {
    const clang::SourceManager &sources = unit.compiler.getSourceManager();
    if (pending.empty() || unit.function == nullptr || unit.function->getBody() != &statement)
      return;
    const clang::CharSourceRange body = sources.getExpansionRange(statement.getSourceRange());
    for (const Warning &warning : pending)
      if (sources.isPointWithin(sources.getExpansionLoc(warning.location), body.getBegin(), body.getEnd()))
        unit.remark(warning.role, warning.id, warning.location, warning.message);
  }

private:
  struct Warning {
    RemarkRole role;
    llvm::StringRef id;
    clang::SourceLocation location;
    std::string message;
  };

  /// `long` for `long long`, which are passed alike.
  static bool isHarmlessFormat(llvm::StringRef message) {
    const auto [wanted, given] = message.split("but the argument has");
    return wanted.contains("long'") && given.contains("long'");
  }

  std::vector<Warning> pending;
};

const Registered<Warnings> warnings;

} // namespace
} // namespace wrongcode
