// Assignments, plain and masked.
#include "hunt/fortran/expressions.h"
#include "hunt/fortran/objects.h"
#include "hunt/fortran/sections.h"
#include "hunt/fortran/statements.h"

namespace wrongcode::generator::fortran {
namespace {

Term whereMaskIs(bool truth, const Term &mask, const Term &control) {
  return elementwise("", DefaultLogical, {mask, control},
                     [&](const Numbers &x) { return (x[0] != 0) == truth && x[1] != 0; })
      .value();
}

Term anyMask(Procedure &f, const Extents &extents) {
  return anyTerm(f, {DefaultLogical, extents, f.random.of({0, 0, 1, 2})});
}

} // namespace

std::string assign(Procedure &f, const Place &target, const Term &value, const Term &control) {
  f.write(target, value, control);
  f.countLoop();
  return target.text + " = " + value.text;
}

std::string assignAny(Procedure &f, const Extents &extents, const Term &control) {
  const ElementType likely = f.random.percent(10) ? DefaultLogical : f.anyNumericType();
  const Place target = anyPlace(f, likely, extents, Access::Write);
  f.focus = target.object;
  const int depth = f.producers.empty() ? f.random.of({0, 0, 1, 1, 2}) : f.random.of({1, 1, 1, 2, 2});
  for (;;) {
    const ElementType type = likely.isLogical() || f.random.percent(80) ? target.type : f.anyNumericType();
    if (const Term value = anyTerm(f, {type, f.random.percent(8) ? Extents() : extents, depth});
        converted(target.type, value))
      return assign(f, target, value, control);
  }
}

void assignment(Procedure &f) {
  // MINLOC without DIM gives one subscript for each dimension.
  const Extents extents = contains(f.producers, location) && f.random.percent(40)
                              ? Extents{f.random.of({1, 1, 2, 3})}
                              : likelyExtents(f, HighestRank);
  f.line(assignAny(f, !f.producers.empty() && f.random.percent(12) ? Extents() : extents,
                   f.constant(DefaultLogical, 1)));
}

/// Each mask is evaluated when it is reached, and what is assigned later does not change it.
void whereUnder(Procedure &f, const Extents &extents, const Term &control, bool mayNest) {
  Term mask = anyMask(f, extents);
  if (f.random.percent(25))
    return f.line("where (" + mask.text + ") " + assignAny(f, extents, whereMaskIs(true, mask, control)));
  const auto branch = [&](const std::string &head, const Term &active) {
    f.block(head, [&] {
      for (int count = f.random.of({1, 1, 1, 2}); count > 0; --count)
        if (mayNest && f.random.percent(12))
          whereUnder(f, extents, active, false);
        else
          f.line(assignAny(f, extents, active));
    });
  };
  branch("where (" + mask.text + ")", whereMaskIs(true, mask, control));
  Term pending = whereMaskIs(false, mask, control);
  if (f.random.percent(35)) {
    mask = anyMask(f, extents);
    branch("elsewhere (" + mask.text + ")", whereMaskIs(true, mask, pending));
    pending = whereMaskIs(false, mask, pending);
  }
  if (f.random.percent(55))
    branch("elsewhere", pending);
  f.line("end where");
}

void whereConstruct(Procedure &f) {
  whereUnder(f, likelyExtents(f, HighestRank), f.constant(DefaultLogical, 1), true);
}

/// Between two sections of one array of records.
void recordAssignment(Procedure &f) {
  std::vector<Object> records = f.objects;
  std::erase_if(records, [](const Object &object) { return object.parts.size() < 2; });
  if (records.empty())
    return assignment(f);
  const std::vector<Variable> parts = f.random.among(records).parts;
  Extents extents = parts[0].addresses.extents;
  for (int &extent : extents)
    extent = f.random.between((extent + 1) / 2, extent);
  // In place of addresses, this has the numbers of the records.
  Variable numbered = parts[0];
  numbered.component.clear();
  for (size_t i = 0; i < numbered.addresses.items.size(); ++i)
    numbered.addresses.items[i] = static_cast<int64_t>(i);
  const Place to = sectionOf(f, numbered, extents, false).value();
  const Place from = sectionOf(f, numbered, extents, true).value();
  for (const Variable &part : parts) {
    const auto componentOf = [&](Place place) {
      for (int64_t &item : place.addresses[0].items)
        item = part.addresses.items[item];
      return place;
    };
    f.write(componentOf(to), f.read(componentOf(from)), f.constant(DefaultLogical, 1));
  }
  f.line(to.text + " = " + from.text);
  f.countLoop();
}

} // namespace wrongcode::generator::fortran
