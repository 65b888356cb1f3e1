// The compiler wrapper, asked for a program or a shared library.
#include "kernel/project/wrapped_call.h"
#include "support/shell.h"

#include <array>
#include <fmt/format.h>

namespace wrongcode {

bool WrappedCall::link(const Args &given) {
  constexpr std::array wantsAllDefined = {"-Wl,--no-undefined", "-Wl,-z,defs", "-zdefs"};
  // A checked library finds its runtime in the program.
  const Args own = filterFlags(
      keptBeside(orders.linkFlags, known(given, language), orders.linksAsBuilt), [&](const Flag &flag) {
        return orders.extraObjects.empty() || !contains(wantsAllDefined, join(flag, ""));
      });
  Args added = addedToLink();
  JournalEntry entry = entryForLink(own + added);
  if (linksProgram() && !orders.extraObjects.empty())
    added = orders.extraObjects + added + Args{"-lm", "-Wl,--export-dynamic-symbol=__wrongcode_*"};
  if (!orders.runtimeLibrary.empty() && contains(arguments, "-shared"))
    append(added, {"-Wl,--no-as-needed", orders.runtimeLibrary});
  if (!orders.startObject.empty() && !contains(arguments, "-r"))
    added = Strings{orders.startObject} + added;
  runTool(orders, driver() + own + added + Args{"-o", program()}, entry);
  return finishLinking(entry);
}

bool WrappedCall::linkVerbatim() {
  const Args added =
      (call.sources.empty() ? Args() : argumentsFor(orders.usual.flags, language)) + addedToLink();
  JournalEntry link = entryForLink(call.flags() + added);
  runTool(orders, driver() + typed + added, link);
  if (!link.ending.succeeded())
    return finish(link);
  const Digest made = digestOfFile(program()).value_or("");
  bool warns = false;
  for (const DriverCall::InputFile &source : call.sources) {
    JournalEntry entry = entryFor(source);
    entry.made = Hasher().add(made).add(entry.source).digest();
    link.inputs.push_back({entry.source, entry.made});
    warns |= isGenerated(entry);
    finish(entry);
  }
  fmt::print(stderr, "{}", warns ? link.err : "");
  return finishLinking(link);
}

Args WrappedCall::addedToLink() const {
  Args added = orders.linkFlags;
  if (language == Language::Cxx && orders.c.command == orders.cxx.command)
    added.emplace_back("-lstdc++");
  if (language != Language::Fortran && !contains(arguments, "-r"))
    append(added, orders.fortranLibraries);
  return added;
}

JournalEntry WrappedCall::entryForLink(const Strings &inputs) const {
  JournalEntry entry;
  entry.kind = linksProgram() ? JournalEntry::Program : JournalEntry::Library;
  entry.output = inTree(program());
  entry.inputs = linkInputsOf(inputs, {orders.buildDir, orders.cache});
  for (LinkInput &input : entry.inputs)
    input.name = input.name.starts_with('/') ? inTree(input.name) : input.name;
  return entry;
}

bool WrappedCall::finishLinking(JournalEntry &entry) const {
  if (entry.ending.succeeded() && fs::is_regular_file(program())) {
    const std::string bytes = readFile(program(), "program", 4 * GiB);
    const ObjectFacts facts = readObject(bytes);
    std::tie(entry.made, entry.code) = std::pair(digestOf(bytes), facts.code);
    const bool notesCalls = !orders.calls.empty() && !(orders.loaderNotesCalls && facts.hasInterpreter);
    if (linksProgram() && (!orders.runner.empty() || notesCalls))
      putBehindScript();
    entry.written = digestOfFile(program()).value_or("");
  }
  return finish(entry);
}

void WrappedCall::putBehindScript() const {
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

} // namespace wrongcode
