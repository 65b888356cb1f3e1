// How much of what a project runs was built with the cell's flags.
#include "kernel/project/build.h"

#include <fmt/format.h>
#include <set>

namespace wrongcode {

std::vector<fs::path> ProjectBuild::runnableFiles() const {
  std::vector<fs::path> files;
  for (const auto &file :
       fs::recursive_directory_iterator(tree(), fs::directory_options::skip_permission_denied))
    if (!file.is_symlink() && file.is_regular_file() &&
        (file.status().permissions() & fs::perms::owner_exec) != fs::perms::none &&
        !file.path().string().ends_with(".real") && file.path().extension() != ".o")
      files.push_back(file.path());
  return files;
}

std::string ProjectBuild::reviewWhatRan(const std::vector<fs::path> &opened) {
  std::set<std::string> ours;
  std::set<Digest> loose; // objects that some other linker may have taken
  for (const JournalEntry &entry : entries)
    if (entry.isLink())
      ours.insert({entry.made, (tree() / entry.output).string()});
    else
      loose.insert(entry.made);
  for (const JournalEntry &entry : entries)
    for (const LinkInput &input : entry.inputs)
      loose.erase(input.content);
  bool oursRan = false;
  for (const fs::path &file : opened)
    if (ours.contains(file) || ours.contains(digestOfFile(file).value_or("none")))
      oursRan = true;
    else if (isCompiledFile(file))
      foreignPrograms.push_back(file.lexically_relative(tree()));
  if (oursRan)
    return "";
  if (foreignPrograms.empty())
    trial.notes.emplace_back(
        "starts none of the programs that it builds; does its run command find the tests?");
  else if (loose.empty())
    return fmt::format(
        "the run starts {}, which was not built through $CC or $CXX, so no flag of a cell was tested. "
        "If an earlier build left it, clean the project; else have the build use those variables",
        foreignPrograms[0]);
  return "";
}

Words ProjectBuild::untestedIn(const JournalEntry &link) const {
  Words names;
  for (const LinkInput &input : link.inputs) {
    const auto maker = byOutput.find(input.content);
    if (maker == byOutput.end() || input.content.empty())
      addOnce(names, input.name);
    else if (maker->second->kind == JournalEntry::Foreign)
      addOnce(names, maker->second->source);
  }
  return names;
}

Words ProjectBuild::untested() const {
  Words names = foreignPrograms;
  for (const JournalEntry &entry : entries)
    for (const std::string &name : untestedIn(entry))
      addOnce(names, name);
  std::ranges::sort(names);
  return names;
}

void ProjectBuild::noteWhatWasNotTested() {
  if (const Words names = untested(); !names.empty())
    trial.notes.push_back("uses prebuilt libraries, programs or assembly, which were not tested: " +
                          abbreviate(join(names, ", "), 1000));
  const auto optimises = [](const JournalEntry &entry) {
    return hasFlagStarting(entry.ownFlags, "-O") && !contains(entry.ownFlags, "-O0");
  };
  if (setup.flags == Words{std::string(AsBuilt)} && std::ranges::none_of(entries, optimises))
    trial.notes.emplace_back("is not optimised by its own build, so as-built tests nothing");
  const auto namesMarch = [](const JournalEntry &entry) {
    return hasFlagStarting(entry.ownFlags, "-march=");
  };
  if (const auto count = std::ranges::count_if(entries, namesMarch);
      count > 0 && hasFlagStarting(setup.flags, "-march=") && !contains(setup.flags, AsBuilt))
    trial.notes.push_back(fmt::format("gives {} a -march of its own, which stays in place of the cell's",
                                      counted(static_cast<size_t>(count), "file")));
}

} // namespace wrongcode
