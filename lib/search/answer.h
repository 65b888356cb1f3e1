#pragma once

#include <cstdint>

namespace wrongcode {

/// What a test says of a candidate. Bad means that it shows the fault.
enum class Answer : uint8_t { Good, Bad, CannotTell };

} // namespace wrongcode
