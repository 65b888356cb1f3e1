#include "kernel/project/recording.h"

#include "execute/snapshot.h"
#include "kernel/project/tree.h"

namespace wrongcode {
namespace {

using Makers = std::map<Digest, std::vector<std::pair<size_t, size_t>>>;

/// Nothing where two calls write one file, or one works outside the tree.
std::optional<std::vector<Recording::Call>> callsAmong(const std::vector<JournalEntry> &entries) {
  std::vector<Recording::Call> calls;
  std::map<Digest, size_t> numbers;
  std::map<std::string, size_t> writers;
  for (const JournalEntry &entry : entries) {
    const Digest name = Hasher().add(entry.folder).add(entry.arguments).digest();
    const size_t number = numbers.try_emplace(name, calls.size()).first->second;
    if (entry.output.empty() || entry.output.starts_with('/') || entry.folder.starts_with('/') ||
        writers.try_emplace(entry.output, number).first->second != number)
      return std::nullopt;
    Recording::Call &call = number < calls.size() ? calls[number] : calls.emplace_back();
    if (std::ranges::count(call, entry.unit(), &JournalEntry::unit) == 0)
      call.push_back(entry);
  }
  return calls;
}

std::vector<Recording::Part> partsOfArchive(const fs::path &file, const Makers &makers) {
  std::vector<Recording::Part> parts;
  for (std::string &member : membersOf(file))
    if (const auto found = makers.find(digestOf(member)); found != makers.end())
      parts.push_back({.makers = found->second});
    else if (const ObjectFacts facts = readObject(member); !facts.isFromCompiler && !facts.code.empty())
      parts.push_back({.bytes = std::move(member)}); // an assembler's
    else
      return {};
  return parts;
}

/// Two libraries may each have a copy of one source. An archive's is that which lies among its other members.
std::vector<Recording::Part> withTwinsToldApart(std::vector<Recording::Part> members,
                                                const std::vector<Recording::Call> &calls) {
  const auto folderOf = [&](const std::pair<size_t, size_t> &maker) {
    return fs::path(calls[maker.first][maker.second].output).parent_path();
  };
  std::set<fs::path> folders;
  for (const Recording::Part &member : members)
    if (member.makers.size() == 1)
      folders.insert(folderOf(member.makers[0]));
  const auto isElsewhere = [&](const auto &maker) { return !folders.contains(folderOf(maker)); };
  for (Recording::Part &member : members)
    if (!std::ranges::all_of(member.makers, isElsewhere))
      std::erase_if(member.makers, isElsewhere);
  return members;
}

} // namespace

std::optional<Recording> recordBuild(const fs::path &tree, const std::vector<JournalEntry> &entries,
                                     const TreeChanges &changes, const fs::path &saved) {
  auto calls = callsAmong(entries);
  if (!calls)
    return std::nullopt;
  Recording recording{std::move(*calls), {}, saved};
  Makers makers;
  std::map<fs::path, std::pair<size_t, size_t>> writers;
  for (size_t call = 0; call < recording.calls.size(); ++call)
    for (size_t i = 0; const JournalEntry &entry : recording.calls[call]) {
      makers[entry.written].emplace_back(call, i);
      writers[entry.output] = {call, i++};
      for (const LinkInput &input : entry.inputs)
        if (!recording.realNames.contains(input.name))
          recording.realNames[input.name] = fs::weakly_canonical(tree / input.name).lexically_relative(tree);
    }

  std::set<fs::path> leftOut;
  for (const fs::path &file : changes.files()) {
    const fs::path name = file.lexically_relative(tree);
    const auto found = makers.find(digestOfFile(file).value_or(""));
    if (found == makers.end() && !isCompiledFile(file) && !writers.contains(name))
      continue;
    leftOut.insert(file);
    if (name.extension() == ".real") // a program behind a script unpacks itself there
      continue;
    Recording::CompiledFile &made = recording.files[name];
    made = {
        {}, isArchive(file), fs::file_size(file), fs::status(file).permissions(), fs::last_write_time(file)};
    if (made.isArchive)
      made.parts = withTwinsToldApart(partsOfArchive(file, makers), recording.calls);
    else if (found != makers.end() && writers.contains(name) && contains(found->second, writers[name]))
      made.parts = {{.makers = {writers[name]}}};
    else if (found != makers.end())
      made.parts = {{.makers = found->second}};
  }
  changes.save(saved, leftOut);
  return fs::exists(saved) ? std::optional(std::move(recording)) : std::nullopt;
}

std::map<std::string, Digest> filesGenerated(const fs::path &tree, const std::vector<JournalEntry> &entries) {
  std::map<std::string, Digest> digests;
  for (const fs::path &file : entries.empty() ? std::vector<fs::path>() : filesBelow(tree))
    if (const fs::path name = file.lexically_relative(tree);
        Snapshot::changeTimeOf(file) >= entries[0].ended && mayHoldResults(name) && !isCompiledFile(file))
      digests[name] = digestOf(replaceAll(tryReadFile(file).value_or(""), tree.parent_path().string(), ""));
  return digests;
}

} // namespace wrongcode
