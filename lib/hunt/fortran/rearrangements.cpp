// Intrinsics and constructors that move elements without changing them.
#include "hunt/fortran/evaluate.h"
#include "hunt/fortran/expressions.h"
#include "hunt/fortran/intrinsic_call.h"
#include "hunt/fortran/objects.h"
#include "hunt/fortran/statements.h"

#include <fmt/format.h>
#include <numeric>

namespace wrongcode::generator::fortran {
namespace {

int mostTrue(const Term &mask) {
  ptrdiff_t most = 0;
  for (const Tensor &value : mask.values)
    most = std::max(most, std::ranges::count(value.items, 1));
  return static_cast<int>(most);
}

/// At times longer than the array, to either side.
Term anyShift(Procedure &f, const Extents &lines, int extent) {
  const auto draw = [&] { return f.random.of({1, -1, 2, -2, 0, extent, -extent - 1, extent + 2}); };
  if (!lines.empty() && f.random.percent(40))
    return newTable(f, tabulate(lines, [&](const Position &) { return draw(); }));
  if (!f.indexes.empty() && f.random.percent(50))
    return f.random.among(f.indexes);
  return f.scalar(DefaultInteger, draw());
}

std::optional<Term> impliedDo(Procedure &f, const Wanted &wanted) {
  const int length = wanted.extents[0] % 2 == 0 && f.random.percent(30) ? 2 : 1;
  const std::string control = beginIterations(f, {wanted.extents[0] / length}, ", ");
  const Term item = anyTerm(f, wanted.inner(length == 1 ? Extents() : Extents{length}));
  f.indexes.clear();
  Tensor all{wanted.extents, {}};
  for (const Tensor &value : item.values)
    append(all.items, value.items);
  return Term{fmt::format("[({}, {})]", item.text, control), wanted.type, {all}};
}

} // namespace

std::optional<Term> selection(Procedure &f, ElementType type, int depth) {
  const Term array = anyArray(f, type, f.random.of({1, 1, 2, 3}), depth - 1);
  const Term mask =
      anyTerm(f, {DefaultLogical, f.random.percent(10) ? Extents() : array.extents(), depth - 1});
  return computed(fmt::format("pack({}, {})", array.text, mask.text), type, f.iterations(),
                  [&](size_t i) { return packed(array.values[i], mask.values[i], nullptr); });
}

std::optional<Term> packing(Procedure &f, const Wanted &wanted) {
  if (wanted.rank() != 1)
    return std::nullopt;
  const Term array = anyArray(f, wanted.type, f.random.of({1, 1, 2, 3}), wanted.depth - 1);
  const Term mask = anyTerm(f, wanted.inner(DefaultLogical, array.extents()));
  if (mostTrue(mask) > wanted.extents[0])
    return std::nullopt;
  const Term vector = anyTerm(f, wanted.inner(wanted.extents));
  return computed(fmt::format("pack({}, {}, {})", array.text, mask.text, vector.text), wanted.type,
                  f.iterations(),
                  [&](size_t i) { return packed(array.values[i], mask.values[i], &vector.values[i]); });
}

std::optional<Term> unpacking(Procedure &f, const Wanted &wanted) {
  if (wanted.extents.empty())
    return std::nullopt;
  const Term mask = anyTerm(f, wanted.inner(DefaultLogical, wanted.extents));
  const Term vector = anyTerm(f, wanted.inner({mostTrue(mask) + f.random.of({0, 0, 1, 2})}));
  const Term field = anyConforming(f, wanted.inner(wanted.extents));
  return computed(fmt::format("unpack({}, {}, {})", vector.text, mask.text, field.text), wanted.type,
                  f.iterations(),
                  [&](size_t i) { return unpacked(vector.values[i], mask.values[i], field.values[i]); });
}

std::optional<Term> merging(Procedure &f, const Wanted &wanted) {
  const Term a = anyTerm(f, wanted.inner(wanted.extents));
  const Term b = anyConforming(f, wanted.inner(wanted.extents));
  const Term mask = anyConforming(f, wanted.inner(DefaultLogical, wanted.extents));
  return elementwise(fmt::format("merge({}, {}, {})", a.text, b.text, mask.text), wanted.type, {a, b, mask},
                     [](const Numbers &x) { return x[2] != 0 ? x[0] : x[1]; });
}

std::optional<Term> shifting(Procedure &f, const Wanted &wanted) {
  if (wanted.extents.empty())
    return std::nullopt;
  const bool isCircular = f.random.percent(50);
  const int dim = f.random.between(0, wanted.rank() - 1);
  const Extents lines = withoutDimension(wanted.extents, dim);
  const Term array = anyTerm(f, wanted.inner(wanted.extents));
  const Term shift = anyShift(f, lines, wanted.extents[dim]);
  IntrinsicCall call(isCircular ? "cshift" : "eoshift", array);
  call.add(shift.text);
  Term boundary = f.constant(wanted.type, 0);
  if (!isCircular && f.random.percent(60)) {
    boundary = anyConforming(f, wanted.inner(lines));
    call.add("boundary", boundary.text);
  }
  if (dim > 0 || f.random.percent(30))
    call.add("dim", f.number(dim + 1));
  return computed(call.text(), wanted.type, f.iterations(), [&](size_t i) {
    return shifted(array.values[i], shift.values[i], dim, isCircular ? nullptr : &boundary.values[i]);
  });
}

std::optional<Term> spreading(Procedure &f, const Wanted &wanted) {
  if (wanted.extents.empty())
    return std::nullopt;
  const int dim = f.random.between(0, wanted.rank() - 1);
  const Term source = anyTerm(f, wanted.inner(withoutDimension(wanted.extents, dim)));
  IntrinsicCall call("spread", source);
  call.add(f.number(dim + 1));
  call.add(f.number(wanted.extents[dim]));
  return computed(call.text(), wanted.type, f.iterations(),
                  [&](size_t i) { return spreadOut(source.values[i], dim, wanted.extents[dim]); });
}

std::optional<Term> reshaping(Procedure &f, const Wanted &wanted) {
  if (wanted.extents.empty())
    return std::nullopt;
  const int size = sizeOf(wanted.extents);
  const Term source = f.random.percent(40)
                          ? anyTerm(f, wanted.inner({size}))
                          : anyArray(f, wanted.type, f.random.between(1, HighestRank), wanted.depth - 1);
  IntrinsicCall call("reshape", source);
  Strings shape;
  for (const int extent : wanted.extents)
    shape.push_back(f.number(extent));
  call.add("[" + join(shape, ", ") + "]");
  Term pad = f.constant(wanted.type, 0);
  if (sizeOf(source.extents()) < size || f.random.percent(10)) {
    pad = anyTerm(f, wanted.inner({f.random.between(1, 4)}));
    call.add("pad", pad.text);
  }
  std::vector<int> order(wanted.rank());
  std::iota(order.begin(), order.end(), 0);
  if (f.random.percent(40)) {
    f.random.shuffle(order);
    call.add("order", constructorOf(DefaultInteger, tabulate({wanted.rank()}, [&](const Position &k) {
                                      return order[k[0]] + 1;
                                    })));
  }
  return computed(call.text(), wanted.type, f.iterations(), [&](size_t i) {
    return reshaped(source.values[i], wanted.extents, pad.values[i].items, order);
  });
}

std::optional<Term> transposing(Procedure &f, const Wanted &wanted) {
  if (wanted.rank() != 2)
    return std::nullopt;
  const Term matrix = anyTerm(f, wanted.inner({wanted.extents[1], wanted.extents[0]}));
  return computed("transpose(" + matrix.text + ")", wanted.type, f.iterations(),
                  [&](size_t i) { return transposed(matrix.values[i]); });
}

std::optional<Term> construction(Procedure &f, const Wanted &wanted) {
  if (wanted.rank() != 1 || wanted.extents[0] == 0)
    return std::nullopt;
  if (f.indexes.empty() && wanted.extents[0] <= 9 && f.random.percent(40))
    return impliedDo(f, wanted);
  std::vector<Term> parts;
  for (int left = wanted.extents[0]; left > 0; left -= sizeOf(parts.back().extents())) {
    const int length = parts.size() == 2 ? left : f.random.between(1, left);
    const bool isMatrix = length % 2 == 0 && f.random.percent(25);
    parts.push_back(anyTerm(f, wanted.inner(length == 1 ? Extents()
                                            : isMatrix  ? Extents{2, length / 2}
                                                        : Extents{length})));
  }
  return computed("[" + join(columnOf<std::string>(parts, &Term::text), ", ") + "]", wanted.type,
                  f.iterations(), [&](size_t i) {
                    Tensor all{wanted.extents, {}};
                    for (const Term &part : parts)
                      append(all.items, part.values[i].items);
                    return all;
                  });
}

} // namespace wrongcode::generator::fortran
