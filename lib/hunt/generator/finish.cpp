#include "hunt/generator/formula.h"
#include "support/strings.h"

#include <fmt/format.h>

namespace wrongcode::generator {

constexpr int LongestLocal = 300;

/// Each field is copied from and to a plain array, so that neither layout nor padding is compared.
void Sketch::addRecord(Function &function, const std::string &record, std::string &after) const {
  int length = 1;
  std::string members;
  for (const Array &array : arrays)
    if (array.record == record) {
      length = std::max(length, array.length);
      members += fmt::format(" {} {}{};", array.type.name(), array.name,
                             array.width > 0 ? fmt::format(" : {}", array.width) : "");
    }
  const std::string definition = fmt::format("struct {{{} }} @{}[{}];\n", members, record, length);
  function.code += definition;
  function.itself += "extern " + definition;
  function.surroundings += definition;
  // Vectorising these loops would take longer than all the rest.
  const std::string eachOne = fmt::format("  for (volatile int i = 0; i < {}; i = i + 1) ", length);
  const bool isWritten =
      std::ranges::any_of(arrays, [&](const Array &one) { return one.record == record && one.isWritten; });
  for (const Array &array : arrays)
    if (array.record == record) {
      function.data.push_back({array.name, array.type, array.range, length, isWritten});
      function.call += fmt::format("{0}@{1}[i].{2} = @{2}[i];\n", eachOne, record, array.name);
      if (isWritten)
        after += fmt::format("{0}@{2}[i] = @{1}[i].{2};\n", eachOne, record, array.name);
    }
}

/// The compiler sees all of such an array: its size, its alignment, and at times its contents.
void Sketch::makeLocal(Function &function, const Array &array) {
  const std::string name = (passing == Passing::Globals ? "@" : "") + array.name;
  const Datum shared{freshName("g"), array.type, array.range, array.length, array.isWritten};
  const bool isCopiedIn = random.percent(array.isWritten ? 30 : 50);
  Strings start;
  for (int count = array.isWritten && random.percent(70) ? 1 : std::min(array.length, 40); count > 0;
       --count) {
    const Wide number =
        std::clamp(anyConstant(random, array.type).range.low, array.range.low, array.range.high);
    start.push_back(literal(array.type, number).text);
  }
  std::string text = fmt::format("  {} {}[{}]", array.type.name(), name, array.length);
  text += isCopiedIn ? fmt::format(";\n  __builtin_memcpy({0}, @{1}, sizeof {0});\n", name, shared.name)
                     : fmt::format(" = {{{}}};\n", join(start, ", "));
  opening.insert(0, text);
  if (array.isWritten)
    closing += fmt::format("  __builtin_memcpy(@{1}, {0}, sizeof {0});\n", name, shared.name);
  if (isCopiedIn || array.isWritten)
    function.data.push_back(shared);
}

Function Sketch::finish(std::string id) {
  Function function{std::move(id), language, random.next()};
  Strings declared;
  Args passed;
  Strings records;
  const int chanceOfLocal = random.of({0, 0, 0, 0, 40});
  for (const Array &array : arrays) {
    if (!array.record.empty())
      addOnce(records, array.record);
    if (!array.record.empty() || array.length == 0)
      continue;
    if (!array.isAliased && array.length <= LongestLocal && array.range.holds({}) &&
        random.percent(chanceOfLocal)) {
      makeLocal(function, array);
      continue;
    }
    // What lies behind the last element that is written shows a store that goes too far.
    const int slack = array.isWritten ? random.of({0, 1, 3}) : 0;
    if (array.base == nullptr)
      function.data.push_back({array.name, array.type, array.range, array.length + slack, array.isWritten});
    if (passing == Passing::Globals && array.base == nullptr)
      continue;
    declared.push_back(fmt::format("{}{} *{}{}", array.isWritten ? "" : "const ", array.type.name(),
                                   passing == Passing::Restrict && !array.isAliased ? "__restrict " : "",
                                   array.name));
    passed.push_back(array.base != nullptr ? fmt::format("@{} + {}", array.base->name, array.offset)
                                           : "@" + array.name);
  }
  for (const Datum &scalar : scalars) {
    function.data.push_back(scalar);
    if (scalar.isShown)
      continue;
    declared.push_back(scalar.type.name() + " " + scalar.name);
    passed.push_back("@" + scalar.name);
  }
  std::string after;
  for (const std::string &record : records)
    addRecord(function, record, after);
  const std::string head = fmt::format("void @kernel({})", declared.empty() ? "void" : join(declared, ", "));
  const std::string body = fmt::format("{} {{\n{}{}{}}}\n", head, opening, statements, closing);
  const std::string notInlined = "__attribute__((noinline)) ";
  function.code += prelude + notInlined + body;
  // Across sources, some are there to be inlined, and the others to be analysed.
  function.itself += declarations + (random.percent(50) ? notInlined : "") + body;
  function.surroundings += declarations + definitions + head + ";\n";
  function.call += fmt::format("  @kernel({});\n{}", join(passed, ", "), after);
  function.loops = loops;
  return function;
}

} // namespace wrongcode::generator
