#include "reduce/fortran/constructs.h"

#include "support/pattern.h"

namespace wrongcode {
namespace {

bool opensConstruct(const std::string &code) {
  static const Pattern opening(R"(\A(\w+:)?(if\(.*\)then|do(\d*,?(while\(|concurrent\(|\w+=).*|\d*)|block|)"
                               R"(critical|(select(case|type|rank)|associate)\(.*)\z)"
                               R"(|\A((abstract)?interface|enum,|type(?!\(|is\()))");
  static const Pattern masked(R"(\A(\w+:)?(where|forall)\()");
  const Strings mask = masked.groupsIn(code);
  return mask.empty() ? opening.occursIn(code) : findAtTopLevel(code, ')', mask[0].size()) == code.size() - 1;
}

} // namespace

std::vector<FortranConstruct> constructsOf(const FortranFile &file) {
  static const Pattern closing(
      R"(\Aend(if|do|select|associate|block|critical|where|forall|interface|type|enum))");
  static const Pattern dividing(R"(\A(else|case\(|casedefault|typeis\(|classis\(|classdefault|contains\z))");
  static const Pattern labelledLoop(R"(\A(?:\w+\s*:\s*)?(?i:do)\s*(\d+))");
  std::map<size_t, size_t> unitEnds;
  for (const ProgramUnit &unit : file.units)
    unitEnds[unit.first] = unit.last;
  std::vector<FortranConstruct> all;
  std::vector<std::pair<size_t, std::string>> open; // with the label that ends a loop
  for (size_t i = 0; i < file.statements.size(); ++i) {
    const FortranStatement &statement = file.statements[i];
    const bool hasKeyword = !isFortranAssignment(statement.code);
    if (unitEnds.contains(i)) {
      open.emplace_back(all.size(), "");
      all.push_back({i, unitEnds[i], {}, true});
    }
    if (open.empty())
      continue;
    if (hasKeyword && opensConstruct(statement.code)) {
      const Strings label = labelledLoop.groupsIn(statement.text);
      open.emplace_back(all.size(), label.empty() ? "" : label[1]);
      all.push_back({i, i});
    } else if (hasKeyword && dividing.occursIn(statement.code)) {
      all[open.back().first].dividers.push_back(i);
    } else if (FortranConstruct &inner = all[open.back().first];
               inner.isUnit ? inner.last == i
                            : open.back().second.empty() && hasKeyword && closing.occursIn(statement.code)) {
      inner.last = i;
      open.pop_back();
    } else {
      for (; !statement.label.empty() && open.back().second == statement.label; open.pop_back())
        all[open.back().first].last = i;
    }
  }
  return all;
}

} // namespace wrongcode
