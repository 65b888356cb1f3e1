// What wrongcode and its compiler wrapper tell each other through files.
#pragma once

#include "support/process.h"
#include "toolchain/flags.h"
#include "toolchain/link_inputs.h"
#include "toolchain/toolchain.h"

#include <map>

namespace wrongcode {

/// How to compile one source.
struct UnitOrders {
  Args flags{};
  bool asBuilt = false;
  std::string salt{}; ///< Of the compiler, and of what a wrapper script makes of these flags.
  Args compiler{};    ///< In place of the driver, unless empty.
  bool hasText = false;
  std::string text{}; ///< In place of the file's.
  std::string stub{}; ///< The object, unless empty. Then nothing is compiled.

  bool operator==(const UnitOrders &) const = default;
};

struct WrapperOrders {
  struct Driver {
    Args command;
    Strings systemFolders;
  };

  fs::path buildDir; ///< Holds the tree, the journal and the wrapper's scripts.
  fs::path tree;     ///< The copy that is being built.
  fs::path original; ///< The user's.
  fs::path journal;
  fs::path cache;
  fs::path locks; ///< A folder that all the builds of this invocation share.
  uint64_t cacheSize = 0;
  double seconds = 0;
  uint64_t memory = 0;

  Family family = Family::Gcc;
  bool verbatim =
      false; ///< The build's commands stay as they are, with the usual flags or `linkFlags` after them.
  Driver c;
  Driver cxx;
  Driver fortran; ///< Its command is empty if the toolchain has none.
  std::string salt;
  std::string nativeSalt; ///< For a file that asks for -march=native.
  std::string frontEnd;

  Args linkFlags;
  bool linksAsBuilt = false;
  UnitOrders usual;
  /// The exceptions, by unit or by source. Each goes in a file of its own, for a wrapper needs only one: see `ordersFor`.
  std::map<std::string, UnitOrders> ofUnits;
  Args probeFlags;   ///< For the build system's own trial programs, so that all cells are configured alike.
  Args unknownFlags; ///< The project's own that this compiler does not have.
  Args unknownToFortran;
  Args
      fortranLibraries; ///< For a link by another driver than Fortran's, which the project may have set up for another.
  Strings extraObjects;       ///< For programs.
  std::string runtimeLibrary; ///< The same, for shared libraries; may be empty.
  std::string startObject;    ///< For programs and shared libraries; may be empty.
  Args runner;
  bool recordsCalls = false;     ///< The journal gets all that it takes to repeat a call.
  fs::path calls;                ///< If not empty, each program writes down there how it was called.
  bool loaderNotesCalls = false; ///< Then only a static one has to.

  [[nodiscard]] const Driver &driverFor(Language language) const {
    return language == Language::C ? c : language == Language::Fortran ? fortran : cxx;
  }
  [[nodiscard]] fs::path file() const { return buildDir / "orders"; }
  /// It exists once the build has precompiled a header.
  [[nodiscard]] fs::path precompiledMark() const { return buildDir / "marks/precompiled"; }
  /// It exists once the build has done what may depend on the cell, or has worked outside `buildDir`.
  [[nodiscard]] fs::path dependentMark() const { return buildDir / "marks/dependent"; }
};

/// One compilation or link. Its paths are relative to the tree where they lie in it.
struct JournalEntry {
  enum Product : uint8_t { C, Cxx, Fortran, Foreign, Program, Library };

  Product kind = C;
  std::string source;
  std::string output;
  std::string folder;
  Args ownFlags;
  Strings files;        ///< Those of the tree that it read, from `folder`.
  Strings outsideFiles; ///< The others, but for the system's.
  std::vector<LinkInput> inputs;
  Ending ending;
  std::string out;
  std::string err;
  Digest outsideSource; ///< Of a source that is not in the tree, and may be gone after the build.
  Digest made;
  Digest code;       ///< As `ObjectFacts` has it.
  Digest written;    ///< Of `output`, where it is that file. A script around a program is part of this.
  int64_t ended = 0; ///< By the clock that stamps files.

  /// The call, if the orders have `recordsCalls`.
  Language driver = Language::C;
  Args arguments;
  Args environment;

  /// Whether it is a compilation that got a cell's flags. `Product` starts as `Language` does.
  [[nodiscard]] bool isOfCell() const { return kind <= Fortran; }
  [[nodiscard]] bool isLink() const { return kind >= Program; }
  /// It names the same compilation in every build, even if that works in a temporary folder, as f2py does.
  [[nodiscard]] std::string unit() const;
};

void writeOrders(const WrapperOrders &orders);
WrapperOrders readOrders(const fs::path &file);
UnitOrders ordersFor(const WrapperOrders &orders, const JournalEntry &entry);

/// Each changes with all of the orders that bears on that job. Only for those that `writeOrders` is given.
Digest digestOfOrdersFor(const WrapperOrders &orders, const JournalEntry &compilation);
Digest digestOfLinkOrders(const WrapperOrders &orders);

void addToJournal(const fs::path &journal, const JournalEntry &entry);

/// The entries that have been added since the last call, oldest first.
std::vector<JournalEntry> takeFromJournal(const fs::path &journal);

/// A configure script of the project's own removes its trial programs, sources and all.
void dropTrialPrograms(std::vector<JournalEntry> &entries, const fs::path &tree);

} // namespace wrongcode
