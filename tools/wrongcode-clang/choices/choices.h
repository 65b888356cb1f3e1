// Builds a program that can act as another target would, a line at a time. See lib/runtime/target_choices.c.
#pragma once

#include "wrongcode-clang/instrumenter.h"

#include <clang/AST/ASTConsumer.h>

namespace wrongcode {

/// Among the arguments, it asks for such a build.
constexpr llvm::StringRef ChoicesFlag = "-D__WRONGCODE_CHOICES__";

bool compileWithChoices(llvm::ArrayRef<const char *> arguments);

/// The sites of one line and kind are chosen together, unless `part` tells them apart.
std::string choiceSite(llvm::StringRef kind, const FilePosition &place, llvm::StringRef part = "");

/// The widths and signs of integers, constants, and long double. It has to see the code before code generation does.
std::unique_ptr<clang::ASTConsumer> choicesInExpressions(Unit &unit);

/// Byte order, excess precision and the sign of a NaN.
void addChoicesToIr(Unit &unit, llvm::Module &module);

} // namespace wrongcode
