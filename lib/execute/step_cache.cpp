#include "execute/step_cache.h"

#include <array>

namespace wrongcode {
namespace {

enum EntryField : uint8_t { ReadsKey, ReadsState, OutputDigest, StandardOutput, StandardError, FieldCount };

std::string packWords(const Args &words) { return join(words, std::string_view("\0", 1)); }

Args unpackWords(std::string_view text) {
  const auto pieces = split(text, '\0');
  return {pieces.begin(), pieces.end()};
}

} // namespace

std::shared_ptr<const Strings> usersFilesAmong(Strings files) {
  constexpr std::array systemFolders = {"/usr/", "/lib/", "/lib32/", "/lib64/"};
  constexpr std::array exceptions = {"/usr/local/", "/usr/src/"};
  std::erase_if(files, [&](const std::string &file) {
    return startsWithAny(file, systemFolders) && !startsWithAny(file, exceptions);
  });
  return std::make_shared<const Strings>(std::move(files));
}

StepCache::PathState StepCache::stateOf(const Reads &reads) {
  Hasher state;
  for (const std::string &file : reads.files)
    state.add(snapshot.digest(file));
  return {state.add(snapshot.searchDigest(reads.searchFolders, reads.searchedNames)).digest(),
          usersFilesAmong(reads.files)};
}

std::optional<Reads> StepCache::loadReads(const Digest &key) {
  const auto record = store.record(key);
  if (!record || record->size() != 3)
    return std::nullopt;
  return Reads{unpackWords((*record)[0]), unpackWords((*record)[1]), unpackWords((*record)[2])};
}

std::optional<StepResult> StepCache::find(const Digest &key) {
  const auto record = store.record(key);
  if (!record || record->size() != FieldCount)
    return std::nullopt;
  const Strings &fields = *record;
  const PathState &state = states.get(fields[ReadsKey], [&] {
    const auto reads = loadReads(fields[ReadsKey]);
    return reads ? stateOf(*reads) : PathState();
  });
  if (state.digest != fields[ReadsState])
    return std::nullopt;
  return StepResult{{},
                    spool.put(fields[StandardOutput]),
                    spool.put(fields[StandardError]),
                    fields[OutputDigest],
                    {},
                    state.usersFiles};
}

std::optional<Reads> StepCache::readsOf(const Digest &key) {
  const auto record = store.record(key);
  return record && record->size() == FieldCount ? loadReads((*record)[ReadsKey]) : std::nullopt;
}

void StepCache::put(const Digest &key, const StepResult &result, const Reads &reads) {
  const Strings packed = {packWords(reads.files), packWords(reads.searchFolders),
                          packWords(reads.searchedNames)};
  const Digest readsKey = Hasher().add(packed).digest();
  const PathState &state = states.get("new " + readsKey, [&] {
    store.putRecord(readsKey, packed);
    return stateOf(reads);
  });
  store.putRecord(key, {readsKey, state.digest, result.output, result.out.read(), result.err.read()});
}

} // namespace wrongcode
