#include "wrongcode-clang/assembly/faults.h"
#include "wrongcode-clang/check.h"
#include "wrongcode-clang/llvm_versions.h"

#include <llvm/Support/Regex.h>

namespace wrongcode {
namespace {

class InlineAssembly final : public Check {
public:
  using Check::Check;

  void onDeclaration(const clang::Decl &declaration) override {
    if (llvm::isa<clang::FileScopeAsmDecl>(declaration))
      unit.remark(RemarkRole::OpenQuestion, "inline-assembly", declaration.getLocation(),
                  "assembly is beyond the reach of the checks");
  }

  void onStatement(const clang::Stmt &statement) override {
    const auto *assembly = llvm::dyn_cast<clang::GCCAsmStmt>(&statement);
    if (assembly == nullptr || llvm::StringRef(textOf(*assembly)).trim().empty())
      return;
    const std::string text = textOf(*assembly);
    unit.remark(RemarkRole::OpenQuestion, "inline-assembly", assembly->getAsmLoc(),
                "inline assembly is beyond the reach of the checks");
    if (const std::string lower = llvm::StringRef(text).lower();
        llvm::Regex("ldmxcsr|fldcw|msr[ \t]+fpcr|fsrm|vmsr|mtfs|sfpc|srnm").match(lower))
      unit.remark(RemarkRole::Fact, "sets-rounding", assembly->getAsmLoc(), "assembly");
    if (const auto faults = faultsOf(*assembly, unit.compiler.getASTContext()); !faults.empty())
      unit.remark(faults[0].isCertain ? RemarkRole::Fault : RemarkRole::OpenQuestion,
                  "inline-asm-constraints", assembly->getAsmLoc(), faults[0].message);
  }
};

const Registered<InlineAssembly> inlineAssembly;

} // namespace
} // namespace wrongcode
