#include "wrongcode-clang/check.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/DJB.h>

namespace wrongcode {
namespace {

bool isInitialisedAtStart(const clang::VarDecl &variable) {
  const clang::Expr *value = variable.getInit();
  const auto *construction = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(value);
  return variable.getStorageDuration() == clang::SD_Static && !variable.isStaticLocal() && value != nullptr &&
         !variable.isTemplated() && !variable.hasConstantInitialization() &&
         (construction == nullptr || construction->getNumArgs() > 0 ||
          !construction->getConstructor()->isTrivial());
}

/// Has the monitor run each global's initialiser, so that it sees a use that need not come after it.
class InitializationOrder final : public Check {
public:
  using Check::Check;

  void onDeclaration(const clang::Decl &declaration) override {
    const auto *declared = llvm::dyn_cast<clang::VarDecl>(&declaration);
    const clang::VarDecl *variable = declared != nullptr ? declared->getDefinition() : nullptr;
    if (!unit.compiler.getLangOpts().CPlusPlus || variable == nullptr || !isInitialisedAtStart(*variable))
      return;
    const clang::CXXRecordDecl *record = variable->getType()->getAsCXXRecordDecl();
    const uint32_t traits =
        (clang::isTemplateInstantiation(variable->getTemplateSpecializationKind()) ? Unordered : 0) |
        (variable->isInline() || variable->hasAttr<clang::InitPriorityAttr>() ? OrderedAcrossUnits : 0) |
        (record != nullptr && !record->isAggregate() ? HasConstructor : 0);
    variables[symbolOf(*variable)] = {
        {.place = unit.place(variable->getLocation()), .text = variable->getQualifiedNameAsString()}, traits};
  }

  void instrument(Instrumenter &code) override {
    for (llvm::CallBase *call : code.all<llvm::CallBase>())
      traceLibraryUses(code, *call);
    llvm::Function &initializer = code.function;
    llvm::GlobalVariable *global =
        isNamed(initializer, {"__cxx_global_var_init"}) ? lastWritten(code) : nullptr;
    if (global == nullptr)
      return;
    llvm::Module &module = *initializer.getParent();
    llvm::Function *wrapper = llvm::Function::Create(
        initializer.getFunctionType(), llvm::GlobalValue::InternalLinkage, "wrongcode.initialize", module);
    initializer.replaceAllUsesWith(wrapper);
    initializer.setComdat(nullptr); // the linker must keep it, now that other code names it
    IrBuilder builder(llvm::BasicBlock::Create(module.getContext(), "", wrapper));
    hook(builder, "initialize", {global, &initializer});
    builder.CreateRetVoid();

    const auto variable = variables.find(global->getName());
    builder.SetInsertPoint(startUpCode(module));
    hook(builder, "expect_initializer",
         {code.emit(variable->second.site), global, &initializer,
          builder.getInt32(llvm::djbHash(module.getSourceFileName())),
          builder.getInt32(variable->second.traits)});
    variables.erase(variable);
  }

private:
  /// The monitor has the same list, in monitor/initializers.h.
  enum Trait : uint8_t { Unordered = 1, OrderedAcrossUnits = 2, HasConstructor = 4 };

  struct Variable {
    HookSite site;
    uint32_t traits = 0;
  };

  /// The C++ library's compiled code uses the object that it is called on, and any string. Other code may
  /// only keep the address.
  static void traceLibraryUses(Instrumenter &code, llvm::CallBase &call) {
    const llvm::StringRef name = externalCallee(call);
    if (!isNamed(*call.getCalledOperand(), {"_ZNS", "_ZNKS"}) || name.empty() || call.arg_empty())
      return;
    IrBuilder builder(&call);
    for (unsigned i = 0; i < (name.contains("basic_string") ? call.arg_size() : 1); ++i)
      if (llvm::Value *argument = call.getArgOperand(i);
          argument->getType() == builder.getPtrTy() && !llvm::isa<llvm::AllocaInst>(argument))
        hook(builder, "use_global", {code.site(call), argument});
  }

  /// Nothing else says which variable an initialiser is for. An array's constructors run in a loop.
  [[nodiscard]] llvm::GlobalVariable *lastWritten(const Instrumenter &code) const {
    for (llvm::Instruction *instruction : llvm::reverse(code.instructions())) {
      llvm::Value *target = nullptr;
      if (auto *store = llvm::dyn_cast<llvm::StoreInst>(instruction))
        target = store->getPointerOperand();
      else if (auto *call = llvm::dyn_cast<llvm::CallBase>(instruction);
               call != nullptr && !call->arg_empty())
        target = call->getArgOperand(0);
      else if (auto *phi = llvm::dyn_cast<llvm::PHINode>(instruction))
        target = phi->getIncomingValue(0);
      auto *global = target != nullptr
                         ? llvm::dyn_cast<llvm::GlobalVariable>(llvm::getUnderlyingObject(target))
                         : nullptr;
      if (global != nullptr && variables.contains(global->getName()) && !global->isConstant())
        return global;
    }
    return nullptr;
  }

  llvm::StringMap<Variable> variables;
};

const Registered<InitializationOrder> initializationOrder;

} // namespace
} // namespace wrongcode
