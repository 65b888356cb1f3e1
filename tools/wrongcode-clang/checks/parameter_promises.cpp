#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// Tests what the language itself promises of a function's arguments: that a reference has an object behind it, and that
/// no argument leads to the result, or to the object that a constructor builds.
class ParameterPromises final : public Check {
public:
  using Check::Check;

  void instrumentLocals(Instrumenter &code) override {
    if (!code.isUsers)
      return;
    IrBuilder builder(code.entry());
    for (llvm::Argument &argument : code.function.args()) {
      const uint64_t size = argument.getType()->isPointerTy() ? argument.getDereferenceableBytes() : 0;
      if (size > 0)
        hook(builder, "assume_readable", {code.emit(code.functionSite()), &argument, builder.getInt64(size)});
      if (argument.hasStructRetAttr() && !argument.getParamStructRetType()->isScalableTy())
        requireUnaliased(code, argument,
                         code.function.getDataLayout().getTypeAllocSize(argument.getParamStructRetType()));
      else if (size > 1 && argument.getArgNo() == 0 && isConstructor(code.function))
        requireUnaliased(code, argument, size);
    }
  }

private:
  static void requireUnaliased(Instrumenter &code, llvm::Argument &object, uint64_t size) {
    IrBuilder builder(code.entry());
    for (llvm::Argument &other : code.function.args())
      if (&other != &object && other.getType() == object.getType())
        hook(builder, "assume_apart",
             {code.emit(code.functionSite()), &object, builder.getInt64(size), &other});
  }
};

const Registered<ParameterPromises> parameterPromises;

} // namespace
} // namespace wrongcode
