#include "hunt/fortran/procedure.h"

#include <fmt/format.h>

namespace wrongcode::generator::fortran {
namespace {

bool usesName(std::string_view code, std::string_view name) {
  const auto isPartOfName = [&](size_t at) {
    return at < code.size() && std::isalnum(static_cast<unsigned char>(code[at])) != 0;
  };
  for (size_t at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1))
    if ((at == 0 || !isPartOfName(at - 1)) && !isPartOfName(at + name.size()))
      return true;
  return false;
}

} // namespace

Procedure::Procedure(uint64_t seed, bool hasUnknowns)
    : random(seed), chanceOfDummy(random.of({0, 50, 100})), hasUnknowns(hasUnknowns),
      chanceOfUnknown(random.of({0, 0, 25, 70})) {
  using enum ElementType::Class;
  for (int count = random.of({1, 1, 1, 2}); count > 0; --count) {
    const ElementType type =
        random.percent(55)
            ? DefaultInteger
            : random.of<ElementType>({{Integer, 8}, {Integer, 16}, {Integer, 64}, {Real, 32}, {Real, 64}});
    if (type.bits != 32 && !contains(palette, type))
      declare(Scope::Imports, type.kindName(),
              "  use, intrinsic :: iso_fortran_env, only: " + type.kindName());
    palette.push_back(type);
  }
}

Tensor Procedure::allocate(const Tensor &values) {
  Tensor addresses{values.extents, {}};
  for (const int64_t item : values.items) {
    addresses.items.push_back(std::ssize(memory));
    memory.push_back(item);
  }
  return addresses;
}

Tensor Procedure::contentsOf(const Tensor &addresses) const {
  Tensor values = addresses;
  for (int64_t &item : values.items)
    item = memory.at(item);
  return values;
}

Term Procedure::read(const Place &place) const {
  Term term{place.text, place.type, {}, false, place.lower};
  for (const Tensor &addresses : place.addresses)
    term.values.push_back(contentsOf(addresses));
  return term;
}

void Procedure::write(const Place &place, const Term &value, const Term &control) {
  objects[place.object].isWritten = true;
  for (size_t iteration = 0; iteration < place.addresses.size(); ++iteration)
    for (size_t i = 0; i < place.addresses[iteration].items.size(); ++i)
      if (control.values[iteration].item(i) != 0)
        memory.at(place.addresses[iteration].items[i]) = value.values[iteration].item(i);
}

Term Procedure::constant(ElementType type, int64_t number) const {
  return {type.literal(number), type, std::vector(iterations(), scalarOf(number)), number < 0};
}

Term Procedure::scalar(ElementType type, int64_t number) {
  Term term = constant(type, number);
  if (random.percent(chanceOfUnknown) && hasUnknowns) {
    const std::string name = freshName("n");
    declare(Scope::Module, name, fmt::format("  {} :: {} = {}", type.name(), name, term.text));
    term.text = name;
    term.isCompound = false;
  }
  return term;
}

void Procedure::declare(Scope scope, const std::string &name, const std::string &text,
                        const std::string &actual) {
  declarations.push_back({scope, name, text, actual});
}

void Procedure::line(const std::string &text) { statements += std::string(2 * depth, ' ') + text + "\n"; }

void Procedure::block(const std::string &head, const Body &body, const Strings &local) {
  line(head);
  ++depth;
  body();
  --depth;
  std::erase_if(variables, [&](const Variable &variable) { return contains(local, variable.name); });
}

/// An expression that was given up leaves declarations behind.
std::vector<Procedure::Declaration> Procedure::declarationsInUse() const {
  std::string code = statements;
  std::vector<Declaration> used;
  for (size_t i = declarations.size(); i-- > 0;)
    if (const Declaration &one = declarations[i]; usesName(code, one.name)) {
      code += one.text + " " + one.actual + " ";
      used.insert(used.begin(), one);
    }
  return used;
}

std::vector<Printed> Procedure::results() const {
  std::vector<Printed> printed;
  for (const Object &object : objects)
    for (const Variable &part : object.isWritten ? object.parts : std::vector<Variable>()) {
      const Term whole = read({part.name + part.component, part.type, {part.addresses}, 0, part.lower});
      if (object.isAllocatable) {
        const std::vector<int> lower = whole.lowerBounds();
        printed.push_back({"lbound(" + whole.text + ")", {lower.begin(), lower.end()}});
        printed.push_back({"shape(" + whole.text + ")", {whole.extents().begin(), whole.extents().end()}});
      }
      printed.push_back({part.type.isLogical()                 ? "merge(1, 0, " + whole.text + ")"
                         : part.type.kind == ElementType::Real ? "int(" + whole.text + ")"
                                                               : whole.text,
                         whole.values[0].items});
    }
  return printed;
}

Function Procedure::finish(std::string id) {
  const std::vector<Declaration> used = declarationsInUse();
  const auto all = [&](Scope scope) {
    std::string text;
    for (const Declaration &one : used)
      text += one.scope == scope ? one.text + "\n" : "";
    return text;
  };
  Strings dummies;
  Strings actuals;
  for (const Declaration &one : used)
    if (one.scope == Scope::Dummies) {
      dummies.push_back(one.name);
      actuals.push_back(one.actual);
    }
  return {.id = std::move(id),
          .language = Language::Fortran,
          .code = fmt::format("module @kernels\n{}  implicit none\n{}contains\n{}  subroutine kernel({})\n"
                              "{}{}{}  end subroutine\nend module\n",
                              all(Scope::Imports), all(Scope::Module), all(Scope::Helpers),
                              join(dummies, ", "), all(Scope::Dummies), all(Scope::Locals), statements),
          .call = fmt::format("  call kernel({})\n", join(actuals, ", ")),
          .loops = loops,
          .printed = results()};
}

} // namespace wrongcode::generator::fortran
