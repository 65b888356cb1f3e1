// Second names for parts of arrays, which the compiler has to see through when an assignment overlaps.
#include "hunt/fortran/expressions.h"
#include "hunt/fortran/objects.h"
#include "hunt/fortran/sections.h"
#include "hunt/fortran/statements.h"

#include <fmt/format.h>

namespace wrongcode::generator::fortran {
namespace {

Place anySelector(Procedure &f) {
  const ElementType type = f.anyNumericType();
  return anyPlace(f, type, likelyExtents(f, HighestRank), Access::Associate);
}

/// Gives the selector's text. The value of an expression stays as it was when the construct began.
std::string bindName(Procedure &f, Variable &name) {
  if (f.random.percent(75)) {
    const Place selector = anySelector(f);
    name = {name.name, selector.type, f.read(selector).lowerBounds(), selector.addresses[0], selector.object};
    return selector.text;
  }
  const ElementType type = f.anyNumericType();
  const int rank = f.random.between(1, 2);
  const Term value = anyArray(f, type, rank, f.random.between(0, 1));
  name = {name.name, type, std::vector(rank, 1), f.allocate(value.values[0]), f.objects.size(), "", false};
  f.objects.emplace_back();
  return value.isCompound ? value.text : "(" + value.text + ")";
}

void associateWithin(Procedure &f, bool mayNest) {
  std::vector<Variable> names(f.random.of({1, 1, 2}));
  Strings associations;
  for (Variable &name : names) {
    name.name = f.freshName("v");
    const std::string selector = bindName(f, name);
    associations.push_back(name.name + " => " + selector);
  }
  append(f.variables, names);
  f.focus = names[0].object;
  f.block(
      "associate (" + join(associations, ", ") + ")",
      [&] {
        for (int count = f.random.between(1, 2); count > 0; --count)
          if (mayNest && f.random.percent(12))
            associateWithin(f, false);
          else
            f.random.of({assignment, assignment, assignment, assignment, whereConstruct})(f);
      },
      columnOf<std::string>(names, &Variable::name));
  f.line("end associate");
}

} // namespace

void associateConstruct(Procedure &f) { associateWithin(f, true); }

/// Needs `f.hasTargets`.
void pointerAssignment(Procedure &f) {
  const Place target = anySelector(f);
  const size_t rank = target.addresses[0].extents.size();
  Variable pointer{f.freshName("p"), target.type, f.read(target).lowerBounds(), target.addresses[0],
                   target.object};
  f.declare(Procedure::Scope::Locals, pointer.name,
            fmt::format("    {}, pointer :: {}({})", pointer.type.name(), pointer.name, deferredShape(rank)));
  std::string bounds;
  if (f.random.percent(40)) {
    pointer.lower = anyLowerBounds(f.random, rank);
    bounds = fmt::format("({}:)", fmt::join(pointer.lower, ":, "));
  }
  f.line(fmt::format("{}{} => {}", pointer.name, bounds, target.text));
  f.variables.push_back(pointer);
  f.focus = pointer.object;
  f.random.of({assignment, assignment, assignment, whereConstruct, forallConstruct})(f);
}

} // namespace wrongcode::generator::fortran
