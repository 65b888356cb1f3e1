#include "bisect/annotator.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

bool isSameLine(const Location &a, const Location &b) { return a.file == b.file && a.line == b.line; }

std::vector<InsertionPoint> pointsOf(const Definition &definition) {
  std::vector<InsertionPoint> points = definition.loops;
  points.push_back(definition.start);
  return points;
}

} // namespace

Annotator::Annotator(BisectContext &context, const CheckContext &program, size_t step)
    : context(context), outlines(program.kernel, std::bind_front(&CheckContext::askHelper, &program)) {
  for (size_t i = 0; i < program.kernel.sources.size(); ++i)
    if (const SourceOutline *outline = i == step || context.isLink(step) ? outlines.of(i) : nullptr)
      units.push_back(outline);
}

const Definition *Annotator::withSymbol(std::string_view symbol) const {
  const std::string_view original = symbol.substr(0, symbol.find('.')); // of a clone: f.constprop.0
  const Definition *found = nullptr;
  for (const SourceOutline *unit : units)
    for (const Definition &definition : unit->definitions) {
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
  for (const SourceOutline *unit : units)
    for (const Definition &definition : unit->definitions)
      if (definition.holds(location) &&
          (innermost == nullptr || definition.start.location.line > innermost->start.location.line))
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
    for (const SourceOutline *unit : units) {
      // A header's function is in every source that includes it.
      std::optional<size_t> offset;
      for (const Definition &definition : unit->definitions)
        for (const InsertionPoint &own : pointsOf(definition))
          if (isSameLine(own.location, point.location) && (!offset || own.offset == point.offset))
            offset = own.offset;
      std::string text = unit->text;
      Source &source = kernel.sources[unit->source];
      if (offset && !inserted.empty() && source.language == Language::Fortran)
        text.insert(text.rfind('\n', *offset) + 1, inserted + "\n");
      else if (offset && !inserted.empty())
        text.insert(*offset, fmt::format("\n{}\n#line {}\n", inserted, point.location.line));
      source = copyOf(source, unit->source, std::move(text));
    }
    return context.test(kernel, config);
  };
  return testWith(lines) == Answer::Good && testWith("") == Answer::Bad;
}

} // namespace wrongcode
