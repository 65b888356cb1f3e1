#include "wrongcode-clang/check.h"

#include <clang/Basic/TargetInfo.h>
#include <llvm/Support/Regex.h>

namespace wrongcode {
namespace {

/// Holds the instructions of an `asm` statement against its constraints.
class InlineAssembly final : public Check {
public:
  using Check::Check;

  void onDeclaration(const clang::Decl &declaration) override {
    if (llvm::isa<clang::FileScopeAsmDecl>(declaration))
      unit.remark(RemarkRole::OpenQuestion, "inline-assembly", declaration.getLocation(),
                  "assembly is beyond the reach of the checks");
  }

  void onStatement(const clang::Stmt &statement) override {
    const auto *assembly = llvm::dyn_cast<clang::GCCAsmStmt>(&statement);
    if (assembly == nullptr || assembly->getAsmString()->getString().trim().empty())
      return;
    const std::string text = assembly->getAsmString()->getString().str();
    unit.remark(RemarkRole::OpenQuestion, "inline-assembly", assembly->getAsmLoc(),
                "inline assembly is beyond the reach of the checks");
    if (const std::string lower = llvm::StringRef(text).lower();
        llvm::Regex("ldmxcsr|fldcw|msr[ \t]+fpcr|fsrm").match(lower))
      unit.remark(RemarkRole::Fact, "sets-rounding", assembly->getAsmLoc(), "assembly");
    // Saved and restored registers, branches and other dialects are more than this reading can follow.
    if (llvm::Regex("push|pop|xchg|intel_syntax|[{|]").match(text))
      return;
    if (const std::string fault =
            Reading(*assembly, unit.compiler.getTarget().getTriple().isX86()).fault(text);
        !fault.empty())
      unit.remark(RemarkRole::Fault, "inline-asm-constraints", assembly->getAsmLoc(), fault);
  }

private:
  class Reading {
  public:
    Reading(const clang::GCCAsmStmt &assembly, bool x86) : assembly(assembly), x86(x86) {}

    std::string fault(const std::string &text) {
      llvm::SmallVector<llvm::StringRef> lines;
      llvm::SplitString(text, lines, "\n;");
      for (llvm::StringRef line : lines) {
        line = line.contains(':') && !line.split(':').first.trim().contains(' ')
                   ? line.split(':').second.trim()
                   : line.trim();
        line.consume_front("lock ");
        const auto [mnemonic, rest] = llvm::getToken(line);
        const std::vector<llvm::StringRef> operands = splitOperands(rest);
        if (std::string found = operands.empty() ? "" : faultIn(mnemonic, operands, "`" + line.str() + "` ");
            !found.empty())
          return found;
      }
      return "";
    }

  private:
    static std::vector<llvm::StringRef> splitOperands(llvm::StringRef text) {
      std::vector<llvm::StringRef> operands;
      int depth = 0;
      size_t start = 0;
      for (size_t i = 0; i <= text.size() && !text.trim().empty(); ++i) {
        const char c = i < text.size() ? text[i] : ',';
        depth += (c == '(' || c == '[' ? 1 : 0) - (c == ')' || c == ']' ? 1 : 0);
        if (c == ',' && depth == 0)
          operands.push_back(text.slice(std::exchange(start, i + 1), i).trim());
      }
      return operands;
    }

    /// The statement's operands that `text` mentions, as %1, %k1 or %[name].
    [[nodiscard]] std::vector<unsigned> mentioned(llvm::StringRef text) const {
      std::vector<unsigned> numbers;
      llvm::SmallVector<llvm::StringRef, 5> match;
      for (const llvm::Regex reference("(^|[^%])%[a-zA-Z]?(([0-9]+)|\\[([^]]*)\\])");
           reference.match(text, &match); text = text.substr(match[0].end() - text.begin())) {
        const int number = match[3].empty() ? assembly.getNamedOperand(match[4]) : std::stoi(match[3].str());
        if (number >= 0 && static_cast<unsigned>(number) < assembly.getNumOutputs() + assembly.getNumInputs())
          numbers.push_back(number);
      }
      return numbers;
    }

    [[nodiscard]] bool isInput(unsigned number) const { return number >= assembly.getNumOutputs(); }

    [[nodiscard]] llvm::StringRef constraint(unsigned number) const {
      return isInput(number) ? assembly.getInputConstraint(number - assembly.getNumOutputs())
                             : assembly.getOutputConstraint(number);
    }

