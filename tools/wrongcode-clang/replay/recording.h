// One call, as lib/runtime/capture has recorded it.
#pragma once

#include <deque>
#include <llvm/ADT/APInt.h>
#include <llvm/Support/JSON.h>
#include <map>

namespace wrongcode {

enum class Moment : uint8_t { Entry, Exit };

struct RecordedObject {
  enum Kind : uint8_t {
    Global,
    Constant,
    Static,
    Vtable,
    Function,
    Stack,
    Malloc,
    New,
    NewArray,
    Foreign,
    Argument,
    Result
  };

  struct Chunk {
    std::string entry;
    std::string exit;
    std::string marks; ///< See `struct chunk` in capture/call.h.
  };

  Kind kind = Foreign;
  std::string symbol{};
  std::string source{};
  bool isShared = false; ///< Any source that uses it has a copy.
  uint64_t address = 0;
  uint64_t size = 0;
  uint64_t alignment = 0; ///< As declared or asked for; 0 if neither.
  bool isBorn = false;    ///< During the call.
  bool isFreed = false;
  bool isRead = false;
  std::map<uint64_t, Chunk> chunks{}; ///< By offset. What the call did not come near is left out.

  [[nodiscard]] bool isWritten() const;
  [[nodiscard]] bool hasSymbol() const {
    return kind == Global || kind == Constant || kind == Vtable || kind == Function;
  }
};

/// A byte of an object, or its end.
struct Address {
  const RecordedObject *object = nullptr;
  uint64_t offset = 0;

  Address operator+(uint64_t bytes) const { return {object, offset + bytes}; }

  /// Nothing unless all of them were recorded.
  [[nodiscard]] std::optional<std::string> bytes(uint64_t size, Moment moment) const;
  /// Whether they still hold what new memory is filled with. A short value is judged with its neighbours.
  [[nodiscard]] bool isUnset(uint64_t size, Moment moment) const;
  [[nodiscard]] char mark() const;

  /// Of `count` elements from here on, the ranges of those that were recorded at least in part.
  [[nodiscard]] std::vector<std::pair<uint64_t, uint64_t>> recordedElements(uint64_t count,
                                                                            uint64_t size) const;
};

/// How the target keeps numbers in memory.
struct NumberLayout {
  uint64_t pointerSize;
  bool isBigEndian;

  [[nodiscard]] llvm::APInt bitsOf(llvm::StringRef bytes) const;
  /// Of at most eight bytes.
  [[nodiscard]] uint64_t valueOf(llvm::StringRef bytes) const {
    return bytes.empty() ? 0 : bitsOf(bytes).getZExtValue();
  }
};

class RecordedCall {
public:
  RecordedCall(const llvm::json::Object &json, NumberLayout layout);
  RecordedCall(const RecordedCall &) = delete;
  RecordedCall &operator=(const RecordedCall &) = delete;

  /// It has no object if the value points into none that was alive then.
  [[nodiscard]] Address pointee(uint64_t value, Moment moment) const;

  /// Drops or zeroes the bytes that the call did not use. Pointers stay, for they give containers their shape.
  void forgetUnused();

  std::string function;
  std::string rounding; ///< As <fenv.h> names it; empty for the default.
  bool flushesSubnormals;
  std::deque<RecordedObject> objects;
  std::vector<const RecordedObject *> arguments;
  const RecordedObject *result = nullptr;

private:
  void addForeign(const std::vector<RecordedObject> &blocks);

  NumberLayout layout;
  std::array<std::map<uint64_t, const RecordedObject *>, 2> alive; ///< At each moment, by address.
};

/// Nothing, with a message on standard error, if the file holds no JSON object.
std::optional<llvm::json::Object> readRequest(llvm::StringRef file);

std::string textIn(const llvm::json::Object &json, llvm::StringRef key);
/// The objects in a list.
std::vector<const llvm::json::Object *> listIn(const llvm::json::Object &json, llvm::StringRef key);
uint64_t numberIn(const llvm::json::Object &json, llvm::StringRef key);

} // namespace wrongcode
