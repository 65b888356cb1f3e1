#include "kernel/project/wrapper.h"

#include "kernel/project/object_cache.h"
#include "kernel/project/tree.h"
#include "support/confinement.h"
#include "support/error.h"
#include "support/shell.h"
#include "toolchain/driver_call.h"

#include <array>
#include <unistd.h>

namespace wrongcode {
namespace {

bool isProbe(const Words &arguments) {
  return std::ranges::any_of(arguments, [](const std::string &word) {
    return !word.starts_with('-') && isConfigureCheck(absoluteFrom(".", word));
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
      : orders(std::move(given)), language(language), typed(typed),
        arguments(withResponseFilesRead(typed, ".")), call(parseDriverCall(arguments, language)) {}

  int go() {
    using Job = DriverCall::Job;
    if (const fs::path output = fs::weakly_canonical(absoluteFrom(".", program()));
        isWithin(output, orders.original) && !isWithin(output, orders.cache) &&
        !isWithin(output, orders.place))
      throw Error("the build would write {}, in the project itself; it has to stay in its copy",
                  output.string());
    if (isProbe(arguments) || (call.job == Job::Other && call.sources.empty()))
      return probe();
    if (orders.verbatim)
      return runVerbatim() ? 0 : 1;
    if (call.job == Job::Other)
      become(driver() + withOwnFlags(compileFlags(orders.flags, language), known(arguments)));
    if (call.job == Job::PrecompileHeader)
      return standInForHeader();

    ObjectCache objects(orders);
    Words linked = call.rest;
    for (const DriverCall::Input &source : call.sources) {
      std::string &object = linked[source.position];
      object =
          call.job != Job::Link
              ? objectOf(source)
              : (objects.scratch() / fmt::format("{}-{}", source.position, usualObjectOf(source))).string();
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

  static std::string usualObjectOf(const DriverCall::Input &source) {
    return fs::path(source.path).filename().replace_extension(".o");
  }

  [[nodiscard]] std::string objectOf(const DriverCall::Input &source) const {
    return call.output.empty() ? usualObjectOf(source) : call.output;
  }

  [[nodiscard]] Words ownFlagsFor(const DriverCall::Input &source) const {
    const Words own = filterFlags(call.flags(), [](const Flag &flag) { return flag[0].starts_with('-'); });
    Words flags = compileFlags(own, source.language.value_or(Language::C));
    for (const std::string &file : call.precompiledHeaders)
      if (const std::string text = standInOf(file); fs::exists(text))
        flags = Words{"-include", text} + flags;
    return flags;
  }

  /// Where a compiler that is given the precompiled file looks for the header's text.
  static std::string standInOf(const fs::path &precompiled) {
    return precompiled.extension() == ".gch" ? fs::path(precompiled).replace_extension().string()
                                             : precompiled.string() + ".h";
  }

  /// Each file reads the header itself, under its own flags.
  [[nodiscard]] int standInForHeader() const {
    if (const std::string text = standInOf(call.output); !fs::exists(text)) {
      const fs::path header = fs::relative(call.headers[0], fs::absolute(text).parent_path());
      writeFile(text, fmt::format("#include \"{}\"\n", header.string()));
    }
    if (orders.family == Family::Gcc) // it passes over an empty one, where Clang stops
      writeFile(call.output, "");
    return 0;
  }

  int probe() {
    const bool links = call.job == DriverCall::Job::Link;
    const Words command = driver() + compileFlags(orders.probeFlags, language) + typed +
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

  [[nodiscard]] JournalEntry entryFor(const DriverCall::Input &source) const {
    JournalEntry entry;
    entry.kind = JournalEntry::Foreign;
    if (source.language)
      entry.kind = source.language == Language::C ? JournalEntry::C : JournalEntry::Cxx;
    entry.source = inTree(source.path);
    entry.output = inTree(call.job == DriverCall::Job::Link ? program() : objectOf(source));
    entry.ownFlags = withIncludePaths(ownFlagsFor(source),
                                      [&](const std::string &path) { return Words{fromHere(orders, path)}; });
    entry.files = {fromHere(orders, source.path)};
    return entry;
  }

  bool runVerbatim() {
    using Job = DriverCall::Job;
    const Words added = compileFlags(orders.flags, language);
    if (call.job == Job::PrecompileHeader)
      writeFile(orders.precompiledMark(), "");
    if (call.job == Job::Other || call.job == Job::PrecompileHeader)
      become(driver() + typed + added);
    if (call.job == Job::Link)
      return linkVerbatim();
    // The cache needs a list of all headers, so a shorter one that the build asks for is made from that.
    Words own = filterFlags(arguments, [](const Flag &flag) {
      return !flag[0].starts_with("-Wp,") || !hasProperty(flag, flag_is::DependencyOutput);
    });
    std::ranges::replace(own, std::string("-MMD"), std::string("-MD"));
    ObjectCache objects(orders);
    return std::ranges::all_of(call.sources, [&](const DriverCall::Input &source) {
      const auto isOtherSource = [&](const Flag &flag) {
        return flag[0] != source.path &&
               std::ranges::count(call.sources, flag[0], &DriverCall::Input::path) > 0;
      };
      JournalEntry entry = entryFor(source);
      const Language spoken = source.language.value_or(Language::C);
      const Words command =
          driver() + filterFlags(own, std::not_fn(isOtherSource)) + compileFlags(orders.flags, spoken);
      const Words files = objects.compile(command, {}, spoken, objectOf(source), entry);
      if (entry.ending.succeeded() && isGenerated(entry))
        fmt::print(stderr, "{}", entry.err);
      return finishCompiling(entry, objectOf(source), files);
    });
  }

  bool compile(ObjectCache &objects, const DriverCall::Input &source, const std::string &object) {
    JournalEntry entry = entryFor(source);
    const Language spoken = source.language.value_or(Language::C);
    std::string path = source.path;
    if (const auto text = orders.textOf.find(entry.unit()); text != orders.textOf.end()) {
      entry.files[0] = path = objects.scratch() / fs::path(path).filename();
      writeFile(path, text->second);
    }
    const Words &flags = flagsFor(entry);
    Words command =
        driver() + withOwnFlags(compileFlags(flags, spoken) +
                                    (contains(flags, AsBuilt) ? Words{std::string(AsBuilt)} : Words()),
                                known(ownFlagsFor(source)));
    std::string as = source.as;
    if (source.language) {
      as = spoken == Language::C ? "c" : "c++";
      append(command, optimisedFunctionsFlags(orders.family, command));
      command[0] = orders.frontEnd.empty() ? command[0] : orders.frontEnd;
    }
    const Words input = (as.empty() ? Words() : Words{"-x", as}) + Words{"-c", path};
    const Words files = objects.compile(command + input, {"-o", object}, spoken, object, entry);
    if (entry.ending.succeeded() && !entry.err.empty() && source.language && isGenerated(entry))
      warnAsWithoutUs(known(ownFlagsFor(source)) + input, entry);
    return finishCompiling(entry, object, files);
  }

  [[nodiscard]] bool isGenerated(const JournalEntry &entry) const {
    return entry.source.starts_with('/') || !fs::exists(orders.original / entry.source);
  }

  /// A configure script of the project's own goes by the warnings on its test programs, and by -Werror.
  void warnAsWithoutUs(const Words &own, JournalEntry &entry) const {
    JournalEntry plain;
    runTool(orders, driver() + compileFlags(orders.probeFlags, language) + own + Words{"-fsyntax-only"},
            plain);
    if (plain.ending.succeeded())
      fmt::print(stderr, "{}", plain.err);
    else
      std::tie(entry.ending, entry.err) = std::tie(plain.ending, plain.err);
  }

  bool finishCompiling(JournalEntry &entry, const std::string &object, const Words &files) const {
    for (const auto usersFiles = usersFilesAmong(files); const std::string &file : *usersFiles)
      (file.starts_with('/') ? entry.outsideFiles : entry.files).push_back(file);
    if (entry.ending.succeeded())
      entry.code = readObject(tryReadFile(object).value_or("")).code;
    if (entry.ending.succeeded() && call.ruleFile)
      writeRule(call.job == DriverCall::Job::Link ? program() : object, files.empty() ? entry.files : files);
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
    Words added = addedToLink();
    JournalEntry entry = entryForLink(own + added);
    if (linksProgram() && !orders.extraObjects.empty())
      added = orders.extraObjects + added + Words{"-lm", "-Wl,--export-dynamic-symbol=__wrongcode_*"};
    runTool(orders, driver() + own + added + Words{"-o", program()}, entry);
    return finishLinking(entry);
  }

  /// The objects of the sources among its arguments are never seen, so they go by the program's digest.
  bool linkVerbatim() {
    const Words added =
        (call.sources.empty() ? Words() : compileFlags(orders.flags, language)) + addedToLink();
    JournalEntry link = entryForLink(call.flags() + added);
    runTool(orders, driver() + typed + added, link);
    if (!link.ending.succeeded())
      return finish(link);
    const Digest made = digestOfFile(program()).value_or("");
    bool warns = false;
    for (const DriverCall::Input &source : call.sources) {
      JournalEntry entry = entryFor(source);
      entry.made = Hasher().add(made).add(entry.source).digest();
      link.inputs.push_back({entry.source, entry.made});
      warns |= isGenerated(entry);
      finish(entry);
    }
    fmt::print(stderr, "{}", warns ? link.err : "");
    return finishLinking(link);
  }

  [[nodiscard]] Words addedToLink() const {
    Words added = filterFlags(orders.linkFlags, [](const Flag &flag) { return flag[0] != AsBuilt; });
    if (language == Language::Cxx && orders.c.command == orders.cxx.command)
      added.emplace_back("-lstdc++");
    return added;
  }

  [[nodiscard]] JournalEntry entryForLink(const Words &inputs) const {
    JournalEntry entry;
    entry.kind = linksProgram() ? JournalEntry::Program : JournalEntry::Library;
    entry.output = inTree(program());
    entry.inputs = linkInputsOf(inputs, {orders.place, orders.cache});
    for (LinkInput &input : entry.inputs)
      input.name = input.name.starts_with('/') ? inTree(input.name) : input.name;
    return entry;
  }

  bool finishLinking(JournalEntry &entry) const {
    if (entry.ending.succeeded() && fs::is_regular_file(program())) {
      const std::string bytes = readFile(program(), "program", 4 * GiB);
      std::tie(entry.made, entry.code) = std::pair(digestOf(bytes), readObject(bytes).code);
      if (linksProgram() && !(orders.runner.empty() && orders.calls.empty()))
        putBehindScript();
    }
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
    if (entry.isLink()) // a build may ask the linker for its version
      fmt::print("{}", entry.out);
    if (!entry.ending.succeeded())
      fmt::print(stderr, "{}", abbreviate(entry.err, 64'000));
    return entry.ending.succeeded();
  }

  WrapperOrders orders;
  Language language;
  Words typed;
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

void startConfined(const Words &arguments) {
  if (arguments.size() < 3)
    throw Error("{} is for the commands that wrongcode starts in a project", ConfineOption);
  if (!mountReadOnly(arguments[0], arguments[1]))
    forbidRemoval(arguments[0], arguments[1]);
  // It looks the program up on the PATH that it is given.
  become(Words{"/usr/bin/env", "--"} + Words(arguments.begin() + 2, arguments.end()));
}

} // namespace wrongcode