    /// 'r' or 'x' where the compiler picks the register, so that two operands may get the same; else 0.
    [[nodiscard]] char freeRegisterClass(unsigned number) const {
      const llvm::StringRef letters = constraint(number);
      if (letters.find_first_of("rqg") != llvm::StringRef::npos)
        return 'r';
      return letters.find_first_of(x86 ? "xv" : "wf") != llvm::StringRef::npos ? 'x' : 0;
    }

    [[nodiscard]] bool isTied(unsigned output) const {
      for (unsigned i = 0; i < assembly.getNumInputs(); ++i)
        if (assembly.getInputConstraint(i) == std::to_string(output) ||
            assembly.getInputConstraint(i).starts_with("["))
          return true;
      return constraint(output).contains('+');
    }

    [[nodiscard]] bool declaresMemory() const {
      for (unsigned i = 0; i < assembly.getNumClobbers(); ++i)
        if (assembly.getClobber(i) == "memory")
          return true;
      for (unsigned i = 0; i < assembly.getNumOutputs() + assembly.getNumInputs(); ++i)
        if (constraint(i).find_first_of("moQA") != llvm::StringRef::npos)
          return true;
      return false;
    }

    /// Known to write its destination; what is not listed is taken to write nothing.
    [[nodiscard]] bool writes(llvm::StringRef mnemonic, size_t operands) const {
      if (x86 && operands == 1)
        return llvm::Regex("^(inc|dec|neg|not|bswap|sh[lr]|sa[lr]|ro[lr]|set)").match(mnemonic);
      if (x86)
        return llvm::Regex("^v?p?(mov|lea|add|adc|sub|sbb|and|or|xor|imul|mul|sh[lru]|sa[lr]|s[lr][la]|ro[lr]"
                           "|cmov|bs[fr]|[lt]zcnt|crc32|min|max|cvt|div[sp])")
            .match(mnemonic);
      return llvm::Regex("^f?(mov|mv|li$|add|sub|mul|madd|and|or|eor|xor|ls[lr]|asr|s[lr][la]|neg|mvn|rev|"
                         "clz|csel|ldr|l[bhwd]u?$)")
          .match(mnemonic);
    }

    std::string faultIn(llvm::StringRef mnemonic, const std::vector<llvm::StringRef> &operands,
                        const std::string &quoted) {
      const llvm::StringRef *destination = !writes(mnemonic, operands.size()) ? nullptr
                                           : x86                              ? &operands.back()
                                                                              : &operands.front();
      const auto isAddress = [](llvm::StringRef operand) {
        return operand.contains('(') || operand.starts_with("[");
      };
      for (const llvm::StringRef &operand : operands)
        for (const unsigned number : mentioned(operand)) {
          if (isAddress(operand) && !declaresMemory() &&
              !llvm::Regex("^(lea|prefetch|prfm|nop|clflush)").match(mnemonic))
            return quoted + "reaches memory, but there is neither a memory operand nor a \"memory\" clobber";
          const auto early = llvm::find_if(written, [&](unsigned output) {
            return freeRegisterClass(output) == freeRegisterClass(number);
          });
          if (isInput(number) && early != written.end())
            return llvm::formatv("{0}reads input %{1} after output %{2} was written, and the two may share a "
                                 "register; the output needs \"=&\"",
                                 quoted, number, *early);
        }
      if (destination == nullptr || isAddress(*destination))
        return "";
      for (const unsigned number : mentioned(*destination)) {
        if (isInput(number) && !llvm::isDigit(constraint(number)[0]) &&
            !constraint(number).starts_with("[") && !sharesOutputRegister(number))
          return llvm::formatv("{0}changes %{1}, which is declared only as an input; it needs \"+\"", quoted,
                               number);
        if (!isInput(number) && freeRegisterClass(number) != 0 && !constraint(number).contains('&') &&
            !isTied(number))
          written.push_back(number);
      }
      return "";
    }

    /// As in `"=a"(x) : "a"(y)`.
    [[nodiscard]] bool sharesOutputRegister(unsigned input) const {
      for (unsigned i = 0; i < assembly.getNumOutputs(); ++i)
        if (freeRegisterClass(input) == 0 && constraint(i).ltrim("=+&") == constraint(input))
          return true;
      return false;
    }

    const clang::GCCAsmStmt &assembly;
    bool x86;
    std::vector<unsigned> written; ///< Outputs that the compiler may have put in an input's register.
  };
};

const Registered<InlineAssembly> inlineAssembly;

} // namespace
} // namespace wrongcode
