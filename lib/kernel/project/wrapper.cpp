#include "kernel/project/wrapper.h"

#include "kernel/project/object_cache.h"
#include "support/error.h"
#include "support/shell.h"
#include "toolchain/driver_call.h"

#include <array>
#include <unistd.h>

namespace wrongcode {
namespace {

/// Whether it is one of the programs with which CMake, Meson and Autoconf find out what the compiler can do.
bool isProbe(const Words &arguments) {
  constexpr std::array folders = {"/CMakeScratch/",  "/CMakeTmp/",      "/CompilerIdC/", "/CompilerIdCXX/",
                                  "/_CMakeLTOTest-", "/meson-private/", "/conftest.dir/"};
  return std::ranges::any_of(arguments, [&](const std::string &word) {
    return !word.starts_with('-') && (fs::path(word).filename().string().starts_with("conftest.") ||
                                      hasAnyText(absoluteFrom(".", word).string(), folders));
  });
}

[[noreturn]] void become(Words command) {
  std::vector<char *> words;
  for (std::string &word : command)
    words.push_back(word.data());
  words.push_back(nullptr);
  execv(words[0], words.data());
  throw Error("cannot start {}: {}", command[0], systemError());
}

std::string forMake(const std::string &path) {
  return replaceAll(replaceAll(replaceAll(path, " ", "\\ "), "#", "\\#"), "$", "$$");
}

class Wrapper {
public:
  Wrapper(WrapperOrders given, Language language, const Words &typed)
      : orders(std::move(given)), language(language), arguments(withResponseFilesRead(typed)),
        call(parseDriverCall(arguments, language)) {}

  int go() {
    using Job = DriverCall::Job;
    if (const fs::path output = fs::weakly_canonical(absoluteFrom(".", program()));
        isWithin(output, orders.original) && !isWithin(output, orders.cache))
      throw Error("the build would write {}, in the project itself; it has to stay in its copy",
                  output.string());
    if (isProbe(arguments) || (call.job == Job::Other && call.sources.empty()))
      return probe();
    if (call.job == Job::Other)
      become(driver() + withOwnFlags(compileFlags(orders.flags, language), known(arguments)));
    if (call.job == Job::PrecompileHeader) { // each file reads the header itself, under its own flags
      writeFile(call.output, "");
      return 0;
    }
    ObjectCache objects(orders);
    Words linked = call.rest;
    for (const DriverCall::Input &source : call.sources) {
      const std::string usual = fs::path(source.path).filename().replace_extension(".o");
      std::string &object = linked[source.position];
      if (call.job == Job::Link)
        object = objects.scratch() / fmt::format("{}-{}", source.position, usual);
      else
        object = call.output.empty() ? usual : call.output;
      if (!compile(objects, source, object))
        return 1;
    }
    return call.job != Job::Link || link(linked) ? 0 : 1;
  }

private:
  [[nodiscard]] const Words &driver() const {
    return (language == Language::C ? orders.c : orders.cxx).command;
  }
  [[nodiscard]] std::string program() const { return call.output.empty() ? "a.out" : call.output; }
  [[nodiscard]] bool linksProgram() const {
    return call.job == DriverCall::Job::Link && !contains(arguments, "-shared") && !contains(arguments, "-r");
  }

  [[nodiscard]] Words known(const Words &flags) const {
    return filterFlags(flags, [&](const Flag &flag) { return !contains(orders.unknownFlags, flag[0]); });
  }

  [[nodiscard]] std::string inTree(const fs::path &path) const {
    const fs::path whole = absoluteFrom(".", path).lexically_normal();
    return isWithin(whole, orders.tree) ? whole.lexically_relative(orders.tree) : whole;
  }

  /// Relative paths make an object the same in every copy of the tree.
  [[nodiscard]] std::string fromHere(const std::string &path) const {
    const fs::path here = fs::current_path();
    return isWithin(path, orders.tree) && isWithin(here, orders.tree)
               ? fs::path(path).lexically_relative(here).string()
               : path;
  }

  int probe() {
    const bool links = call.job == DriverCall::Job::Link;
    const Words command = driver() + compileFlags(orders.probeFlags, language) + arguments +
                          (links ? filterFlags(orders.probeFlags, isLibraryFlag) : Words());
    if (!linksProgram() || orders.runner.empty())
      become(command);
    JournalEntry entry;
    runTool(orders, command, entry);
    fmt::print("{}", entry.out);
    fmt::print(stderr, "{}", entry.err);
    if (entry.ending.succeeded())
      putBehindScript();
    return entry.ending.succeeded() ? 0 : 1;
  }

  static bool isLibraryFlag(const Flag &flag) {
    return flag[0].starts_with("-l") || flag[0].starts_with("-L");
  }

  [[nodiscard]] const Words &flagsFor(const JournalEntry &entry) const {
    for (const std::string &name : {entry.unit(), entry.source})
      if (const auto found = orders.flagsOf.find(name); found != orders.flagsOf.end())
        return found->second;
    return orders.flags;
  }

