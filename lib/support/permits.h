// A counting semaphore.
#pragma once

#include <condition_variable>
#include <mutex>

namespace wrongcode {

/// Lets so many threads in at once. For `std::unique_lock`; GCC 12's own semaphore can lose a wake-up.
class Permits {
public:
  explicit Permits(unsigned count) : left(count) {}

  void lock() {
    std::unique_lock lock(mutex);
    returned.wait(lock, [&] { return left > 0; });
    --left;
  }

  void unlock() {
    const std::scoped_lock lock(mutex);
    ++left;
    returned.notify_one();
  }

private:
  std::mutex mutex;
  std::condition_variable returned;
  unsigned left;
};

} // namespace wrongcode
