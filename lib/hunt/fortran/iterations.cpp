// FORALL and DO CONCURRENT.
#include "hunt/fortran/expressions.h"
#include "hunt/fortran/sections.h"
#include "hunt/fortran/statements.h"

#include <fmt/format.h>

namespace wrongcode::generator::fortran {
namespace {

Extents anyTripCounts(Random &random) {
  if (random.percent(30))
    return {random.between(2, 4), random.between(1, 3)};
  return {random.percent(15) ? random.of({8, 16, 17}) : random.between(2, 6)};
}

/// What one iteration assigns.
Extents extentsInIteration(Procedure &f) {
  return f.iterations() > 6 || f.random.percent(65) ? Extents() : Extents{f.random.between(2, 4)};
}

/// Adds a mask to the header, at times.
Term maskOf(Procedure &f, std::string &header) {
  if (f.random.percent(60))
    return f.constant(DefaultLogical, 1);
  Term mask = anyTerm(f, {DefaultLogical, {}, f.random.between(0, 1)});
  header += ", " + mask.text;
  return mask;
}

} // namespace

std::string beginIterations(Procedure &f, const Extents &counts, const std::string &separator) {
  Strings controls;
  std::vector<Term> indexes;
  for (size_t dim = 0; dim < counts.size(); ++dim) {
    const int first = f.random.of({1, 1, 1, 0, 2, -2});
    const int step = f.random.of({1, 1, 1, 1, -1, counts[dim] <= 4 ? 2 : 1});
    Term &index = indexes.emplace_back(Term{f.freshName("i"), DefaultInteger, {}});
    for (const Position &position : positionsIn(counts))
      index.values.push_back(scalarOf(first + step * position[dim]));
    f.declare(Procedure::Scope::Locals, index.text, "    integer :: " + index.text);
    Strings limits = {f.number(first), f.number(first + step * (counts[dim] - 1))};
    if (step != 1)
      limits.push_back(f.number(step));
    controls.push_back(index.text + " = " + join(limits, separator));
  }
  f.indexes = indexes;
  return join(controls, ", ");
}

/// Each statement reads for all iterations before it writes for any, so it may overlap itself in any way.
void forallConstruct(Procedure &f) {
  std::string header = beginIterations(f, anyTripCounts(f.random), ":");
  const Term control = maskOf(f, header);
  if (f.random.percent(50)) {
    f.line(fmt::format("forall ({}) {}", header, assignAny(f, extentsInIteration(f), control)));
  } else {
    f.block("forall (" + header + ")", [&] {
      for (int count = f.random.between(1, 2); count > 0; --count)
        if (const Extents extents = extentsInIteration(f); !extents.empty() && f.random.percent(40))
          whereUnder(f, extents, control, false);
        else
          f.line(assignAny(f, extents, control));
    });
    f.line("end forall");
  }
  f.indexes.clear();
}

/// Of the objects that the loop writes, an iteration reads only its own elements.
void doConcurrent(Procedure &f) {
  std::string header = beginIterations(f, anyTripCounts(f.random), ":");
  const Extents extents = extentsInIteration(f);
  std::vector<Place> targets;
  for (int count = f.random.between(1, 2); count > 0; --count) {
    targets.push_back(anyPlace(f, f.anyNumericType(), extents, Access::Write));
    f.objects[targets.back().object].isHidden = true;
  }
  const Term control = maskOf(f, header);
  f.block("do concurrent (" + header + ")", [&] {
    for (const Place &target : targets) {
      const Term value = anyTerm(f, {target.type, extents, f.random.between(0, 2)});
      const auto own = converted(target.type, f.read(f.random.among(targets)));
      const auto both = own && f.random.percent(60) ? combined(f, *own, value) : std::nullopt;
      f.line(assign(f, target, both.value_or(value), control));
    }
  });
  f.line("end do");
  for (const Place &target : targets)
    f.objects[target.object].isHidden = false;
  f.indexes.clear();
}

} // namespace wrongcode::generator::fortran