  bool compile(ObjectCache &objects, const DriverCall::Input &source, const std::string &object) {
    JournalEntry entry;
    entry.source = inTree(source.path);
    entry.output = inTree(call.job == DriverCall::Job::Link ? program() : object);
    const Language spoken = source.language.value_or(Language::C);
    const Words own = filterFlags(call.flags(), [](const Flag &flag) { return flag[0].starts_with('-'); });
    entry.ownFlags = withIncludePaths(compileFlags(own, spoken),
                                      [&](const std::string &path) { return Words{fromHere(path)}; });
    std::string path = fromHere(source.path);
    if (const auto text = orders.textOf.find(entry.unit()); text != orders.textOf.end()) {
      path = objects.scratch() / fs::path(path).filename();
      writeFile(path, text->second);
    }
    const Words &flags = flagsFor(entry);
    Words command =
        driver() + withOwnFlags(compileFlags(flags, spoken) +
                                    (contains(flags, AsBuilt) ? Words{std::string(AsBuilt)} : Words()),
                                known(entry.ownFlags));
    std::string as = source.as;
    entry.kind = JournalEntry::Foreign;
    if (source.language) {
      std::tie(entry.kind, as) =
          spoken == Language::C ? std::pair(JournalEntry::C, "c") : std::pair(JournalEntry::Cxx, "c++");
      command[0] = orders.frontEnd.empty() ? command[0] : orders.frontEnd;
    }
    const Words files = objects.compile(
        command + (as.empty() ? Words() : Words{"-x", as}) + Words{"-c", path}, spoken, object, entry);
    entry.files = {path};
    std::ranges::copy_if(files, std::back_inserter(entry.files),
                         [](const std::string &file) { return !file.starts_with('/'); });
    if (entry.ending.succeeded() && call.ruleFile)
      writeRule(call.job == DriverCall::Job::Link ? program() : object, files.empty() ? Words{path} : files);
    return finish(entry);
  }

  void writeRule(const std::string &target, const Words &files) const {
    std::string rule = (call.ruleTargets.empty() ? forMake(target) : join(call.ruleTargets, " ")) + ":";
    for (const std::string &file : files)
      rule += " " + forMake(file);
    writeFile(call.ruleFile->empty() ? fs::path(target).replace_extension(".d") : fs::path(*call.ruleFile),
              rule + "\n");
  }

  bool link(const Words &given) {
    constexpr std::array wantsAllDefined = {"-Wl,--no-undefined", "-Wl,-z,defs", "-zdefs"};
    // A checked library finds its runtime in the program.
    const Words own = filterFlags(keptBeside(orders.linkFlags, known(given)), [&](const Flag &flag) {
      return orders.extraObjects.empty() || !contains(wantsAllDefined, join(flag, ""));
    });
    Words added = filterFlags(orders.linkFlags, [](const Flag &flag) { return flag[0] != AsBuilt; });
    if (language == Language::Cxx && orders.c.command == orders.cxx.command)
      added.emplace_back("-lstdc++");

    JournalEntry entry;
    entry.kind = linksProgram() ? JournalEntry::Program : JournalEntry::Library;
    entry.output = inTree(program());
    entry.inputs = linkInputsOf(own + added, orders.cache);
    for (LinkInput &input : entry.inputs)
      input.name = input.name.starts_with('/') ? inTree(input.name) : input.name;
    if (linksProgram() && !orders.extraObjects.empty())
      added = orders.extraObjects + added + Words{"-lm", "-Wl,--export-dynamic-symbol=__wrongcode_*"};
    runTool(orders, driver() + own + added + Words{"-o", program()}, entry);
    entry.made = digestOfFile(program()).value_or("");
    if (entry.ending.succeeded() && linksProgram() && !(orders.runner.empty() && orders.calls.empty()))
      putBehindScript();
    return finish(entry);
  }

  /// Makes the program a script that starts it under the runner, whoever calls it and wherever it is moved.
  /// The script carries the program, in which build systems look for strings.
  void putBehindScript() const {
    if (!fs::is_regular_file(program()))
      return;
    const std::string note =
        orders.calls.empty() ? ""
                             : fmt::format(R"(printf '%s\0' {} "$PWD" "$@" >{}/$$; )",
                                           shellQuote(inTree(program())), shellQuote(orders.calls.string()));
    const std::string script = fmt::format(
        R"(#!/bin/sh
{}real=$(dirname -- "$0")/.${{0##*/}}.real
sed '1,/^exit 126$/d' "$0" >"$real.$$" && chmod +x "$real.$$" && mv "$real.$$" "$real" && exec {} "$real" "$@"
exit 126
)",
        note, shellJoin(orders.runner));
    writeFile(program(), script + readFile(program(), "program", 4 * GiB));
  }

  /// Warnings are held back: they differ from level to level, and a build may print or test them.
  bool finish(JournalEntry &entry) const {
    entry.folder = inTree(".");
    addToJournal(orders.journal, entry);
    if (!entry.ending.succeeded())
      fmt::print(stderr, "{}", abbreviate(entry.err, 64'000));
    return entry.ending.succeeded();
  }

  WrapperOrders orders;
  Language language;
  Words arguments;
  DriverCall call;
};

} // namespace

int actAsCompiler(const Words &arguments) {
  if (arguments.size() < 2)
    throw Error("{} is for the scripts that wrongcode gives to a project's build", WrapperOption);
  return Wrapper(readOrders(arguments[0]), arguments[1] == "c" ? Language::C : Language::Cxx,
                 {arguments.begin() + 2, arguments.end()})
      .go();
}

} // namespace wrongcode
