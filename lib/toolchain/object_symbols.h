// The global symbols of an object file.
#pragma once

#include "support/hash.h"

#include <map>
#include <optional>

namespace wrongcode {

struct ObjectSymbols {
  struct Symbol {
    std::string name;
    uint8_t visibility = 0;
    bool isWeak = false;
  };
  std::vector<Symbol> functions{}; ///< The strong definitions.
  std::vector<Symbol> data{};      ///< And whatever else is neither that nor in a COMDAT group.
  /// Inline functions, instances of templates and their data, each with the digest of its section.
  std::map<std::string, Digest> comdats{};
  Strings threadLocals{};
  Strings commons{};   ///< Each object that uses one, such as a COMMON block, defines it.
  Strings undefined{}; ///< With the commons, for which a linker also looks for a definition.
  /// It has an initialiser, or a section of its own, which a program may go through without naming a symbol.
  bool hasSpecialSection = false;
};

/// Nothing unless the symbol table is what the linker will see; under LTO it is not.
std::optional<ObjectSymbols> readSymbols(std::string_view object);

/// The object with more global symbols: `functions`, at every `step` bytes from its local symbol `label`, and
/// `undefined`. Throws if it has no such label.
std::string withSymbols(std::string_view object, std::string_view label, size_t step,
                        const std::vector<ObjectSymbols::Symbol> &functions, const Strings &undefined);

} // namespace wrongcode
