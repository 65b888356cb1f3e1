#include "reduce/fortran/passes.h"

#include "reduce/fortran/constructs.h"
#include "reduce/fortran/syntax.h"

#include <span>

namespace wrongcode {
namespace {

/// Each public method is a pass, and adds to `edits`.
class FortranPasses {
public:
  FortranPasses(std::string_view source, std::string_view usedElsewhere)
      : source(source), file(readFortran(source, {})), constructs(constructsOf(file)) {
    for (const FortranStatement &statement : file.statements) {
      for (const std::string &name : fortranNames(statement.text))
        mentions[name].push_back(tokens.size());
      tokens.emplace_back(source, statement);
    }
    for (const std::string &name : fortranNames(usedElsewhere))
      foreign.insert({name, name.substr(0, name.find_last_not_of('_') + 1)}); // C adds an underscore
  }

  void unreferenced() {
    for (const ProgramUnit &unit : file.units) {
      if (unit.kind != ProgramUnit::Main && !foreign.contains(unit.name) &&
          mentionsIn(unit.name, unit.first, unit.last) == mentions[unit.name].size())
        edits.push_back({{dropping(unit.first, unit.last)}, true});
      const bool isModule = unit.kind == ProgramUnit::Module;
      for (size_t i = unit.first; i < unit.last; ++i)
        for (const auto &[name, splice] : isOwnStatement(unit, i) ? entitiesOf(i) : Entities())
          if (isModule ? mentions[name].size() == 1 && !foreign.contains(name)
                       : mentionsIn(name, unit.first, unit.last) == 1)
            edits.push_back({{splice}, true});
    }
  }

  void statements() {
    std::set<size_t> structural;
    for (const FortranConstruct &construct : constructs) {
      edits.push_back({{dropping(construct.first, construct.last)}});
      structural.insert({construct.first, construct.last});
      structural.insert(construct.dividers.begin(), construct.dividers.end());
    }
    // Without IMPLICIT NONE a dropped declaration would change a type and still build.
    for (size_t i = tokens.size(); i-- > 0;)
      if (!structural.contains(i) && file.statements[i].code != "implicitnone")
        edits.push_back({{dropping(i, i)}});
  }

  /// A construct gives way to one of its blocks, or loses one; an IF statement loses its condition.
  void branches() {
    for (const FortranConstruct &construct : constructs) {
      std::vector<size_t> bounds = {construct.first};
      append(bounds, construct.dividers);
      bounds.push_back(construct.last);
      for (size_t i = 0; construct.first < construct.last && i + 1 < bounds.size(); ++i) {
        if (!construct.isUnit)
          edits.push_back({{dropping(construct.first, bounds[i]), dropping(bounds[i + 1], construct.last)}});
        if (i > 0 && bounds[i] < bounds[i + 1])
          edits.push_back({{dropping(bounds[i], bounds[i + 1] - 1)}});
      }
    }
    for (const FortranTokens &line : tokens)
      if ((line.textAt(0) == "if" || line.textAt(0) == "where") && line.textAt(1) == "(")
        if (const size_t action = line[1].partner + 1; action + 1 < line.size())
          edits.push_back({{{line[0].begin, line[action].begin}}});
  }

  /// A dummy argument goes from the procedure and from its calls.
  void parameters() {
    for (const ProgramUnit &unit : file.units) {
      const auto lists = argumentListsOf(unit.name);
      const auto own = std::ranges::find(lists, unit.first, &ArgumentList::statement);
      for (size_t place = 0; own != lists.end() && place < own->items.size(); ++place) {
        TextEdit edit;
        for (const ArgumentList &list : lists)
          if (place < list.items.size())
            edit.splices.push_back(droppingItems(tokens[list.statement], list.items, place, place));
        for (size_t i = unit.first + 1; i < unit.last; ++i)
          for (const auto &[name, splice] : entitiesOf(i))
            if (name == tokens[unit.first][own->items[place].first].text)
              edit.splices.push_back(splice);
        std::ranges::sort(edit.splices, {}, &Splice::begin);
        if (std::ranges::adjacent_find(edit.splices, [](const Splice &a, const Splice &b) {
              return a.end > b.begin;
            }) == edit.splices.end())
          edits.push_back(std::move(edit));
      }
    }
  }

  /// A variable that is set once gives way to its value.
  void variables() {
    for (const ProgramUnit &unit : file.units)
      for (size_t i = unit.first; i < unit.last; ++i)
        if (const FortranTokens &line = tokens[i];
            line.textAt(1) == "=" && line.endOfOperand(2) == line.size() && isOwnStatement(unit, i))
          propagate(unit, i);
  }

