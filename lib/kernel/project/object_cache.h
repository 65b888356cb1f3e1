#pragma once

#include "execute/step_cache.h"
#include "kernel/project/journal.h"

namespace wrongcode {

/// Compiles one file of a project in the current folder, unless the cache has its object.
class ObjectCache {
public:
  explicit ObjectCache(const WrapperOrders &orders) : orders(orders), store(orders.cache, orders.cacheSize) {}

  struct Compilation {
    Args command;
    Args naming; ///< Ends the command, where that does not name the object itself.
    std::string salt;
    Language language;
    fs::path source;
    fs::path object;
  };

  /// Fills in how it went, and gives all the files that were read.
  Strings compile(const Compilation &compilation, JournalEntry &entry);

  /// Stores an object, and gives its digest.
  Digest keep(std::string_view object) { return store.putBytes(object); }

  [[nodiscard]] const fs::path &scratch() const { return store.scratch(); }

private:
  [[nodiscard]] std::string withoutPlace(const std::string &text) const;
  [[nodiscard]] bool dependsOnPlace(const Args &command, const Reads &reads, std::string_view object) const;
  Digest keyOf(const Args &command, const std::string &salt);
  std::optional<Strings> fetch(const Digest &key, const fs::path &object, JournalEntry &entry);
  /// Puts back the module files of a Fortran source. False if the cache lacks one.
  bool fetchModules(const Digest &key, const std::vector<Strings> &modules);
  void keepModules(const Digest &key, const std::vector<Strings> &modules, const Reads &reads);
  Reads runCompiler(const Compilation &compilation, JournalEntry &entry);

  const WrapperOrders &orders;
  Store store;
  Snapshot snapshot;
  Spool spool{store.scratch()};
  StepCache cache{store, snapshot, spool};
};

/// A path into the tree as seen from the current folder, which is the same in every copy. Any other as it is.
std::string fromHere(const WrapperOrders &orders, const std::string &path);

/// Runs a compiler or a linker in the current folder, and fills in how it went.
void runTool(const WrapperOrders &orders, const Args &command, JournalEntry &entry);

} // namespace wrongcode
