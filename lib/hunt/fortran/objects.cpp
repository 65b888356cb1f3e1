#include "hunt/fortran/objects.h"

#include "hunt/fortran/sections.h"

#include <fmt/format.h>

namespace wrongcode::generator::fortran {
namespace {

using Scope = Procedure::Scope;

/// A narrow range gives ties, which MINLOC and its like have to break.
Tensor anyContents(Random &random, ElementType type, const Extents &extents) {
  const int high = type.isLogical() ? 1 : random.of({2, 5, 9, 9, 40});
  const int low = type.isLogical() ? 0 : random.of({0, 1, -high, -high});
  return tabulate(extents, [&](const Position &) { return random.between(low, high); });
}

/// With room for strides and offsets.
Extents roomFor(Random &random, Extents extents) {
  const bool isExact = random.percent(35);
  for (int &extent : extents) {
    if (!isExact && sizeOf(extents) <= 24 && random.percent(35))
      extent *= 2;
    extent = std::max(extent + (isExact ? 0 : random.between(0, extents.size() == 1 ? 3 : 1)), 1);
  }
  return extents;
}

std::string attributesOf(const Procedure &f) { return f.hasTargets ? ", target" : ""; }

Variable newPlainArray(Procedure &f, ElementType type, const Extents &extents) {
  const Tensor contents = anyContents(f.random, type, extents);
  Variable array{f.freshName("a"), type, anyLowerBounds(f.random, extents.size()), f.allocate(contents),
                 f.objects.size()};
  f.objects.push_back({{array}});
  f.declare(Scope::Module, array.name,
            fmt::format("  {}{} :: {}({}) = {}", type.name(), attributesOf(f), array.name,
                        boundsOf(array.lower, extents), constructorOf(type, contents)));
  return array;
}

/// Its actual argument is an array or a section that the procedure reaches in no other way. So a dummy that has to
/// be contiguous may be a copy.
Variable newDummy(Procedure &f, ElementType type, const Extents &extents) {
  const Variable array = newPlainArray(f, type, f.random.percent(60) ? extents : roomFor(f.random, extents));
  const std::vector<Term> indexes = std::exchange(f.indexes, {});
  const Place actual = sectionOf(f, array, extents, false).value();
  Variable dummy{f.freshName("x"), type, anyLowerBounds(f.random, extents.size()), actual.addresses[0],
                 array.object};
  const bool isAssumed = f.random.percent(60);
  Strings bounds;
  for (size_t dim = 0; dim < extents.size(); ++dim) {
    const int lower = dummy.lower[dim];
    const std::string first = lower == 1 ? "" : f.number(lower);
    bounds.push_back(first + (isAssumed || lower != 1 ? ":" : "") +
                     (isAssumed ? "" : f.number(lower + extents[dim] - 1)));
  }
  f.indexes = indexes;
  f.declare(Scope::Dummies, dummy.name,
            fmt::format("    {}{} :: {}({})", type.name(),
                        isAssumed && f.random.percent(20) ? ", contiguous" : "", dummy.name,
                        join(bounds, ", ")),
            actual.text);
  return dummy;
}

/// An array of records, each with two scalars and a short array. Each way to select from it is a variable.
Variable newRecords(Procedure &f, ElementType type, const Extents &extents) {
  const std::string record = f.freshName("t");
  const std::string name = f.freshName("r");
  const std::vector<int> lower = anyLowerBounds(f.random, extents.size());
  const ElementType other = f.anyNumericType();
  const int length = f.random.between(2, 3);
  const int first = f.random.of({1, 1, 0, -1});
  const size_t object = f.objects.size();
  std::vector<Variable> parts;
  for (int k = -2; k < length; ++k) {
    const ElementType held = k == -2 ? other : type;
    parts.push_back({name, held, lower, f.allocate(anyContents(f.random, held, extents)), object,
                     k == -2   ? "%u"
                     : k == -1 ? "%v"
                               : fmt::format("%w({})", first + k)});
  }
  Strings records;
  for (const Position &position : positionsIn(extents)) {
    Strings values;
    for (const Variable &part : parts)
      values.push_back(constructorOf(part.type, f.contentsOf(scalarOf(part.addresses.at(position)))));
    records.push_back(fmt::format("{}({}, {}, [{}])", record, values[0], values[1],
                                  fmt::join(values.begin() + 2, values.end(), ", ")));
  }
  const std::string list = "[" + join(records, ", ") + "]";
  f.declare(Scope::Module, record,
            fmt::format("  type :: {0}\n    {1} :: u\n    {2} :: v\n    {2} :: w({3})\n  end type", record,
                        other.name(), type.name(), boundsOf({first}, {length})));
  f.declare(
      Scope::Module, name,
      fmt::format("  type({}){} :: {}({}) = {}", record, attributesOf(f), name, boundsOf(lower, extents),
                  extents.size() == 1 ? list
                                      : fmt::format("reshape({}, [{}])", list, fmt::join(extents, ", "))));
  f.objects.push_back({parts});

  const std::vector<Position> positions = positionsIn(extents);
  const Position one = f.random.among(positions);
  std::vector<int> subscripts = lower;
  std::ranges::transform(subscripts, one, subscripts.begin(), std::plus<>());
  f.variables.push_back(
      {fmt::format("{}({})%w", name, fmt::join(subscripts, ", ")),
       type,
       {first},
       tabulate({length}, [&](const Position &k) { return parts[2 + k[0]].addresses.at(one); }),
       object});
  const Variable chosen = parts[f.random.between(1, length + 1)];
  for (const Variable &part : parts)
    if (part.component != chosen.component)
      f.variables.push_back(part);
  return chosen;
}

} // namespace

int anyExtent(Random &random, int rank) {
  if (random.percent(3))
    return 0;
  if (rank == 1 && random.percent(12))
    return random.of({15, 16, 17, 33});
  return rank == 1 ? random.between(1, 9) : random.of({1, 2, 2, 3, 3, rank == 2 ? 4 : 2, rank == 2 ? 5 : 3});
}

Extents anyExtents(Random &random, int rank) {
  Extents extents(rank);
  for (int &extent : extents)
    extent = anyExtent(random, rank);
  return extents;
}

std::string boundsOf(const std::vector<int> &lower, const Extents &extents) {
  Strings bounds;
  for (size_t dim = 0; dim < extents.size(); ++dim)
    bounds.push_back((lower[dim] == 1 ? "" : fmt::format("{}:", lower[dim])) +
                     std::to_string(lower[dim] + extents[dim] - 1));
  return join(bounds, ", ");
}

std::string deferredShape(size_t rank) { return join(Strings(rank, ":"), ", "); }

std::vector<int> anyLowerBounds(Random &random, size_t rank) {
  std::vector<int> lower(rank, 1);
  if (random.percent(45))
    for (int &bound : lower)
      bound = random.between(-3, 4);
  return lower;
}

Variable newArray(Procedure &f, ElementType type, const Extents &least) {
  const Extents extents = roomFor(f.random, least);
  if (sizeOf(extents) <= 20 && f.random.percent(f.chanceOfRecord))
    return f.variables.emplace_back(newRecords(f, type, extents));
  return f.variables.emplace_back(!f.hasTargets && f.random.percent(f.chanceOfDummy)
                                      ? newDummy(f, type, extents)
                                      : newPlainArray(f, type, extents));
}

Term newTable(Procedure &f, const Tensor &values) {
  const std::string name = f.freshName("k");
  f.declare(Scope::Module, name,
            fmt::format("  integer :: {}({}) = {}", name, fmt::join(values.extents, ", "),
                        constructorOf(DefaultInteger, values)));
  return {name, DefaultInteger, std::vector(f.iterations(), values)};
}

} // namespace wrongcode::generator::fortran
