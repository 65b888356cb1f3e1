#include "hunt/fortran/term.h"

#include "support/strings.h"

#include <fmt/format.h>

namespace wrongcode::generator::fortran {

std::string ElementType::kindName() const { return fmt::format("{}{}", kind == Real ? "real" : "int", bits); }

std::string ElementType::name() const {
  const std::string stem = kind == Integer ? "integer" : kind == Real ? "real" : "logical";
  return bits == 32 ? stem : fmt::format("{}({})", stem, kindName());
}

std::string ElementType::literal(int64_t number) const {
  if (kind == Logical)
    return number != 0 ? ".true." : ".false.";
  return fmt::format("{}{}{}", number, kind == Real ? ".0" : "", bits == 32 ? "" : "_" + kindName());
}

int64_t ElementType::limit() const {
  if (kind != Integer)
    return kind == Real ? 2048 : 1;
  return (int64_t{1} << (std::min(bits, 32) - 1)) - 1; // the generator's own products have to fit 64 bits
}

std::vector<int> Term::lowerBounds() const {
  std::vector<int> bounds(extents().size(), 1);
  for (size_t dim = 0; dim < lower.size(); ++dim)
    bounds[dim] = extents()[dim] > 0 ? lower[dim] : 1;
  return bounds;
}

std::optional<Term> computed(std::string text, ElementType type, size_t iterations,
                             const std::function<Tensor(size_t)> &value) {
  Term term{std::move(text), type, {}};
  const auto fits = [limit = type.limit()](int64_t item) { return -limit <= item && item <= limit; };
  for (size_t iteration = 0; iteration < iterations; ++iteration) {
    term.values.push_back(value(iteration));
    if (term.values.back().extents != term.extents() || !std::ranges::all_of(term.values.back().items, fits))
      return std::nullopt;
  }
  return term;
}

std::optional<Term> elementwise(std::string text, ElementType type, const std::vector<Term> &operands,
                                const std::function<int64_t(const Numbers &)> &element) {
  Extents extents;
  for (const Term &operand : operands)
    extents = operand.extents().empty() ? extents : operand.extents();
  return computed(std::move(text), type, operands[0].values.size(), [&](size_t iteration) {
    Tensor result{extents, Numbers(sizeOf(extents))};
    Numbers arguments(operands.size());
    for (size_t i = 0; i < result.items.size(); ++i) {
      for (size_t k = 0; k < operands.size(); ++k)
        arguments[k] = operands[k].values[iteration].item(i);
      result.items[i] = element(arguments);
    }
    return result;
  });
}

std::optional<Term> compound(std::optional<Term> term) {
  if (term)
    term->isCompound = true;
  return term;
}

std::optional<Term> converted(ElementType type, const Term &term) {
  if (term.type == type)
    return term;
  return elementwise(fmt::format("{}({}{})", type.kind == ElementType::Real ? "real" : "int", term.text,
                                 type.bits == 32 ? "" : ", " + type.kindName()),
                     type, {term}, [](const Numbers &x) { return x[0]; });
}

std::string constructorOf(ElementType type, const Tensor &tensor) {
  Strings items;
  for (const int64_t item : tensor.items)
    items.push_back((type.isLogical() ? type : DefaultInteger).literal(item));
  if (tensor.extents.empty())
    return items[0];
  const bool needsType = items.empty() || type.bits < 32; // or gfortran warns of the conversion
  const std::string list = fmt::format("[{}{}]", needsType ? type.name() + " :: " : "", join(items, ", "));
  return tensor.extents.size() == 1 ? list
                                    : fmt::format("reshape({}, [{}])", list, fmt::join(tensor.extents, ", "));
}

} // namespace wrongcode::generator::fortran
