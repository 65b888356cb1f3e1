#pragma once

#include "hunt/generator/function.h"
#include "hunt/generator/random.h"
#include "hunt/generator/value.h"

#include <deque>
#include <functional>
#include <optional>

namespace wrongcode::generator {

/// It is as long as its accesses turn out to need.
struct Array {
  std::string name;
  Type type;
  Range range; ///< Of its elements, at all times.
  int length = 0;
  bool isWritten = false;
  bool isAliased = false;
  Array *base = nullptr; ///< Of a view, which starts `offset` elements into that.
  int offset = 0;
  std::string record{}; ///< Of a field: the array of structs that holds it,
  int width = 0;        ///< and its bits, if it is a bit-field.
};

/// A function in the making. It can only come to hold what is defined: every access is within its array,
/// and every object stays within the range that its readers count on.
class Sketch {
public:
  using Body = std::function<void()>;

  Sketch(uint64_t seed, Language language);

  Random random;

  /// Each function draws from a few types only, so that some have one width and others mix several.
  Type anyType() { return random.among(palette); }
  Type anyInteger();
  void useTypes(std::vector<Type> types) { palette = std::move(types); }

  Array &input(Type type);
  Array &input(Type type, Range range);
  /// May be read as well.
  Array &output(Type type);
  /// A second pointer into an array.
  Array &view(Array &base, int offset);
  Array &field(const std::string &record, Type type, int width);

  /// The arrays and parameters that formulas read.
  Array &stream(Random &choice);
  Value someParameter(Random &choice);

  Value load(Array &array, const Value &index);
  void store(Array &array, const Value &index, const Value &value);
  /// Of `count` elements from `index` on. The array cannot be a field.
  std::string address(Array &array, const Value &index, int count, bool writes);

  Value parameter(Type type, Range range);
  Value parameter(Type type);

  /// Names a value, so that its text can be repeated.
  Value let(const Value &value);
  /// Those that have been named, and are still in scope.
  [[nodiscard]] const std::vector<Value> &named() const { return scope; }

  /// Declared at the top, and shown at the end. `range` is as for `assignable`, unless `line` updates it.
  Value variable(Type type, const Value &start);
  Value variable(Type type, Range range, const Value &start);
  void assign(const Value &variable, const Value &value);

  std::string freshName(const std::string &stem);
  void line(const std::string &text);
  void block(const std::string &head, const Body &body, const std::string &tail = "");
  void when(const Value &condition, const Body &then, const Body &otherwise = {});
  /// `head` must not run the body more than `trips` times.
  void loopBlock(const std::string &head, int trips, const Body &body, const std::string &tail = "");
  /// At most, of the statement that comes next.
  [[nodiscard]] int executions() const { return timesRun; }

  /// Goes in front of the function. Its body sees only its own parameters. It is static, unless it goes into
  /// another source.
  void define(const std::string &head, const Body &body);
  /// Each source gets a copy.
  void declare(const std::string &text);

  Function finish(std::string id);

  /// The operations that this function's formulas draw from follow from this.
  const uint64_t taste;
  /// It keeps to the operations, counters and branches that vectorisers take most readily.
  const bool isPlain;

private:
  enum class Passing : uint8_t { Globals, Restrict, Pointers };

  Array &addArray(Type type, Range range);
  std::string element(Array &array, const Value &index, int count);
  void addRecord(Function &function, const std::string &record, std::string &after) const;
  void makeLocal(Function &function, const Array &array);

  Language language;
  Passing passing;
  std::vector<Type> palette;
  std::deque<Array> arrays;
  std::vector<Datum> scalars;
  std::vector<Array *> streams;
  std::vector<std::optional<Value>> parameters;
  std::vector<Value> scope;
  std::string prelude;
  std::string declarations; ///< The prelude for two sources, which both have this,
  std::string definitions;  ///< and one of them this.
  std::string opening;
  std::string statements;
  std::string closing;
  size_t depth = 1;
  size_t names = 0;
  size_t loops = 0;
  int timesRun = 1;
};

} // namespace wrongcode::generator
