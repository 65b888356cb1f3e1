// Assignments that allocate their variable, or allocate it anew.
#include "hunt/fortran/expressions.h"
#include "hunt/fortran/objects.h"
#include "hunt/fortran/statements.h"

#include <fmt/format.h>

namespace wrongcode::generator::fortran {
namespace {

/// A variable of the module, or the component of one. Gives its name.
std::string declareAllocatable(Procedure &f, ElementType type, int rank) {
  std::string name = f.freshName("h");
  const auto declaration = [&](const std::string &entity) {
    return fmt::format("{}, allocatable :: {}({})", type.name(), entity, deferredShape(rank));
  };
  if (f.random.percent(70)) {
    f.declare(Procedure::Scope::Module, name, "  " + declaration(name));
    return name;
  }
  f.declare(Procedure::Scope::Module, name,
            fmt::format("  type :: {0}\n    {1}\n  end type\n  type({0}) :: {2}", f.freshName("t"),
                        declaration("c"), name));
  return name + "%c";
}

void allocateFirst(Procedure &f) {
  const ElementType type = f.anyNumericType();
  const int rank = f.random.of({1, 1, 1, 2, 2, 3});
  const Term value = anyArray(f, type, rank, f.random.between(0, 1));
  Variable array{declareAllocatable(f, type, rank), type, value.lowerBounds(), f.allocate(value.values[0]),
                 f.objects.size()};
  const int roll = f.random.between(0, 3);
  if (roll == 0)
    array.lower = anyLowerBounds(f.random, rank);
  if (roll <= 1)
    f.line(fmt::format("allocate ({}{}, source={})", array.name,
                       roll == 0 ? "(" + boundsOf(array.lower, value.extents()) + ")" : "", value.text));
  else
    f.line(array.name + " = " + value.text);
  f.objects.push_back({.parts = {array}, .isWritten = true, .isAllocatable = true});
  f.variables.push_back(array);
  f.countLoop();
}

} // namespace

/// A variable keeps its bounds while its shape stays the same. Otherwise it takes those of the expression.
void reallocation(Procedure &f) {
  if (std::ranges::none_of(f.objects, &Object::isAllocatable) || f.random.percent(15))
    allocateFirst(f);
  std::vector<Object> allocated = f.objects;
  std::erase_if(allocated, std::not_fn(&Object::isAllocatable));
  Variable array = f.random.among(allocated).parts[0];
  f.focus = array.object;
  const ElementType type = f.random.percent(80) ? array.type : f.anyNumericType();
  const Term value = anyArray(f, type, static_cast<int>(array.lower.size()), f.random.between(0, 2));
  if (!converted(array.type, value))
    return;
  if (value.extents() != array.addresses.extents)
    array.lower = value.lowerBounds();
  array.addresses = f.allocate(value.values[0]);
  f.objects[array.object].parts = {array};
  *std::ranges::find(f.variables, array.name, &Variable::name) = array;
  f.line(array.name + " = " + value.text);
  f.countLoop();
}

} // namespace wrongcode::generator::fortran
