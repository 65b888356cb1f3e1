#pragma once

#include "wrongcode-clang/unit.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace wrongcode {

using IrBuilder = llvm::IRBuilder<>;

/// A place in the program as the monitor knows it: `struct site` in monitor/base.h.
struct HookSite {
  enum SiteFlag : uint8_t {
    Users = 1,
    Artificial = 2,
    KeepsDeclaredType = 4,
    Variant = 8,
    BitField = 16,
    Synchronized = 32
  };

  FilePosition place;
  std::string text{};           ///< A type's or a variable's name.
  std::vector<uint32_t> path{}; ///< For a typed access.
  uint64_t size = 0;
  uint32_t flags = 0;
  uint32_t position = 0;
  uint32_t function = 0;
};

llvm::Constant *emitSite(llvm::Module &module, const HookSite &site);
llvm::Constant *emitConstant(llvm::Module &module, llvm::Constant *value);

/// Calls `__wrongcode_NAME`, whose integers are all unsigned.
llvm::CallInst *hook(IrBuilder &builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value *> arguments,
                     llvm::Type *result = nullptr);

/// An address above the running function's locals, and below its caller's.
llvm::Value *topOfFrame(IrBuilder &builder);

/// The variable that a stack slot holds, if it holds one.
const llvm::DILocalVariable *variableOf(llvm::AllocaInst &slot);

/// Whether `type`, seen through typedefs and other qualifiers, has the qualifier with this DWARF tag.
bool hasQualifier(const llvm::DIType *type, unsigned tag);
const llvm::DIType *unqualified(const llvm::DIType *type);

/// The name of the function that a call names directly, if its code is not in this unit; or empty.
llvm::StringRef externalCallee(const llvm::Instruction &instruction);

/// Whether its name starts with one of these. Clang names an instruction after the expression that it is for.
bool isNamed(const llvm::Value &value, std::initializer_list<llvm::StringRef> starts);

bool isConstructor(const llvm::Value &function);

/// Whether the function of this name frees its first argument.
bool deallocates(llvm::StringRef name);

/// One function, as checks see and change it.
class Instrumenter {
public:
  Instrumenter(Unit &unit, llvm::Function &function);

  /// The program's own instructions, without those that checks have added.
  [[nodiscard]] const std::vector<llvm::Instruction *> &instructions() const { return original; }

  template <class Kind> [[nodiscard]] std::vector<Kind *> all() const {
    std::vector<Kind *> found;
    for (llvm::Instruction *instruction : original)
      if (auto *match = llvm::dyn_cast<Kind>(instruction))
        found.push_back(match);
    return found;
  }

  [[nodiscard]] HookSite siteOf(const llvm::Instruction &instruction) const;
  [[nodiscard]] HookSite functionSite() const;
  [[nodiscard]] llvm::Constant *emit(const HookSite &site) const {
    return emitSite(*function.getParent(), site);
  }
  [[nodiscard]] llvm::Constant *site(const llvm::Instruction &instruction, llvm::StringRef text = "") const;

  /// Where code goes that needs an instruction's result, or that must run before all else.
  static llvm::Instruction *after(llvm::Instruction &instruction);
  [[nodiscard]] llvm::Instruction *entry() const;

  /// Room on the stack for a check's own use.
  [[nodiscard]] llvm::AllocaInst *newSlot(llvm::Type *type) const;

  /// How many of the monitor's scopes were open on entry. Those that this function opens close when it returns.
  llvm::Value *scopeBase();

  /// Turns locals whose address is never taken into values, which no check then needs to follow.
  void promoteLocals();

  /// Outer loops before inner ones.
  llvm::SmallVector<llvm::Loop *, 4> loops();

  llvm::Function &function;
  const bool isUsers;

private:
  std::vector<llvm::Instruction *> original;
  llvm::DenseMap<const llvm::Instruction *, uint32_t> positions;
  llvm::Instruction *start;
  llvm::Value *base = nullptr;
  llvm::LoopInfo loopInfo;
};

/// Reports every access to memory, and every object's birth and death, to the monitor.
void traceMemory(Instrumenter &code);
void traceGlobals(Unit &unit, llvm::Module &module, const std::vector<llvm::GlobalVariable *> &globals);

/// Where code goes that runs before the program's initialisers, once the monitor knows the globals.
llvm::Instruction *startUpCode(llvm::Module &module);

} // namespace wrongcode
