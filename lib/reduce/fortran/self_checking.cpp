// Makes a Fortran program check a value in place of printing it.
#include "reduce/fortran/layout.h"
#include "reduce/fortran/stages.h"
#include "reduce/fortran/syntax.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// One item of a PRINT or a WRITE.
struct OutputItem {
  Splice statement; ///< Without its label and its IF.
  bool isGuarded = false;
  std::string expression;

  [[nodiscard]] std::string replacedBy(std::string_view source, const std::string &statements) const {
    const Splice splice{statement.begin, statement.end,
                        isGuarded ? "then\n" + statements + "\nend if" : statements};
    return laidOut(applyEdits(source, {{{splice}}}), {}, FortranLayout::Free);
  }
};

std::vector<OutputItem> outputItemsOf(std::string_view source) {
  std::vector<OutputItem> found;
  for (const FortranStatement &statement : splitFortran(source, {}).statements) {
    const FortranTokens line(source, statement);
    const size_t verb = line.textAt(0) == "if" ? line.endOfOperand(0) : 0;
    const bool hasFormatFirst = line.textAt(verb) == "print";
    if (!hasFormatFirst && line.textAt(verb) != "write")
      continue;
    const auto items = line.itemsOf({hasFormatFirst ? verb : line.endOfOperand(verb), line.size()});
    for (size_t i = hasFormatFirst ? 1 : 0; i < items.size(); ++i)
      if (const FortranToken &first = line[items[i].first]; first.type != FortranToken::String)
        found.push_back(
            {{line[verb].begin, line.back().end()},
             verb > 0,
             std::string(source.substr(first.begin, line[items[i].end - 1].end() - first.begin))});
  }
  return found;
}

/// Conditions that may hold where the expression is not what G0 printed; which of them compiles depends on its type.
Strings conditionsFor(const std::string &expression, const Strings &right, bool isList) {
  const std::string values = lowerCase(join(right, ", "));
  const auto unequal = [&](std::string_view relation, const std::string &literals) {
    return isList ? fmt::format("any([{}] {} [{}])", expression, relation, literals)
                  : fmt::format("{} {} {}", expression, relation, literals);
  };
  if (values.find_first_not_of("tf, ") == std::string::npos)
    return {unequal(".neqv.", replaceAll(replaceAll(values, "t", ".true."), "f", ".false."))};
  Strings wide;
  for (const std::string &value : right)
    wide.push_back(value + "_8");
  return {unequal("/=", values), unequal("/=", lowerCase(join(wide, ", ")))};
}

Strings wordsOfLine(const std::string &line) {
  Strings words;
  for (const std::string_view word : split(line, ' '))
    if (!word.empty())
      words.emplace_back(word);
  return words;
}

/// Statements that may stop the program, the shortest first.
Strings checksFor(const std::string &expression, const Strings &right, const Strings &wrong) {
  constexpr size_t mostValues = 32;
  Strings checks;
  for (const bool isList : {false, true})
    if (isList ? right.size() <= mostValues : right.size() == 1)
      for (const std::string &condition : conditionsFor(expression, right, isList))
        checks.push_back("if (" + condition + ") stop 1");
  if (const auto first = std::ranges::mismatch(right, wrong).in1; first != right.end()) {
    const auto index = first - right.begin() + 1;
    Strings ofElement;
    for (const std::string &condition :
         conditionsFor(fmt::format("{}({})", expression, index), {*first}, false))
      ofElement.push_back("if (" + condition + ") stop 1");
    for (const std::string &condition : conditionsFor(fmt::format("got({})", index), {*first}, false))
      checks.push_back(
          fmt::format("associate (got => [{}])\nif ({}) stop 1\nend associate", expression, condition));
    checks = ofElement + checks;
  }
  return checks;
}

bool checkItem(ReduceContext &context, size_t source, const OutputItem &item) {
  const Candidate candidate = context.history.current();
  const Divergence variant = variantOf(context.original, candidate);
  const auto with = [&](const std::string &statements) {
    return candidate.with(source, item.replacedBy(candidate.text(source), statements));
  };
  const Candidate probed = with("write (0, '(a,*(1x,g0))') 'wrongcode-value', " + item.expression);
  const Strings right = context.probe(probed, variant.reference, "wrongcode-value ").value_or(Strings());
  const Strings wrong = context.probe(probed, variant.cell, "wrongcode-value ").value_or(Strings());
  const auto [expected, actual] = std::ranges::mismatch(right, wrong);
  if (expected == right.end())
    return false;
  const Strings checks = checksFor(item.expression, wordsOfLine(*expected),
                                   actual == wrong.end() ? Strings() : wordsOfLine(*actual));
  return std::ranges::any_of(checks, [&](const std::string &check) {
    Candidate checking =
        with(right.size() == 1 ? check
                               : fmt::format("block\ninteger, save :: turn = 0\nturn = turn + 1\n"
                                             "if (turn == {}) then\n{}\nend if\nend block",
                                             expected - right.begin() + 1, check));
    checking.selfChecking = true;
    return context.history.offer(checking);
  });
}

} // namespace

bool checkPrintedInFortran(ReduceContext &context, size_t source) {
  return std::ranges::any_of(outputItemsOf(context.history.current().text(source)),
                             [&](const OutputItem &item) { return checkItem(context, source, item); });
}

} // namespace wrongcode
