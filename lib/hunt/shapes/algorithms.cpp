#include "hunt/shapes/sequence.h"
#include "hunt/shapes/shapes.h"

#include <fmt/format.h>

namespace wrongcode::generator {

/// The library's algorithms on a part of an array, through pointers or reverse iterators.
void algorithms(Sketch &f) {
  f.declare("#include <algorithm>\n#include <iterator>\n#include <numeric>");
  const int longest = tripCount(f.random, 140);
  Array &data = f.output(f.anyType());
  const Value count = f.random.percent(60) ? f.parameter(I32, {0, longest}) : Value(longest);
  const std::string start = f.address(data, f.random.of({0, 0, 1, 3}), longest, true);
  const Sequence sequence{f.freshName("first"), f.freshName("last"), data.type, data.range, longest};
  const std::string end = fmt::format("{} + {}", start, count.operand());
  if (f.random.percent(25))
    f.line(fmt::format("std::reverse_iterator<{} *> {}({}), {}({});", data.type.name(), sequence.first, end,
                       sequence.last, start));
  else
    f.line(
        fmt::format("{} *{} = {}, *{} = {};", data.type.name(), sequence.first, start, sequence.last, end));
  for (int calls = f.random.between(1, 3); calls > 0; --calls)
    anyAlgorithm(f, sequence);
}

} // namespace wrongcode::generator
