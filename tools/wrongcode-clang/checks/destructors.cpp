#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// Once a destructor returns, what its object held is gone, even where the storage stays.
class Destructors final : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    const llvm::StringRef name = code.function.getName();
    const HookSite site = code.functionSite();
    // The deleting destructor, D0, has freed the storage by then.
    if (!site.text.starts_with('~') || name.starts_with("_ZT") ||
        !(name.ends_with("D1Ev") || name.ends_with("D2Ev")))
      return;
    llvm::Argument *object = code.function.getArg(0);
    const uint64_t size =
        std::max(object->getDereferenceableBytes(), object->getDereferenceableOrNullBytes());
    if (size <= 1) // an empty class shares its byte with other objects
      return;
    for (llvm::ReturnInst *exit : code.all<llvm::ReturnInst>()) {
      IrBuilder builder(exit);
      hook(builder, "destroyed", {code.emit(site), object, builder.getInt64(size)});
    }
  }
};

const Registered<Destructors> destructors;

} // namespace
} // namespace wrongcode
