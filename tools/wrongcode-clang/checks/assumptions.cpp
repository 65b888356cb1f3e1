#include "wrongcode-clang/check.h"
#include "wrongcode-clang/unlisted.h"

namespace wrongcode {
namespace {

/// Tests what the program tells the compiler to take for granted: conditions and alignments.
class Assumptions final : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    for (llvm::AssumeInst *assume : code.all<llvm::AssumeInst>()) {
      IrBuilder builder(assume);
      hook(builder, "assume",
           {code.site(*assume), builder.CreateZExt(assume->getArgOperand(0), builder.getInt32Ty())});
      if (assume->getNumOperandBundles() > assume->countOperandBundlesOfType("align"))
        askIfExecuted(code, *assume, "this kind of assumption");
      if (const auto bundle = assume->getOperandBundle("align")) {
        llvm::Value *address = builder.CreatePtrToInt(bundle->Inputs[0], builder.getInt64Ty());
        if (bundle->Inputs.size() > 2)
          address = builder.CreateSub(address, builder.CreateSExt(bundle->Inputs[2], builder.getInt64Ty()));
        hook(builder, "assume_aligned",
             {code.site(*assume), address, builder.CreateZExt(bundle->Inputs[1], builder.getInt64Ty())});
      }
    }
    for (llvm::Argument &argument : code.function.args()) // `[static 1]`, `nonnull`, a reference
      if (code.isUsers && argument.getType()->isPointerTy() && argument.hasNonNullAttr(false)) {
        IrBuilder builder(code.entry());
        hook(builder, "assume_not_null",
             {code.emit(code.functionSite()), &argument, builder.getInt32(argument.getArgNo() + 1)});
      }
    for (llvm::CallInst *call : code.all<llvm::CallInst>()) // `assume_aligned` on a function
      if (const llvm::MaybeAlign alignment = call->getRetAlign();
          alignment && code.isUsers && !llvm::isa<llvm::IntrinsicInst>(call)) {
        IrBuilder builder(Instrumenter::after(*call));
        hook(builder, "assume_aligned",
             {code.site(*call), builder.CreatePtrToInt(call, builder.getInt64Ty()),
              builder.getInt64(alignment->value())});
      }
  }
};

const Registered<Assumptions> assumptions({Input::Source, Input::Ir});

} // namespace
} // namespace wrongcode
