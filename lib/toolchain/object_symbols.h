// The global symbols of an object file.
#pragma once

#include "support/strings.h"

#include <optional>

namespace wrongcode {

struct ObjectSymbols {
  struct Function {
    std::string name;
    uint8_t visibility = 0;
  };
  std::vector<Function> functions; ///< The strong definitions.
  Strings otherDefinitions;        ///< Data, and whatever is weak or indirect.
  Strings undefined;
  /// It has an initialiser, or a section that a program may go through, so it takes part without being named.
  bool actsUnnamed = false;
};

/// Nothing unless the symbol table is what the linker will see; under LTO it is not.
std::optional<ObjectSymbols> readSymbols(std::string_view object);

/// The object with these as global names for its one local function `target`. Throws if it has none.
std::string withAliases(std::string_view object, std::string_view target,
                        const std::vector<ObjectSymbols::Function> &aliases);

} // namespace wrongcode
