#include "kernel/project/tree.h"

#include "execute/store.h"
#include "kernel/kernel.h"
#include "support/error.h"
#include "support/once_map.h"
#include "support/output_folder.h"
#include "toolchain/object_file.h"

#include <array>
#include <fcntl.h>
#include <sys/stat.h>

namespace wrongcode {
namespace {

constexpr uint64_t LargestProject = 8 * GiB;
constexpr time_t TimeOfLeftovers = 1;

struct TreeEntry {
  enum EntryType : uint8_t { Folder, File, Link };
  EntryType kind;
  fs::path name; ///< Relative to the top.
  fs::path from; ///< Or, for a link, what it is to say.
};

/// Its files hold the paths of the user's own tree, where a build would then write.
bool isBuildFolder(const fs::path &folder) {
  return fs::exists(folder / "CMakeCache.txt") || fs::exists(folder / "meson-private");
}

bool isPrecompiledHeader(const fs::path &file) {
  return (file.extension() == ".gch" || file.extension() == ".pch") && fs::is_regular_file(file) &&
         contains(Strings{"gpch", "CPCH"}, tryReadFile(file, 4).value_or(""));
}

class TreeLister {
public:
  explicit TreeLister(const fs::path &directory) : top(fs::canonical(directory)) {
    if (isBuildFolder(top))
      throw Error("{} holds a CMakeCache.txt or a meson-private, so a build of its copy would write to it; "
                  "remove that, or name a clean checkout",
                  top.string());
    addFolder(top, "");
  }

  std::vector<TreeEntry> entries;

private:
  void addFolder(const fs::path &folder, const fs::path &name) {
    open.push_back(folder);
    std::vector<fs::path> paths(fs::directory_iterator(folder), {});
    std::ranges::sort(paths);
    for (const fs::path &path : paths)
      if (fs::is_symlink(path))
        addLink(path, name / path.filename());
      else
        add(path, name / path.filename());
    open.pop_back();
  }

  void add(const fs::path &path, const fs::path &name) {
    constexpr std::array<std::string_view, 4> leftOut = {".git", ".hg", ".svn", Store::Name};
    // A precompiled header holds the flags of the build that made it.
    if (contains(leftOut, name.filename().string()) || isPrecompiledHeader(path))
      return;
    if (fs::is_regular_file(path)) {
      bytes += fs::file_size(path);
      if (bytes > LargestProject)
        throw Error("{} holds more than {}, the limit for a project", top.string(),
                    formatSize(LargestProject));
      entries.push_back({TreeEntry::File, name, path});
    } else if (fs::is_directory(path) && !isBuildFolder(path) && !isExplainFolder(path)) {
      entries.push_back({TreeEntry::Folder, name, path});
      addFolder(path, name);
    }
  }

  /// What lies outside is copied, or the build could write to it.
  void addLink(const fs::path &path, const fs::path &name) {
    std::error_code broken;
    const fs::path target = fs::weakly_canonical(path.parent_path() / fs::read_symlink(path), broken);
    if (!broken && isWithin(target, top))
      entries.push_back({TreeEntry::Link, name, target.lexically_relative((top / name).parent_path())});
    else if (!broken &&
             std::ranges::none_of(open, [&](const fs::path &one) { return isWithin(one, target); }))
      add(target, name);
  }

