#include "hunt/feedback.h"

#include "hunt/generator/generate.h"

#include <fmt/format.h>

namespace wrongcode {

namespace {

/// A shape's share of the functions: more if it gets vectorised, and less once its faults have been found.
double weightOf(const std::string &name, const ShapeTally &shape) {
  constexpr double least = 0.2; // scalar code has faults too, and a share that is 0 could never recover
  const double share = !generator::isForVectorisers(name) ? 1
                                                          : static_cast<double>(shape.vectorised + 2) /
                                                                static_cast<double>(shape.tested + 4);
  return (least + share) / (1 + static_cast<double>(shape.hits) / 3);
}

} // namespace

Strings nextPrograms(HuntRecord &hunt, const Strings &shapes, size_t count) {
  const auto lead = [&](const std::string &name) {
    const ShapeTally &shape = hunt.shapes[name];
    return static_cast<double>(shape.next + 1) / weightOf(name, shape);
  };
  Strings fitting = shapes;
  if (hunt.generator.empty())
    std::erase_if(fitting,
                  [language = generator::languageOfShape(std::ranges::min(shapes, {}, lead))](
                      const std::string &name) { return generator::languageOfShape(name) != language; });
  // A few shapes must not get a whole batch to themselves.
  count = std::max<size_t>(count * fitting.size() / shapes.size(), (count + 3) / 4);
  Strings ids;
  while (ids.size() < count) {
    const std::string shape = std::ranges::min(fitting, {}, lead);
    ids.push_back(
        fmt::format("{}-{}", shape, hunt.shapes[shape].next++ * hunt.shard.count + hunt.shard.index - 1));
  }
  return ids;
}

} // namespace wrongcode
