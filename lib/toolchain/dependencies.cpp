#include "toolchain/dependencies.h"

#include "support/once_map.h"

#include <array>
#include <set>

namespace wrongcode {
namespace {

/// What a source depends on that the compiler's own list leaves out.
struct HiddenInputs {
  bool exists = false;
  bool untraceable = false;
  Strings testedHeaders;
};

/// No list names a header that `__has_include` did not find, and a macro hides the name from us too.
void addTestedHeader(HiddenInputs &hidden, std::string_view before, std::string_view after) {
  constexpr std::string_view next = "_next";
  const std::string_view rest = trim(after.substr(after.starts_with(next) ? next.size() : 0));
  const std::string_view operand = rest.starts_with('(') ? trim(rest.substr(1)) : "";
  before = trim(before);
  if (operand.starts_with('<') || operand.starts_with('"'))
    hidden.testedHeaders.emplace_back(operand.substr(1, operand.find_first_of(">\"", 1) - 1));
  else if (!before.ends_with("define") && !hasText(before, "//") && !before.starts_with('*'))
    hidden.untraceable |=
        rest.starts_with('(') || rest == "\\" || (hasText(before, "define ") && rest.empty());
}

HiddenInputs scan(const std::string &path) {
  constexpr std::array untraceable = {"__TIME__", "__DATE__", "__TIMESTAMP__", ".incbin", ".include \\\""};
  constexpr std::string_view test = "__has_include";
  const auto text = tryReadFile(path);
  if (!text)
    return {};
  HiddenInputs hidden{true, hasAnyText(*text, untraceable), {}};
  for (const std::string_view line :
       hasText(*text, test) ? split(*text, '\n') : std::vector<std::string_view>())
    for (size_t at = line.find(test); at != std::string_view::npos; at = line.find(test, at + 1))
      addTestedHeader(hidden, line.substr(0, at), line.substr(at + test.size()));
  return hidden;
}

const std::string &resolved(const std::string &folder) {
  static OnceMap<std::string> folders;
  std::error_code ignored;
  return folders.get(folder, [&] { return fs::weakly_canonical(folder, ignored).string(); });
}

constexpr std::string_view AbsentFolder = "ignoring nonexistent directory \"";

const HiddenInputs &hiddenInputs(const std::string &path) {
  static OnceMap<HiddenInputs> scans;
  std::error_code ignored;
  const auto time = fs::last_write_time(path, ignored).time_since_epoch().count();
  return scans.get(path + std::to_string(time), [&] { return scan(path); });
}

} // namespace

Strings parseMakeRule(std::string_view rule) {
  Strings files(1);
  for (size_t i = rule.find(':') + 1; i < rule.size() && rule[i] != '\n'; ++i) {
    const char next = i + 1 < rule.size() ? rule[i + 1] : '\0';
    if ((rule[i] == '\\' && contains(std::string_view(" \t#"), next)) || (rule[i] == '$' && next == '$'))
      files.back() += rule[++i];
    else if (rule[i] == '\\' && next == '\n')
      ++i;
    else if (rule[i] == ' ')
      files.emplace_back();
    else
      files.back() += rule[i];
  }
  std::erase(files, "");
  return files;
}

Strings searchedFolders(std::string_view log) {
  Strings folders;
  bool inList = false;
  for (const std::string_view line : split(log, '\n')) {
    inList = line.starts_with("#include ") || (inList && line.starts_with(' '));
    std::string folder;
    if (inList && line.starts_with(' '))
      folder = trim(line);
    else if (line.starts_with(AbsentFolder))
      folder = line.substr(AbsentFolder.size(), line.size() - AbsentFolder.size() - 1);
    if (!folder.empty())
      addOnce(folders, folder);
    if (folder.starts_with('/')) // dependency lists spell it either way
      addOnce(folders, resolved(folder));
  }
  return folders;
}

std::string withoutSearchedFolders(std::string_view log) {
  constexpr std::string_view last = "End of search list.\n";
  constexpr std::array ofTheList = {"ignoring ", "#include ", " ", "clang -cc1 version"};
  const size_t end = log.find(last);
  if (end == std::string_view::npos)
    return std::string(log);
  std::string others;
  for (const std::string_view line : split(log.substr(0, end), '\n'))
    if (!startsWithAny(line, ofTheList))
      (others += line) += '\n';
  return others.append(log.substr(end + last.size()));
}

Reads compileReads(const fs::path &ruleFile, const Strings &systemFolders, const Strings &userFolders) {
  const auto rule = tryReadFile(ruleFile);
  Reads reads{.files = {},
              .searchFolders = userFolders + systemFolders,
              .searchedNames = {},
              .cacheable = rule.has_value()};
  std::set<std::string> names;
  for (const std::string &file : parseMakeRule(rule.value_or(""))) {
    if (!file.starts_with('/') && fs::exists(ruleFile.parent_path() / file))
      continue; // one of the step's own texts
    const HiddenInputs &hidden = hiddenInputs(file);
    reads.cacheable &= hidden.exists && !hidden.untraceable;
    reads.files.push_back(file);
    names.insert(hidden.testedHeaders.begin(), hidden.testedHeaders.end());
    // The list does not say how a header was spelled, so every ending of its path counts.
    for (size_t slash = file.find('/', 1); slash != std::string::npos; slash = file.find('/', slash + 1))
      names.insert({file.substr(slash + 1), file.substr(slash + 1) + ".gch"});
    if (!file.starts_with('/'))
      names.insert(file);
    if (!startsWithAny(file, systemFolders))
      addOnce(reads.searchFolders, (fs::path(".") / file).parent_path().string());
    reads.cacheable &=
        startsWithAny(file, systemFolders) || tryReadFile(file + ".gch", 1).value_or("").empty();
  }
  reads.searchedNames.assign(names.begin(), names.end());
  return reads;
}

Reads linkReads(const fs::path &ruleFile, const Strings &libraryFolders) {
  const std::string rules = tryReadFile(ruleFile).value_or("");
  Reads reads{.files = {}, .searchFolders = libraryFolders, .searchedNames = {}, .cacheable = !rules.empty()};
  // Linkers disagree on the main rule's layout and escapes, but all add an empty rule for each file.
  for (const std::string_view line : split(rules, '\n')) {
    if (!line.starts_with('/') || !line.ends_with(':') || line.starts_with(ruleFile.parent_path().string()))
      continue;
    std::string file(line.substr(0, line.size() - 1));
    if (!fs::exists(file))
      file = join(parseMakeRule(":" + file), " ");
    reads.cacheable &= fs::exists(file);
    addOnce(reads.files, file);
    addOnce(reads.searchFolders, fs::path(file).parent_path().string()); // the linker has folders of its own
    const std::string name = fs::path(file).filename();
    for (const char *extension : {"", ".so", ".a"})
      addOnce(reads.searchedNames, *extension == 0 ? name : fs::path(name).stem().string() + extension);
  }
  return reads;
}

} // namespace wrongcode
