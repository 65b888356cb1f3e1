#pragma once

#include <cstddef>
#include <functional>

namespace wrongcode {

/// The cores that this process may use.
unsigned availableCores();

/// Calls `work(0)` to `work(count - 1)` on up to `threads` threads, starting them in order.
/// After an exception nothing more is started, and the first one is thrown again here.
void parallelFor(size_t count, unsigned threads, const std::function<void(size_t)> &work);

} // namespace wrongcode
