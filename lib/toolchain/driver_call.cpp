#include "toolchain/driver_call.h"

#include "support/shell.h"

#include <array>

namespace wrongcode {
namespace {

constexpr std::array CxxEndings = {".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CPP"};
constexpr std::array ForeignEndings = {".s",  ".S", ".sx",  ".i", ".ii", ".m",
                                       ".mm", ".f", ".f90", ".F", ".F90"};
constexpr std::array HeaderEndings = {".h", ".hh", ".hpp", ".hxx"};

class CallReader {
public:
  explicit CallReader(Language driver) : driver(driver) {}

  DriverCall read(const Words &arguments) {
    const std::vector<Flag> flags = groupFlags(arguments);
    for (size_t i = 0; i < flags.size(); ++i)
      if (flags[i] == Flag{"-Xclang", "-include-pch"})
        ++i;
      else if (!takeOption(flags[i]))
        takeRest(flags[i]);
    using Job = DriverCall::Job;
    if (onlyAsks)
      call.job = Job::Other;
    else if (hasHeader)
      call.job = call.output.empty() ? Job::Other : Job::PrecompileHeader;
    else if (onlyCompiles)
      call.job = call.sources.empty() ? Job::Other : Job::Compile;
    else
      call.job = hasInput ? Job::Link : Job::Other;
    return std::move(call);
  }

private:
  bool takeOption(const Flag &flag) {
    constexpr std::array questions = {"-E", "-S", "-M", "-MM", "-fsyntax-only", "-###", "--version", "-"};
    const std::string word = join(flag, "");
    if (contains(questions, word) || word.starts_with("-print-") || word.starts_with("--print-"))
      onlyAsks = true;
    else if (word == "-c")
      onlyCompiles = true;
    else if (word.starts_with("-o"))
      call.output = word.substr(2);
    else if (word.starts_with("-x"))
      as = word == "-xnone" ? "" : word.substr(2);
    else if (word == "-MD" || word == "-MMD")
      call.ruleFile = call.ruleFile.value_or("");
    else if (word.starts_with("-MF"))
      call.ruleFile = word.substr(3);
    else if (word.starts_with("-Wp,-MD,") || word.starts_with("-Wp,-MMD,"))
      call.ruleFile = word.substr(word.find(',', 4) + 1);
    else if (word.starts_with("-MT") || word.starts_with("-MQ"))
      call.ruleTargets.push_back(word.substr(3));
    else
      return word == "-MP" || word == "-Winvalid-pch" || flag[0] == "-include-pch";
    return true;
  }

  void takeRest(const Flag &flag) {
    const std::string ending = fs::path(flag[0]).extension();
    if (!flag[0].starts_with('-')) {
      hasInput = true;
      hasHeader |= as.empty() ? contains(HeaderEndings, ending) : as.ends_with("-header");
      std::optional<Language> language;
      if (as.empty() ? contains(CxxEndings, ending) : as == "c++")
        language = Language::Cxx;
      else if (as.empty() ? ending == ".c" : as == "c")
        language = as.empty() ? driver : Language::C;
      if (language || !as.empty() || contains(ForeignEndings, ending))
        call.sources.push_back({flag[0], language, as, call.rest.size()});
    }
    append(call.rest, flag);
  }

  Language driver;
  DriverCall call;
  std::string as;
  bool onlyAsks = false;
  bool onlyCompiles = false;
  bool hasInput = false;
  bool hasHeader = false;
};

} // namespace

Words DriverCall::flags() const {
  Words words;
  for (size_t i = 0; i < rest.size(); ++i)
    if (std::ranges::find(sources, i, &Input::position) == sources.end())
      words.push_back(rest[i]);
  return words;
}

Words withResponseFilesRead(const Words &arguments) {
  Words words;
  for (const std::string &word : arguments) {
    const auto text = word.starts_with('@') ? tryReadFile(word.substr(1)) : std::nullopt;
    append(words, text ? splitWords(*text) : Words{word});
  }
  return words;
}

DriverCall parseDriverCall(const Words &arguments, Language driver) {
  return CallReader(driver).read(arguments);
}

} // namespace wrongcode
