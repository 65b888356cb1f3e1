#include "kernel/project/repository.h"

#include <array>

namespace wrongcode {
namespace {

/// The path that a file of one line gives after `label`.
fs::path pathIn(const fs::path &file, std::string_view label = "") {
  const std::string text = tryReadFile(file, 4096).value_or("");
  return text.starts_with(label) && !text.empty()
             ? fs::weakly_canonical(file.parent_path() / trim(std::string_view(text).substr(label.size())))
             : fs::path();
}

/// With `worktree` in place of the working tree that it names, which may be the user's.
std::string configFor(const fs::path &file, const fs::path &worktree) {
  const std::string text = tryReadFile(file).value_or("");
  std::string config;
  for (const std::string_view line : split(text, '\n'))
    if (!lowerCase(trim(line)).starts_with("worktree"))
      (config += line) += '\n';
  return config + "[core]\n\tbare = false\n\tworktree = " + worktree.string() + "\n";
}

void copyState(const fs::path &from, const fs::path &to) {
  constexpr std::array kept = {"HEAD", "index", "packed-refs", "refs", "reftable", "shallow", "info"};
  std::error_code missing;
  for (const char *name : kept)
    fs::copy(from / name, to / name, fs::copy_options::recursive | fs::copy_options::overwrite_existing,
             missing);
}

/// `dotGit` is a folder, or in a submodule or a linked working tree a file that names one.
void copyGitFolder(const fs::path &dotGit, const fs::path &worktree) {
  const fs::path own = fs::is_directory(dotGit) ? dotGit : pathIn(dotGit, "gitdir:");
  if (own.empty() || !fs::exists(own / "HEAD"))
    return;
  const fs::path common = fs::exists(own / "commondir") ? pathIn(own / "commondir") : own;
  const fs::path to = worktree / ".git";
  makeFolders(to / "objects/info");
  copyState(common, to);
  if (own != common)
    copyState(own, to);
  writeFile(to / "objects/info/alternates", (common / "objects").string() + "\n");
  writeFile(to / "config", configFor(common / "config", ".."));
}

} // namespace

fs::path copyRepository(const fs::path &project, const fs::path &tree) {
  // Submodules, and other repositories within it.
  std::vector<fs::path> folders = {""};
  for (const auto &entry : fs::recursive_directory_iterator(tree))
    if (!entry.is_symlink() && entry.is_directory())
      folders.push_back(entry.path().lexically_relative(tree));
  std::error_code unreadable;
  for (const fs::path &folder : folders)
    if (fs::exists(project / folder / ".git", unreadable))
      copyGitFolder(project / folder / ".git", tree / folder);
  for (fs::path above = project; !fs::exists(tree / ".git") && above.has_relative_path();)
    if (above = above.parent_path(); fs::exists(above / ".git", unreadable)) {
      copyGitFolder(above / ".git", tree);
      return project.lexically_relative(above);
    }
  return {};
}

} // namespace wrongcode
