#include "wrongcode-clang/assembly/faults.h"

#include "wrongcode-clang/assembly/instructions.h"

#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/TargetInfo.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/FormatVariadic.h>
#include <set>

namespace wrongcode {
namespace {

/// `p` of `*p`, `p[1]`, `&p->x` and `(char *)p + 4`.
const clang::Decl *rootOf(const clang::Stmt *expression) {
  while (!llvm::isa<clang::DeclRefExpr>(expression) && !expression->children().empty())
    expression = *expression->child_begin();
  const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(expression);
  return name != nullptr ? name->getDecl() : nullptr;
}

class ConstraintChecker {
public:
  ConstraintChecker(const clang::GCCAsmStmt &assembly, const clang::ASTContext &context)
      : assembly(assembly), context(context), target(context.getTargetInfo().getTriple()),
        instructions(instructionsOf(assembly, target)) {}

  std::vector<AssemblyFault> go() {
    for (const AssemblyInstruction &instruction : instructions) {
      quoted = "`" + instruction.text + "` ";
      for (const AssemblyAccess &access : instruction.accesses)
        if (!clobbers("memory"))
          checkAccess(access);
      for (const AssemblyValue &value : instruction.reads)
        if (value.operand || !llvm::is_contained(instruction.writes, value)) // `xor r, r` saves nothing
          checkRead(value);
      for (const AssemblyValue &value : instruction.writes)
        checkWrite(value);
    }
    std::ranges::stable_partition(faults, &AssemblyFault::isCertain);
    return std::move(faults);
  }

private:
  [[nodiscard]] auto operands() const {
    return llvm::seq(assembly.getNumOutputs() + assembly.getNumInputs());
  }
  [[nodiscard]] bool isInput(unsigned number) const { return number >= assembly.getNumOutputs(); }

  [[nodiscard]] llvm::StringRef constraint(unsigned number) const {
    return isInput(number) ? assembly.getInputConstraint(number - assembly.getNumOutputs())
                           : assembly.getOutputConstraint(number);
  }

  [[nodiscard]] const clang::Expr *expression(unsigned number) const {
    return isInput(number) ? assembly.getInputExpr(number - assembly.getNumOutputs())
                           : assembly.getOutputExpr(number);
  }

  /// 'r' or 'x' where the compiler picks the register, so that two operands may get the same; else 0.
  [[nodiscard]] char freeRegisterClass(unsigned number) const {
    const llvm::StringRef letters = constraint(number);
    if (letters.starts_with("[") || letters.contains('@') || !fixedRegister(number).empty())
      return 0;
    if (letters.find_first_of("rqg") != llvm::StringRef::npos)
      return 'r';
    return letters.find_first_of(target.isX86() ? "xv" : "wf") != llvm::StringRef::npos ? 'x' : 0;
  }

  [[nodiscard]] std::string fixedRegister(unsigned number) const {
    if (const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(expression(number)->IgnoreParenImpCasts()))
      if (const auto *label = name->getDecl()->getAttr<clang::AsmLabelAttr>())
        return wholeRegister(label->getLabel().ltrim('%'), target);
    return llvm::StringSwitch<std::string>(target.isX86() ? constraint(number).ltrim("=+&%") : "")
        .Case("a", "rax")
        .Case("b", "rbx")
        .Case("c", "rcx")
        .Case("d", "rdx")
        .Case("S", "rsi")
        .Case("D", "rdi")
        .Default("");
  }

  /// Outputs come first, so one that shares the register with an input is preferred.
  [[nodiscard]] std::optional<unsigned> operandOf(const AssemblyValue &value) const {
    const std::string name = value.operand ? fixedRegister(*value.operand) : value.name;
    for (const unsigned number : operands())
      if (!name.empty() && (fixedRegister(number) == name ||
                            (constraint(number).ends_with("A") && (name == "rax" || name == "rdx"))))
        return number;
    return value.operand;
  }

  [[nodiscard]] bool isTiedInput(unsigned number) const {
    return llvm::isDigit(constraint(number)[0]) || constraint(number).starts_with("[");
  }

  /// Whether it holds an input when the statement starts.
  [[nodiscard]] bool holdsInput(unsigned output) const {
    return constraint(output).contains('+') || llvm::any_of(operands(), [&](unsigned number) {
             return isInput(number) &&
                    (constraint(number) == std::to_string(output) || constraint(number).starts_with("[") ||
                     (!fixedRegister(output).empty() && fixedRegister(number) == fixedRegister(output)));
           });
  }

  [[nodiscard]] bool isMemory(unsigned number) const {
    return freeRegisterClass(number) == 0 && !constraint(number).starts_with("[") &&
           !constraint(number).contains('@') &&
           constraint(number).find_first_of(target.isX86() ? "mo" : "moQA") != llvm::StringRef::npos;
  }

