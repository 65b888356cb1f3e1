#pragma once

#include "support/files.h"

namespace wrongcode {

/// One option as it was written: on the command line, in a manifest or in a directive.
struct Setting {
  std::string key;
  std::string value;
  fs::path base; ///< What paths in the value are relative to.
};

} // namespace wrongcode