  /// An item goes from a list: an attribute, an entity, an argument or something that is printed.
  void declarations() {
    for (size_t i = 0; i < tokens.size(); ++i) {
      const FortranTokens &line = tokens[i];
      const auto colons =
          static_cast<size_t>(std::ranges::find(line, "::", &FortranToken::text) - line.begin());
      if (const Entities entities = entitiesOf(i); entities.size() > 1)
        for (const auto &[name, splice] : entities)
          edits.push_back({{splice}});
      const auto items = line.itemsOf({0, colons});
      for (size_t item = 1; item < items.size(); ++item)
        edits.push_back({{droppingItems(line, items, item, item)}});
    }
  }

  void expressions() {
    for (size_t statement = 0; statement < tokens.size(); ++statement) {
      const FortranTokens &line = tokens[statement];
      if (!entitiesOf(statement).empty())
        continue;
      for (size_t i = 1; i < line.size(); ++i)
        if (const size_t end = line.endOfOperand(i); end > i && line[i - 1].text != "%")
          simplifyOperand(line, {i, end});
    }
  }

  void numbers() {
    constexpr size_t mostOfStatement = 24; // the rest is recorded data
    for (const FortranTokens &line : tokens)
      if (std::ranges::count(line, FortranToken::Number, &FortranToken::type) <=
          std::ptrdiff_t{mostOfStatement})
        for (const FortranToken &token : line)
          if (token.type == FortranToken::Number && token.text.size() > 1)
            edits.push_back({{{token.begin, token.end(), "1"}}});
  }

  /// What need not be said: a name after END, the PROGRAM statement, `::`, a type twice over, and a format.
  void lexemes() {
    for (const FortranConstruct &construct : constructs)
      if (const FortranTokens &line = tokens[construct.last]; construct.isUnit && line.size() > 1)
        edits.push_back({{{line[0].end(), line.back().end()}}, true});
    for (size_t i = 0; i < tokens.size(); ++i) {
      const FortranTokens &line = tokens[i];
      const size_t afterType = line.endOfOperand(0);
      if (line.textAt(0) == "program" && line.size() == 2)
        edits.push_back({{dropping(i, i)}});
      else if (line.textAt(0) == "print" && line.size() > 1 && line[1].type == FortranToken::String)
        edits.push_back({{{line[1].begin, line[1].end(), "*"}}});
      else if (afterType > 0 && line.textAt(afterType) == "::")
        edits.push_back({{{line[afterType - 1].end(), line[afterType].end()}}});
      else if (i > 0 && !entitiesOf(i).empty() && !entitiesOf(i - 1).empty() && afterType < line.size() &&
               tokens[i - 1].endOfOperand(0) == afterType &&
               std::ranges::equal(std::span(line).first(afterType), std::span(tokens[i - 1]).first(afterType),
                                  {}, &FortranToken::text, &FortranToken::text))
        edits.push_back({{{tokens[i - 1].back().end(), line[afterType - 1].end(), ","}}});
    }
  }

  std::vector<TextEdit> edits;

private:
  /// Each name that a statement declares, with the splice that drops it.
  using Entities = std::vector<std::pair<std::string, Splice>>;

  struct ArgumentList {
    size_t statement;
    std::vector<TokenRange> items;
  };

  [[nodiscard]] Splice dropping(size_t first, size_t last) const {
    const size_t start = file.statements[first].starts[0];
    return {start == 0 ? 0 : source.rfind('\n', start - 1) + 1,
            std::min(source.find('\n', file.statements[last].starts.back()), source.size() - 1) + 1};
  }

  static Splice droppingItems(const FortranTokens &line, const std::vector<TokenRange> &items, size_t first,
                              size_t last) {
    const size_t end = line[items[last].end - 1].end();
    if (first > 0)
      return {line[items[first - 1].end].begin, end};
    return {line[items[0].first].begin, last + 1 < items.size() ? line[items[last + 1].first].begin : end};
  }

  size_t mentionsIn(const std::string &name, size_t first, size_t last) {
    const std::vector<size_t> &all = mentions[name];
    return static_cast<size_t>(std::ranges::upper_bound(all, last) - std::ranges::lower_bound(all, first));
  }

  /// Not in a procedure, a type or an interface within the unit.
  [[nodiscard]] bool isOwnStatement(const ProgramUnit &unit, size_t statement) const {
    const auto outer = std::ranges::find(constructs, unit.first, &FortranConstruct::first);
    return outer != constructs.end() &&
           std::none_of(outer + 1,
                        std::ranges::upper_bound(constructs, statement, {}, &FortranConstruct::first),
                        [&](const FortranConstruct &inner) { return statement <= inner.last; });
  }

