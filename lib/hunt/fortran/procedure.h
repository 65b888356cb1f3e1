#pragma once

#include "hunt/fortran/term.h"
#include "hunt/generator/function.h"
#include "hunt/generator/random.h"

namespace wrongcode::generator::fortran {

/// A name for elements of one object: the object itself, a component, a dummy argument, an associate name or a pointer.
struct Variable {
  std::string name;
  ElementType type;
  std::vector<int> lower;
  Tensor addresses;
  size_t object = 0;
  std::string component{}; ///< What follows its subscripts: "%c2".
  bool isDefinable = true;
};

/// A designator: a variable, or a part of one.
struct Place {
  std::string text;
  ElementType type;
  std::vector<Tensor> addresses; ///< For each iteration.
  size_t object = 0;
  std::vector<int> lower{}; ///< As in a `Term`.
};

/// Storage that nothing else overlaps.
struct Object {
  std::vector<Variable> parts{}; ///< What the program prints, if it has been written.
  bool isWritten = false;
  bool isAllocatable = false;
  bool isHidden = false; ///< The statement in the making must not refer to it.
};

class Procedure;

struct Wanted {
  ElementType type;
  Extents extents;
  int depth = 0;

  [[nodiscard]] int rank() const { return static_cast<int>(extents.size()); }
  /// For an operand.
  [[nodiscard]] Wanted inner(ElementType other, Extents shape) const {
    return {other, std::move(shape), depth - 1};
  }
  [[nodiscard]] Wanted inner(Extents shape) const { return inner(type, std::move(shape)); }
};

/// Makes one kind of expression. Nothing if that cannot be what is wanted, or would overflow.
using Producer = std::optional<Term> (*)(Procedure &f, const Wanted &wanted);

/// A subroutine in the making, and the module around it. Each statement is carried out as it is written.
class Procedure {
public:
  using Body = std::function<void()>;

  /// Without unknowns it is the same, but has constants in their place.
  Procedure(uint64_t seed, bool hasUnknowns);

  Random random;

  // What the shape chooses.
  std::vector<Producer> producers; ///< Beside the elemental operations.
  int chanceOfVectorSubscript = 0;
  int chanceOfRecord = 0;
  int chanceOfDummy;
  bool hasTargets = false;

  std::vector<Variable> variables; ///< Those in scope.
  std::vector<Object> objects;
  std::optional<size_t> focus; ///< The object that was last assigned or named. Much then lies in it.
  std::vector<Term> indexes;   ///< Of the construct that the next statement is in.

  [[nodiscard]] size_t iterations() const { return indexes.empty() ? 1 : indexes[0].values.size(); }
  ElementType anyNumericType() { return random.among(palette); }

  /// Gives the addresses of new memory with these values.
  Tensor allocate(const Tensor &values);
  [[nodiscard]] Tensor contentsOf(const Tensor &addresses) const;
  [[nodiscard]] Term read(const Place &place) const;
  /// As an assignment does, where `control` is true.
  void write(const Place &place, const Term &value, const Term &control);

  [[nodiscard]] Term constant(ElementType type, int64_t number) const;
  /// A constant, or a variable whose value the compiler cannot know.
  Term scalar(ElementType type, int64_t number);
  std::string number(int value) { return scalar(DefaultInteger, value).text; }

  enum class Scope : uint8_t { Imports, Module, Helpers, Dummies, Locals };

  std::string freshName(const std::string &stem) { return stem + std::to_string(++names); }
  /// It is left out unless a statement, or a later declaration, has its name.
  void declare(Scope scope, const std::string &name, const std::string &text, const std::string &actual = "");

  void line(const std::string &text);
  /// Variables that `body` adds stay in scope, unless they are named `local`.
  void block(const std::string &head, const Body &body, const Strings &local = {});
  void countLoop() { ++loops; }

  Function finish(std::string id);

private:
  struct Declaration {
    Scope scope;
    std::string name;
    std::string text;
    std::string actual; ///< Of a dummy argument.
  };

  [[nodiscard]] std::vector<Declaration> declarationsInUse() const;
  [[nodiscard]] std::vector<Printed> results() const;

  std::vector<ElementType> palette;
  bool hasUnknowns;
  int chanceOfUnknown;
  Numbers memory;
  std::vector<Declaration> declarations;
  std::string statements;
  size_t depth = 2;
  size_t names = 0;
  size_t loops = 0;
};

} // namespace wrongcode::generator::fortran
