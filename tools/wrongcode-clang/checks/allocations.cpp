#include "wrongcode-clang/check.h"

namespace wrongcode {
namespace {

bool isGlobalNew(llvm::StringRef name) {
  return (name.starts_with("_Znw") || name.starts_with("_Zna")) &&
         llvm::is_contained({"", "RKSt9nothrow_t", "St11align_val_t", "St11align_val_tRKSt9nothrow_t"},
                            name.substr(std::strlen("_Znwm")));
}

bool allocates(llvm::StringRef name) {
  return isGlobalNew(name) ||
         llvm::is_contained({"malloc", "calloc", "realloc", "reallocarray", "aligned_alloc", "memalign"},
                            name);
}

/// Whether the program only tests, fills and frees the block.
bool isUnread(const llvm::Value &block, llvm::SmallPtrSetImpl<const llvm::Value *> &seen) {
  return !seen.insert(&block).second || llvm::all_of(block.users(), [&](const llvm::User *user) {
    const llvm::StringRef callee = externalCallee(*llvm::cast<llvm::Instruction>(user));
    if (llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst>(user))
      return isUnread(*user, seen);
    if (const auto *store = llvm::dyn_cast<llvm::StoreInst>(user))
      return store->isSimple() && store->getValueOperand() != &block;
    return llvm::isa<llvm::ICmpInst, llvm::MemSetInst>(user) || deallocates(callee) ||
           callee.starts_with("__wrongcode_");
  });
}

/// Tells the monitor where the blocks of the heap begin and end, and which the compiler may leave out.
class Allocations final : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    if (allocates(code.function.getName())) {
      IrBuilder builder(code.entry());
      hook(builder, "own_allocator", {});
    }
    for (llvm::CallBase *call : code.all<llvm::CallBase>()) {
      const llvm::StringRef name = call->getCalledOperand()->getName();
      IrBuilder builder(call);
      if (call->arg_empty() || llvm::isa<llvm::IntrinsicInst, llvm::CallBrInst>(call))
        continue;
      if (deallocates(name) && call->getArgOperand(0)->getType()->isPointerTy()) {
        hook(builder, "release_block", {call->getArgOperand(0)});
      } else if (allocates(name) && call->hasFnAttr(llvm::Attribute::AllocSize)) {
        traceBlock(code, *call, name.starts_with("realloc"));
      } else if ((name == "strdup" || name == "strndup") && call->getType()->isPointerTy()) {
        builder.SetInsertPoint(Instrumenter::after(*call));
        hook(builder, "begin_string_block", {call});
      } else if (name == "posix_memalign" && call->arg_size() == 3 && call->getType()->isIntegerTy()) {
        builder.SetInsertPoint(Instrumenter::after(*call));
        llvm::Value *block = builder.CreateSelect(
            builder.CreateIsNull(call), builder.CreateLoad(builder.getPtrTy(), call->getArgOperand(0)),
            llvm::Constant::getNullValue(builder.getPtrTy()));
        hook(builder, "begin_block",
             {block, builder.CreateZExt(call->getArgOperand(2), builder.getInt64Ty()), builder.getInt32(0)});
      }
    }
  }

private:
  static void traceBlock(Instrumenter &code, llvm::CallBase &call, bool isRealloc) {
    llvm::SmallPtrSet<const llvm::Value *, 8> seen;
    HookSite site = code.siteOf(call);
    site.flags |= !isRealloc && isUnread(call, seen) ? HookSite::Variant : 0;
    IrBuilder builder(&call);
    if (isRealloc)
      hook(builder, "before_realloc", {call.getArgOperand(0)});
    const auto factor = [&](unsigned index) {
      llvm::Value *asked = call.getArgOperand(index);
      llvm::Value *given =
          hook(builder, "allocation_size", {code.emit(site), builder.CreateZExt(asked, builder.getInt64Ty())},
               builder.getInt64Ty());
      call.setArgOperand(index, builder.CreateTrunc(given, asked->getType()));
      return given;
    };
    const auto [sizeArgument, countArgument] = call.getFnAttr(llvm::Attribute::AllocSize).getAllocSizeArgs();
    llvm::Value *size = factor(sizeArgument);
    if (countArgument)
      size = builder.CreateMul(size, factor(*countArgument));
    // The memory trace, which clears what is known of the block, comes before this.
    builder.SetInsertPoint(Instrumenter::after(call));
    hook(builder, "begin_block", {&call, size, builder.getInt32(isRealloc ? 1 : 0)});
  }
};

const Registered<Allocations> allocations;

} // namespace
} // namespace wrongcode
