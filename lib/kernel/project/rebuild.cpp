#include "kernel/project/rebuild.h"

#include "kernel/project/wrapper.h"
#include "support/error.h"
#include "support/log.h"
#include "support/resources.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

bool links(const Recording::Call &call) { return call.back().isLink(); }

Digest keyOfCompiling(const Recording &recording, size_t call, const WrapperOrders &orders) {
  Hasher key;
  key.add(recording.saved.string()).add(std::to_string(call));
  for (const JournalEntry &entry : recording.calls[call])
    key.add(entry.isLink() ? "" : digestOfOrdersFor(orders, entry));
  return key.digest();
}

/// A link may read files that its command does not name, so it counts as depending on every compilation.
std::vector<Digest> keysOfCalls(const Recording &recording, const WrapperOrders &orders) {
  std::vector<Digest> keys(recording.calls.size());
  for (size_t call = 0; call < keys.size(); ++call)
    keys[call] = keyOfCompiling(recording, call, orders);
  const Digest ofLinks = Hasher().add(keys).add(digestOfLinkOrders(orders)).digest();
  for (size_t call = 0; call < keys.size(); ++call)
    if (links(recording.calls[call]))
      keys[call] = Hasher().add(keys[call]).add(ofLinks).digest();
  return keys;
}

size_t lastCallBehind(const Recording::CompiledFile &file) {
  size_t last = 0;
  for (const Recording::Part &part : file.parts)
    for (const auto &[call, entry] : part.makers)
      last = std::max(last, call);
  return last;
}

} // namespace

std::optional<std::set<fs::path>> filesToUpdate(const Recording &recording, const std::set<fs::path> &used,
                                                const std::set<std::string> &varying) {
  std::set<fs::path> found;
  for (std::vector<fs::path> waiting(used.begin(), used.end()); !waiting.empty();) {
    const fs::path name = std::move(waiting.back());
    waiting.pop_back();
    const auto file = recording.files.find(name);
    if (file != recording.files.end() ? file->second.parts.empty() : varying.contains(name))
      return std::nullopt;
    if (file == recording.files.end() || !found.insert(name).second)
      continue;
    for (const Recording::Part &part : file->second.parts)
      for (const auto &[call, entry] : part.makers)
        for (const LinkInput &input : recording.calls[call][entry].inputs)
          if (const fs::path &real = recording.realNames.at(input.name);
              waiting.empty() || waiting.back() != real)
            waiting.push_back(real);
  }
  return found;
}

void keepResultsOf(const Recording &recording, const WrapperOrders &orders, ProjectHistory &history) {
  for (size_t call = 0; call < recording.calls.size() && !orders.verbatim; ++call)
    if (!links(recording.calls[call]))
      history.calls.get(keyOfCompiling(recording, call, orders), [&] {
        Recording::Call result = recording.calls[call];
        for (JournalEntry &entry : result)
          entry.environment = {};
        return result;
      });
}

bool Rebuild::go(std::set<fs::path> toUpdate, const std::set<std::string> &varying) {
  restore();
  keys = keysOfCalls(recording, orders);
  std::vector<size_t> changed;
  for (size_t call = 0; call < recording.calls.size(); ++call)
    if (!links(recording.calls[call]) && !reuse(call))
      changed.push_back(call);
  for (const size_t call : changed)
    for (const JournalEntry &entry : recording.calls[call])
      if (recording.files.contains(entry.output) && !recording.files.at(entry.output).parts.empty())
        toUpdate.insert(entry.output);

  for (const auto &[name, file] : recording.files)
    if (!toUpdate.contains(name))
      watched.push_back(orders.tree / name);
  for (const std::string &name : varying)
    if (!recording.files.contains(name))
      watched.push_back(orders.tree / name);
  try {
    watcher.emplace(watched);
  } catch (const Error &) { // Linux allows no more watches
    return false;
  }

  std::vector<std::pair<size_t, fs::path>> inOrder;
  inOrder.reserve(toUpdate.size());
  for (const fs::path &name : toUpdate)
    inOrder.emplace_back(lastCallBehind(recording.files.at(name)), name);
  std::ranges::sort(inOrder);
  const bool succeeded =
      execute(changed) && std::ranges::all_of(inOrder, [&](const auto &file) { return update(file.second); });
  logDetail(
      fmt::format("rebuild: {} of {} repeated", executed.size(), counted(recording.calls.size(), "command")));
  return succeeded;
}

