// Writes the statements that make the objects of a recorded call again, each with its bounds and its value.
#pragma once

#include "wrongcode-clang/replay/shapes.h"
#include "wrongcode-clang/replay/symbols.h"

#include <set>

namespace wrongcode {

/// What all calls of one replay share.
struct ReplayUnit {
  Shapes shapes;
  Symbols symbols;
  std::string source; ///< As the recording names it.
  bool usesTypes;     ///< Otherwise objects are bytes, but for the arguments themselves.
  bool keepsOtherSources;
  bool isBrief; ///< A global that is passed by its address becomes an object like any other.
  std::vector<const RecordedObject *> imports{}; ///< What it needs the addresses of from those.
  std::set<std::string> headers{};
};

/// How a replay knows an object.
struct Binding {
  std::string start;       ///< An expression for its address.
  clang::QualType element; ///< Null if it has no type.
  uint64_t count = 0;
  std::string variable{}; ///< Its name, if it is a global that is not an array.
};

class Inputs {
public:
  /// `parameters` has a name and a type for each of the call's arguments.
  Inputs(ReplayUnit &unit, const RecordedCall &call,
         const std::vector<std::pair<std::string, clang::QualType>> &parameters);

  /// All of an object that has a type.
  [[nodiscard]] Place placeOf(const RecordedObject &object) const;

  /// The object has to be bound.
  [[nodiscard]] std::string pointerTo(Address address, clang::QualType pointer) const;

  std::string statements;
  std::vector<std::string> arguments;
  std::map<const RecordedObject *, Binding> bindings;
  std::vector<const RecordedObject *> objects; ///< Those that are bound; the buffers of containers come last.

private:
  struct Literal {
    std::string text;
    bool isZero;
  };

  /// What the memory holds before it is given its value.
  enum class Storage : uint8_t { Zeroed, Constructed, Unconstructed };

  void writeOnce(const std::vector<std::pair<std::string, clang::QualType>> &parameters);
  std::string argument(const RecordedObject &object, const std::string &name, clang::QualType type);
  std::string bindPointee(Address address, clang::QualType pointer, const std::string &hint);
  std::optional<Binding> bindingBySymbol(const RecordedObject &object);
  void bind(const RecordedObject &object, const std::string &hint);
  void define(const RecordedObject &object);
  std::string allocationOf(const RecordedObject &object, bool isTyped);
  bool hasUnsetPart(const Place &place);

  std::optional<Literal> literalOf(const Place &place);
  std::optional<Literal> listOf(const Place &whole, Address data, uint64_t first, uint64_t last,
                                bool dropsZeroes);
  void assign(const Place &place, Storage storage);
  void assignPointer(const Place &place, Storage storage);
  void assignSequence(const Place &place, Storage storage);
  void assignElements(const Place &whole, Address data, uint64_t count, Storage storage);
  void assignBytes(const std::string &start, Address address, uint64_t size);

  ReplayUnit &unit;
  Shapes &shapes;
  const RecordedCall &call;

  // A pointer that is met late may tell more of an object that has been written already. These outlast a pass.
  std::map<const RecordedObject *, clang::QualType> types;
  std::map<const RecordedObject *, Binding> buffers; ///< Of containers, with the expression that gives each.
  bool isOutdated = false;

  std::set<const RecordedObject *> unnamed;  ///< Globals that the replay has copies of.
  std::set<const RecordedObject *> existing; ///< The source defines them.
  std::string definitions;
  std::string values;
  std::string pointers;
};

} // namespace wrongcode
