#include "hunt/fortran/sections.h"

#include "hunt/fortran/objects.h"

#include <fmt/format.h>
#include <numeric>
#include <set>

namespace wrongcode::generator::fortran {
namespace {

struct Dimension {
  int lower;
  int extent;
};

struct Subscript {
  std::string text;
  std::vector<std::vector<int>> offsets; ///< What it selects in each iteration.
};

Subscript triplet(Procedure &f, Dimension dimension, int count) {
  int stride = f.random.of({1, 1, 1, 1, -1, -1, 2, 2, -2, 3, -3});
  while ((count - 1) * std::abs(stride) >= dimension.extent)
    stride += stride > 0 ? -1 : 1;
  const int span = std::max(count - 1, 0) * std::abs(stride);
  const int first = f.random.between(0, dimension.extent - 1 - span) + (stride < 0 ? span : 0);
  // The second subscript need not be one that is reached.
  const int beyond = count > 0 ? f.random.between(0, std::abs(stride) - 1) : 0;
  const int last = first + (count - 1) * stride + (stride < 0 ? -beyond : beyond);
  const bool isTerse = stride > 0 && f.random.percent(60);
  std::string text = isTerse && first == 0 ? "" : f.number(dimension.lower + first);
  text += ":" + (isTerse && last == dimension.extent - 1 ? "" : f.number(dimension.lower + last));
  if (stride != 1 || f.random.percent(10))
    text += ":" + f.number(stride);
  std::vector<int> offsets(count);
  for (int k = 0; k < count; ++k)
    offsets[k] = first + k * stride;
  return {text, std::vector(f.iterations(), offsets)};
}

Subscript vectorSubscript(Procedure &f, Dimension dimension, int count) {
  std::vector<int> offsets(dimension.extent);
  std::iota(offsets.begin(), offsets.end(), 0);
  f.random.shuffle(offsets);
  offsets.resize(count);
  if (f.random.percent(25))
    offsets[0] = f.random.between(0, dimension.extent - 1);
  const int bias = f.random.of({0, 0, 0, 1, 2});
  const bool isReversed = f.random.percent(20);
  const Tensor listed = tabulate({count}, [&](const Position &k) {
    return dimension.lower + offsets[isReversed ? count - 1 - k[0] : k[0]] - bias;
  });
  std::string text =
      !isReversed && f.random.percent(30) ? constructorOf(DefaultInteger, listed) : newTable(f, listed).text;
  text += isReversed ? fmt::format("({}:1:-1)", count) : "";
  text += bias > 0 ? fmt::format(" + {}", bias) : "";
  return {text, std::vector(f.iterations(), offsets)};
}

std::optional<Subscript> linearIn(Procedure &f, const Term &index, Dimension dimension) {
  const int factor = f.random.of({1, 1, 1, -1, -1, 2});
  std::vector<int> scaled;
  scaled.reserve(index.values.size());
  for (const Tensor &value : index.values)
    scaled.push_back(factor * static_cast<int>(value.items[0]));
  const auto [low, high] = std::ranges::minmax(scaled);
  if (high - low >= dimension.extent)
    return std::nullopt;
  const int shift = f.random.between(0, dimension.extent - 1 - (high - low)) - low;
  const int addend = dimension.lower + shift;
  Subscript subscript{(factor == 2 ? "2 * " : "") + index.text, {}};
  if (factor < 0)
    subscript.text = fmt::format("{} - {}", f.number(addend), index.text);
  else if (addend != 0)
    subscript.text += fmt::format(" {} {}", addend < 0 ? "-" : "+", f.number(std::abs(addend)));
  for (const int value : scaled)
    subscript.offsets.push_back({value + shift});
  return subscript;
}

Subscript scalarSubscript(Procedure &f, Dimension dimension) {
  if (!f.indexes.empty() && f.random.percent(90))
    if (const auto linear = linearIn(f, f.random.among(f.indexes), dimension))
      return *linear;
  const int offset = f.random.between(0, dimension.extent - 1);
  return {f.number(dimension.lower + offset), std::vector(f.iterations(), std::vector{offset})};
}

bool isOneToOne(const Place &place) {
  std::set<int64_t> seen;
  return std::ranges::all_of(place.addresses, [&](const Tensor &addresses) {
    return std::ranges::all_of(addresses.items, [&](int64_t one) { return seen.insert(one).second; });
  });
}

int spanOf(const Term &index) {
  const auto [low, high] =
      std::ranges::minmax(index.values, {}, [](const Tensor &value) { return value.items[0]; });
  return static_cast<int>(high.items[0] - low.items[0]) + 1;
}

std::vector<Variable> candidatesFor(Procedure &f, ElementType type, Access access) {
  const bool seeksOverlap = f.focus && f.random.percent(50);
  std::vector<Variable> candidates = f.variables;
  std::erase_if(candidates, [&](const Variable &one) {
    return one.type.isLogical() != type.isLogical() || f.objects[one.object].isHidden ||
           (access != Access::Read && !one.isDefinable) || (seeksOverlap && one.object != f.focus);
  });
  return candidates;
}

} // namespace

std::optional<Place> sectionOf(Procedure &f, const Variable &variable, const Extents &extents,
                               bool allowsVectors) {
  const Extents &whole = variable.addresses.extents;
  if (whole.size() < extents.size() || variable.addresses.items.empty())
    return std::nullopt;
  if (whole == extents && f.random.percent(60))
    return Place{variable.name + variable.component, variable.type,
                 std::vector(f.iterations(), variable.addresses), variable.object,
                 variable.component.empty() ? variable.lower : std::vector<int>()};
  std::vector<int> source(extents.size()); // for each dimension of the variable, that of the section or -1
  std::iota(source.begin(), source.end(), 0);
  while (source.size() < whole.size())
    source = withDimension(source, f.random.between(0, static_cast<int>(source.size())), -1);
  std::vector<Subscript> subscripts;
  for (size_t dim = 0; dim < whole.size(); ++dim) {
    const Dimension dimension{variable.lower[dim], whole[dim]};
    const int count = source[dim] < 0 ? 1 : extents[source[dim]];
    if (count > dimension.extent)
      return std::nullopt;
    if (source[dim] < 0)
      subscripts.push_back(scalarSubscript(f, dimension));
    else if (allowsVectors && sizeOf(extents) > 0 && f.random.percent(f.chanceOfVectorSubscript))
      subscripts.push_back(vectorSubscript(f, dimension, count));
    else
      subscripts.push_back(triplet(f, dimension, count));
  }
  Place place{fmt::format("{}({}){}", variable.name,
                          join(columnOf<std::string>(subscripts, &Subscript::text), ", "),
                          variable.component),
              variable.type,
              {},
              variable.object};
  for (size_t iteration = 0; iteration < f.iterations(); ++iteration)
    place.addresses.push_back(tabulate(extents, [&](const Position &position) {
      Position within(whole.size());
      for (size_t dim = 0; dim < whole.size(); ++dim)
        within[dim] = subscripts[dim].offsets[iteration][source[dim] < 0 ? 0 : position[source[dim]]];
      return variable.addresses.at(within);
    }));
  return place;
}

Place anyPlace(Procedure &f, ElementType type, const Extents &extents, Access access) {
  const auto within = [&](const Variable &variable) {
    auto place = sectionOf(f, variable, extents, access != Access::Associate);
    return place && (access == Access::Read || isOneToOne(*place)) ? place : std::nullopt;
  };
  for (int tries = f.random.percent(85) ? 6 : 0; tries > 0; --tries)
    if (const std::vector<Variable> candidates = candidatesFor(f, type, access); !candidates.empty())
      if (const auto place = within(f.random.among(candidates)))
        return *place;

  Extents least = extents;
  const auto addDimension = [&](int extent) {
    least = withDimension(least, f.random.between(0, static_cast<int>(least.size())), extent);
  };
  for (const Term &index : f.indexes)
    if (access != Access::Read || least.size() < HighestRank)
      addDimension(spanOf(index));
  if (least.empty() || (least.size() < HighestRank && sizeOf(least) < 10 && f.random.percent(20)))
    addDimension(f.random.between(2, 3));
  const Variable fresh = newArray(f, type, least);
  for (;;)
    if (const auto place = within(fresh))
      return *place;
}

Extents likelyExtents(Procedure &f, int highestRank) {
  std::vector<Variable> models = f.variables;
  if (f.focus && f.random.percent(60))
    std::erase_if(models, [&](const Variable &one) { return one.object != f.focus; });
  if (models.empty() || f.random.percent(25))
    return anyExtents(f.random, std::min(f.random.of({1, 1, 1, 2, 2, 3}), highestRank));
  Extents extents = f.random.among(models).addresses.extents;
  while (std::ssize(extents) > highestRank || (extents.size() > 1 && f.random.percent(20)))
    extents = withoutDimension(extents, f.random.between(0, static_cast<int>(extents.size()) - 1));
  if (f.random.percent(50))
    for (int &extent : extents)
      extent = std::max(f.random.of({extent, extent - 1, extent - 1, extent / 2}), 1);
  return extents;
}

} // namespace wrongcode::generator::fortran
