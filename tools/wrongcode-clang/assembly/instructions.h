// What the instructions of an `asm` statement read and write, as far as common ones go.
#pragma once

#include <clang/AST/Stmt.h>
#include <llvm/TargetParser/Triple.h>

namespace wrongcode {

/// One of the statement's operands, by its number, or else a register, by the name that a clobber has.
struct AssemblyValue {
  std::optional<unsigned> operand;
  std::string name;

  bool operator==(const AssemblyValue &) const = default;
};

struct AssemblyAccess {
  AssemblyValue base;            ///< A memory operand itself, or what holds the address.
  std::optional<int64_t> offset; ///< Nothing if it is not constant.
  bool writes = false;
};

struct AssemblyInstruction {
  std::string text;
  std::vector<AssemblyValue> reads;
  std::vector<AssemblyValue> writes;
  std::vector<AssemblyAccess> accesses;
};

/// In the order in which they run; a loop's come twice. Empty if they cannot be followed. An instruction that is
/// not known is taken to write nothing.
std::vector<AssemblyInstruction> instructionsOf(const clang::GCCAsmStmt &assembly,
                                                const llvm::Triple &target);

/// "rax" of "eax", "x3" of "w3". Empty for what is no register that a compiler allocates.
std::string wholeRegister(llvm::StringRef name, const llvm::Triple &target);

} // namespace wrongcode
