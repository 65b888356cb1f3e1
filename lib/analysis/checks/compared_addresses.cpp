#include "analysis/check.h"

namespace wrongcode {
namespace {

/// Shows the monitor each pair of pointers that the user's code compares.
class ComparedAddresses final : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    for (llvm::ICmpInst *comparison : code.all<llvm::ICmpInst>()) {
      Builder builder(comparison);
      llvm::Value *left = comparison->getOperand(0);
      llvm::Value *right = comparison->getOperand(1);
      if (!code.isUsers || left->getType() != builder.getPtrTy() ||
          llvm::isa<llvm::ConstantPointerNull>(right))
        continue;
      Site site = code.siteOf(*comparison);
      site.flags |= comparison->isRelational() ? Site::Variant : 0;
      hook(builder, "compare_addresses", {code.emit(site), left, right});
    }
  }
};

const Registered<ComparedAddresses> comparedAddresses;

} // namespace
} // namespace wrongcode
