#include "toolchain/builder.h"

#include "support/resources.h"
#include "toolchain/compiler_family.h"
#include "toolchain/dependencies.h"
#include "toolchain/fortran/module_graph.h"
#include "toolchain/fortran/steps.h"
#include "toolchain/identify.h"
#include "toolchain/llvm_ir.h"
#include "toolchain/nvcc/nvcc.h"
#include "toolchain/openmp.h"
#include "toolchain/target.h"

#include <array>
#include <fmt/format.h>

namespace wrongcode {
namespace {

bool hasLanguage(const std::vector<Source> &sources, Language language) {
  return std::ranges::count(sources, language, &Source::language) > 0;
}

bool hasOneDriver(const Toolchain &toolchain) { return toolchain.cDriver == toolchain.cxxDriver; }

Args compileArguments(const BuildRequest &request, const Source &source) {
  constexpr std::array usual = {".c", ".cpp", ".cc", ".cxx", ".c++", ".C"};
  if (source.language == Language::Ir)
    return irArguments(source.flags.value_or(request.flags));
  Args arguments =
      compileFlags(withOwnFlags(source.flags.value_or(request.flags), source.ownFlags), source.language);
  append(arguments, compileFlags(borrowedOpenMp(*request.toolchain, arguments), source.language));
  if (request.findsKernelHeader)
    arguments.push_back("-I" + includeFolder().string());
  if (hasOneDriver(*request.toolchain) || !contains(usual, source.path.extension().string()))
    append(arguments, {"-x", driverLanguageOf(source.language)});
  return arguments;
}

/// Sanitizers need the front end only for IR, which Clang would leave as it is.
bool takesFrontEnd(const BuildRequest &request, const Source &source) {
  return request.frontEnd != nullptr && !source.flags &&
         (source.language == Language::Ir || !hasFlagStarting(request.flags, "-fsanitize="));
}

Strings compilerFor(const BuildRequest &request, const Source &source) {
  Args command = request.toolchain->driver(source.language);
  if (takesFrontEnd(request, source)) {
    command[0] = request.frontEnd->path;
    if (!source.rewrites.empty())
      command.push_back("--origin=" + source.path.string());
  }
  return command;
}

Args compileCommand(const BuildRequest &request, const Source &source) {
  return source.language == Language::Fortran
             ? fortranCommand(request, source)
             : compilerFor(request, source) + compileArguments(request, source);
}

/// What a link needs beyond the flags that were asked for.
Args linkExtras(const BuildRequest &request) {
  const Toolchain &toolchain = *request.toolchain;
  Args extras = linkFlags(borrowedOpenMp(toolchain, request.flags), toolchain.target);
  if (toolchain.target != hostTarget() && !linksSanitizer(request.flags))
    extras.emplace_back("-static");
  if (const Language language = linkLanguage(request.sources);
      language == Language::Fortran ? hasLanguage(request.sources, Language::Cxx)
                                    : hasOneDriver(toolchain) && language == Language::Cxx)
    extras.emplace_back("-lstdc++");
  extras.emplace_back("-lm");
  return extras;
}

Args linkCommand(const BuildRequest &request, const Args &objects, std::string_view program) {
  return request.toolchain->driver(linkLanguage(request.sources)) + objects +
         linkFlags(request.flags, request.toolchain->target) + linkExtras(request) +
         Args{"-o", std::string(program)};
}

fs::path chosenLinker(const Toolchain &toolchain, const Args &command) {
  fs::path linker = toolchain.linker;
  for (const std::string &word : command)
    if (word.starts_with("-fuse-ld=")) {
      const std::string suffix = "." + word.substr(word.find('=') + 1);
      linker =
          findProgram(toolchain.linker.string() + suffix).value_or(findProgram("ld" + suffix).value_or(""));
    }
  return linker;
}

/// Those that GNU ld's default script names.
Strings ownFoldersOf(Executor &executor, const fs::path &linker, const std::string &stamp) {
  const std::string script = executor.trial({{probeStep({linker, "--verbose"}, stamp)}}).steps[0].out.read();
  const auto pieces = split(script, '"');
  Strings folders;
  for (size_t i = 1; i < pieces.size(); ++i)
    if (pieces[i - 1].ends_with("SEARCH_DIR("))
      folders.emplace_back(pieces[i].substr(pieces[i].starts_with('=') ? 1 : 0));
  return folders;
}

/// The linker's own command, for Clang's driver takes longer to start than the link takes, and GCC's
/// collect2 and LTO plugin add a quarter. Empty where the driver has more to do than to start the linker.
Strings directLink(const Toolchain &toolchain, const Args &flags, const Args &listed) {
  Args command;
  if (toolchain.family == Family::Clang) {
    command = listed;
  } else if (!hasFlagStarting(listed, "-flto") && !hasFlagStarting(flags, "-B")) {
    command = {chosenLinker(toolchain, listed)};
    for (size_t i = 1; i < listed.size(); ++i)
      if (listed[i] == "-plugin")
        ++i;
      else if (!listed[i].starts_with("-plugin-opt") && !listed[i].starts_with("-fuse-ld="))
        command.push_back(listed[i]);
  }
  return !command.empty() && command[0].starts_with('/') && !hasText(join(command, " "), ScratchMarker)
             ? command
             : Strings();
}

} // namespace

std::string objectName(size_t index) { return fmt::format("source{}.o", index + 1); }

void provideSource(BuildStep &step, const Source &source) {
  if (source.text)
    step.texts.push_back({source.path, *source.text});
  else
    step.files.push_back(source.path);
}

Language linkLanguage(const std::vector<Source> &sources) {
  if (hasLanguage(sources, Language::Fortran))
    return Language::Fortran;
  const auto isCxx = [](const Source &source) { return source.language != Language::C; };
  return std::ranges::any_of(sources, isCxx) ? Language::Cxx : Language::C;
}

std::string commandName(const fs::path &program) {
  static OnceMap<std::string> names;
  return names.get(program,
                   [&] { return findProgram(program.filename()) == program ? program.filename() : program; });
}

std::vector<BuildStep> Builder::steps(const BuildRequest &request) {
  if (request.toolchain->family == Family::Nvcc)
    return nvccSteps(request);
  std::vector<BuildStep> steps;
  steps.reserve(request.sources.size() + 1);
  const ModuleGraph modules(request.sources, request.flags);
  for (size_t i = 0; i < request.sources.size(); ++i)
    steps.push_back(compileStep(request, i, modules));
  steps.push_back(linkStep(request));
  return steps;
}

BuildStep Builder::compileStep(const BuildRequest &request, size_t index, const ModuleGraph &modules) {
  const Source &source = request.sources[index];
  const FlagFacts &known = facts(*request.toolchain, source.language, source.flags.value_or(request.flags));
  if (source.language == Language::Fortran) {
    BuildStep step = fortranStep(request, index, modules.providersOf(index));
    step.salt += known.salt;
    step.cacheable &= !request.toolchain->wrapped; // nothing shows what a script makes of the flags
    return step;
  }
  const Args arguments = compileArguments(request, source);
  const bool isIr = source.language == Language::Ir;
  const FlagFacts &ofBuild = isIr ? known : factsOfBuild(*request.toolchain, source.language, arguments);
  const std::string rule = objectName(index) + ".d";
  const PreparedSource prepared = prepareIr(*request.toolchain, source, objectName(index));
  BuildStep step{.command = compilerFor(request, source) + arguments +
                            Args{"-c", prepared.file, "-o", objectName(index), "-MD", "-MF", rule},
                 .environment = compilerEnvironment(),
                 .salt = request.toolchain->fingerprint + known.salt + ofBuild.salt +
                         (takesFrontEnd(request, source) ? request.frontEnd->stamp : ""),
                 .files = filesNamedBy(arguments),
                 .output = objectName(index),
                 .reads =
                     [rule, &known, &ofBuild](const fs::path &folder) {
                       return compileReads(folder / rule, known.includeFolders, ofBuild.includeFolders);
                     },
                 .cacheable = areCacheable(arguments)};
  append(step.command, compilerFamily(request.toolchain->family).headerListingFlags);
  append(step.command, optimisedFunctionsFlags(request.toolchain->family, arguments));
  step.before = prepared.commands;
  if (!source.rewrites.empty())
    step.salt += programStamp(executor, step.before.back()[0]);
  if (isIr) // it includes nothing
    step.reads = nullptr;
  provideSource(step, source);
  return step;
}

BuildStep Builder::printStep(const BuildRequest &request, size_t index, const Args &how) {
  const Source &source = request.sources[index];
  const PreparedSource prepared = prepareIr(*request.toolchain, source, objectName(index));
  BuildStep step{.command = compileCommand(request, source) + how + Strings{prepared.file},
                 .environment = compilerEnvironment(),
                 .salt = request.toolchain->fingerprint,
                 .cacheable = false,
                 .before = prepared.commands};
  if (source.language == Language::Fortran)
    provideModules(step, request, ModuleGraph(request.sources, request.flags).providersOf(index));
  provideSource(step, source);
  return step;
}

bool optimisesAnyFunction(Executor &executor, const BuildRequest &request, size_t index) {
  // A compiler that cannot list those functions shows them in its IR.
  const Args &listing = compilerFamily(request.toolchain->family).optimisedFunctionsFlags;
  const Args how =
      !listing.empty() ? listing + Args{"-S", "-o", "/dev/null"} : Args{"-S", "-emit-llvm", "-o", "-"};
  const StepResult answer = executor.trial({{Builder::printStep(request, index, how)}}).steps[0];
  const std::string printed = answer.out.read();
  if (!answer.succeeded() || !listing.empty())
    return !answer.succeeded() || !optimisedFunctionsIn(printed).empty();
  const auto lines = split(printed, '\n');
  return std::ranges::adjacent_find(lines, [](std::string_view attributes, std::string_view line) {
           return line.starts_with("define ") && !hasText(attributes, " optnone");
         }) != lines.end();
}

BuildStep Builder::linkStep(const BuildRequest &request) {
  const Toolchain &toolchain = *request.toolchain;
  BuildStep step{.command = {},
                 .environment = compilerEnvironment(),
                 .salt = toolchain.fingerprint,
                 .output = std::string(ProgramName)};
  Strings objects;
  for (size_t i = 0; i < request.sources.size(); ++i) {
    objects.push_back(objectName(i));
    step.needs.push_back(i);
  }
  step.command = linkCommand(request, objects, ProgramName);
  step.cacheable = request.quickLink && areCacheable(step.command);
  if (!request.quickLink)
    return step;

  step.files = filesNamedBy(linkFlags(request.flags, toolchain.target));
  step.command.emplace_back("-Wl,--dependency-file=link.d");
  const LinkFacts &known = linkFacts.get(Hasher().add(step.salt).add(step.command).digest(),
                                         [&] { return probeLink(toolchain, step.command); });
  if (!known.directCommand.empty())
    step.command = known.directCommand;
  step.salt += known.linkerStamp + facts(toolchain, linkLanguage(request.sources), request.flags).salt;
  step.reads = [&known](const fs::path &folder) {
    return linkReads(folder / "link.d", known.libraryFolders);
  };
  return step;
}

Builder::LinkFacts Builder::probeLink(const Toolchain &toolchain, const Args &command) {
  BuildStep step = probeStep(command + Args{"-###"}, toolchain.fingerprint);
  for (size_t i = 0; contains(command, objectName(i)); ++i)
    step.texts.push_back({objectName(i), ""});
  // The answer for other flags depends on which runtime libraries happen to be installed.
  step.cacheable = !hasFlagStarting(command, "-f");
  const StepResult answer = executor.trial({{step}}).steps[0];
  const auto commands = answer.succeeded() ? listedCommands(answer.err.read()) : std::vector<Args>();

  LinkFacts known;
  known.linkerStamp = digestOf(programStamp(executor, chosenLinker(toolchain, command)));
  std::error_code ignored;
  for (const std::string &folder : libraryFoldersOf(command + (commands.empty() ? Args() : commands.back())))
    addOnce(known.libraryFolders, fs::weakly_canonical(folder, ignored).string());
  if (!hasFlagStarting(command, "-fuse-ld=") || contains(command, "-fuse-ld=bfd"))
    append(known.libraryFolders, ownFoldersOf(executor, chosenLinker(toolchain, command), known.linkerStamp));
  if (!toolchain.wrapped && commands.size() == 1)
    known.directCommand = directLink(toolchain, command, commands[0]);
  return known;
}

std::vector<Args> Builder::commands(const BuildRequest &request, const std::string &program) {
  const Toolchain &toolchain = *request.toolchain;
  std::vector<Args> commands;
  if (toolchain.family == Family::Nvcc) {
    commands = {nvccCommand(request, program)};
  } else if (request.sources.size() == 1 &&
             (!hasOneDriver(toolchain) || request.sources[0].language == Language::Fortran) &&
             request.frontEnd == nullptr && request.sources[0].rewrites.empty()) {
    const Source &source = request.sources[0];
    const Args compile = compileCommand(request, source);
    const auto onlyLinks = [&](const Flag &flag) { return std::ranges::search(compile, flag).empty(); };
    commands.push_back(compile + Args{source.path} +
                       filterFlags(linkFlags(request.flags, toolchain.target), onlyLinks) +
                       linkExtras(request) + Args{"-o", program});
  } else {
    Strings objects;
    for (const Source &source : request.sources) {
      objects.push_back(program + "-" + objectName(objects.size()));
      const PreparedSource prepared = prepareIr(toolchain, source, objects.back());
      append(commands, prepared.commands);
      commands.push_back(compileCommand(request, source) + Args{"-c", prepared.file, "-o", objects.back()});
    }
    commands.push_back(linkCommand(request, objects, program));
  }
  for (Args &command : commands)
    command[0] = commandName(command[0]);
  return commands;
}

} // namespace wrongcode
