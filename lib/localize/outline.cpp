#include "localize/outline.h"

#include "kernel/location.h"
#include "kernel/project/tree.h"
#include "localize/fortran_outline.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

InsertionPoint pointFrom(const nlohmann::json &json) {
  return {locationAt(json.at("file"), json.at("line"), json.at("column")), json.at("offset")};
}

Definition definitionFrom(const nlohmann::json &json) {
  Definition definition{json.at("name"), json.at("symbols"), pointFrom(json.at("start")),
                        json.at("end").at("line")};
  for (const auto &loop : json.at("loops"))
    definition.loops.push_back(pointFrom(loop));
  json.at("calls_own_code").get_to(definition.callsOwnCode);
  json.at("calls_unseen_code").get_to(definition.callsUnseenCode);
  json.at("callees").get_to(definition.callees);
  json.at("parameters").get_to(definition.parameters);
  json.at("operators").get_to(definition.operators);
  json.at("is_lambda").get_to(definition.isLambda);
  json.at("is_always_inlined").get_to(definition.isAlwaysInlined);
  json.at("whole").get_to(definition.whole);
  if (const auto &place = json.at("attribute"); !place.is_null())
    definition.beforeAttribute = {place.at(0), place.at(1)};
  return definition;
}

std::string withInsertions(std::string_view text, std::vector<Insertion> insertions) {
  std::ranges::stable_sort(insertions, {}, &Insertion::offset);
  std::string result;
  size_t done = 0;
  for (const Insertion &insertion : insertions) {
    (result += text.substr(done, insertion.offset - done)) += insertion.text;
    done = insertion.offset;
  }
  return result += text.substr(done);
}

} // namespace

bool Definition::holds(const Location &location) const {
  return start.location.line <= location.line && location.line <= lastLine &&
         start.location.file == location.file;
}

Mix &Mix::operator+=(const Mix &more) {
  unoptimised.insert(more.unoptimised.begin(), more.unoptimised.end());
  for (const auto &[source, added] : more.insertions)
    append(insertions[source], added);
  return *this;
}

void Outlines::nameFunction(Location &location) {
  const auto source = std::ranges::find(kernel.sources, location.path, &Source::path);
  if (source != kernel.sources.end() && source->language == Language::Ir)
    location.function = helper(*source, {fmt::format("--job=ir-function-at:{}", location.line)}).value_or("");
  else if (const Definition *definition = around(location))
    location.function = definition->fullName();
}

Source copyOf(const Source &source, size_t index, std::string text) {
  Source copy = source;
  // Fortran's form, and whether it is preprocessed, go by the extension.
  copy.path = fmt::format("copy{}{}", index,
                          source.language == Language::Fortran ? source.path.extension().string()
                                                               : extensionOf(source.language));
  copy.text = std::move(text);
  if (!source.text)
    append(copy.ownFlags, {"-iquote", source.path.parent_path()});
  return copy;
}

const SourceOutline *Outlines::of(size_t source) {
  const auto &found = outlines.get(std::to_string(source), [&]() -> std::optional<SourceOutline> {
    const Source &read = kernel.sources[source];
    if (read.language == Language::Fortran)
      return fortranOutlineOf(kernel, source);
    const auto text = isCOrCxx(read.language) ? helper(read, {"--job=flatten-with-lines"}) : std::nullopt;
    if (!text)
      return std::nullopt;
    const auto &project = kernel.project;
    SourceOutline outline{
        source, project ? withFolderMoved(*text, project->built, project->directory) : *text, {}};
    const auto functions = ask(outline, "outline");
    if (!functions)
      return std::nullopt;
    for (const auto &function : nlohmann::json::parse(*functions))
      outline.definitions.push_back(definitionFrom(function));
    return outline;
  });
  return found ? &*found : nullptr;
}

std::optional<std::string> Outlines::ask(const SourceOutline &outline, const std::string &job) const {
  return helper(copyOf(kernel.sources[outline.source], outline.source, outline.text), {"--job=" + job});
}

std::vector<size_t> Outlines::readersOf(const fs::path &file) const {
  const fs::path normal = file.lexically_normal();
  if (kernel.project)
    return kernel.project->readers.contains(normal) ? kernel.project->readers.at(normal)
                                                    : std::vector<size_t>();
  std::vector<size_t> all;
  for (const Source &source : kernel.sources)
    if (source.path.lexically_normal() == normal)
      return {all.size()};
    else
      all.push_back(all.size());
  return all;
}

const SourceOutline *Outlines::holding(const Location &location) {
  // A template is only there where it is used.
  constexpr size_t mostRead = 8;
  std::vector<size_t> readers = readersOf(location.path);
  std::ranges::stable_partition(
      readers, [&](size_t source) { return outlines.find(std::to_string(source)) != nullptr; });
  readers.resize(std::min(readers.size(), mostRead));
  for (const size_t source : readers)
    if (const SourceOutline *outline = of(source);
        outline != nullptr &&
        std::ranges::any_of(outline->definitions, [&](const Definition &one) { return one.holds(location); }))
      return outline;
  return nullptr;
}

const Definition *Outlines::around(const Location &location) {
  const Definition *innermost = nullptr;
  const auto rank = [](const Definition &one) { return std::pair(!one.isLambda, one.start.offset); };
  if (const SourceOutline *outline = holding(location))
    for (const Definition &definition : outline->definitions)
      if (definition.holds(location) && (innermost == nullptr || rank(definition) > rank(*innermost)))
        innermost = &definition;
  return innermost;
}

Kernel Outlines::mixed(Kernel whole, const Mix &mix, const BuildConfig &plain) {
  for (const size_t source : mix.unoptimised)
    compileAs(whole.sources[source], plain);
  for (const auto &[source, insertions] : mix.insertions)
    whole.sources[source] =
        copyOf(whole.sources[source], source, withInsertions(of(source)->text, insertions));
  return whole;
}

} // namespace wrongcode