  [[nodiscard]] Entities entitiesOf(size_t statement) const {
    static const std::set<std::string_view> keywords = {"integer",   "real",     "double", "complex",
                                                        "logical",   "type",     "class",  "external",
                                                        "character", "intrinsic"};
    const FortranTokens &line = tokens[statement];
    if (!keywords.contains(line.textAt(0)) || isFortranAssignment(file.statements[statement].code) ||
        (line.textAt(0) == "type" && line.textAt(1) != "(") ||
        std::ranges::count(line, "function", &FortranToken::text) > 0)
      return {};
    size_t first = line[0].text == "double" ? 2 : line.endOfOperand(0);
    if (const auto colons = std::ranges::find(line, "::", &FortranToken::text); colons != line.end())
      first = static_cast<size_t>(colons - line.begin()) + 1;
    else if (line.textAt(first) == "*")
      first = line.endOfOperand(first + 1);
    const auto items = line.itemsOf({first, line.size()});
    Entities entities;
    for (size_t i = 0; i < items.size(); ++i)
      entities.emplace_back(line[items[i].first].text, items.size() == 1 ? dropping(statement, statement)
                                                                         : droppingItems(line, items, i, i));
    return entities;
  }

  std::vector<ArgumentList> argumentListsOf(const std::string &name) {
    std::vector<ArgumentList> lists;
    for (const size_t statement : std::set(mentions[name].begin(), mentions[name].end()))
      for (size_t i = 0; i < tokens[statement].size(); ++i)
        if (const FortranTokens &line = tokens[statement]; line[i].text == name && line.textAt(i + 1) == "(")
          lists.push_back({statement, line.itemsOf(line.within(i + 1))});
    return lists;
  }

  void propagate(const ProgramUnit &unit, size_t assignment) {
    const FortranTokens &assigning = tokens[assignment];
    const std::string name(assigning[0].text);
    const std::string value(source.substr(assigning[2].begin, assigning.back().end() - assigning[2].begin));
    TextEdit edit;
    for (const size_t statement : std::set(mentions[name].begin(), mentions[name].end())) {
      if (statement < unit.first || statement > unit.last)
        continue;
      if (statement == unit.first && unit.kind != ProgramUnit::Main) // a dummy argument, or the result
        return;
      const Entities entities = entitiesOf(statement);
      if (const auto own = std::ranges::find(entities, name, &Entities::value_type::first);
          own != entities.end())
        edit.splices.push_back(own->second);
      else if (statement == assignment)
        edit.splices.push_back(dropping(statement, statement));
      else if (tokens[statement].textAt(0) == name)
        return;
      else
        for (const FortranToken &token : tokens[statement])
          if (token.text == name)
            edit.splices.push_back({token.begin, token.end(), value});
    }
    edits.push_back(std::move(edit));
  }

  void simplifyOperand(const FortranTokens &line, TokenRange operand) {
    constexpr size_t mostItems = 6;
    const size_t begin = line[operand.first].begin;
    const size_t end = line[operand.end - 1].end();
    if (const FortranToken &before = line[operand.first - 1]; before.type == FortranToken::Operator)
      edits.push_back({{{before.begin, end}}});
    if (operand.end + 1 < line.size() && line[operand.end].type == FortranToken::Operator)
      edits.push_back({{{begin, line[operand.end + 1].begin}}});
    const FortranToken &last = line[operand.end - 1];
    if (last.type != FortranToken::Closing || last.partner == operand.end - 1)
      return;
    if (last.partner > operand.first)
      edits.push_back({{{line[last.partner].begin, end}}});
    else if (line[operand.first - 1].type == FortranToken::Name)
      return; // the subscripts or arguments of an operand that has been dealt with
    edits.push_back({{{begin, end, "1"}}});
    const auto items = line.itemsOf(line.within(last.partner));
    for (size_t i = 0; i < std::min(items.size(), mostItems); ++i) {
      edits.push_back({{{begin, line[items[i].first].begin}, {line[items[i].end - 1].end(), end}}});
      if (i > 0)
        edits.push_back({{droppingItems(line, items, i, items.size() > mostItems ? items.size() - 1 : i)}});
    }
  }

  std::string_view source;
  FortranFile file;
  std::vector<FortranConstruct> constructs;
  std::vector<FortranTokens> tokens;                   ///< Of each statement.
  std::map<std::string, std::vector<size_t>> mentions; ///< A statement for each time that the name is used.
  std::set<std::string> foreign;
};

} // namespace

std::vector<TextEdit> fortranEdits(std::string_view source, std::string_view pass,
                                   std::string_view usedElsewhere) {
  static const std::map<std::string_view, void (FortranPasses::*)()> table = {
      {"unreferenced", &FortranPasses::unreferenced},
      {"declarations", &FortranPasses::declarations},
      {"statements", &FortranPasses::statements},
      {"branches", &FortranPasses::branches},
      {"parameters", &FortranPasses::parameters},
      {"expressions", &FortranPasses::expressions},
      {"variables", &FortranPasses::variables},
      {"numbers", &FortranPasses::numbers},
      {"lexemes", &FortranPasses::lexemes}};
  if (pass.starts_with("harmless-"))
    return {};
  FortranPasses passes(source, usedElsewhere);
  for (const std::string_view name : split(pass, '+'))
    if (table.contains(name))
      (passes.*table.at(name))();
  return std::move(passes.edits);
}

} // namespace wrongcode
