#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// Finds a table that the linker gathers from the variables of one section.
class SectionTables final : public Check {
public:
  using Check::Check;

  void onStatement(const clang::Stmt &statement) override {
    const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(&statement);
    const auto *variable = name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
    if (variable == nullptr || !variable->hasExternalStorage() || variable->getDefinition() != nullptr)
      return;
    if (const std::string symbol = symbolOf(*variable);
        !symbol.starts_with("__start_") && !symbol.starts_with("__stop_"))
      return;
    const char *message =
        "this walks a section, in which the compiler may order and align the variables as it likes";
    unit.remark(RemarkRole::Fact, "section-table", name->getLocation(), message);
    unit.remark(RemarkRole::OpenQuestion, "address-order", name->getLocation(), message);
  }
};

const Registered<SectionTables> sectionTables;

} // namespace
} // namespace wrongcode