  fs::path top;
  std::vector<fs::path> open;
  uint64_t bytes = 0;
};

void copyWithTime(const fs::path &from, const fs::path &to, const fs::path &original, const fs::path &top) {
  constexpr uint64_t largestText = 16 * MiB;
  fs::copy_file(from, to);
  fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
  if (!original.empty() && fs::file_size(to) <= largestText)
    if (const std::string text = readFile(to, "file", largestText); text.find('\0') == std::string::npos)
      if (const std::string moved = withFolderMoved(text, original, top); moved != text)
        writeFile(to, moved);
  struct stat status{};
  stat(from.c_str(), &status);
  // What an earlier build left is older than any source; a library that nothing can make stays of use.
  const bool isBuilt =
      to.extension() == ".lo" || to.extension() == ".la" || isFortranModuleFile(to) || isCompiledFile(to);
  const std::array<timespec, 2> times = {
      {{0, UTIME_OMIT}, isBuilt ? timespec{TimeOfLeftovers, 0} : status.st_mtim}};
  utimensat(AT_FDCWD, to.c_str(), times.data(), 0);
}

template <class Work> void namingTheFile(Work work) {
  try {
    work();
  } catch (const fs::filesystem_error &error) {
    throw Error("cannot copy {} of the project: {}", displayPath(error.path1()), error.code().message());
  }
}

bool isPartOfName(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || contains(std::string_view("._-"), c);
}

/// An option such as -I may stand before a path, but no other folder, and no variable as in `$(TOP)/src`.
bool startsPath(const std::string &text, size_t at) {
  const char before = at > 0 ? text[at - 1] : ' ';
  const bool closesQuote = before == '"' && at > 1 && (text[at - 2] == '}' || text[at - 2] == ')');
  if (contains(std::string_view(")}*"), before) || closesQuote ||
      (before == '@' && at > 1 && isPartOfName(text[at - 2])))
    return false;
  size_t start = at;
  while (start > 0 && isPartOfName(text[start - 1]))
    --start;
  return start == at || text[start] == '-';
}

/// Empty if there is no such file, or if the name means another one to each process.
const std::string &realPathOf(const std::string &path) {
  static OnceMap<std::string> paths;
  return paths.get(path, [&] {
    std::error_code ignored;
    return path == "/proc" || path == "/dev" ? "" : fs::canonical(path, ignored).string();
  });
}

/// The shortest start of the path at `at` that leads into `folder`: its length, and where it leads.
std::optional<std::pair<size_t, std::string>> wayInto(const fs::path &folder, const std::string &text,
                                                      size_t at) {
  constexpr size_t longestPath = 4096;
  if (text.compare(at, folder.native().size(), folder.native()) == 0 &&
      !isPartOfName(text[at + folder.native().size()]))
    return std::pair(folder.native().size(), folder.string());
  for (size_t end = at; text[end] == '/' && end - at < longestPath;) {
    end = std::min(text.find_first_of("/ \t\r\n\"'`:;,=()<>|&*$\\", end + 1), text.size());
    const std::string &real = realPathOf(text.substr(at, end - at));
    if (real.empty())
      break;
    if (isWithin(real, folder))
      return std::pair(end - at, real);
  }
  return std::nullopt;
}

} // namespace

std::string withFolderMoved(const std::string &text, const fs::path &from, const fs::path &to) {
  std::string moved;
  size_t done = 0;
  for (size_t at = text.find('/'); at != std::string::npos; at = text.find('/', std::max(at + 1, done)))
    if (const auto way =
            text[at + 1] != '/' && startsPath(text, at) ? wayInto(from, text, at) : std::nullopt) {
      moved.append(text, done, at - done).append(to.native()).append(way->second, from.native().size());
      done = at + way->first;
    }
  return moved.append(text, done);
}

bool isConfigureCheck(const fs::path &path) {
  constexpr std::array folders = {"/CMakeScratch/",  "/CMakeTmp/",          "/CompilerIdC/",
                                  "/CompilerIdCXX/", "/CompilerIdFortran/", "/FortranCInterface/",
                                  "/_CMakeLTOTest-", "/meson-private/",     "/conftest.dir/"};
  return path.filename().string().starts_with("conftest.") || hasAnyText(path.string(), folders);
}

bool mayHoldResults(const fs::path &name) {
  constexpr std::array endings = {".o",   ".d",    ".lo",  ".la",   ".log",  ".trs",
                                  ".mod", ".smod", ".pyc", ".gcda", ".make", ".cmake"};
  constexpr std::array folders = {"/.", "/Testing/", "/CMakeFiles/", "/meson-"};
  return !contains(endings, name.extension().string()) && !hasAnyText("/" + name.string(), folders);
}

bool isLeftover(const fs::path &file) {
  struct stat status{};
  return stat(file.c_str(), &status) == 0 && status.st_mtim.tv_sec == TimeOfLeftovers;
}

std::vector<fs::path> filesBelow(const fs::path &folder) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator file(folder, fs::directory_options::skip_permission_denied), end;
       file != end; ++file)
    if (file->path().filename() == ".git")
      file.disable_recursion_pending();
    else if (!file->is_symlink() && file->is_regular_file())
      files.push_back(file->path());
  return files;
}

bool isCodeOrRecipe(const fs::path &name) {
  constexpr std::array endings = {".h",   ".hh",  ".hpp",   ".hxx", ".inc", ".inl", ".ipp",
                                  ".tcc", ".def", ".s",     ".in",  ".am",  ".ac",  ".mk",
                                  ".y",   ".l",   ".cmake", ".sh",  ".py",  ".pl",  ".m4"};
  constexpr std::array recipes = {"makefile",  "gnumakefile",       "cmakelists.txt", "meson.build",
                                  "configure", "meson_options.txt", "meson.options",  "cmakepresets.json"};
  return isCpuSource(name) || contains(endings, lowerCase(name.extension().string())) ||
         contains(recipes, lowerCase(name.filename().string()));
}

void copyProject(const fs::path &from, const fs::path &to, const fs::path &original) {
  namingTheFile([&] {
    makeFolders(to);
    for (const TreeEntry &entry : TreeLister(from).entries)
      if (entry.kind == TreeEntry::Folder)
        fs::create_directory(to / entry.name);
      else if (entry.kind == TreeEntry::Link)
        fs::create_symlink(entry.from, to / entry.name);
      else
        copyWithTime(entry.from, to / entry.name, original, to);
  });
}

std::vector<fs::path> codeAndRecipesOf(const Project &project) {
  std::vector<fs::path> files;
  namingTheFile([&] {
    for (const TreeEntry &entry : TreeLister(project.directory).entries)
      if (entry.kind == TreeEntry::File && isCodeOrRecipe(entry.name) && entry.name.extension() != ".m4" &&
          entry.name.filename() != "configure")
        files.push_back(entry.from);
  });
  return files;
}

Digest digestOfProject(const Project &project) {
  Hasher hasher;
  std::vector<fs::path> named;
  for (const Args &command : project.build)
    named.insert(named.end(), command.begin(), command.end());
  named.insert(named.end(), project.run.begin(), project.run.end());
  for (fs::path &word : named) {
    hasher.add(word.string());
    word = word.lexically_normal();
  }
  namingTheFile([&] {
    for (const TreeEntry &entry : TreeLister(project.directory).entries)
      if (entry.kind == TreeEntry::File &&
          (isCodeOrRecipe(entry.name) || (contains(named, entry.name) && !isCompiledFile(entry.from))))
        hasher.add(entry.name.string()).add(digestOfFile(entry.from).value_or(""));
  });
  return hasher.digest();
}

} // namespace wrongcode
