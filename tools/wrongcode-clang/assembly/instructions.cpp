#include "wrongcode-clang/assembly/instructions.h"

#include "wrongcode-clang/llvm_versions.h"

#include <clang/AST/Expr.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Regex.h>

namespace wrongcode {
namespace {

/// What an x86 instruction with so many operands uses without naming it.
struct ImplicitUse {
  const char *mnemonics;
  size_t operands;
  std::vector<const char *> writes;
  const char *loadsFrom = nullptr;
  const char *storesTo = nullptr;
};

const std::vector<ImplicitUse> &implicitUses() {
  static const std::vector<ImplicitUse> uses = {
      {"^i?(mul|div)[wlq]?$", 1, {"rax", "rdx"}},
      {"^cpuid$", 0, {"rax", "rbx", "rcx", "rdx"}},
      {"^(rdtsc|xgetbv|rdpmc)$", 0, {"rax", "rdx"}},
      {"^rdtscp$", 0, {"rax", "rcx", "rdx"}},
      {"^(cltd|cqto|cdq|cqo)$", 0, {"rdx"}},
      {"^syscall$", 0, {"rcx", "r11"}},
      {"^cmpxchg[bwlq]?$", 2, {"rax"}},
      {"^loop", 1, {"rcx"}},
      {"^movs[bwldq]?$", 0, {"rsi", "rdi"}, "rsi", "rdi"},
      {"^stos[bwldq]?$", 0, {"rdi"}, nullptr, "rdi"},
      {"^lods[bwldq]?$", 0, {"rax", "rsi"}, "rsi"},
      {"^scas[bwldq]?$", 0, {"rdi"}, "rdi"},
      {"^cmps[bwldq]?$", 0, {"rsi", "rdi"}, "rsi"},
  };
  return uses;
}

std::vector<llvm::StringRef> splitOperands(llvm::StringRef text) {
  std::vector<llvm::StringRef> operands;
  int depth = 0;
  size_t start = 0;
  for (size_t i = 0; i <= text.size() && !text.trim().empty(); ++i) {
    const char c = i < text.size() ? text[i] : ',';
    depth += (llvm::StringRef("([{").contains(c) ? 1 : 0) - (llvm::StringRef(")]}").contains(c) ? 1 : 0);
    if (c == ',' && depth == 0)
      operands.push_back(text.slice(std::exchange(start, i + 1), i).trim());
  }
  return operands;
}

class InstructionReader {
public:
  InstructionReader(const clang::GCCAsmStmt &assembly, const llvm::Triple &target)
      : assembly(assembly), target(target) {}

  std::vector<AssemblyInstruction> readAll(llvm::StringRef text) {
    llvm::SmallVector<llvm::StringRef> lines;
    llvm::SplitString(text, lines, "\n;");
    std::vector<AssemblyInstruction> all;
    llvm::StringMap<size_t> labels;
    for (llvm::StringRef line : lines) {
      line = line.split(target.isAArch64() ? "//" : "#").first.trim();
      if (line.contains(':') && !line.split(':').first.trim().contains(' ')) {
        labels[line.split(':').first.trim()] = all.size();
        line = line.split(':').second.trim();
      }
      for (llvm::StringRef word = llvm::getToken(line).first; word == "lock" || word.starts_with("rep");
           word = llvm::getToken(line).first) {
        isRepeated |= word != "lock";
        line = llvm::getToken(line).second.trim();
      }
      if (line.empty())
        continue;
      all.push_back(read(line));
      const llvm::StringRef last = line.substr(line.find_last_of(" \t,") + 1);
      if (const auto label =
              labels.find(llvm::isDigit(last[0]) && last.ends_with("b") ? last.drop_back() : last);
          label != labels.end() && (!llvm::isDigit(last[0]) || last.ends_with("b"))) {
        const std::vector<AssemblyInstruction> loop(all.begin() + static_cast<ptrdiff_t>(label->second),
                                                    all.end());
        all.insert(all.end(), loop.begin(), loop.end());
        labels.clear();
      }
    }
    return all;
  }

private:
  /// The operands that `text` mentions, as %1, %k1 or %[name], and the registers.
  [[nodiscard]] std::vector<AssemblyValue> valuesIn(llvm::StringRef text) const {
    std::vector<AssemblyValue> values;
    llvm::SmallVector<llvm::StringRef, 6> match;
    for (const llvm::Regex value("%%([a-z0-9]+)|%[a-zA-Z]?(([0-9]+)|\\[([^]]*)\\])|([a-z][a-z0-9_]*)");
         value.match(text, &match); text = text.substr(match[0].end() - text.begin())) {
      if (!match[2].empty() && !assembly.isSimple()) {
        const int number = match[3].empty() ? assembly.getNamedOperand(match[4]) : std::stoi(match[3].str());
        if (number >= 0 && static_cast<unsigned>(number) < assembly.getNumOutputs() + assembly.getNumInputs())
          values.push_back({number, ""});
      } else if (std::string name = wholeRegister(target.isX86() ? match[1] : match[5], target);
                 !name.empty()) {
        values.push_back({std::nullopt, std::move(name)});
      }
    }
    return values;
  }

