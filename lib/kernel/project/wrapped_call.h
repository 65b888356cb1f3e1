// One call of the compiler wrapper by a project's build.
#pragma once

#include "kernel/project/object_cache.h"
#include "toolchain/driver_call.h"

namespace wrongcode {

class WrappedCall {
public:
  WrappedCall(WrapperOrders given, Language language, const Args &typed)
      : orders(std::move(given)), language(language), typed(typed),
        arguments(withResponseFilesRead(typed, ".")), call(parseDriverCall(arguments, language)) {}

  /// Gives the exit status.
  int go();

private:
  [[nodiscard]] const Args &driver() const;
  [[nodiscard]] std::string program() const;
  [[nodiscard]] bool linksProgram() const;
  [[nodiscard]] Args argumentsFor(const Args &flags, Language spoken) const;
  [[nodiscard]] Args known(const Args &flags, Language spoken) const;
  [[nodiscard]] std::string inTree(const fs::path &path) const;
  [[nodiscard]] bool compilesAsBuilt() const;
  int probe();
  static bool isLibraryFlag(const Flag &flag);
  bool runVerbatim();
  /// Warnings are held back: they differ from level to level, and a build may print or test them.
  bool finish(JournalEntry &entry) const;

  // wrapped_compile.cpp
  static std::string usualObjectOf(const DriverCall::InputFile &source);
  [[nodiscard]] std::string objectOf(const DriverCall::InputFile &source) const;
  [[nodiscard]] Args ownFlagsFor(const DriverCall::InputFile &source) const;
  /// Where a compiler that is given the precompiled file looks for the header's text.
  static std::string standInOf(const fs::path &precompiled);
  /// Each file reads the header itself, under its own flags.
  [[nodiscard]] int standInForHeader() const;
  [[nodiscard]] JournalEntry entryFor(const DriverCall::InputFile &source) const;
  /// Flags under which flang finds a module `mpi` that it can read, if the source uses gfortran's.
  [[nodiscard]] Args mpiModuleForFlang(const DriverCall::InputFile &source) const;
  bool compile(ObjectCache &objects, const DriverCall::InputFile &source, const std::string &object);
  [[nodiscard]] bool isGenerated(const JournalEntry &entry) const;
  /// A configure script of the project's own goes by the warnings on its test programs, and by -Werror.
  void warnAsWithoutUs(const Args &own, JournalEntry &entry) const;
  bool finishCompiling(JournalEntry &entry, const std::string &object, const Strings &files) const;
  void writeRule(const std::string &target, const Strings &files) const;
  bool compileVerbatim();

  // wrapped_link.cpp
  bool link(const Args &given);
  /// The objects of the sources among its arguments are never seen, so they go by the program's digest.
  bool linkVerbatim();
  [[nodiscard]] Args addedToLink() const;
  [[nodiscard]] JournalEntry entryForLink(const Strings &inputs) const;
  bool finishLinking(JournalEntry &entry) const;
  /// Makes the program a script that starts it under the runner, whoever calls it and wherever it is moved.
  /// The script carries the program, in which build systems look for strings.
  void putBehindScript() const;

  WrapperOrders orders;
  Language language;
  Args typed;
  Args arguments;
  DriverCall call;
};

} // namespace wrongcode
