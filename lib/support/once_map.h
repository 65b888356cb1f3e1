#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

namespace wrongcode {

/// Computes each key's value once; threads that want a value in the making wait for it.
/// A computation that throws leaves no value, and the next caller tries again.
template <class Value> class OnceMap {
public:
  template <class Compute> const Value &get(const std::string &key, Compute &&compute) {
    Slot &slot = slotFor(key);
    const std::scoped_lock lock(slot.mutex);
    if (!slot.value)
      return slot.value.emplace(compute());
    return *slot.value;
  }

  /// Null if it has not been computed.
  const Value *find(const std::string &key) {
    Slot &slot = slotFor(key);
    const std::scoped_lock lock(slot.mutex);
    return slot.value ? &*slot.value : nullptr;
  }

private:
  struct Slot {
    std::mutex mutex;
    std::optional<Value> value;
  };

  Slot &slotFor(const std::string &key) {
    const std::scoped_lock lock(mutex);
    return slots[key];
  }

  std::mutex mutex;
  std::unordered_map<std::string, Slot> slots;
};

} // namespace wrongcode
