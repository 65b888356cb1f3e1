#include "kernel/project/configure_steps.h"

#include "execute/snapshot.h"
#include "kernel/project/tree.h"

#include <array>

namespace wrongcode {
namespace {

bool configures(const Args &command) {
  constexpr std::array scripts = {"configure", "autoreconf", "autogen.sh", "bootstrap", "bootstrap.sh"};
  constexpr std::array otherJobsOfCMake = {"--build", "--install", "--workflow", "-E", "-P"};
  const std::string program = fs::path(command[0]).filename();
  if (program == "cmake")
    return std::ranges::find_first_of(command, otherJobsOfCMake) == command.end();
  return contains(scripts, program) || (program == "meson" && contains(command, "setup"));
}

void copyChangedSince(int64_t time, const fs::path &from, const fs::path &to,
                      const std::set<fs::path> &leftOut = {}) {
  fs::create_directories(to);
  for (const fs::directory_entry &entry : fs::recursive_directory_iterator(from)) {
    const fs::path copy = to / entry.path().lexically_relative(from);
    if (entry.is_symlink()) {
      fs::remove(copy);
      fs::copy_symlink(entry, copy);
    } else if (entry.is_directory()) {
      fs::create_directory(copy);
    } else if (Snapshot::changeTimeOf(entry.path()) >= time && !leftOut.contains(entry)) {
      fs::remove(copy);
      fs::copy_file(entry, copy);
      fs::last_write_time(copy, entry.last_write_time());
    }
  }
}

} // namespace

size_t countConfigureSteps(const std::vector<Args> &commands) {
  return std::ranges::find_if_not(commands, configures) - commands.begin();
}

TreeChanges::TreeChanges(fs::path tree)
    : tree(std::move(tree)), started(Snapshot::now()), filesBefore(filesBelow(this->tree)) {}

std::vector<fs::path> TreeChanges::files() const {
  std::vector<fs::path> files = filesBelow(tree);
  std::erase_if(files, [&](const fs::path &file) {
    return Snapshot::changeTimeOf(file) < started || isLeftover(file);
  });
  return files;
}

void TreeChanges::save(const fs::path &folder, const std::set<fs::path> &leftOut) const {
  try {
    if (std::ranges::all_of(filesBefore, [](const fs::path &file) { return fs::exists(file); }))
      copyChangedSince(started, tree, folder, leftOut);
  } catch (const fs::filesystem_error &) {
    removeTree(folder);
  }
}

void TreeChanges::restore(const fs::path &folder, const fs::path &tree) { copyChangedSince(0, folder, tree); }

} // namespace wrongcode
