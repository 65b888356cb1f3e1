#include "kernel/project/users_paths.h"

namespace wrongcode {

void UsersPaths::learn(const JournalEntry &entry) {
  for (const std::string &file : entry.files) {
    const std::string path = (original / entry.folder / file).lexically_normal();
    const std::string bare = file.substr(file.starts_with("./") ? 2 : 0);
    for (const std::string &spelling : {bare, "./" + bare})
      if (const auto [known, isNew] = spellings.emplace(spelling, path); known->second != path)
        known->second = spelling;
  }
}

std::string UsersPaths::in(const std::string &text) const {
  constexpr std::string_view ends = ":\t\n";
  const std::string top = (original / "").string();
  const std::string whole = replaceAll(text, (tree / "").string(), top);
  std::string result;
  // A path stands before a colon or a tab, at the start of a field or after a space.
  for (size_t start = 0; start < whole.size();) {
    const size_t end = std::min(whole.find_first_of(ends, start), whole.size());
    const std::string field = whole.substr(start, end - start);
    const size_t lastWord = field.rfind(' ') + 1;
    if (const size_t at = field.find(top); at != std::string::npos)
      result += field.substr(0, at) + fs::path(field.substr(at)).lexically_normal().string();
    else if (const auto found = spellings.find(field); found != spellings.end())
      result += found->second;
    else if (const auto last = spellings.find(field.substr(lastWord)); last != spellings.end())
      result += field.substr(0, lastWord) + last->second;
    else
      result += field;
    result += whole.substr(end, 1);
    start = end + 1;
  }
  return result;
}

} // namespace wrongcode
