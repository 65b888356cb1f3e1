#include "wrongcode-clang/check.h"

#include <llvm/ADT/StringSwitch.h>

namespace wrongcode {
namespace {

/// A letter for each way to pass an argument; monitor/variadic.h reads them.
char letterOf(const llvm::Type &type, const llvm::DataLayout &layout) {
  const unsigned bits = type.isPointerTy()   ? layout.getPointerSizeInBits()
                        : type.isIntegerTy() ? type.getIntegerBitWidth()
                                             : 0;
  if (bits == 32 || bits == 64)
    return bits == 32 ? 'i' : 'l';
  if (type.isDoubleTy() || type.isX86_FP80Ty())
    return type.isDoubleTy() ? 'd' : 'x';
  return type.isFP128Ty() || type.isPPC_FP128Ty() ? 'q' : '?';
}

/// Which arguments of a function like printf are what. The format comes last before the variadic ones.
struct Formatter {
  unsigned format = 0;
  bool hasOutput = false; ///< The first argument.
  bool hasSize = false;   ///< The second.
};

std::optional<Formatter> formatterNamed(llvm::StringRef name) {
  name.consume_front("v");
  return llvm::StringSwitch<std::optional<Formatter>>(name)
      .Case("printf", Formatter{0})
      .Case("fprintf", Formatter{1})
      .Case("dprintf", Formatter{1})
      .Case("asprintf", Formatter{1})
      .Case("sprintf", Formatter{1, true})
      .Case("snprintf", Formatter{2, true, true})
      .Default(std::nullopt);
}

/// Compares what `va_arg` and formats take with what the call has passed.
class VariadicCalls final : public Check {
public:
  using Check::Check;

  void instrumentLocals(Instrumenter &code) override {
    std::vector<llvm::VAStartInst *> starts = code.all<llvm::VAStartInst>();
    if (!starts.empty())
      traceLists(code, starts);
    const llvm::ArrayRef<llvm::Instruction *> all = code.instructions();
    for (size_t i = 0; i < all.size(); ++i)
      if (beginsVaArg(*all[i]))
        traceVaArg(code, *llvm::cast<llvm::LoadInst>(all[i]), all.drop_front(i + 1));
  }

  /// After all that `instrumentLocals` puts before a call, such as the members that it is given.
  void instrument(Instrumenter &code) override {
    for (llvm::CallBase *call : code.all<llvm::CallBase>()) {
      const std::optional<Formatter> formatter = formatterNamed(externalCallee(*call));
      const llvm::FunctionType &type = *call->getFunctionType();
      IrBuilder builder(call);
      if (formatter && type.getNumParams() == formatter->format + (type.isVarArg() ? 1 : 2) &&
          !call->hasByValArgument())
        checkFormat(code, *call, *formatter);
      else if (type.isVarArg() && !llvm::isa<llvm::IntrinsicInst>(call) && !call->isInlineAsm())
        hook(builder, "pass_arguments", {code.site(*call, lettersOf(*call)), call->getCalledOperand()});
    }
  }

private:
  static std::string lettersOf(const llvm::CallBase &call) {
    std::string letters;
    for (unsigned i = call.getFunctionType()->getNumParams(); i < call.arg_size(); ++i)
      letters +=
          call.isByValArgument(i) ? '?' : letterOf(*call.getArgOperand(i)->getType(), call.getDataLayout());
    return letters;
  }

  static void checkFormat(Instrumenter &code, llvm::CallBase &call, const Formatter &formatter) {
    IrBuilder builder(&call);
    llvm::SmallVector<llvm::Value *> arguments = {
        code.site(call, lettersOf(call)),
        formatter.hasOutput ? call.getArgOperand(0) : llvm::Constant::getNullValue(builder.getPtrTy()),
        formatter.hasSize ? builder.CreateZExt(call.getArgOperand(1), builder.getInt64Ty())
                          : builder.getInt64(UINT64_MAX)};
    llvm::append_range(arguments, llvm::drop_begin(call.args(), formatter.format));
    if (!call.getFunctionType()->isVarArg()) {
      hook(builder, "format_list", arguments);
      return;
    }
    auto *type = llvm::FunctionType::get(
        builder.getVoidTy(),
        {builder.getPtrTy(), builder.getPtrTy(), builder.getInt64Ty(), builder.getPtrTy()}, true);
    builder.CreateCall(call.getModule()->getOrInsertFunction("__wrongcode_format", type), arguments);
  }

  static void traceLists(Instrumenter &code, const std::vector<llvm::VAStartInst *> &starts) {
    IrBuilder builder(code.entry());
    llvm::Value *owner = code.newSlot(builder.getInt8Ty());
    llvm::Value *call = hook(builder, "receive_arguments", {&code.function}, builder.getPtrTy());
    for (llvm::VAStartInst *start : starts) {
      builder.SetInsertPoint(Instrumenter::after(*start));
      hook(builder, "start_list", {start->getArgList(), owner, call});
    }
    for (llvm::ReturnInst *exit : code.all<llvm::ReturnInst>()) {
      builder.SetInsertPoint(exit);
      hook(builder, "end_lists", {owner});
    }
  }

  /// Clang expands `va_arg` for each target, and starts with a load from the list.
  static bool beginsVaArg(const llvm::Instruction &instruction) {
    return llvm::isa<llvm::LoadInst>(instruction) &&
           (isNamed(instruction, {"gp_offset", "fp_offset", "gr_offs", "vr_offs", "argp.cur", "reg_count"}) ||
            (isNamed(instruction, {"overflow_arg_area"}) &&
             !isNamed(*instruction.getParent(), {"vaarg.in_mem"})));
  }

  /// The load of a scalar argument; null for any other.
  static llvm::LoadInst *endOfVaArg(llvm::ArrayRef<llvm::Instruction *> following) {
    for (llvm::Instruction *instruction : following) {
      auto *load = llvm::dyn_cast<llvm::LoadInst>(instruction);
      if (beginsVaArg(*instruction) || llvm::isa<llvm::MemIntrinsic>(instruction))
        break;
      if (load != nullptr && !load->hasName() && !llvm::isa<llvm::AllocaInst>(load->getPointerOperand()) &&
          isNamed(*load->getPointerOperand(),
                  {"vaarg.addr", "vaargs.addr", "va_arg.addr", "overflow_arg_area", "argp.cur"}))
        return load;
    }
    return nullptr;
  }

  static void traceVaArg(Instrumenter &code, llvm::LoadInst &first,
                         llvm::ArrayRef<llvm::Instruction *> following) {
    llvm::Value *list = first.getPointerOperand();
    if (auto *field = llvm::dyn_cast<llvm::GEPOperator>(list);
        field != nullptr && !isNamed(first, {"argp.cur"}))
      list = field->getPointerOperand();
    IrBuilder builder(&first);
    llvm::Value *before = hook(builder, "list_contents", {list}, builder.getInt64Ty());
    llvm::LoadInst *last = endOfVaArg(following);
    if (last != nullptr)
      builder.SetInsertPoint(last);
    const char letter = last != nullptr ? letterOf(*last->getType(), first.getDataLayout()) : '?';
    hook(builder, "take_argument", {code.site(first, std::string(1, letter)), list, before});
  }
};

const Registered<VariadicCalls> variadicCalls;

} // namespace
} // namespace wrongcode
