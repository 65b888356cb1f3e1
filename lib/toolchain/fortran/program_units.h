// The program units of a Fortran source, and what it needs of others. No compiler is asked.
#pragma once

#include "support/fortran_lexer.h"
#include "toolchain/builder.h"

#include <set>

namespace wrongcode {

struct ProgramUnit {
  enum UnitKind : uint8_t { Main, Module, Subroutine, Function, BlockData };

  UnitKind kind = Main;
  std::string name;
  std::optional<size_t> parent;
  size_t first = 0; ///< Indices of statements, as are the next two.
  size_t last = 0;
  std::vector<size_t> loops{};
  std::set<std::string> names{}; ///< All that its own statements mention.
};

struct FortranFile {
  std::vector<FortranStatement> statements;
  std::vector<ProgramUnit> units; ///< Each comes before those within it.
  Strings modules;                ///< As their files are called: "m", and "m@sub" for a submodule.
  Strings usedModules;
  Strings includes;
  Strings macros; ///< In lower case.
  bool hasUnknownInput =
      false; ///< A macro names an included file, #if decides on a module, or it asks for the time.

  [[nodiscard]] bool hasMain() const;
};

FortranForm fortranFormOf(const fs::path &path, const Args &flags);

FortranFile readFortran(std::string_view source, FortranForm form);

/// Each version of a file is read once. One that is missing is empty.
std::shared_ptr<const FortranFile> readFortran(const Source &source, const Args &flags);

/// Whether a statement's code is that of an assignment, whatever keyword it may seem to start with.
bool isFortranAssignment(std::string_view code);

} // namespace wrongcode
