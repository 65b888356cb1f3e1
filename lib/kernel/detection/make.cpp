// Builds that end in make, with or without a configure script.
#include "kernel/detection/build_systems.h"
#include "kernel/project/makefile.h"
#include "support/pattern.h"
#include "support/shell.h"
#include "toolchain/mpi.h"

#include <map>

namespace wrongcode {
namespace {

bool isRuleFor(std::string_view line, const std::string &target) {
  const size_t colon = line.find(':');
  return colon != std::string_view::npos && !line.starts_with('\t') &&
         contains(split(line.substr(0, colon), ' '), target);
}

/// Whether the target is the test program itself, which its recipe links and does not start.
bool isProgram(const std::vector<std::string_view> &lines, const std::string &target) {
  static const Pattern endsRecipe(R"(^[^\t#].*[:=])");
  static const Pattern links(
      R"(^[^;&|]*\$[({](CC|CXX|FC|F77|F90|LD|LINK\.\w+)[)}][^;&|]* -o *(\$@|\$[({]\w+[)}]|[\w./]+)[^;&|]*$)");
  std::string last;
  bool isInRule = false;
  for (const std::string_view line : lines) {
    const bool startsRule = isRuleFor(line, target);
    isInRule = startsRule || (isInRule && !endsRecipe.occursIn(std::string(line)));
    if (startsRule && hasText(line, ";"))
      last = line.substr(line.find(';') + 1);
    else if (isInRule && line.starts_with('\t'))
      last = line;
  }
  const Strings groups = links.groupsIn(last);
  return !groups.empty() && (groups[2].starts_with('$') || fs::path(groups[2]).lexically_normal() == target);
}

/// Goes by the usual names for the tests' target.
void findTests(DetectedBuild &detected, const std::string &makefile) {
  const std::string joined = replaceAll(makefile, "\\\n", " ");
  const auto lines = split(joined, '\n');
  for (Strings targets : {Strings{"check", "test"}, Strings{"tests"}, Strings{"run"}}) {
    std::erase_if(targets, [&](const std::string &target) {
      return std::ranges::none_of(lines, [&](std::string_view line) { return isRuleFor(line, target); });
    });
    if (targets.empty())
      continue;
    detected.run = Args{"make"} + targets;
    if (targets.size() == 1 && isProgram(lines, targets[0]))
      detected.build.push_back(std::exchange(detected.run, {"./" + targets[0]}));
    return;
  }
}

/// Autoconf writes them into the command with which config.status configures again.
Args argumentsOfConfigure(const std::string &status) {
  static const Pattern recheck(R"(^ *set X \S+ '[^'\n]*' (.*) \$ac_configure_extra_args)");
  const Strings groups = recheck.groupsIn(status);
  return groups.empty() ? Args() : splitWords(groups[1]);
}

} // namespace

std::optional<DetectedBuild> detectConfigure(const ProjectFolder &folder) {
  if (!folder.has("configure") && !folder.has("configure.ac"))
    return std::nullopt;
  DetectedBuild detected{folder.has("configure") ? "a configure script" : "autotools"};
  if (!folder.has("configure"))
    detected.build.push_back({"autoreconf", "--install"});
  Args configure = {"./configure"};
  for (const std::string &argument :
       folder.purpose == DetectedFor::OneRun ? argumentsOfConfigure(folder.read("config.status")) : Args())
    if (startsWithAny(argument, Strings{"CC=", "CXX=", "FC=", "F77="}))
      detected.compilers.push_back(withoutLaunchers(splitWords(argument.substr(argument.find('=') + 1))));
    else
      configure.push_back(argument);
  append(detected.build, {configure, {"make"}});
  detected.isUsers = folder.purpose == DetectedFor::OneRun && folder.has("config.status");
  if (folder.has("Makefile.am"))
    detected.run = {"make", "check"};
  else
    findTests(detected, folder.read("Makefile.in") + "\n" + folder.read("Makefile"));
  return detected;
}

std::optional<DetectedBuild> detectMake(const ProjectFolder &folder) {
  for (const char *name : {"GNUmakefile", "makefile", "Makefile"})
    if (folder.has(name)) {
      const std::string makefile = folder.read(name);
      std::map<Language, Args> firstOfLanguage;
      withCompilersReplaced(makefile, [&](const std::string &compiler, Language language) {
        if (findProgram(compiler))
          firstOfLanguage.emplace(language,
                                  Args{withoutMpiWrapper({compiler})[0]}); // the wrapper itself stays in use
        return compiler;
      });
      DetectedBuild detected{"Make", {{"make"}}};
      for (const auto &[language, compiler] : firstOfLanguage)
        detected.compilers.push_back(compiler);
      findTests(detected, makefile);
      return detected;
    }
  return std::nullopt;
}

} // namespace wrongcode
