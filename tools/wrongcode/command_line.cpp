#include "command_line.h"

#include "help.h"
#include "option_groups.h"
#include "support/parallel.h"
#include "toolchain/target.h"

#include <deque>

namespace wrongcode {
namespace {

/// Each subcommand has options, and so defaults, of its own.
struct Subcommands {
  CLI::App &app;
  Invocation &chosen;
  std::deque<Options> all{};

  std::pair<CLI::App &, Options &> add(const std::string &name, const std::string &help,
                                       int (*command)(const Options &)) {
    Options &options = all.emplace_back();
    options.command = name;
    options.common.executor.jobs = availableCores();
    return {*app.add_subcommand(name, help)->callback([this, &options, command] {
              chosen.command = command;
              chosen.options = options;
            }),
            options};
  }
};

void addAcrossTargets(OptionGroup &group, Options &options) {
  group.flag("--across-targets", "Also compare one target with another", options.matrix.acrossTargets);
}

void addExplain(Subcommands &subcommands) {
  auto [explain, options] =
      subcommands.add("explain", "Take each failing test to a patch or a bug report", explainCommand);
  explain
      .add_option(
          "project", options.kernels,
          "A project's folder, a source, a manifest, or a report of run --json (default: this folder)")
      ->type_name("PATH")
      ->expected(1);
  OptionGroup group(explain, "Options");
  options.output = "wrongcode-explain";
  group.text("--build", "COMMAND", "Builds the project, in place of what is detected", options.buildCommand);
  group.text("--run", "COMMAND", "Runs its tests, in place of what is detected", options.runCommand);
  group.text("-o,--output-file", "DIR", "For patches, drafts and pages (default wrongcode-explain)",
             options.output);
  group.seconds("--time", "Stop after this long; the same command carries on", options.time);
  group.text("--finding", "ID", "Which finding of a report (default: those that fail its run)",
             options.finding);
  addAcrossTargets(group, options);
  addAllowSkipped(group, options);
  addMatrixOptions(explain, options.matrix);
  addKernelOptions(explain, options.kernelSettings);
  addCommonOptions(explain, options.common, true);
  explain.footer("A project is built with its own compiler and flags, unless you name others. Nothing is "
                 "sent anywhere.\n\n"
                 "Exit status: 0 no finding; 1 a finding; 2 the job was not done; 130 interrupted.");
}

void addRun(Subcommands &subcommands) {
  const auto added =
      subcommands.add("run", "Build and run kernels under a matrix, and compare each with -O0", runCommand);
  CLI::App &run = added.first;
  Options &options = added.second;
  run.add_option("kernels", options.kernels,
                 "C, C++, Fortran, LLVM IR, CUDA or Triton files, manifests, or folders (default: the "
                 "canonical kernels)")
      ->type_name("PATH");
  OptionGroup group(run, "Options");
  group.flag("--dry-run", "List the cells, and run nothing", options.dryRun);
  group.flag("--no-triage", "Do not look for whose fault a divergence is", options.noTriage);
  addAcrossTargets(group, options);
  group.flag("--known", "Say which known bugs the compilers have, and which flags avoid them", options.known);
  group.flag("--git-bisect", "Be the script of git bisect run, in a compiler's own tree", options.gitBisect);
  addAllowSkipped(group, options);
  addFailOn(group, options);
  addBaselineOptions(group, options);
  group.each("--shard", "K/N", "Run the Kth of N equal parts, for wrongcode merge",
             [&options](const std::string &typed) { options.shard = parseShard(typed); });
  addMatrixOptions(run, options.matrix);
  addKernelOptions(run, options.kernelSettings);
  addCommonOptions(run, options.common, true);
  run.footer("Flags after -- (-I, -D, -l, -std=) go to every cell and every reference.\n\n"
             "Exit status: 0 no finding fails the run; 1 one does; 2 the job was not done; 130 interrupted.");
}

void addCheck(Subcommands &subcommands) {
  auto [check, options] =
      subcommands.add("check", "Look for faults in a program, though no build of it diverges", checkCommand);
  check
      .add_option("kernels", options.kernels,
                  "C, C++, Fortran, LLVM IR, CUDA or Triton files, manifests, or folders")
      ->type_name("PATH")
      ->required();
  OptionGroup group(check, "Options");
  addAllowSkipped(group, options);
  addMatrixOptions(check, options.matrix);
  addKernelOptions(check, options.kernelSettings);
  addCommonOptions(check, options.common, true);
  check.footer("Flags after -- (-I, -D, -l, -std=) go to every build.\n\n"
               "Exit status: 0 no witness; 1 a witness; 2 the job was not done; 130 interrupted.");
}

/// A kernel and its matrix, or a finding of a report.
OptionGroup addStartingPoint(CLI::App &command, Options &options) {
  command
      .add_option("kernel", options.kernels,
                  "A C, C++ or LLVM IR file with a main, a manifest, or a report of run --json")
      ->type_name("PATH")
      ->expected(1)
      ->required();
  OptionGroup group(command, "Options");
  group.text("--finding", "ID", "Which finding of the report (default: the first)", options.finding);
  addMatrixOptions(command, options.matrix);
  addKernelOptions(command, options.kernelSettings);
  addCommonOptions(command, options.common, true);
  return group;
}

void addBisect(Subcommands &subcommands) {
  auto [bisect, options] = subcommands.add(
      "bisect", "Narrow a divergence to the file, the flags, the pass and the loop", bisectCommand);
  OptionGroup group = addStartingPoint(bisect, options);
  group.text("--dumps", "DIR", "Save the function before and after the pass, and the assembly",
             options.dumps);
  group.flag("--files-only", "Stop when the files that cause it are known", options.filesOnly);
  bisect.footer("The first diverging cell is bisected; each further --cc is one more version to try.\n\n"
                "Exit status: 0 done; 2 no divergence, or one that does not repeat; 130 interrupted.");
}

void addReduce(Subcommands &subcommands) {
  auto [reduce, options] = subcommands.add(
      "reduce", "Shrink a kernel to a short, valid program with the same fault", reduceCommand);
  OptionGroup group = addStartingPoint(reduce, options);
  group.text("-o,--output-file", "FILE", "Where the result goes (required)", options.output);
  group.seconds("--time", "Stop after this long, with the best result so far", options.time);
  group.flag("--self-checking", "Make the result abort when wrong, and exit with 0 when right",
             options.selfChecking);
  group.text("--emit-test", "SCRIPT", "Write the test that C-Vise or llvm-reduce needs to carry on",
             options.emitTest);
  reduce.footer(
      "The first diverging cell is reduced. The best result so far is always in FILE.\n\n"
      "Exit status: 0 done, or out of time; 2 no divergence, or one that does not repeat; 130 interrupted.");
}

void addReport(Subcommands &subcommands) {
  auto [report, options] = subcommands.add(
      "report", "Turn a report into one for CI or a browser, or draft the bug report", reportCommand);
  report.add_option("report", options.kernels, "What run --json wrote")
      ->type_name("PATH")
      ->expected(1)
      ->required();
  OptionGroup group(report, "Options");
  group.text("--format", join(reportFormats(), "|"), "What to write (required)", options.format);
  group.text("-o,--output-file", "PATH", "Where it goes (default: standard output); for upstream, a folder",
             options.output);
  group.text("--finding", "ID", "Upstream: which finding of the report (default: all)", options.finding);
  group.seconds("--time", "Upstream: the longest that one finding is reduced for", options.time);
  group.text("--reduced", "FILE", "Upstream: a reduced program that you already have", options.reduced);
  group.list("--cc", "NAME|PATH", "Upstream: one more version to try", options.matrix.compilers);
  addCommonOptions(report, options.common, true);
  report.footer(
      "Nothing is sent anywhere.\n\n"
      "Exit status: 0 written, whatever the findings; 2 nothing to draft, or it failed; 130 interrupted.");
}

void addToolchain(Subcommands &subcommands) {
  auto [command, options] = subcommands.add(
      "toolchain", "Fetch releases of GCC and Clang from conda-forge, without root", toolchainCommand);
  command.add_option("action", options.action, "list, install or remove")->type_name("ACTION")->required();
  command.add_option("names", options.kernels, "Such as gcc-15, gcc-13.2 or clang-21; gcc is the newest")
      ->type_name("NAME");
  OptionGroup group(command, "Options");
  group.flag("--available", "With list: also ask conda-forge which releases it has", options.listsAvailable);
  group.flag("-q,--quiet", "Show no progress", options.common.quiet);
  command.footer(
      "It uses your micromamba, mamba or conda. $WRONGCODE_TOOLCHAINS names the folder; the default is\n"
      "~/.local/share/wrongcode/toolchains.\n\n"
      "Exit status: 0 done; 2 it failed; 130 interrupted.");
}

void addMerge(Subcommands &subcommands) {
  auto [merge, options] =
      subcommands.add("merge", "Join the shards of a run or a hunt into one report", mergeCommand);
  merge.add_option("reports", options.kernels, "What run --shard K/N --json wrote, for each K")
      ->type_name("PATH")
      ->required();
  OptionGroup group(merge, "Options");
  addAllowSkipped(group, options);
  addBaselineOptions(group, options);
  group.text("--json", "FILE|-", "Write the result as JSON", options.common.json);
  group.flag("-q,--quiet", "Print only a line for each finding, and the result", options.common.quiet);
  merge.footer(
      "Exit status: as one run would have; 2 for a missing, repeated, foreign or interrupted shard.");
}

void addHunt(Subcommands &subcommands) {
  static constexpr uint64_t mostEmitted = 1'000'000;

  const auto added = subcommands.add(
      "hunt", "Generate kernels, find what a compiler gets wrong, and draft the reports", huntCommand);
  CLI::App &command = added.first;
  Options &options = added.second;
  HuntOptions &hunt = options.hunt;
  OptionGroup group(command, "Options");
  group.text("-o,--output-file", "DIR",
             "For the kernels and drafts; a hunt that is there carries on (required)", options.output);
  group.seconds("--time", "How long this call may take, drafts included (required)", options.time);
  group.each("--seed", "N", "Chooses the programs (default 1)", [&hunt](const std::string &typed) {
    const auto seed = parseNumber<uint64_t>(typed);
    if (!seed)
      throw Error("--seed takes a whole number from 0 to 2^64 - 1, not '{}'", typed);
    hunt.seed = *seed;
  });
  group.list("--shape", "NAME,...", "Only functions of these shapes", hunt.shapes);
  group.each("--generator", "COMMAND", "Prints a program for each {seed}, in place of wrongcode's own",
             [&hunt](const std::string &typed) { hunt.generator = typed; });
  group.text("--generator-language", "c|c++", "Of those programs (default c)", hunt.language);
  group.each("--emit", "N", "Only write N functions into DIR, as whole programs",
             [&hunt](const std::string &typed) {
               hunt.emit = parseNumber<uint64_t>(typed).value_or(0);
               if (*hunt.emit == 0 || *hunt.emit > mostEmitted)
                 throw Error("--emit takes a number from 1 to 1,000,000, not '{}'", typed);
             });
  addFailOn(group, options);
  addBaselineOptions(group, options);
  group.each("--shard", "K/N", "Take the Kth of N shares of the programs, for wrongcode merge",
             [&options](const std::string &typed) { options.shard = parseShard(typed); });
  addAllowSkipped(group, options);
  addMatrixOptions(command, options.matrix);
  // A batch builds in a second or two, and a compiler that hangs on one should not take the whole hunt.
  options.common.executor.build.time = Seconds(30);
  addCommonOptions(command, options.common, true);
  command.footer(
      "Flags after -- (-I, -D, -l, -std=) go to every build. Nothing is sent anywhere.\n\n"
      "Exit status: 0 no fault fails the hunt; 1 one does; 2 nothing was compared; 130 interrupted.");
}

void addReplay(Subcommands &subcommands) {
  auto [replay, options] =
      subcommands.add("replay", "Build and run a project once, and show what it prints", replayCommand);
  replay.add_option("manifest", options.kernels, "A project's manifest")
      ->type_name("PATH")
      ->expected(1)
      ->required();
  OptionGroup group(replay, "Options");
  group.list("--cc", "NAME|PATH", "The compiler (required)", options.matrix.compilers);
  group.list("--flags", "FLAGS", "In place of the project's level; or as-built", options.matrix.flags);
  group.list("--target", "NAME", join(knownTargets(), ", "), options.matrix.targets);
  group.text("--runner", "COMMAND", "Runs each program, in place of QEMU", options.matrix.runner);
  group.list("--only", "FILE", "Give the flags to this file of the project only; repeats",
             options.replay.only);
  group.text("--other-flags", "FLAGS", "With --only, for the other files (default -O0)",
             options.replay.otherFlags);
  group.flag("--checked", "Compile with wrongcode-clang, as a witness does", options.replay.checked);
  group.flag("--hosted", "Load the checks' runtime into an interpreter, as a witness does",
             options.replay.hosted);
  group.list("--runtime", "NAME", "Link this source of wrongcode's own, as a witness does",
             options.replay.runtimeSources);
  group.text("-o,--output-file", "DIR", "Keep the built copy there", options.output);
  addKernelOptions(replay, options.kernelSettings);
  addCommonOptions(replay, options.common, true, false);
  replay.footer("Exit status: that of the project's run; 2 if it does not build.");
}

std::vector<CommandHelp> helpOf(CLI::App &app) {
  std::vector<CommandHelp> commands;
  for (CLI::App *command : app.get_subcommands({})) {
    CommandHelp &help = commands.emplace_back();
    help.name = command->get_name();
    help.help = command->get_description();
    help.footer = command->get_footer();
    for (const CLI::Option *option : command->get_options()) {
      const std::string type = option->get_type_name();
      if (option->get_positional()) {
        help.operands = (option->get_required() ? type : "[" + type + "]") +
                        (option->get_expected_max() > 1 ? "..." : "");
        help.operandsHelp = option->get_description();
      } else if (option != command->get_help_ptr()) {
        Strings names;
        for (const std::string &name : option->get_snames())
          names.push_back("-" + name);
        names.push_back("--" + option->get_lnames().at(0));
        help.options.push_back({names, option->get_items_expected_max() > 0 ? type : "",
                                option->get_description(), option->get_group()});
      }
    }
  }
  return commands;
}

/// These print, and leave the invocation without a command.
void addSelfDescriptions(CLI::App &app, Invocation &invocation) {
  Strings &shells = invocation.options.kernels;
  app.add_subcommand("completion", "Print the completion script for a shell")
      ->callback([&] { writeOutput("-", completionScript(shells.at(0), helpOf(app))); })
      ->add_option("shell", shells)
      ->type_name("bash|zsh")
      ->expected(1)
      ->required();
  app.add_subcommand("manual", "Print the manual page, for man -l -")->callback([&] {
    writeOutput("-", manualPage(helpOf(app)));
  });
}

[[noreturn]] void rejectExtra(CLI::App &app, const std::string &word) {
  CLI::App &command = app.get_subcommands().empty() ? app : *app.get_subcommands()[0];
  Strings known;
  if (!word.starts_with('-') && &command == &app) {
    for (const CLI::App *subcommand : app.get_subcommands({}))
      known.push_back(subcommand->get_name());
    throw Error("unknown subcommand '{}'; {}", word, suggestion(word, known));
  }
  for (const CLI::Option *option : command.get_options())
    for (const std::string &name : option->get_lnames())
      known.push_back("--" + name);
  std::string advice = suggestion(word.substr(0, word.find('=')), known);
  if (word.starts_with('-') && !word.starts_with("--"))
    advice = fmt::format("a compiler's flag goes in --flags={}, or after -- for every build", word);
  throw Error("unexpected argument '{}'; {}", word,
              advice.starts_with("the choices") ? "see --help" : advice);
}

/// CLI11 would take the argument after `--arg=` for its value.
Strings withEmptyValuesApart(const Args &arguments) {
  Strings result;
  for (const std::string &word : arguments)
    if (word.starts_with("--") && word.find('=') == word.size() - 1)
      append(result, {word.substr(0, word.size() - 1), ""});
    else
      result.push_back(word);
  return result;
}

} // namespace

Invocation readCommandLine(Args arguments) {
  Invocation invocation;
  Args commonFlags;
  if (const auto dashes = std::ranges::find(arguments, "--"); dashes != arguments.end()) {
    commonFlags.assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }

  CLI::App app("Finds programs that are right at -O0 and wrong when optimised.", "wrongcode");
  app.set_version_flag("--version", "wrongcode " WRONGCODE_VERSION);
  app.get_formatter()->column_width(34);
  app.allow_extras()->require_subcommand(0, 1);
  app.footer("Start with: wrongcode explain, in a project's folder; or wrongcode run my_program.c");
  Subcommands subcommands{app, invocation};
  addExplain(subcommands);
  addRun(subcommands);
  addCheck(subcommands);
  addBisect(subcommands);
  addReduce(subcommands);
  addReport(subcommands);
  addMerge(subcommands);
  addHunt(subcommands);
  subcommands.add("init", "Write a first manifest for the project in this folder", initCommand);
  addReplay(subcommands);
  addToolchain(subcommands);
  auto [doctor, options] =
      subcommands.add("doctor", "Show what this machine can test, and what to install", doctorCommand);
  addCommonOptions(doctor, options.common, false);
  addSelfDescriptions(app, invocation);
  try {
    arguments = withEmptyValuesApart(arguments);
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::Success &request) {
    app.exit(request);
    return {};
  } catch (const CLI::ParseError &error) {
    throw Error("{}; see --help", error.what());
  }
  if (const Args extras = app.remaining(true); !extras.empty())
    rejectExtra(app, extras[0]);
  if (app.get_subcommands().empty())
    throw Error("a subcommand is needed, as in: wrongcode run my_program.c\n{}", app.help());
  invocation.options.matrix.commonFlags = commonFlags;
  return invocation;
}

} // namespace wrongcode
