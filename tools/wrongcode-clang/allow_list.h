// All that a program may execute for its compiler to be blamed. An entry needs a check for each way in which it can
// be undefined, or have a result that optimisation may change.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace wrongcode {

enum class Listed : uint8_t {
  Statement,    ///< By its class in Clang's syntax tree.
  Attribute,    ///< Without the underscores around it.
  Pragma,       ///< By its first words.
  Builtin,      ///< Without "__builtin_".
  Function,     ///< Of a library. One of C++ goes by its qualified name.
  MathFunction, ///< Its forms for float and long double too.
  Predicate,    ///< Its result may be any value but zero, so it is listed only as a condition.
  Header,       ///< Of the C++ library, whose inline functions the user calls.
  TargetIntrinsic,
  IrInstruction,
  IrIntrinsic,
  IrAttribute,
  IrMetadata,
  HlfirOperation,
  FortranDirective,
};

bool isListed(Listed what, llvm::StringRef name);

/// Whether a library function is, by its name in C or its symbol.
bool isListedFunction(llvm::StringRef symbol);

/// As the source writes it.
std::string nameOfFunction(llvm::StringRef symbol);

/// As a Markdown table.
void printAllowList();

} // namespace wrongcode
