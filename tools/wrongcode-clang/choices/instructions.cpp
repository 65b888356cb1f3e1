// Adds the choices that only show in the IR.
#include "wrongcode-clang/choices/choices.h"

#include <clang/Basic/TargetInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace wrongcode {
namespace {

/// Its size, if it is a number whose bytes another target orders otherwise, or a single byte; else 0.
uint64_t bytesOfNumber(const llvm::Type &type) {
  const uint64_t bits =
      type.isIntegerTy() || type.isFloatingPointTy() ? type.getPrimitiveSizeInBits().getFixedValue() : 0;
  return llvm::is_contained({8, 16, 32, 64}, bits) ? bits / 8 : 0;
}

bool isFloatArithmetic(const llvm::Value *value) {
  return llvm::isa<llvm::BinaryOperator>(value) &&
         (value->getType()->isFloatTy() || value->getType()->isDoubleTy());
}

class InstructionChoices {
public:
  InstructionChoices(Unit &unit, llvm::Module &module)
      : unit(unit), module(module), layout(module.getDataLayout()), builder(module.getContext()) {}

  void instrument() {
    std::vector<llvm::GlobalVariable *> globals;
    for (llvm::GlobalVariable &global : module.globals())
      if (global.hasDefinitiveInitializer() && !global.isThreadLocal() &&
          !global.getName().starts_with("llvm."))
        globals.push_back(&global);
    std::vector<llvm::Instruction *> original;
    for (llvm::Function &function : module)
      for (llvm::Instruction &instruction : llvm::instructions(function))
        if (!function.hasFnAttribute(llvm::Attribute::Naked) && !instruction.isTerminator())
          original.push_back(&instruction);
    // Later ones first, while their operands are still the program's own.
    for (llvm::Instruction *instruction : llvm::reverse(original)) {
      builder.SetInsertPoint(Instrumenter::after(*instruction));
      addArithmetic(*instruction);
      if (layout.isLittleEndian())
        addByteOrder(*instruction);
    }
    if (layout.isLittleEndian())
      declareGlobals(globals);
  }

private:
  /// Null outside the user's code.
  llvm::Value *siteOf(const llvm::Instruction &instruction, llvm::StringRef kind) {
    const FilePosition place = filePositionOf(instruction.getDebugLoc());
    return place.line != 0 && unit.isUsers(place.file)
               ? emitConstant(
                     module, llvm::ConstantDataArray::getString(module.getContext(), choiceSite(kind, place)))
               : nullptr;
  }

  /// Has the instruction's users take what `make` makes of it.
  static void replace(llvm::Instruction &instruction, llvm::function_ref<llvm::Value *()> make) {
    const llvm::SmallVector<llvm::Use *> uses(llvm::make_pointer_range(instruction.uses()));
    llvm::Value *value = make();
    for (llvm::Use *use : uses)
      use->set(value);
  }

  llvm::Value *choose(llvm::Value *site, llvm::Value *differs, llvm::Value *own, llvm::Value *other) {
    llvm::Value *taken =
        hook(builder, "choice_taken", {site, builder.CreateZExt(differs, builder.getInt32Ty())},
             builder.getInt32Ty());
    return builder.CreateSelect(builder.CreateIsNotNull(taken), other, own);
  }

  /// As the x87 computes it, without rounding on the way.
  llvm::Value *unrounded(llvm::Value *value, llvm::Type *wide) {
    auto *operation = llvm::dyn_cast<llvm::BinaryOperator>(value);
    return operation == nullptr
               ? builder.CreateFPExt(value, wide)
               : builder.CreateBinOp(operation->getOpcode(), unrounded(operation->getOperand(0), wide),
                                     unrounded(operation->getOperand(1), wide));
  }

  void addExcessPrecision(llvm::Instruction &root) {
    llvm::Type *wide =
        llvm::Type::getFloatingPointTy(module.getContext(), unit.compiler.getTarget().getLongDoubleFormat());
    llvm::Value *site = wide->isDoubleTy() ? nullptr : siteOf(root, "excess-precision");
    if (site == nullptr)
      return;
    replace(root, [&] {
      if (auto *comparison = llvm::dyn_cast<llvm::FCmpInst>(&root)) {
        llvm::Value *left = unrounded(root.getOperand(0), wide);
        llvm::Value *other =
            builder.CreateFCmp(comparison->getPredicate(), left, unrounded(root.getOperand(1), wide));
        return choose(site, builder.CreateICmpNE(&root, other), &root, other);
      }
      if (auto *cast = llvm::dyn_cast<llvm::CastInst>(&root)) {
        llvm::Value *other =
            builder.CreateCast(cast->getOpcode(), unrounded(root.getOperand(0), wide), root.getType());
        return choose(site, builder.CreateICmpNE(&root, other), &root, other);
      }
      llvm::Value *other = builder.CreateFPTrunc(unrounded(&root, wide), root.getType());
      return choose(
          site, builder.CreateAnd(builder.CreateFCmpUNE(&root, other), builder.CreateFCmpORD(other, other)),
          &root, other);
    });
  }

