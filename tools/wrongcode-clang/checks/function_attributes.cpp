#include "wrongcode-clang/check.h"

#include <llvm/Support/SaveAndRestore.h>

namespace wrongcode {
namespace {

/// Has the monitor watch what `const` and `pure` functions read and write.
class FunctionAttributes final : public Check {
public:
  using Check::Check;

  void onDeclaration(const clang::Decl &declaration) override {
    const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (function == nullptr || function->getBuiltinID() != 0 || !function->isUsed())
      return;
    const bool promisesNoEffect =
        function->hasAttr<clang::ConstAttr>() || function->hasAttr<clang::PureAttr>();
    const auto isAggregate = [](clang::QualType type) { return type->isRecordType(); };
    const bool passesAggregates = isAggregate(function->getReturnType()) ||
                                  llvm::any_of(function->parameters(), [&](const auto *parameter) {
                                    return isAggregate(parameter->getType());
                                  });
    const llvm::SaveAndRestore<const clang::FunctionDecl *> anywhere(unit.function, nullptr);
    if (function->hasAttr<clang::LeafAttr>() ||
        (promisesNoEffect && (!function->isDefined() || passesAggregates)))
      unit.remark(RemarkRole::OpenQuestion, "false-function-attribute", function->getLocation(),
                  "an attribute of '" + function->getNameAsString() +
                      "' makes a promise that the check cannot test");
  }

  void instrument(Instrumenter &code) override {
    const llvm::Function &function = code.function;
    if (!code.isUsers || !function.onlyReadsMemory())
      return;
    HookSite site = code.functionSite();
    site.flags |= function.doesNotAccessMemory() ? HookSite::Variant : 0;
    IrBuilder builder(code.entry());
    llvm::Value *frame = topOfFrame(builder);
    hook(builder, "enter_pure", {code.emit(site), code.scopeBase(), frame});
  }
};

const Registered<FunctionAttributes> functionAttributes;

} // namespace
} // namespace wrongcode