  [[nodiscard]] bool writesDestination(llvm::StringRef mnemonic, size_t operands) const {
    if (target.isX86() && operands == 1)
      return llvm::Regex("^(inc|dec|neg|not|bswap|sh[lr]|sa[lr]|ro[lr]|set|[vf]?stmxcsr|fn?st|fist)")
          .match(mnemonic);
    if (target.isX86())
      return llvm::Regex("^v?p?(mov|lea|add|adc|adox|sub|sbb|and|or|xor|imul|mul|sh[lru]|sa[lr]|s[lr][la]|ro["
                         "lr]|xadd|cmpxchg"
                         "|cmov|bs[fr]|[lt]zcnt|opcnt|crc32|min|max|cvt|div[sp]|sqrt|unpck|ack|madd|fn?m|"
                         "broadcast|blend|perm)")
          .match(mnemonic);
    return llvm::Regex(
               "^[fu]?(mov|mv|li$|add|adc|sub|sbc|mul|madd|and|or|eor|xor|ls[lr]|asr|s[lr][la]|neg|mvn|rev|"
               "clz|csel|ld[rp1-4]|l[bhwd]u?$)")
        .match(mnemonic);
  }

  /// Of "16(%1)", "[%1, #16]" and "16+%0".
  [[nodiscard]] std::optional<int64_t> offsetIn(llvm::StringRef address) const {
    llvm::SmallVector<llvm::StringRef, 3> match;
    int64_t offset = 0;
    if (valuesIn(address).size() > 1 ||
        !llvm::Regex(target.isAArch64() ? "^[^,]*(, *#?(-?[0-9a-fx]+))?\\]!?$" : "^((-?[0-9a-fx]*))[(+%]")
             .match(address, &match))
      return std::nullopt;
    return match[2].empty() || !match[2].getAsInteger(0, offset) ? std::optional(offset) : std::nullopt;
  }

  void addImplicitUses(llvm::StringRef mnemonic, size_t operands, AssemblyInstruction &instruction) {
    const bool repeats = std::exchange(isRepeated, false);
    for (const ImplicitUse &use : implicitUses()) {
      if (use.operands != operands || !llvm::Regex(use.mnemonics).match(mnemonic))
        continue;
      for (const char *name : use.writes)
        instruction.writes.push_back({std::nullopt, name});
      for (const auto &[base, writes] : {std::pair(use.loadsFrom, false), {use.storesTo, true}})
        if (base != nullptr)
          instruction.accesses.push_back(
              {{std::nullopt, base}, repeats ? std::nullopt : std::optional(0), writes});
      if (repeats && !instruction.accesses.empty())
        instruction.writes.push_back({std::nullopt, "rcx"});
    }
  }

  AssemblyInstruction read(llvm::StringRef line) {
    const auto [mnemonic, rest] = llvm::getToken(line);
    const std::vector<llvm::StringRef> operands = splitOperands(rest);
    const bool stores = !target.isX86() && llvm::Regex("^(st|f?s[bhwd]$)").match(mnemonic);
    AssemblyInstruction instruction{line.str(), {}, {}, {}};
    for (size_t i = 0; i < operands.size(); ++i) {
      const llvm::StringRef operand = operands[i];
      const std::vector<AssemblyValue> values = valuesIn(operand);
      const bool isDestination =
          i == (target.isX86() ? operands.size() - 1 : 0) && writesDestination(mnemonic, operands.size());
      const bool isAddress = operand.contains('(') || operand.starts_with("[") || operand.contains("+%");
      llvm::append_range(isDestination && !isAddress ? instruction.writes : instruction.reads, values);
      if (isAddress && !values.empty() && !llvm::Regex("^(lea|prefetch|prfm|nop|clflush)").match(mnemonic))
        instruction.accesses.push_back({values[0], offsetIn(operand), isDestination || stores});
      // AArch64's pre-indexed and post-indexed forms move the base.
      if (operand.starts_with("[") && !values.empty() && (operand.ends_with("!") || i + 1 < operands.size()))
        instruction.writes.push_back(values[0]);
    }
    if (target.isX86())
      addImplicitUses(mnemonic, operands.size(), instruction);
    return instruction;
  }

  const clang::GCCAsmStmt &assembly;
  const llvm::Triple &target;
  bool isRepeated = false;
};

} // namespace

std::string wholeRegister(llvm::StringRef name, const llvm::Triple &target) {
  struct Spelling {
    llvm::Triple::ArchType architecture;
    const char *pattern;
    const char *whole;
  };
  constexpr std::array<Spelling, 7> spellings = {{{llvm::Triple::x86_64, "^[er]?([a-d])[xlh]$", "r\\1x"},
                                                  {llvm::Triple::x86_64, "^[er]?([sd]i)l?$", "r\\1"},
                                                  {llvm::Triple::x86_64, "^(r[0-9]+)[dwb]?$", "\\1"},
                                                  {llvm::Triple::x86_64, "^[xyz]mm([0-9]+)$", "xmm\\1"},
                                                  {llvm::Triple::aarch64, "^[xw]([12]?[0-9])$", "x\\1"},
                                                  {llvm::Triple::aarch64, "^[vqdshb]([0-9]+)$", "v\\1"},
                                                  {llvm::Triple::riscv64, "^(f?[tas][0-9]+)$", "\\1"}}};
  for (const auto &[architecture, pattern, whole] : spellings)
    if (const llvm::Regex spelling(pattern);
        architecture == target.get64BitArchVariant().getArch() && spelling.match(name))
      return spelling.sub(whole, name);
  return "";
}

std::vector<AssemblyInstruction> instructionsOf(const clang::GCCAsmStmt &assembly,
                                                const llvm::Triple &target) {
  const std::string whole = textOf(assembly);
  const llvm::StringRef text = whole;
  if (!target.isX86() && !target.isAArch64() && !target.isRISCV())
    return {};
  // Saved and restored registers, other dialects and raw bytes are more than this reading can follow.
  if (llvm::Regex("push|pop[^c]|(^|[^p])xchg|intel_syntax|\\.(byte|inst|macro|if)").match(text) ||
      (target.isX86() && text.find_first_of("{|") != llvm::StringRef::npos))
    return {};
  return InstructionReader(assembly, target).readAll(text);
}

} // namespace wrongcode