  void addArithmetic(llvm::Instruction &instruction) {
    const bool isArithmetic = isFloatArithmetic(&instruction);
    if (isArithmetic || (llvm::isa<llvm::FCmpInst, llvm::FPToSIInst, llvm::FPToUIInst>(instruction) &&
                         llvm::any_of(instruction.operands(), isFloatArithmetic)))
      addExcessPrecision(instruction);
    builder.SetInsertPoint(Instrumenter::after(instruction));
    if (llvm::Value *site = isArithmetic ? siteOf(instruction, "nan-sign") : nullptr)
      replace(instruction, [&] {
        llvm::Value *hadNone = builder.CreateFCmpORD(instruction.getOperand(0), instruction.getOperand(1));
        llvm::Value *isNew = builder.CreateAnd(hadNone, builder.CreateFCmpUNO(&instruction, &instruction));
        return choose(site, isNew, &instruction, builder.CreateFNeg(&instruction));
      });
  }

  llvm::Value *wide(llvm::Value *number) { return builder.CreateZExtOrTrunc(number, builder.getInt64Ty()); }

  void noteStored(llvm::Value *address, llvm::Value *size, uint64_t unitSize) {
    hook(builder, "choice_stored", {address, wide(size), builder.getInt64(unitSize)});
  }

  void addByteOrder(llvm::Instruction &instruction) {
    if (auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
      llvm::Type *type = store->getValueOperand()->getType();
      noteStored(store->getPointerOperand(),
                 builder.CreateTypeSize(builder.getInt64Ty(), layout.getTypeStoreSize(type)),
                 isAbiCoercion(*store) ? 0 : bytesOfNumber(*type->getScalarType()));
    } else if (auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
      addLoad(*load);
    } else if (auto *copy = llvm::dyn_cast<llvm::MemTransferInst>(&instruction)) {
      addCopy(*copy);
    } else if (auto *fill = llvm::dyn_cast<llvm::MemSetInst>(&instruction)) {
      noteStored(fill->getRawDest(), fill->getLength(), 1);
    } else if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
      addLibraryCall(*call, externalCallee(*call));
    }
  }

  /// A small structure travels in a register, as one number. Clang gives such code the type of the register,
  /// and a slot the structure's.
  static bool isAbiCoercion(const llvm::Instruction &access) {
    const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(
        llvm::getLoadStorePointerOperand(&access)->stripInBoundsConstantOffsets());
    if (slot == nullptr || !slot->getAllocatedType()->isStructTy())
      return false;
    const auto *store = llvm::dyn_cast<llvm::StoreInst>(&access);
    return store != nullptr ? llvm::isa<llvm::Argument, llvm::ExtractValueInst>(store->getValueOperand())
                            : access.hasOneUse() && llvm::isa<llvm::ReturnInst>(access.user_back()) &&
                                  slot->getName() == "retval";
  }

  llvm::Value *asLoaded(llvm::Value *site, llvm::LoadInst &load) {
    const uint64_t size = bytesOfNumber(*load.getType());
    llvm::Type *integer = builder.getIntNTy(8 * size);
    llvm::Value *bits = hook(
        builder, "choice_loaded",
        {site, load.getPointerOperand(), builder.getInt64(size), wide(builder.CreateBitCast(&load, integer))},
        builder.getInt64Ty());
    return builder.CreateBitCast(builder.CreateTrunc(bits, integer), load.getType());
  }

  void addLoad(llvm::LoadInst &load) {
    if (llvm::Value *site =
            bytesOfNumber(*load.getType()) > 0 && !isAbiCoercion(load) ? siteOf(load, "byte-order") : nullptr)
      replace(load, [&] { return asLoaded(site, load); });
  }

