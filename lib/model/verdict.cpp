#include "model/verdict.h"

#include "support/json.h"

#include <array>

namespace wrongcode {
namespace {

struct VerdictRow {
  Verdict verdict;
  std::string_view name;
  Blame blame;
  std::string_view meaning;
};

/// In the order of the enumeration.
constexpr std::array VerdictTable = {
    VerdictRow{Verdict::Miscompile, "miscompile", Blame::Compiler,
               "The compiler is at fault, as far as the checks can tell."},
    VerdictRow{Verdict::CompilerCrash, "compiler-crash", Blame::Compiler,
               "The compiler is at fault: it failed while it built the program."},
    VerdictRow{Verdict::UndefinedBehavior, "undefined-behavior", Blame::Program,
               "The program is at fault: it has undefined behaviour."},
    VerdictRow{Verdict::FloatingPoint, "floating-point", Blame::Neither,
               "Neither side is wrong: the compiler is allowed to round this differently."},
    VerdictRow{Verdict::Unspecified, "unspecified", Blame::Program,
               "The program relies on something that the language leaves open."},
    VerdictRow{Verdict::Nondeterministic, "nondeterministic", Blame::Program,
               "The program's result varies by itself, so its builds cannot be compared."},
    VerdictRow{Verdict::Undetermined, "undetermined", Blame::Unknown,
               "It is not known whether the compiler or the program is at fault."}};

const VerdictRow &rowOf(Verdict verdict) { return VerdictTable.at(static_cast<size_t>(verdict)); }

} // namespace

const std::vector<Verdict> &allVerdicts() {
  static const auto verdicts = columnOf<Verdict>(VerdictTable, &VerdictRow::verdict);
  return verdicts;
}

const Strings &verdictNames() {
  static const auto names = columnOf<std::string>(VerdictTable, &VerdictRow::name);
  return names;
}

std::string toString(Verdict verdict) { return std::string(rowOf(verdict).name); }

Verdict parseVerdict(std::string_view name) {
  return std::ranges::find(VerdictTable, knownKey(name, verdictNames(), "verdict"), &VerdictRow::name)
      ->verdict;
}

Blame blameOf(Verdict verdict) { return rowOf(verdict).blame; }

std::string_view meaningOf(Verdict verdict) { return rowOf(verdict).meaning; }

} // namespace wrongcode
