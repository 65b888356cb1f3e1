#include "wrongcode-clang/float_operations.h"

#include "wrongcode-clang/instrumenter.h"

#include <llvm/Support/Regex.h>

namespace wrongcode {
namespace {

std::optional<FloatOperation> floatOperationOfCall(const llvm::CallBase &call) {
  static const llvm::Regex inexact(
      "^(c?(a?(sin|cos|tan)h?|exp|log|pow|sqrt)|atan2|sincos|exp(2|10|m1)|log(2|10|1p)|powi|cbrt|erfc?|"
      "[lt]?gamma|[jy][01n]|carg|fmod|remainder)(f|l|f[0-9]+x?)?(_r)?$");
  static const llvm::Regex exact(
      "^(floor|ceil|trunc|round|rint|nearbyint|ldexp|scalbl?n|nextafter|fdim|logb)[fl]?$");
  static const llvm::Regex magnitude("^(cabs|hypot)(f|l|f[0-9]+x?)?$");
  static const llvm::Regex maxOrMin("^(f(max|min)[fl]?|(max|min)num)$");
  static const llvm::Regex fused("^(fma[fl]?|fmuladd)$");
  static const llvm::Regex arithmetic("add|sub|mul|div|sqrt|rcp|recp|mla|mls|\\.dpp");
  const llvm::Function *callee = call.getCalledFunction();
  if (callee == nullptr || !callee->isDeclaration())
    return std::nullopt;
  llvm::StringRef whole = callee->getName();
  const bool isIntrinsic = whole.consume_front("llvm.");
  whole.consume_front("experimental.constrained.");
  const llvm::StringRef name = whole.split('.').first;
  const auto isFloat = [](const llvm::Value *value) { return value->getType()->isFPOrFPVectorTy(); };
  if (magnitude.match(name) && isFloat(&call))
    return FloatOperation::Magnitude;
  // A complex result, or that of sincos, is no one value.
  if (inexact.match(name) && (llvm::any_of(call.args(), isFloat) || name.starts_with("c")))
    return FloatOperation::InexactFunction;
  if (!isFloat(&call))
    return std::nullopt;
  if (exact.match(name))
    return FloatOperation::ExactFunction;
  if (maxOrMin.match(name) && call.arg_size() >= 2 && call.getArgOperand(0)->getType() == call.getType() &&
      call.getArgOperand(1)->getType() == call.getType())
    return FloatOperation::MaxOrMin;
  if (fused.match(name) || (isIntrinsic && arithmetic.match(whole)))
    return FloatOperation::Intrinsic;
  return std::nullopt;
}

} // namespace

unsigned plainOpcodeOf(const llvm::Instruction &instruction) {
  const auto *constrained = llvm::dyn_cast<llvm::ConstrainedFPIntrinsic>(&instruction);
  switch (constrained != nullptr ? constrained->getIntrinsicID() : llvm::Intrinsic::not_intrinsic) {
#define INSTRUCTION(opcode, operands, rounds, intrinsic)                                                     \
  case llvm::Intrinsic::intrinsic:                                                                           \
    return llvm::Instruction::opcode;
#define CMP_INSTRUCTION(...)
#define FUNCTION(...)
#include <llvm/IR/ConstrainedOps.def>
  default:
    return instruction.getOpcode();
  }
}

std::optional<FloatOperation> floatOperationOf(const llvm::Instruction &instruction) {
  switch (plainOpcodeOf(instruction)) {
  case llvm::Instruction::FAdd:
  case llvm::Instruction::FSub:
    return FloatOperation::Sum;
  case llvm::Instruction::FMul:
    return FloatOperation::Product;
  case llvm::Instruction::FDiv:
    return FloatOperation::Quotient;
  case llvm::Instruction::FRem:
    return FloatOperation::InexactFunction;
  case llvm::Instruction::FPTrunc:
  case llvm::Instruction::SIToFP:
  case llvm::Instruction::UIToFP:
    return FloatOperation::Conversion;
  default:
    break;
  }
  const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call != nullptr ? floatOperationOfCall(*call) : std::nullopt;
}

std::optional<FloatOperation> complexOperationOf(const llvm::Instruction &instruction) {
  static const llvm::Regex library("^__(mul|div)[hsdxt]c3$");
  const llvm::StringRef name = externalCallee(instruction);
  if (!name.ends_with("c3") || !library.match(name) || llvm::cast<llvm::CallBase>(instruction).arg_size() < 4)
    return std::nullopt;
  return name.starts_with("__mul") ? FloatOperation::Product : FloatOperation::Quotient;
}

} // namespace wrongcode
