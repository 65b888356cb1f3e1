#include "reduce/fortran/syntax.h"

#include "support/pattern.h"

namespace wrongcode {
namespace {

/// The type and the length of the token that the text starts with.
std::pair<FortranToken::Type, size_t> firstTokenOf(std::string_view text) {
  static const Pattern token(R"(\A(?i:([a-z]\w*|\.(?:true|false)\.))"
                             R"(|((?:\d+(?:\.(?![a-z]+\.)\d*)?|\.\d+)(?:[ed][-+]?\d+)?(?:_\w+)?))"
                             R"(|((?:'[^']*')+|(?:"[^"]*")+))"
                             R"(|(\.[a-z]+\.|\*\*|//|[=/<>]=|[-+*/<>])|([(\[])|([)\]])|(=>|::|.)))");
  const Strings groups = token.groupsIn(text);
  for (size_t type = 0; type + 1 < groups.size(); ++type)
    if (!groups[type + 1].empty())
      return {static_cast<FortranToken::Type>(type), groups[0].size()};
  return {FortranToken::Other, 1};
}

} // namespace

FortranTokens::FortranTokens(std::string_view source, const FortranStatement &statement) {
  source = source.substr(0, source.find('\n', statement.starts.back()));
  std::vector<size_t> open;
  for (size_t place = statement.starts[0];
       (place = source.find_first_not_of(" \t\r\n&", place)) != std::string_view::npos;) {
    if (source[place] == ';')
      break;
    if (source[place] == '!') {
      place = source.find('\n', place);
      continue;
    }
    const auto [type, length] = firstTokenOf(source.substr(place));
    const size_t index = size();
    push_back({type, place, source.substr(place, length), index});
    place += length;
    if (type == FortranToken::Opening) {
      open.push_back(index);
    } else if (type == FortranToken::Closing && !open.empty()) {
      std::swap(at(open.back()).partner, back().partner);
      open.pop_back();
    }
  }
}

std::vector<TokenRange> FortranTokens::itemsOf(TokenRange list) const {
  std::vector<TokenRange> items;
  size_t first = list.first;
  for (size_t i = first; i <= list.end && list.first < list.end; ++i)
    if (i == list.end || at(i).text == ",") {
      if (first < i)
        items.push_back({first, i});
      first = i + 1;
    } else if (at(i).type == FortranToken::Opening) {
      i = std::min(at(i).partner, list.end - 1);
    }
  return items;
}

size_t FortranTokens::endOfOperand(size_t first) const {
  if (first >= size() || (at(first).type > FortranToken::String && at(first).type != FortranToken::Opening))
    return first;
  size_t end = at(first).partner + 1;
  while (at(first).type == FortranToken::Name && (textAt(end) == "(" || textAt(end) == "%"))
    end = textAt(end) == "(" ? at(end).partner + 1 : std::min(end + 2, size());
  return end;
}

} // namespace wrongcode
