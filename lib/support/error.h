#pragma once

#include <fmt/format.h>
#include <stdexcept>

namespace wrongcode {

/// The job cannot be done. The message is for the user and names the cause.
class Error : public std::runtime_error {
public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args &&...args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

} // namespace wrongcode
