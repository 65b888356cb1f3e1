#include "wrongcode-clang/check.h"

#include <llvm/Support/SaveAndRestore.h>

namespace wrongcode {
namespace {

/// Finds a definition of a function whose meaning the compiler takes for granted.
class LibraryDefinitions final : public Check {
public:
  using Check::Check;

  void onDeclaration(const clang::Decl &declaration) override {
    const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (function == nullptr || !function->doesThisDeclarationHaveABody())
      return;
    // It counts even if no run reaches it, since the compiler drops and adds such calls.
    const llvm::SaveAndRestore<const clang::FunctionDecl *> anywhere(unit.function, nullptr);
    const clang::SourceLocation location = function->getLocation();
    if (isReserved(*function))
      unit.remark(RemarkRole::Fault, "redefined-library-function", location,
                  "this defines '" + function->getName() +
                      "' of the C library, whose calls the compiler may drop, or add even within it");
    else if (function->isReplaceableGlobalAllocationFunction() || function->getBuiltinID() != 0)
      unit.remark(RemarkRole::OpenQuestion, "replaced-library", location,
                  "this replaces a library function, whose calls the compiler may drop or add");
  }

private:
  /// By ISO C. The C library itself lets a program replace the allocator.
  [[nodiscard]] bool isReserved(const clang::FunctionDecl &function) const {
    if (!function.isExternC() || function.isInlined() || function.getIdentifier() == nullptr ||
        unit.compiler.getLangOpts().NoBuiltin)
      return false;
    const llvm::StringRef name = function.getName();
    // Clang has no builtin for these, but both compilers turn printf into them.
    if (llvm::is_contained({"puts", "putchar", "fputs", "fputc"}, name))
      return true;
    const unsigned builtin = function.getBuiltinID();
    const char *header = builtin != 0 ? function.getASTContext().BuiltinInfo.getHeaderName(builtin) : nullptr;
    return header != nullptr && !name.contains("alloc") && name != "free" &&
           llvm::is_contained(
               {"string.h", "stdio.h", "stdlib.h", "math.h", "complex.h", "ctype.h", "wchar.h"},
               llvm::StringRef(header));
  }
};

const Registered<LibraryDefinitions> libraryDefinitions;

} // namespace
} // namespace wrongcode
