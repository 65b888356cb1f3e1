#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

/// Lets triage cut what strcmp and its like return down to the sign, which is all that they promise.
class ComparisonResults final : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    for (llvm::CallInst *call : code.all<llvm::CallInst>()) {
      const llvm::StringRef name = externalCallee(*call);
      if (!call->getType()->isIntegerTy(32) ||
          !llvm::is_contained({"strcmp", "strncmp", "memcmp", "strcasecmp", "strncasecmp"}, name))
        continue;
      IrBuilder builder(Instrumenter::after(*call));
      llvm::CallInst *seen =
          hook(builder, "comparison_result", {code.site(*call, name), call}, call->getType());
      call->replaceUsesWithIf(seen, [&](const llvm::Use &use) { return use.getUser() != seen; });
    }
  }
};

const Registered<ComparisonResults> comparisonResults;

} // namespace
} // namespace wrongcode
