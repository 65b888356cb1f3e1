#include "bisect/annotator.h"

#include "kernel/project/tree.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

InsertionPoint pointFrom(const nlohmann::json &json) {
  return {locationAt(json.at("file"), json.at("line"), json.at("column")), json.at("offset")};
}

std::vector<Definition> definitionsFrom(const std::string &outline) {
  std::vector<Definition> definitions;
  for (const auto &json : nlohmann::json::parse(outline)) {
    Definition &definition = definitions.emplace_back(Definition{json.at("name"),
                                                                 json.at("symbols"),
                                                                 pointFrom(json.at("start")),
                                                                 json.at("end").at("line"),
                                                                 {},
                                                                 json.at("calls_own_code")});
    for (const auto &loop : json.at("loops"))
      definition.loops.push_back(pointFrom(loop));
  }
  return definitions;
}

bool isSameLine(const Location &a, const Location &b) { return a.file == b.file && a.line == b.line; }

std::vector<InsertionPoint> pointsOf(const Definition &definition) {
  std::vector<InsertionPoint> points = definition.loops;
  points.push_back(definition.start);
  return points;
}

Source copyOf(const Source &source, size_t index, std::string text) {
  return {fmt::format("copy{}{}", index, extensionOf(source.language)),
          source.language,
          std::move(text),
          {},
          false,
          source.unit,
          source.ownFlags};
}

} // namespace

Annotator::Annotator(BisectContext &context, const CheckContext &program, size_t step) : context(context) {
  const std::vector<Source> &sources = program.kernel.sources;
  for (size_t i = 0; i < sources.size(); ++i) {
    auto text = i == step || context.isLink(step)
                    ? program.askHelper(sources[i], {"--job=flatten-with-lines"})
                    : std::nullopt;
    if (const auto &project = program.kernel.project; project && text)
      text = withFolderMoved(*text, project->built, project->directory);
    const Args job = {"--job=outline", "-iquote", sources[i].path.parent_path()};
    if (const auto outline = text ? program.askHelper(copyOf(sources[i], i, *text), job) : std::nullopt)
      units.push_back({i, *text, definitionsFrom(*outline)});
  }
}

const Definition *Annotator::withSymbol(std::string_view symbol) const {
  const std::string_view original = symbol.substr(0, symbol.find('.')); // of a clone: f.constprop.0
  const Definition *found = nullptr;
  for (const AnnotatedSource &unit : units)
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
  for (const AnnotatedSource &unit : units)
    for (const Definition &definition : unit.definitions)
      if (const Location &start = definition.start.location;
          start.file == location.file && start.line <= location.line &&
          location.line <= definition.lastLine &&
          (innermost == nullptr || start.line > innermost->start.location.line))
        innermost = &definition;
  return innermost;
}

const InsertionPoint *Annotator::loopAt(const Location &location) const {
  if (const Definition *definition = around(location))
    for (const InsertionPoint &loop : definition->loops)
      if (isSameLine(loop.location, location))
        return &loop;
  return nullptr;
}

bool Annotator::isFixedBy(const InsertionPoint &point, const std::string &lines, const BuildConfig &config) {
  const auto testWith = [&](const std::string &inserted) {
    Kernel kernel = context.divergence.kernel;
    for (const AnnotatedSource &unit : units) {
      // A header's function is in every source that includes it.
      std::optional<size_t> offset;
      for (const Definition &definition : unit.definitions)
        for (const InsertionPoint &own : pointsOf(definition))
          if (isSameLine(own.location, point.location) && (!offset || own.offset == point.offset))
            offset = own.offset;
      std::string text = unit.text;
      if (offset && !inserted.empty())
        text.insert(*offset, fmt::format("\n{}\n#line {}\n", inserted, point.location.line));
      Source &source = kernel.sources[unit.source];
      const Args flags = config.flags + Args{"-iquote", source.path.parent_path()};
      source = copyOf(source, unit.source, std::move(text));
      source.flags = flags;
    }
    return context.test(kernel, config);
  };
  return testWith(lines) == Answer::Good && testWith("") == Answer::Bad;
}

} // namespace wrongcode
