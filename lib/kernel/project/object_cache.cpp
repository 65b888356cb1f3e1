#include "kernel/project/object_cache.h"

#include "toolchain/dependencies.h"
#include "toolchain/toolchain.h"

#include <array>
#include <fmt/format.h>

namespace wrongcode {
namespace {

/// The cache holds one file for a compilation, and knows of headers as its only other inputs.
bool hasSideFiles(const Words &command) {
  constexpr std::array flags = {"--coverage",    "-fprofile-",    "-ftest-coverage", "-gsplit-dwarf",
                                "-save-temps",   "-fmodule",      "-fdeps-",         "-ftime-trace",
                                "-fstack-usage", "-fauto-profile"};
  return std::ranges::any_of(command, [&](const std::string &word) { return startsWithAny(word, flags); });
}

/// Not a link: the time of a cache entry changes when it is used, and make goes by times.
void copyObject(const fs::path &from, const fs::path &to) {
  writeFile(to, readFile(from, "object", 4 * GiB));
}

} // namespace

void runTool(const WrapperOrders &orders, const Words &command, JournalEntry &entry) {
  ProcessResult result = runProcess({command, compilerEnvironment(), fs::current_path()},
                                    {Seconds(orders.seconds), orders.memory, 64 * MiB});
  entry.ending = result.ending;
  entry.out = std::move(result.out);
  entry.err = std::move(result.err);
}

Digest ObjectCache::keyOf(const Words &command) {
  Hasher key;
  key.add(orders.salt).add(command).add(orders.original.string());
  key.add(fs::current_path().lexically_relative(orders.tree).string());
  for (const std::string &variable : compilerEnvironment())
    if (!variable.starts_with("SOURCE_DATE_EPOCH=")) // a source that asks for the date is not cached
      key.add(variable);
  for (const std::string &file : filesNamedBy(command))
    key.add(file == command[0] ? "" : snapshot.digest(file));
  if (hasText(join(command, " "), "=native"))
    key.add(orders.nativeSalt);
  return key.digest();
}

std::optional<Words> ObjectCache::fetch(const Digest &key, const fs::path &object, JournalEntry &entry) {
  const auto result = cache.find(key);
  const auto reads = result ? cache.readsOf(key) : std::nullopt;
  const TemporaryFolder folder(scratch());
  if (!reads || !store.fetchFile(result->output, folder.path() / "object"))
    return std::nullopt;
  copyObject(folder.path() / "object", object);
  entry.out = result->out.read();
  entry.err = result->err.read();
  entry.made = result->output;
  return reads->files;
}

Words ObjectCache::compile(const Words &command, Language language, const fs::path &object,
                           JournalEntry &entry) {
  const Digest key = keyOf(command);
  const Digest keyInThisTree = Hasher().add(key).add(orders.tree.string()).digest();
  for (const Digest &one : {key, keyInThisTree})
    if (auto files = fetch(one, object, entry))
      return std::move(*files);

  const TemporaryFolder folder(scratch());
  const fs::path rule = folder.path() / "rule";
  runTool(orders,
          command + orders.listingFlags +
              Words{fmt::format("-fdebug-prefix-map={}={}", orders.tree.string(), orders.original.string()),
                    "-o", object, "-MD", "-MF", rule, "-MT", "object"},
          entry);
  const auto made = entry.ending.succeeded() ? digestOfFile(object) : std::nullopt;
  if (!made)
    return {};
  entry.made = *made;
  copyObject(object, folder.path() / "object");
  store.putFile(*made, folder.path() / "object");
  const Reads reads = compileReads(rule, (language == Language::C ? orders.c : orders.cxx).systemFolders,
                                   includeFoldersOf(command));
  const bool namesThisTree = std::ranges::any_of(reads.files, [&](const std::string &file) {
    return !file.starts_with('/') && hasText(tryReadFile(file).value_or(""), orders.tree.string());
  });
  // The assembler has includes of its own, which no list names.
  if (reads.cacheable && entry.kind != JournalEntry::Foreign && !hasSideFiles(command))
    cache.put(namesThisTree ? keyInThisTree : key,
              {{}, spool.put(entry.out), spool.put(entry.err), *made, {}}, reads);
  return reads.files;
}

} // namespace wrongcode
