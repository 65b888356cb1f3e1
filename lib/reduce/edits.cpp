#include "reduce/edits.h"

#include "reduce/candidate.h"

#include <map>

namespace wrongcode {
namespace {

bool covers(const Splice &outer, const Splice &inner) {
  return outer.begin <= inner.begin && inner.end <= outer.end;
}

/// Splices that do not overlap, by where they end and then start.
class Splices {
public:
  void add(const TextEdit &edit) {
    for (const Splice &splice : edit.splices)
      for (const Splice *other : overlapping(splice))
        if (!covers(*other, splice) && !covers(splice, *other))
          return;
    for (const Splice &splice : edit.splices) {
      const auto others = overlapping(splice);
      if (!others.empty() && covers(*others[0], splice))
        continue;
      for (const Splice *other : others)
        byEnd.erase({other->end, other->begin});
      byEnd.emplace(std::pair(splice.end, splice.begin), &splice);
    }
  }

  [[nodiscard]] std::string appliedTo(std::string_view text) const {
    std::string result;
    size_t copied = 0;
    for (const auto &[place, splice] : byEnd) {
      result.append(text.substr(copied, splice->begin - copied)).append(splice->text);
      copied = splice->end;
    }
    return result.append(text.substr(copied));
  }

private:
  [[nodiscard]] std::vector<const Splice *> overlapping(const Splice &splice) const {
    std::vector<const Splice *> found;
    for (auto at = byEnd.lower_bound({splice.begin + 1, 0});
         at != byEnd.end() && at->second->begin < splice.end; ++at)
      found.push_back(at->second);
    return found;
  }

  std::map<std::pair<size_t, size_t>, const Splice *> byEnd;
};

} // namespace

std::string applyEdits(std::string_view text, const std::vector<TextEdit> &edits) {
  Splices splices;
  for (const TextEdit &edit : edits)
    splices.add(edit);
  return splices.appliedTo(text);
}

Digest signatureOf(std::string_view text, const TextEdit &edit) {
  constexpr size_t context = 8;
  Hasher hasher;
  for (const Splice &splice : edit.splices) {
    const size_t start = splice.begin - std::min(splice.begin, context);
    hasher.add(withoutSpacing(text.substr(start, splice.begin - start)))
        .add(withoutSpacing(text.substr(splice.begin, splice.end - splice.begin)))
        .add(splice.text);
  }
  return hasher.digest();
}

std::vector<TextEdit> droppingLines(std::string_view text) {
  std::vector<TextEdit> edits;
  size_t begin = 0;
  for (const std::string_view line : split(text, '\n')) {
    const size_t end = std::min(begin + line.size() + 1, text.size());
    if (!trim(line).empty())
      edits.push_back({{{begin, end}}});
    begin = end;
  }
  std::ranges::reverse(edits);
  return edits;
}

} // namespace wrongcode