std::vector<JournalEntry> Rebuild::entries() const {
  std::vector<JournalEntry> all;
  for (const auto &[call, result] : results)
    append(all, result);
  return all;
}

void Rebuild::restore() const {
  TreeChanges::restore(recording.saved, orders.tree);
  for (const auto &[name, file] : recording.files) {
    fs::remove(orders.tree / name);
    writeFile(orders.tree / name, "");
    fs::resize_file(orders.tree / name, file.size);
    setAttributes(name);
  }
}

/// A run that goes through make or Ninja then finds nothing to do.
void Rebuild::setAttributes(const fs::path &name) const {
  const Recording::CompiledFile &file = recording.files.at(name);
  fs::permissions(orders.tree / name, file.permissions | fs::perms::owner_write);
  fs::last_write_time(orders.tree / name, file.time);
}

bool Rebuild::reuse(size_t call) {
  const Recording::Call *earlier = history.calls.find(keys[call]);
  if (earlier != nullptr)
    results[call] = *earlier;
  return earlier != nullptr;
}

bool Rebuild::execute(const std::vector<size_t> &calls) {
  std::atomic<bool> allWell = true;
  executor.forEach(calls.size(), [&](size_t i) {
    const JournalEntry &first = recording.calls[calls[i]][0];
    const Args wrapper = {ownProgram(), std::string(WrapperOption), orders.file(),
                          driverLanguageOf(first.driver)};
    if (allWell &&
        (!fs::is_directory(orders.tree / first.folder) ||
         !run(wrapper + first.arguments, first.environment, orders.tree / first.folder).ending.succeeded()))
      allWell = false;
  });
  std::map<std::string, size_t> writers;
  for (const size_t call : calls)
    for (const JournalEntry &entry : recording.calls[call])
      writers[entry.output] = call;
  for (JournalEntry &entry : takeFromJournal(orders.journal)) {
    if (entry.isLink() && !entry.written.empty())
      buildDir.put(orders.tree / entry.output);
    entry.inputs = {}; // nothing reads them, and a link has one for each member of an archive
    results[writers.at(entry.output)].push_back(std::move(entry));
  }
  if (allWell)
    append(executed, calls);
  return allWell;
}

/// Nothing if a link fails, or if makers that once gave the same bytes no longer do.
std::optional<Digest> Rebuild::digestNow(const Recording::Part &part) {
  std::set<Digest> digests;
  for (const auto &[call, entry] : part.makers) {
    if (!results.contains(call) && !reuse(call) && !execute({call}))
      return std::nullopt;
    digests.insert(results[call].at(entry).written);
  }
  if (digests.size() > 1)
    return std::nullopt;
  return digests.empty() ? digestOf(part.bytes) : *digests.begin();
}

std::optional<Digest> Rebuild::archiveOf(const std::vector<Recording::Part> &parts) {
  Strings members;
  for (const Recording::Part &part : parts) {
    const auto digest = digestNow(part);
    if (!digest)
      return std::nullopt;
    members.push_back(*digest);
  }
  const Digest &made = history.archives.get(Hasher().add(members).digest(), [&] {
    const TemporaryFolder folder(buildDir.path());
    Args command = {"ar", "qcsD", "archive"};
    for (size_t i = 0; i < parts.size(); ++i) {
      const fs::path member = folder.path() / command.emplace_back(fmt::format("{}.o", i));
      if (parts[i].makers.empty())
        writeFile(member, parts[i].bytes);
      else if (!buildDir.fetch(members[i], member))
        return Digest();
    }
    return run(command, {}, folder.path()).ending.succeeded() ? buildDir.put(folder.path() / "archive") : "";
  });
  return made.empty() ? std::nullopt : std::optional(made);
}

bool Rebuild::update(const fs::path &name) {
  const Recording::CompiledFile &file = recording.files.at(name);
  const auto digest = file.isArchive ? archiveOf(file.parts) : digestNow(file.parts[0]);
  const auto bytes = digest ? buildDir.read(*digest) : std::nullopt;
  if (!bytes)
    return false;
  writeFile(orders.tree / name, *bytes);
  setAttributes(name);
  return true;
}

std::vector<fs::path> Rebuild::finish() {
  std::vector<fs::path> opened = watcher ? watcher->opened(watched) : std::vector<fs::path>();
  for (fs::path &file : opened)
    file = file.lexically_relative(orders.tree);
  for (const size_t call : opened.empty() ? executed : std::vector<size_t>())
    history.calls.get(keys[call], [&] { return results[call]; });
  return opened;
}

} // namespace wrongcode
