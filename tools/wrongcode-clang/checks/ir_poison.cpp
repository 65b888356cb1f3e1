#include "wrongcode-clang/check.h"

#include <cmath>

namespace wrongcode {
namespace {

/// Notes scalar arithmetic whose result is poison. That is only an open question, for IR may compute it and then drop it.
class IrPoison final : public Check {
public:
  using Check::Check;

  void instrument(Instrumenter &code) override {
    for (llvm::Instruction *instruction : code.instructions()) {
      if (!instruction->getType()->isIntegerTy() ||
          !llvm::isa<llvm::BinaryOperator, llvm::CastInst>(instruction))
        continue;
      IrBuilder builder(instruction);
      const auto require = [&](llvm::Value *isPoison) {
        hook(builder, "poison",
             {code.site(*instruction, instruction->getOpcodeName()),
              builder.CreateZExt(isPoison, builder.getInt32Ty())});
      };
      const unsigned bits = instruction->getType()->getIntegerBitWidth();
      llvm::Value *operand = instruction->getOperand(0);
      if (instruction->isShift())
        require(builder.CreateICmpUGE(instruction->getOperand(1), builder.getIntN(bits, bits)));
      if (llvm::isa<llvm::OverflowingBinaryOperator>(instruction) && instruction->isBinaryOp() &&
          bits <= 64) {
        if (instruction->hasNoSignedWrap())
          require(overflows(builder, *instruction, true));
        if (instruction->hasNoUnsignedWrap())
          require(overflows(builder, *instruction, false));
      }
      if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction))
        require(isOutOfRange(builder, operand, bits, llvm::isa<llvm::FPToSIInst>(instruction)));
      if (llvm::isa<llvm::ZExtInst>(instruction) && instruction->hasNonNeg())
        require(builder.CreateIsNeg(operand));
      if (auto *either = llvm::dyn_cast<llvm::PossiblyDisjointInst>(instruction);
          either != nullptr && either->isDisjoint())
        require(builder.CreateIsNotNull(builder.CreateAnd(operand, either->getOperand(1))));
    }
  }

private:
  static llvm::Value *overflows(IrBuilder &builder, llvm::Instruction &operation, bool isSigned) {
    const auto opcode = static_cast<llvm::Instruction::BinaryOps>(operation.getOpcode());
    llvm::Value *left = operation.getOperand(0);
    llvm::Value *right = operation.getOperand(1);
    const auto widened = [&](llvm::Value *value) {
      return builder.CreateIntCast(value, builder.getIntNTy(2 * value->getType()->getIntegerBitWidth()),
                                   isSigned);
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

const Registered<IrPoison> irPoison({Input::Ir});

} // namespace
} // namespace wrongcode
