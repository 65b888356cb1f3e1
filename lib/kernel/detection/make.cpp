// Builds that end in make, with or without a configure script.
#include "kernel/detection/build_systems.h"
#include "kernel/project/makefile.h"
#include "support/pattern.h"
#include "support/shell.h"

namespace wrongcode {
namespace {

/// With the usual names for the tests' target that the makefile has a rule for.
Args testCommandOf(const std::string &makefile) {
  Args command = {"make"};
  for (const Strings &targets : {Strings{"check", "test"}, Strings{"tests"}, Strings{"run"}}) {
    for (const std::string &target : targets)
      for (const std::string_view line : split(makefile, '\n'))
        if (const size_t colon = line.find(':'); colon != std::string_view::npos && !line.starts_with('\t') &&
                                                 contains(split(line.substr(0, colon), ' '), target))
          addOnce(command, target);
    if (command.size() > 1)
      return command;
  }
  return {};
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
    if (argument.starts_with("CC=") || argument.starts_with("CXX="))
      detected.compiler = withoutLaunchers(splitWords(argument.substr(argument.find('=') + 1)));
    else
      configure.push_back(argument);
  append(detected.build, {configure, {"make"}});
  detected.isUsers = folder.purpose == DetectedFor::OneRun && folder.has("config.status");
  detected.run = folder.has("Makefile.am")
                     ? Args{"make", "check"}
                     : testCommandOf(folder.read("Makefile.in") + "\n" + folder.read("Makefile"));
  return detected;
}

std::optional<DetectedBuild> detectMake(const ProjectFolder &folder) {
  for (const char *name : {"GNUmakefile", "makefile", "Makefile"})
    if (folder.has(name)) {
      const std::string makefile = folder.read(name);
      Strings named;
      withCompilersReplaced(makefile,
                            [&](const std::string &compiler, bool) { return named.emplace_back(compiler); });
      const auto installed =
          std::ranges::find_if(named, [](const std::string &one) { return findProgram(one).has_value(); });
      return DetectedBuild{.buildSystem = "Make",
                           .build = {{"make"}},
                           .run = testCommandOf(makefile),
                           .compiler = installed != named.end() ? Args{*installed} : Args()};
    }
  return std::nullopt;
}

} // namespace wrongcode
