#include "kernel/project/makefile.h"

#include "kernel/project/tree.h"
#include "support/pattern.h"

#include <array>

namespace wrongcode {
namespace {

bool isMakefileName(const fs::path &file) {
  constexpr std::array endings = {".mk", ".mak", ".make"};
  constexpr std::array templates = {".in", ".am", ".cmake", ".txt", ".md", ".sh", ".py"};
  const std::string name = lowerCase(file.filename().string());
  const std::string ending = fs::path(name).extension();
  return contains(endings, ending) ||
         ((name.starts_with("make") || name == "gnumakefile") && !contains(templates, ending));
}

/// The words of a value up to its first flag, each with where it ends. `$(a b)` is one word.
std::vector<std::pair<std::string, size_t>> leadingWordsOf(std::string_view value) {
  std::vector<std::pair<std::string, size_t>> words;
  for (size_t at = value.find_first_not_of(" \t");
       at < value.size() && !hasText("-#\\\r", value.substr(at, 1));
       at = value.find_first_not_of(" \t", at)) {
    const size_t start = at;
    for (int depth = 0; at < value.size() && (depth > 0 || !hasText(" \t\r#", value.substr(at, 1))); ++at)
      depth += (hasText("({", value.substr(at, 1)) ? 1 : 0) - (hasText(")}", value.substr(at, 1)) ? 1 : 0);
    words.emplace_back(value.substr(start, at - start), at);
  }
  return words;
}

std::string withCompilerReplaced(std::string_view value, Language language,
                                 const CompilerReplacer &replacement) {
  static const Pattern driver(R"((cc|\+\+|clang|fortran|flang|flang-new|mpi\w+)(-[0-9.]+)?$)");
  static const Pattern otherVariable(R"(^\$[({](CC|CXX|FC|F77|F90)[)}]$)");
  const auto words = leadingWordsOf(value);
  if (words.empty() ||
      std::ranges::any_of(words, [](const auto &word) { return otherVariable.occursIn(word.first); }))
    return std::string(value);
  const auto named = std::ranges::find_if(words.rbegin(), words.rend(),
                                          [](const auto &word) { return driver.occursIn(word.first); });
  const auto &[compiler, end] = named != words.rend() ? *named : words[0];
  return " " + replacement(compiler, hasText(compiler, "++") ? Language::Cxx : language) +
         std::string(value.substr(end));
}

} // namespace

EditedMakefile withCompilersReplaced(std::string_view makefile, const CompilerReplacer &replacement) {
  static const Pattern assignment(
      R"(^(?!\t)([^#:]+:)? *((export|override) +)*(CC|CXX|FC|F77|F90|FORTRAN)[ \t]*(:|::)?$)");
  EditedMakefile edited;
  for (const std::string_view line : split(withoutByteOrderMark(makefile), '\n')) {
    const size_t equals = line.find('=');
    const std::string left(line.substr(0, equals));
    if (const Strings found =
            equals != std::string_view::npos && left.find_first_of("CF") != std::string::npos
                ? assignment.groupsIn(left)
                : Strings();
        !found.empty()) {
      const std::string &variable = found[4];
      edited.variables.insert(variable);
      edited.text += left + "=" +
                     withCompilerReplaced(line.substr(equals + 1),
                                          variable == "CC"    ? Language::C
                                          : variable == "CXX" ? Language::Cxx
                                                              : Language::Fortran,
                                          replacement);
    } else {
      edited.text += line;
    }
    edited.text += '\n';
  }
  return edited;
}

std::set<std::string> replaceCompilersBelow(const fs::path &folder, const CompilerReplacer &replacement) {
  std::set<std::string> variables;
  for (const fs::path &file : filesBelow(folder)) {
    EditedMakefile edited =
        withCompilersReplaced(isMakefileName(file) ? tryReadFile(file).value_or("") : "", replacement);
    if (edited.variables.empty())
      continue;
    const auto time = fs::last_write_time(file);
    writeFile(file, edited.text);
    fs::last_write_time(file, time);
    variables.merge(edited.variables);
  }
  return variables;
}

bool isMake(const Args &command) { return command[0].ends_with("make") && !command[0].ends_with("cmake"); }

bool startsWithMake(const Args &command) {
  static const Pattern make(R"(\A\s*(cd\s+\S+\s*(&&|;)\s*)?g?make\b)");
  const bool isShell =
      command.size() > 2 && command[0].ends_with("sh") && command[command.size() - 2] == "-c";
  return isShell ? make.occursIn(command.back()) : isMake(command);
}

} // namespace wrongcode
