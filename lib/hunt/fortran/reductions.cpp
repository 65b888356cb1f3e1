// Intrinsics that combine or search the elements of an array.
#include "hunt/fortran/evaluate.h"
#include "hunt/fortran/expressions.h"
#include "hunt/fortran/intrinsic_call.h"
#include "hunt/fortran/objects.h"

#include <array>

namespace wrongcode::generator::fortran {
namespace {

/// Along `dim`, it gives the wanted extents.
Term operandAlong(Procedure &f, const Wanted &wanted, ElementType type, int dim) {
  if (wanted.extents.empty())
    return anyArray(f, type, 1, wanted.depth - 1);
  const int extent = anyExtent(f.random, wanted.rank() + 1);
  return anyTerm(f, wanted.inner(type, withDimension(wanted.extents, dim, extent)));
}

Term addMask(Procedure &f, IntrinsicCall &call, const Wanted &wanted, const Term &array) {
  if (f.random.percent(45))
    return f.constant(DefaultLogical, 1);
  Term mask = anyTerm(f, wanted.inner(DefaultLogical, f.random.percent(15) ? Extents() : array.extents()));
  call.add("mask", mask.text);
  return mask;
}

/// The type of a count or a position.
ElementType addKind(Procedure &f, IntrinsicCall &call, ElementType wanted) {
  if (wanted.kind != ElementType::Integer || wanted == DefaultInteger || f.random.percent(40))
    return DefaultInteger;
  call.add("kind", wanted.kindName());
  return wanted;
}

std::optional<Term> asWanted(const Wanted &wanted, const std::optional<Term> &term) {
  return term ? converted(wanted.type, *term) : term;
}

} // namespace

std::optional<Term> reduction(Procedure &f, const Wanted &wanted) {
  if (wanted.rank() >= HighestRank)
    return std::nullopt;
  using enum Fold;
  constexpr std::array names = {"sum", "product", "minval", "maxval", "count", "any", "all"};
  const Fold fold = wanted.type.isLogical() ? f.random.of({Any, All})
                                            : f.random.of({Sum, Sum, Product, Minval, Maxval, Count});
  const bool takesMask = fold != Count && !wanted.type.isLogical();
  const ElementType type = takesMask ? wanted.type : DefaultLogical;
  std::optional<int> dim;
  if (wanted.rank() > 0 || f.random.percent(20))
    dim = f.random.between(0, wanted.rank());
  const Term array = dim ? operandAlong(f, wanted, type, *dim)
                         : anyArray(f, type, f.random.of({1, 1, 2, 3}), wanted.depth - 1);
  IntrinsicCall call(names.at(static_cast<size_t>(fold)), array);
  if (dim)
    call.add("dim", f.number(*dim + 1));
  const Term mask = takesMask ? addMask(f, call, wanted, array) : f.constant(DefaultLogical, 1);
  const ElementType result = fold == Count ? addKind(f, call, wanted.type) : wanted.type;
  return asWanted(wanted, computed(call.text(), result, f.iterations(), [&](size_t i) {
                    return folded(fold, array.values[i], dim, mask.values[i], result.limit());
                  }));
}

std::optional<Term> location(Procedure &f, const Wanted &wanted) {
  if (wanted.rank() >= HighestRank || wanted.type.isLogical())
    return std::nullopt;
  constexpr std::array names = {"minloc", "maxloc", "findloc"};
  const Sought::What what = f.random.of({Sought::Least, Sought::Greatest, Sought::Equal});
  const ElementType type =
      what == Sought::Equal && f.random.percent(20) ? DefaultLogical : f.anyNumericType();
  const bool canBeWhole = wanted.rank() == 1 && wanted.extents[0] >= 1 && wanted.extents[0] <= HighestRank;
  std::optional<int> dim;
  if (!canBeWhole || f.random.percent(25))
    dim = f.random.between(0, wanted.rank());
  const Term array =
      dim ? operandAlong(f, wanted, type, *dim) : anyArray(f, type, wanted.extents[0], wanted.depth - 1);
  IntrinsicCall call(names.at(what), array);
  const Term value = likelyElement(f, array);
  if (what == Sought::Equal)
    call.add(value.text);
  if (dim)
    call.add("dim", f.number(*dim + 1));
  const Term mask = addMask(f, call, wanted, array);
  const ElementType result = addKind(f, call, wanted.type);
  const bool back = f.random.percent(45);
  if (back || f.random.percent(20))
    call.add("back", f.scalar(DefaultLogical, back).text);
  return asWanted(wanted, computed(call.text(), result, f.iterations(), [&](size_t i) {
                    return located({what, value.values[i].items[0], back}, array.values[i], dim,
                                   mask.values[i]);
                  }));
}

std::optional<Term> matrixProduct(Procedure &f, const Wanted &wanted) {
  if (wanted.rank() > 2)
    return std::nullopt;
  const int inner = anyExtent(f.random, wanted.extents.empty() ? 1 : 2);
  const bool hasRows = wanted.rank() == 2 || (wanted.rank() == 1 && f.random.percent(50));
  const bool hasColumns = wanted.rank() == (hasRows ? 2 : 1);
  const Term a = anyTerm(f, wanted.inner(hasRows ? Extents{wanted.extents.front(), inner} : Extents{inner}));
  const Term b =
      anyTerm(f, wanted.inner(hasColumns ? Extents{inner, wanted.extents.back()} : Extents{inner}));
  IntrinsicCall call(wanted.extents.empty() ? "dot_product" : "matmul", a);
  call.add(b.text);
  return computed(call.text(), wanted.type, f.iterations(), [&](size_t i) {
    const bool isLogical = wanted.type.isLogical();
    Tensor product = multiplied(a.values[i], b.values[i], isLogical ? inner : wanted.type.limit());
    for (int64_t &item : product.items)
      item = isLogical ? std::min<int64_t>(item, 1) : item;
    return product;
  });
}

} // namespace wrongcode::generator::fortran
