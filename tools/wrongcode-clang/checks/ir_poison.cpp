#include "wrongcode-clang/check.h"

#include <cmath>

namespace wrongcode {
namespace {

/// Notes arithmetic whose result is poison. That is only an open question, for IR may compute it and then drop it.
class IrPoison : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    for (llvm::Instruction *instruction : code.instructions())
      if (isChecked(code, *instruction))
        check(code, *instruction);
  }

private:
  [[nodiscard]] virtual bool isChecked(const Instrumenter & /*code*/,
                                       const llvm::Instruction & /*instruction*/) const {
    return true;
  }

  static void check(Instrumenter &code, llvm::Instruction &instruction) {
    IrBuilder builder(&instruction);
    const auto require = [&](llvm::Value *isPoison) {
      llvm::Value *inAnyLane =
          isPoison->getType()->isVectorTy() ? builder.CreateOrReduce(isPoison) : isPoison;
      hook(builder, "poison",
           {code.site(instruction, instruction.getOpcodeName()),
            builder.CreateZExt(inAnyLane, builder.getInt32Ty())});
    };
    const auto reaches = [&](llvm::Value *number, uint64_t limit) {
      return builder.CreateICmpUGT(number, llvm::ConstantInt::get(number->getType(), limit - 1));
    };
    if (llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(instruction))
      if (const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(instruction.getOperand(0)->getType()))
        if (llvm::Value *index = instruction.getOperand(instruction.getNumOperands() - 1);
            !llvm::isa<llvm::ConstantInt>(index) ||
            llvm::cast<llvm::ConstantInt>(index)->uge(vector->getNumElements()))
          require(reaches(index, vector->getNumElements()));
    if (!instruction.getType()->isIntOrIntVectorTy() ||
        !llvm::isa<llvm::BinaryOperator, llvm::CastInst>(instruction))
      return;
    const unsigned bits = instruction.getType()->getScalarSizeInBits();
    llvm::Value *operand = instruction.getOperand(0);
    if (instruction.isShift())
      require(reaches(instruction.getOperand(1), bits));
    if (llvm::isa<llvm::OverflowingBinaryOperator, llvm::TruncInst>(instruction))
      for (const bool isSigned : {true, false})
        if (isSigned ? instruction.hasNoSignedWrap() : instruction.hasNoUnsignedWrap())
          require(overflows(builder, instruction, isSigned));
    if (llvm::isa<llvm::PossiblyExactOperator>(instruction) && instruction.isExact()) {
      llvm::Value *right = instruction.getOperand(1);
      llvm::Value *result =
          builder.CreateBinOp(llvm::cast<llvm::BinaryOperator>(instruction).getOpcode(), operand, right);
      require(builder.CreateICmpNE(instruction.isShift() ? builder.CreateShl(result, right)
                                                         : builder.CreateMul(result, right),
                                   operand));
    }
    if (instruction.isIntDivRem())
      require(builder.CreateIsNull(instruction.getOperand(1)));
    if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction))
      require(isOutOfRange(builder, operand, bits, llvm::isa<llvm::FPToSIInst>(instruction)));
    if (llvm::isa<llvm::ZExtInst>(instruction) && instruction.hasNonNeg())
      require(builder.CreateIsNeg(operand));
    if (auto *either = llvm::dyn_cast<llvm::PossiblyDisjointInst>(&instruction);
        either != nullptr && either->isDisjoint())
      require(builder.CreateIsNotNull(builder.CreateAnd(operand, either->getOperand(1))));
  }

  static llvm::Value *overflows(IrBuilder &builder, llvm::Instruction &operation, bool isSigned) {
    llvm::Value *left = operation.getOperand(0);
    if (llvm::isa<llvm::TruncInst>(operation))
      return builder.CreateICmpNE(left, builder.CreateIntCast(builder.CreateTrunc(left, operation.getType()),
                                                              left->getType(), isSigned));
    const auto opcode = static_cast<llvm::Instruction::BinaryOps>(operation.getOpcode());
    llvm::Value *right = operation.getOperand(1);
    const auto widened = [&](llvm::Value *value) {
      return builder.CreateIntCast(
          value, value->getType()->getWithNewBitWidth(2 * value->getType()->getScalarSizeInBits()), isSigned);
    };
    return builder.CreateICmpNE(widened(builder.CreateBinOp(opcode, left, right)),
                                builder.CreateBinOp(opcode, widened(left), widened(right)));
  }

  static llvm::Value *isOutOfRange(IrBuilder &builder, llvm::Value *number, unsigned bits, bool isSigned) {
    const double end = std::ldexp(1, static_cast<int>(bits) - (isSigned ? 1 : 0));
    const auto bound = [&](double value) { return llvm::ConstantFP::get(number->getType(), value); };
    llvm::Value *whole = builder.CreateUnaryIntrinsic(llvm::Intrinsic::trunc, number);
    return builder.CreateOr(builder.CreateFCmpUGE(whole, bound(end)),
                            builder.CreateFCmpOLT(whole, bound(isSigned ? -end : 0)));
  }
};

/// UBSan does not look at the lanes of a vector. Intrinsics are defined for any operand, whatever Clang makes of them.
class VectorPoison final : public IrPoison {
public:
  using IrPoison::IrPoison;

private:
  [[nodiscard]] bool isChecked(const Instrumenter &code,
                               const llvm::Instruction &instruction) const override {
    return code.isUsers && instruction.getNumOperands() > 0 &&
           llvm::isa<llvm::FixedVectorType>(instruction.getOperand(0)->getType());
  }
};

const Registered<IrPoison> irPoison({Input::Ir});
const Registered<VectorPoison> vectorPoison;

} // namespace
} // namespace wrongcode
