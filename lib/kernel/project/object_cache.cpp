#include "kernel/project/object_cache.h"

#include "support/pattern.h"
#include "toolchain/compiler_family.h"
#include "toolchain/dependencies.h"
#include "toolchain/fortran/inputs.h"
#include "toolchain/toolchain.h"

#include <fmt/format.h>
#include <sys/file.h>

namespace wrongcode {
namespace {

constexpr std::string_view PlaceMarker = "$WRONGCODE_PLACE";

/// Not a link: the time of a cache entry changes when it is used, and make goes by times.
void copyObject(const fs::path &from, const fs::path &to) {
  writeFile(to, readFile(from, "object", 4 * GiB));
}

} // namespace

std::string fromHere(const WrapperOrders &orders, const std::string &path) {
  const fs::path here = fs::current_path();
  return isWithin(path, orders.tree) && isWithin(here, orders.tree)
             ? fs::path(path).lexically_relative(here).string()
             : path;
}

void runTool(const WrapperOrders &orders, const Args &command, JournalEntry &entry) {
  ProcessResult result = runProcess({command, compilerEnvironment(), fs::current_path()},
                                    {Seconds(orders.seconds), orders.memory, 64 * MiB});
  entry.ending = result.ending;
  entry.out = std::move(result.out);
  static const Pattern colour(R"(\x1b\[[0-9;]*[mK])"); // Meson asks for it always
  entry.err = colour.removeFrom(result.err);
}

std::string ObjectCache::withoutPlace(const std::string &text) const {
  return replaceAll(text, orders.buildDir.string(), PlaceMarker);
}

/// Whether another copy of the tree would give another object. A compiler can scatter a string over
/// instructions, and LTO compresses it, so a look at the object is not enough.
bool ObjectCache::dependsOnPlace(const Args &command, const Reads &reads, std::string_view object) const {
  const std::string &buildDir = orders.buildDir.native();
  const auto namesPlace = [&](const Args &words) { return hasText(join(words, " "), buildDir); };
  const bool hasFullPaths = namesPlace(command);
  const auto showsPlace = [&](const std::string &file) {
    const std::string text = file.starts_with('/') ? "" : tryReadFile(file).value_or("");
    return hasText(text, buildDir) || (hasFullPaths && hasText(text, "__FILE__"));
  };
  return hasText(object, buildDir) || (hasFullPaths && hasFlagStarting(command, "-flto")) ||
         namesPlace(
             filterFlags(command, [](const Flag &flag) { return hasProperty(flag, flag_is::Macro); })) ||
         std::ranges::any_of(reads.files, showsPlace);
}

Digest ObjectCache::keyOf(const Args &command, const std::string &salt) {
  Hasher key;
  key.add(orders.salt).add(salt).add(orders.original.string());
  for (const std::string &word : command)
    key.add(withoutPlace(word));
  key.add(fs::current_path().lexically_relative(orders.tree).string());
  for (const std::string &variable : compilerEnvironment())
    if (!variable.starts_with("SOURCE_DATE_EPOCH=")) // a source that asks for the date is not cached
      key.add(withoutPlace(variable));
  const auto isInput = [](const Flag &flag) {
    return flag[0].starts_with('-') && !hasProperty(flag, flag_is::NamingOutput | flag_is::DependencyOutput);
  };
  for (const std::string &file : filesNamedBy(filterFlags(command, isInput), fs::current_path()))
    key.add(snapshot.digest(file));
  if (hasText(join(command, " "), "=native"))
    key.add(orders.nativeSalt);
  return key.digest();
}

std::optional<Strings> ObjectCache::fetch(const Digest &key, const fs::path &object, JournalEntry &entry) {
  const auto result = cache.find(key);
  const auto reads = result ? cache.readsOf(key) : std::nullopt;
  const TemporaryFolder folder(scratch());
  if (!reads || !store.fetchFile(result->output, folder.path() / "object"))
    return std::nullopt;
  copyObject(folder.path() / "object", object);
  entry.out = result->out.read();
  entry.err = replaceAll(result->err.read(), PlaceMarker, orders.buildDir.string());
  entry.made = result->output;
  return reads->files;
}

bool ObjectCache::fetchModules(const Digest &key, const std::vector<Strings> &modules) {
  return std::ranges::all_of(modules, [&](const Strings &files) {
    bool isFound = false;
    for (const std::string &file : files) {
      const auto result = cache.find(Hasher().add(key).add(withoutPlace(file)).digest());
      if (!result)
        continue;
      const TemporaryFolder folder(scratch());
      if (!store.fetchFile(result->output, folder.path() / "module"))
        return false;
      // Another compiler may be reading it, so it is replaced in one step.
      makeFolders(fs::absolute(file).parent_path());
      copyObject(folder.path() / "module", file + ".new");
      fs::rename(file + ".new", file);
      isFound = true;
    }
    return isFound;
  });
}

void ObjectCache::keepModules(const Digest &key, const std::vector<Strings> &modules, const Reads &reads) {
  for (const Strings &files : modules)
    for (const std::string &file : files)
      if (const auto bytes = tryReadFile(file))
        cache.put(Hasher().add(key).add(withoutPlace(file)).digest(), {{}, {}, {}, keep(*bytes), {}}, reads);
}

Reads ObjectCache::runCompiler(const Compilation &compilation, JournalEntry &entry) {
  const Args command = compilation.command + compilation.naming;
  const std::string prefixMap =
      fmt::format("-fdebug-prefix-map={}={}", orders.tree.string(), orders.original.string());
  if (compilation.language == Language::Fortran) {
    runTool(orders, command + (orders.family == Family::Gcc ? Args{prefixMap} : Args()), entry);
    Reads reads = fortranInputsOf({compilation.source, Language::Fortran}, command + Args{"-I."}).reads;
    reads.files.insert(reads.files.begin(), compilation.source);
    return reads;
  }
  const TemporaryFolder folder(scratch());
  const fs::path rule = folder.path() / "rule";
  runTool(orders,
          command + compilerFamily(orders.family).headerListingFlags +
              Args{prefixMap, "-Wp,-v", "-MD", "-MF", rule},
          entry);
  const Strings searched = searchedFolders(entry.err);
  entry.err = withoutSearchedFolders(entry.err);
  return compileReads(rule, orders.driverFor(compilation.language).systemFolders, searched);
}

Strings ObjectCache::compile(const Compilation &compilation, JournalEntry &entry) {
  const auto &[command, naming, salt, language, source, object] = compilation;
  const Digest key = keyOf(command, salt);
  const Digest keyInThisTree = Hasher().add(key).add(orders.tree.string()).digest();
  const auto modules =
      language == Language::Fortran ? moduleFilesOf({source, language}, command) : std::vector<Strings>();
  // Two builds often want the same object at once.
  const FileDescriptor lock = lockFile(orders.locks / key, LOCK_EX);
  for (const Digest &one : {key, keyInThisTree})
    if (auto files = fetch(one, object, entry); files && fetchModules(one, modules))
      return std::move(*files);

  Reads reads = runCompiler(compilation, entry);
  if (!entry.ending.succeeded() || !fs::is_regular_file(object))
    return {};
  const std::string bytes = readFile(object, "object", 4 * GiB);
  entry.made = keep(bytes);
  for (Strings *paths : {&reads.files, &reads.searchFolders})
    for (std::string &path : *paths)
      path = fromHere(orders, path);
  // The assembler has includes of its own, which no list names. Nor does any name all of a precompiled header.
  if (reads.cacheable && entry.kind != JournalEntry::Foreign && areCacheable(command) &&
      !fs::exists(orders.precompiledMark())) {
    const Digest &chosen = dependsOnPlace(command, reads, bytes) ? keyInThisTree : key;
    keepModules(chosen, modules, reads);
    cache.put(chosen, {{}, spool.put(entry.out), spool.put(withoutPlace(entry.err)), entry.made, {}}, reads);
  }
  return reads.files;
}

} // namespace wrongcode