  /// A copy that fills one number is where that gets its value, though only a later load would show it.
  void addCopy(llvm::MemTransferInst &copy) {
    llvm::Value *to = copy.getRawDest();
    hook(builder, "choice_copied", {to, copy.getRawSource(), wide(copy.getLength())});
    const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(to);
    const auto *member = llvm::dyn_cast<llvm::GetElementPtrInst>(to);
    llvm::Type *type = slot != nullptr ? slot->getAllocatedType()
                       : member != nullptr && member->getSourceElementType()->isStructTy()
                           ? member->getResultElementType()
                           : nullptr;
    const uint64_t size = type != nullptr ? bytesOfNumber(*type) : 0;
    if (llvm::Value *site = size > 0 ? siteOf(copy, "byte-order") : nullptr) {
      builder.CreateAlignedStore(asLoaded(site, *builder.CreateAlignedLoad(type, to, llvm::Align(1))), to,
                                 llvm::Align(1));
      noteStored(to, builder.getInt64(size), size);
    }
  }

  void addLibraryCall(llvm::CallInst &call, llvm::StringRef name) {
    const auto argument = [&](unsigned index) { return call.getArgOperand(index); };
    if (name == "fread" && call.arg_size() == 4)
      return noteStored(argument(0), builder.CreateMul(wide(argument(1)), wide(&call)), 1);
    if ((name == "read" || name == "recv") && call.arg_size() >= 3)
      return noteStored(
          argument(1), builder.CreateSelect(builder.CreateIsNeg(&call), builder.getInt64(0), wide(&call)), 1);
    llvm::Value *site = name.empty() ? nullptr : siteOf(call, "byte-order");
    if (site != nullptr && llvm::is_contained({"htonl", "htons", "ntohl", "ntohs"}, name) &&
        call.arg_size() == 1 && argument(0)->getType() == call.getType())
      return replace(
          call, [&] { return choose(site, builder.CreateICmpNE(&call, argument(0)), &call, argument(0)); });
    const auto lend = [&](unsigned index, llvm::Value *size) {
      call.setArgOperand(index,
                         hook(builder, "choice_lent", {site, argument(index), size, builder.getInt64(index)},
                              builder.getPtrTy()));
    };
    builder.SetInsertPoint(&call);
    if (site == nullptr || call.arg_size() < 3)
      return;
    if (name == "fwrite")
      lend(0, builder.CreateMul(wide(argument(1)), wide(argument(2))));
    if (name == "memcmp")
      lend(0, wide(argument(2)));
    if (name == "memcmp" || name == "write" || name == "send")
      lend(1, wide(argument(2)));
  }

  /// Clang spells their initial values as a row of bytes, in a structure without a name.
  static bool mayHoldBitFields(const llvm::StructType &structure, unsigned index) {
    const auto isByte = [&](unsigned at) {
      return at < structure.getNumElements() && structure.getElementType(at)->isIntegerTy(8);
    };
    return structure.isLiteral() && isByte(index) && (isByte(index - 1) || isByte(index + 1));
  }

  void declare(llvm::GlobalVariable &global, uint64_t offset, llvm::Type *type) {
    constexpr uint64_t mostStructures = 256;
    llvm::Type *element = type;
    while (element->isArrayTy())
      element = element->getArrayElementType();
    const uint64_t size = layout.getTypeAllocSize(type);
    const uint64_t step = layout.getTypeAllocSize(element);
    if (bytesOfNumber(*element) > 0)
      noteStored(builder.CreateConstGEP1_64(builder.getInt8Ty(), &global, offset), builder.getInt64(size),
                 step);
    else if (auto *structure = llvm::dyn_cast<llvm::StructType>(element))
      for (uint64_t at = 0; at < std::min(size, mostStructures * step); at += step)
        for (unsigned i = 0; i < structure->getNumElements(); ++i)
          if (!mayHoldBitFields(*structure, i))
            declare(global, offset + at + layout.getStructLayout(structure)->getElementOffset(i),
                    structure->getElementType(i));
  }

  void declareGlobals(const std::vector<llvm::GlobalVariable *> &globals) {
    auto *start = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                                         llvm::GlobalValue::InternalLinkage, "wrongcode.globals", module);
    builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", start));
    builder.SetCurrentDebugLocation({});
    for (llvm::GlobalVariable *global : globals)
      if (!global->getInitializer()->isNullValue())
        declare(*global, 0, global->getValueType());
    builder.CreateRetVoid();
    constexpr int beforeTheProgramsOwn = 102;
    llvm::appendToGlobalCtors(module, start, beforeTheProgramsOwn);
  }

  Unit &unit;
  llvm::Module &module;
  const llvm::DataLayout &layout;
  IrBuilder builder;
};

} // namespace

void addChoicesToIr(Unit &unit, llvm::Module &module) { InstructionChoices(unit, module).instrument(); }

} // namespace wrongcode