  [[nodiscard]] bool clobbers(llvm::StringRef name) const {
    return llvm::any_of(llvm::seq(assembly.getNumClobbers()), [&](unsigned i) {
      return assembly.getClobber(i) == name ||
             wholeRegister(llvm::StringRef(assembly.getClobber(i)).ltrim('%'), target) == name;
    });
  }

  void add(AssemblyFault fault) {
    fault.message = quoted + fault.message;
    faults.push_back(std::move(fault));
  }

  /// The memory operands that may be what this pointer points to: those with its variable, if there are any.
  [[nodiscard]] std::pair<std::vector<unsigned>, bool>
  operandsCovering(std::optional<unsigned> pointer) const {
    std::vector<unsigned> ofVariable;
    std::vector<unsigned> others;
    for (const unsigned number :
         llvm::make_filter_range(operands(), [&](unsigned one) { return isMemory(one); })) {
      const clang::Expr *object = expression(number)->IgnoreParenImpCasts();
      const bool isPointerItself =
          llvm::isa<clang::DeclRefExpr>(object) && object->getType()->isPointerType();
      if (!isPointerItself)
        (pointer && rootOf(object) == rootOf(expression(*pointer)) ? ofVariable : others).push_back(number);
    }
    return ofVariable.empty() ? std::pair(others, false) : std::pair(ofVariable, true);
  }

  void checkAccess(const AssemblyAccess &access) {
    const auto pointer = operandOf(access.base);
    const auto [covering, isKnown] =
        pointer && isMemory(*pointer) ? std::pair(std::vector{*pointer}, true) : operandsCovering(pointer);
    if (covering.empty()) {
      add({R"(reaches memory that no operand declares, and there is no "memory" clobber)", true, "memory"});
      return;
    }
    if (access.writes && llvm::all_of(covering, [&](unsigned number) { return isInput(number); }))
      add({R"(writes memory that is declared only as an input, and there is no "memory" clobber)", isKnown,
           "memory"});
    int64_t declared = 0;
    for (const unsigned number : covering) {
      const clang::QualType type = expression(number)->IgnoreParenImpCasts()->getType();
      if (type->isIncompleteType() || !type->isConstantSizeType())
        return;
      declared += context.getTypeSizeInChars(type).getQuantity();
    }
    const bool moves = !access.offset || llvm::any_of(instructions, [&](const AssemblyInstruction &one) {
      return llvm::is_contained(one.writes, access.base);
    });
    if (!isKnown || moves || access.offset < 0 || access.offset >= declared)
      add({llvm::formatv(
               R"(may reach other memory than the {0} bytes that its operands declare, and there is no "memory" clobber)",
               declared),
           false, "memory"});
  }

  void checkRead(const AssemblyValue &value) {
    if (!value.operand) {
      mayBeSaved.insert(changed.contains(value.name) ? "" : value.name);
      return;
    }
    for (const auto &[output, registerClass] : writtenOutputs)
      if (isInput(*value.operand) && freeRegisterClass(*value.operand) == registerClass)
        add({llvm::formatv(
                 R"(reads input %{0} after output %{1} was written, and the two may share a register; the output needs "=&")",
                 *value.operand, output),
             true, "", output});
  }

  void checkWrite(const AssemblyValue &value) {
    const auto number = operandOf(value);
    changed.insert(value.name);
    if (mayBeSaved.contains(value.name) && !value.name.empty() && !number)
      return;
    if (!number) {
      if (!clobbers(value.name) && !assembly.isSimple())
        add({llvm::formatv("changes {0}, which is neither an output nor a clobber", value.name), true,
             value.name});
    } else if (isInput(*number)) {
      if (!isTiedInput(*number))
        add({llvm::formatv(R"(changes %{0}, which is declared only as an input; it needs "+")", *number),
             true,
             "memory",
             {},
             isMemory(*number) ? std::nullopt : std::optional(*number - assembly.getNumOutputs())});
    } else if (!constraint(*number).contains('&') && !holdsInput(*number)) {
      if (const char registerClass = fixedRegister(*number).empty() ? freeRegisterClass(*number) : 'r';
          registerClass != 0)
        writtenOutputs.emplace(*number, registerClass);
    }
  }

  const clang::GCCAsmStmt &assembly;
  const clang::ASTContext &context;
  const llvm::Triple &target;
  const std::vector<AssemblyInstruction> instructions;
  std::string quoted;
  std::vector<AssemblyFault> faults;
  std::set<std::pair<unsigned, char>>
      writtenOutputs; ///< Those that the compiler may have put in an input's register.
  std::set<std::string> changed;
  std::set<std::string> mayBeSaved; ///< Registers that were read before they were written.
};

} // namespace

std::vector<AssemblyFault> faultsOf(const clang::GCCAsmStmt &assembly, const clang::ASTContext &context) {
  return ConstraintChecker(assembly, context).go();
}

} // namespace wrongcode
