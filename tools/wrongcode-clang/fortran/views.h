// Follows, beside each pointer, the variable through which it was got: the monitor's `struct view`.
#pragma once

#include "wrongcode-clang/instrumenter.h"

namespace wrongcode {

/// Whether it is the type of one of flang's array descriptors.
bool isDescriptorType(const llvm::Type *type);

/// Whether it points to a field of one.
bool pointsIntoDescriptor(const llvm::Value *pointer);

class Views {
public:
  explicit Views(Instrumenter &code) : code(code) {}

  /// Of a pointer, or of an aggregate that starts with one. Code for it is added when it is first asked for.
  llvm::Value *of(llvm::Value *value);
  void set(llvm::Value *value, llvm::Value *view) { known[value] = view; }

  /// Room for a view that a hook gives.
  [[nodiscard]] llvm::Value *newSlot() const;

  static bool carriesView(const llvm::Type *type);

private:
  llvm::Value *compute(llvm::Instruction &instruction);
  llvm::Value *ofLoaded(llvm::LoadInst &load);

  Instrumenter &code;
  llvm::DenseMap<llvm::Value *, llvm::Value *> known;
};

} // namespace wrongcode
