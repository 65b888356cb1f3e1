#include "bisect/annotated.h"

#include "kernel/project/tree.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

Spot spotFrom(const nlohmann::json &json) {
  return {locationAt(json.at("file"), json.at("line"), json.at("column")), json.at("offset")};
}

std::vector<Definition> definitionsFrom(const std::string &outline) {
  std::vector<Definition> definitions;
  for (const auto &json : nlohmann::json::parse(outline)) {
    Definition &definition = definitions.emplace_back(Definition{json.at("name"),
                                                                 json.at("symbols"),
                                                                 spotFrom(json.at("start")),
                                                                 json.at("end").at("line"),
                                                                 {},
                                                                 json.at("calls_own_code")});
    for (const auto &loop : json.at("loops"))
      definition.loops.push_back(spotFrom(loop));
  }
  return definitions;
}

bool isSameLine(const Location &a, const Location &b) { return a.file == b.file && a.line == b.line; }

std::vector<Spot> spotsOf(const Definition &definition) {
  std::vector<Spot> spots = definition.loops;
  spots.push_back(definition.start);
  return spots;
}

Source copyOf(const Source &source, size_t index, std::string text) {
  return {fmt::format("copy{}{}", index, source.language == Language::C ? ".c" : ".cpp"),
          source.language,
          std::move(text),
          {},
          source.unit,
          source.ownFlags};
}

} // namespace

Annotator::Annotator(Prober &prober, const Subject &subject, size_t step) : prober(prober) {
  const std::vector<Source> &sources = subject.kernel.sources;
  for (size_t i = 0; i < sources.size(); ++i) {
    auto text = i == step || prober.isLink(step) ? subject.askHelper(sources[i], {"--job=flatten-with-lines"})
                                                 : std::nullopt;
    if (const auto &project = subject.kernel.project; project && text)
      text = withFolderMoved(*text, project->built, project->directory);
    const Words job = {"--job=outline", "-iquote", sources[i].path.parent_path()};
    if (const auto outline = text ? subject.askHelper(copyOf(sources[i], i, *text), job) : std::nullopt)
      units.push_back({i, *text, definitionsFrom(*outline)});
  }
}

const Definition *Annotator::withSymbol(std::string_view symbol) const {
  const std::string_view original = symbol.substr(0, symbol.find('.')); // of a clone: f.constprop.0
  const Definition *found = nullptr;
  for (const Unit &unit : units)
    for (const Definition &definition : unit.definitions) {
      if (!contains(definition.symbols, original))
        continue;
      if (found != nullptr && !isSameLine(found->start.location, definition.start.location))
        return nullptr; // static functions of two sources
      found = &definition;
    }
  return found;
}

const Definition *Annotator::around(const Location &location) const {
  const Definition *innermost = nullptr;
  for (const Unit &unit : units)
    for (const Definition &definition : unit.definitions)
      if (const Location &start = definition.start.location;
          start.file == location.file && start.line <= location.line &&
          location.line <= definition.lastLine &&
          (innermost == nullptr || start.line > innermost->start.location.line))
        innermost = &definition;
  return innermost;
}

const Spot *Annotator::loopAt(const Location &location) const {
  if (const Definition *definition = around(location))
    for (const Spot &loop : definition->loops)
      if (isSameLine(loop.location, location))
        return &loop;
  return nullptr;
}

bool Annotator::cures(const Spot &spot, const std::string &lines, const Setup &setup) {
  const auto testWith = [&](const std::string &inserted) {
    Kernel kernel = prober.divergence.kernel;
    for (const Unit &unit : units) {
      // A header's function is in every source that includes it.
      std::optional<size_t> offset;
      for (const Definition &definition : unit.definitions)
        for (const Spot &own : spotsOf(definition))
          if (isSameLine(own.location, spot.location) && (!offset || own.offset == spot.offset))
            offset = own.offset;
      std::string text = unit.text;
      if (offset && !inserted.empty())
        text.insert(*offset, fmt::format("\n{}\n#line {}\n", inserted, spot.location.line));
      Source &source = kernel.sources[unit.source];
      const Words flags = setup.flags + Words{"-iquote", source.path.parent_path()};
      source = copyOf(source, unit.source, std::move(text));
      source.flags = flags;
    }
    return prober.test(kernel, setup);
  };
  return testWith(lines) == Answer::Good && testWith("") == Answer::Bad;
}

} // namespace wrongcode
