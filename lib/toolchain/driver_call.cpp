#include "toolchain/driver_call.h"

#include <array>

namespace wrongcode {
namespace {

constexpr std::array CxxEndings = {".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CPP"};
constexpr std::array ForeignEndings = {".s", ".S", ".sx", ".i", ".ii", ".m", ".mm"};
constexpr std::array HeaderEndings = {".h", ".hh", ".hpp", ".hxx", ".h++", ".hp", ".H", ".HPP", ".tcc"};

class CallReader {
public:
  explicit CallReader(Language driver) : driver(driver) {}

  DriverCall read(const Args &arguments) {
    const std::vector<Flag> flags = groupFlags(arguments);
    for (size_t i = 0; i < flags.size(); ++i)
      if (flags[i] == Flag{"-Xclang", "-include-pch"})
        ++i;
      else if (!takeOption(flags[i]))
        takeRest(flags[i]);
    if (onlyAsks)
      call.job = DriverCall::Job::Other;
    else if (!call.headers.empty() && !hasInput)
      call.job = call.output.empty() ? DriverCall::Job::Other : DriverCall::Job::PrecompileHeader;
    else if (onlyCompiles)
      call.job = call.sources.empty() ? DriverCall::Job::Other : DriverCall::Job::Compile;
    else
      call.job = hasInput ? DriverCall::Job::Link : DriverCall::Job::Other;
    return std::move(call);
  }

private:
  bool takeOption(const Flag &flag) {
    const std::string word = join(flag, "");
    if (hasProperty(flag, flag_is::Query))
      onlyAsks = true;
    else if (word == "-c")
      onlyCompiles = true;
    else if (hasProperty(flag, flag_is::NamingOutput))
      call.output = valueOf(flag);
    else if (flag[0] == "-include-pch")
      call.precompiledHeaders.push_back(flag.back());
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
      return word == "-MP" || word == "-Winvalid-pch";
    return true;
  }

  void takeRest(const Flag &flag) {
    const std::string ending = fs::path(flag[0]).extension();
    if (!flag[0].starts_with('-')) {
      if (as.empty() ? contains(HeaderEndings, ending) : as.ends_with("-header")) {
        call.headers.push_back(flag[0]);
        return;
      }
      hasInput = true;
      std::optional<Language> language;
      if (as.empty() ? contains(CxxEndings, ending) : as == "c++")
        language = Language::Cxx;
      else if (as.empty() ? ending == ".c" : as == "c")
        language = as.empty() && driver == Language::Cxx ? driver : Language::C;
      else if (as.empty() ? languageOf(flag[0]) == Language::Fortran
                          : startsWithAny(as, std::array{"f77", "f95"}))
        language = Language::Fortran;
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
};

} // namespace

Args DriverCall::flags() const {
  Args words;
  for (size_t i = 0; i < rest.size(); ++i)
    if (std::ranges::find(sources, i, &InputFile::position) == sources.end())
      words.push_back(rest[i]);
  return words;
}

DriverCall parseDriverCall(const Args &arguments, Language driver) {
  return CallReader(driver).read(arguments);
}

} // namespace wrongcode
