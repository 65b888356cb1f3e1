#pragma once

#include "hunt/generator/types.h"
#include "toolchain/language.h"

namespace wrongcode::generator {

/// A global that is filled before each call: an array or a scalar.
struct Datum {
  std::string name;
  Type type;
  Range range;
  int length = 0; ///< 0 for a scalar.
  bool isShown = false;
};

/// A result that the generator has computed itself.
struct Printed {
  std::string expression;
  std::vector<int64_t> values;
};

/// A generated function. In its texts, '@' starts each name that has to be unique in a program.
struct Function {
  std::string id; ///< "overlap-17"
  Language language = Language::C;
  uint64_t dataSeed = 0;
  std::vector<Datum> data{};
  std::string code{}; ///< Its types and helpers, and itself.
  std::string call{}; ///< Statements that call it on the data.
  size_t loops = 0;
  std::vector<Printed> printed{}; ///< In Fortran, which has its data in `code`.

  // In C and C++, `code` again for two sources.
  std::string itself{};
  std::string surroundings{}; ///< Its helpers, and what `call` needs.
};

} // namespace wrongcode::generator
