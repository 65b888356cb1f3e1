#include "kernel/project/journal.h"

#include "execute/build_dir.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>
#include <unistd.h>

namespace wrongcode {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ending, kind, code)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ObjectFacts, code, sources, isFromCompiler, hasInterpreter)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LinkInput, name, content, onDemand, facts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WrapperOrders::Driver, command, systemFolders)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitOrders, flags, asBuilt, salt, compiler, hasText, text, stub)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WrapperOrders, buildDir, tree, original, journal, cache, locks, cacheSize,
                                   seconds, memory, c, cxx, fortran, unknownToFortran, fortranLibraries, salt,
                                   nativeSalt, frontEnd, family, verbatim, linkFlags, linksAsBuilt, usual,
                                   probeFlags, unknownFlags, extraObjects, runtimeLibrary, startObject,
                                   runner, recordsCalls, calls, loaderNotesCalls)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JournalEntry, kind, source, output, folder, ownFlags, files, inputs,
                                   ending, out, err, made, code, outsideFiles, written, ended, driver,
                                   arguments, environment, outsideSource)

namespace {

// CBOR, for paths and messages need not be UTF-8.
std::string packed(const nlohmann::json &value) {
  std::string bytes;
  nlohmann::json::to_cbor(value, bytes);
  return bytes;
}

void writePacked(const fs::path &file, const nlohmann::json &value) { writeFile(file, packed(value)); }

nlohmann::json readPacked(const fs::path &file) {
  return nlohmann::json::from_cbor(readFile(file, "file", 4 * GiB));
}

fs::path fileOfUnit(const WrapperOrders &orders, const std::string &unit) {
  return orders.buildDir / "units" / digestOf(unit);
}

} // namespace

void writeOrders(const WrapperOrders &orders) {
  writePacked(orders.file(), orders);
  for (const auto &[unit, own] : orders.ofUnits)
    writePacked(fileOfUnit(orders, unit), own);
}

std::string JournalEntry::unit() const {
  const std::string name = source + "\n" + output;
  return source.starts_with('/') || output.starts_with('/') ? BuildDir::withoutTemporaryFolders(name) : name;
}

UnitOrders ordersFor(const WrapperOrders &orders, const JournalEntry &entry) {
  for (const std::string &name : {entry.unit(), entry.source})
    if (const fs::path file = fileOfUnit(orders, name); fs::exists(file))
      return readPacked(file);
  return orders.usual;
}

Digest digestOfOrdersFor(const WrapperOrders &orders, const JournalEntry &compilation) {
  auto own = orders.ofUnits.find(compilation.unit());
  own = own != orders.ofUnits.end() ? own : orders.ofUnits.find(compilation.source);
  const UnitOrders &unit = own != orders.ofUnits.end() ? own->second : orders.usual;
  return !unit.stub.empty() ? digestOf(unit.stub)
                            : Hasher()
                                  .add(packed(unit))
                                  .add(orders.salt)
                                  .add(orders.frontEnd)
                                  .add(orders.unknownFlags)
                                  .add(orders.unknownToFortran)
                                  .digest();
}

Digest digestOfLinkOrders(const WrapperOrders &orders) {
  Hasher hasher;
  hasher.add(packed(orders));
  for (const std::string &object : orders.extraObjects)
    hasher.add(digestOfFile(object).value_or(""));
  return hasher.digest();
}

WrapperOrders readOrders(const fs::path &file) { return readPacked(file); }

void addToJournal(const fs::path &journal, const JournalEntry &entry) {
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  const fs::path file = journal / fmt::format("{:020}-{}", now, getpid());
  writePacked(file.string() + ".draft", entry);
  fs::rename(file.string() + ".draft", file);
}

void dropTrialPrograms(std::vector<JournalEntry> &entries, const fs::path &tree) {
  std::set<Digest> gone;
  for (const JournalEntry &entry : entries)
    if (!entry.isLink() && !fs::exists(tree / entry.source))
      gone.insert(entry.made);
  std::erase_if(entries, [&](const JournalEntry &entry) {
    return !fs::exists(tree / entry.output) && std::ranges::any_of(entry.inputs, [&](const LinkInput &input) {
      return gone.contains(input.content);
    });
  });
  for (const JournalEntry &entry : entries)
    for (const LinkInput &input : entry.inputs)
      gone.erase(input.content);
  std::erase_if(entries, [&](const JournalEntry &entry) {
    return gone.contains(entry.made) && !fs::exists(tree / entry.source);
  });
}

std::vector<JournalEntry> takeFromJournal(const fs::path &journal) {
  std::vector<fs::path> files(fs::directory_iterator(journal), {});
  std::ranges::sort(files);
  std::vector<JournalEntry> entries;
  for (const fs::path &file : files) {
    if (!file.has_extension())
      entries.push_back(readPacked(file));
    fs::remove(file);
  }
  return entries;
}

} // namespace wrongcode
