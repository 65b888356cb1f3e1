// Tells which floating-point operation an instruction is.
#pragma once

#include <llvm/IR/Instruction.h>
#include <optional>

namespace wrongcode {

/// The characters are those that lib/runtime/monitor/numbers.h reads.
enum class FloatOperation : char {
  Sum = '+',
  Product = '*',
  Quotient = '/',
  Conversion = 'c',
  InexactFunction = 'f',
  Magnitude = 'h', ///< cabs and hypot, which fast-math may compute from the squares.
  ExactFunction = '=',
  MaxOrMin = 'm',
  Intrinsic = '~', ///< Arithmetic that has no instruction of its own in IR.
  Test = '?',      ///< It makes something other than a floating-point value of one.
  Use = 'u',
};

/// Under -frounding-math and its like, arithmetic is calls of intrinsics. This gives the opcode that one stands for.
unsigned plainOpcodeOf(const llvm::Instruction &instruction);

/// Nothing if it computes no floating-point value.
std::optional<FloatOperation> floatOperationOf(const llvm::Instruction &instruction);

/// For a call of the runtime library's complex product or quotient.
std::optional<FloatOperation> complexOperationOf(const llvm::Instruction &instruction);

} // namespace wrongcode
