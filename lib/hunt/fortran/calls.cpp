// Procedures of the module, and references to them.
#include "hunt/fortran/expressions.h"
#include "hunt/fortran/sections.h"
#include "hunt/fortran/statements.h"

#include <fmt/format.h>

namespace wrongcode::generator::fortran {

std::optional<Term> elementalCall(Procedure &f, const Wanted &wanted) {
  if (wanted.type.isLogical())
    return std::nullopt;
  const std::string name = f.freshName("e");
  const int step = f.random.between(1, 5);
  const bool isOptional = f.random.percent(30);
  f.declare(Procedure::Scope::Helpers, name,
            fmt::format(R"(  elemental function {0}(x, y) result(z)
    {1}, {2} :: x
    {1}, intent(in){3} :: y
    {1} :: z
    z = x + {4}
    {5}z = merge(y - x, z, y > x)
  end function)",
                        name, wanted.type.name(), f.random.of({"intent(in)", "intent(in)", "value"}),
                        isOptional ? ", optional" : "", wanted.type.literal(step),
                        isOptional ? "if (present(y)) " : ""));
  std::vector<Term> operands = {anyTerm(f, wanted.inner(wanted.extents))};
  if (!isOptional || f.random.percent(60))
    operands.push_back(anyConforming(f, wanted.inner(wanted.extents)));
  if (operands.size() == 2 && f.random.percent(30))
    std::swap(operands[0], operands[1]);
  const std::string text =
      fmt::format("{}({})", name, join(columnOf<std::string>(operands, &Term::text), ", "));
  // Both sides of the MERGE are computed, so both have to fit.
  if (!elementwise(text, wanted.type, operands, [&](const Numbers &x) {
        return std::max(std::abs(x[0] + step), std::abs(x.back() - x[0]));
      }))
    return std::nullopt;
  return elementwise(text, wanted.type, operands,
                     [&](const Numbers &x) { return x.back() > x[0] ? x.back() - x[0] : x[0] + step; });
}

/// Its result is the argument reversed, so it must not be built in the argument's place.
std::optional<Term> arrayFunctionCall(Procedure &f, const Wanted &wanted) {
  if (wanted.rank() != 1)
    return std::nullopt;
  const std::string name = f.freshName("f");
  const bool isAllocatable = f.random.percent(40);
  const int lower = f.random.of({1, 1, 0, -2});
  f.declare(
      Procedure::Scope::Helpers, name,
      fmt::format(R"(  pure function {0}(x) result(z)
    {1}, intent(in){2} :: x(:)
    {1}{3}
    integer :: i
{4}    do i = 1, size(x)
      z(i - {5}) = x(size(x) + 1 - i)
    end do
  end function)",
                  name, wanted.type.name(), f.random.of({"", "", ", contiguous"}),
                  isAllocatable ? ", allocatable :: z(:)"
                                : fmt::format(" :: z({}:size(x) - {})", lower, 1 - lower),
                  isAllocatable ? fmt::format("    allocate (z({}:size(x) - {}))\n", lower, 1 - lower) : "",
                  1 - lower));
  const Term argument = anyTerm(f, wanted.inner(wanted.extents));
  return computed(fmt::format("{}({})", name, argument.text), wanted.type, f.iterations(), [&](size_t i) {
    Tensor reversed = argument.values[i];
    std::ranges::reverse(reversed.items);
    return reversed;
  });
}

void elementalSubroutineCall(Procedure &f) {
  const ElementType likely = f.anyNumericType();
  const Extents extents = likelyExtents(f, 3);
  const Place target = anyPlace(f, likely, extents, Access::Associate);
  // No other argument may overlap the one that is changed.
  f.objects[target.object].isHidden = true;
  const Term operand = anyConforming(f, {target.type, extents, 1});
  f.objects[target.object].isHidden = false;
  const auto value =
      elementwise("", target.type, {f.read(target), operand}, [](const Numbers &x) { return x[1] - x[0]; });
  if (!value)
    return assignment(f);
  const std::string name = f.freshName("s");
  f.declare(Procedure::Scope::Helpers, name,
            fmt::format(R"(  elemental subroutine {0}(x, y)
    {1}, intent(inout) :: x
    {1}, intent(in) :: y
    x = y - x
  end subroutine)",
                        name, target.type.name()));
  f.line(fmt::format("call {}({}, {})", name, target.text, operand.text));
  f.write(target, *value, f.constant(DefaultLogical, 1));
  f.countLoop();
}

} // namespace wrongcode::generator::fortran
