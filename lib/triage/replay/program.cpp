#include "triage/replay/program.h"

#include "kernel/plain_sources.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>

namespace wrongcode {
namespace {

std::string requestForReplay(std::span<const RecordedCall> calls, ReplayStyle style) {
  std::string request = compactJson({{"source", calls[0].function.source},
                                     {"uses_types", style.usesTypes},
                                     {"keeps_other_sources", style.keepsOtherSources},
                                     {"is_brief", style.isBrief},
                                     {"separator", ReplaySeparator}});
  request.back() = ',';
  request += "\"calls\":[";
  for (const RecordedCall &call : calls)
    (request += call.json) += ',';
  request.back() = ']';
  return request + "}";
}

std::string requestForSlice(std::span<const RecordedCall> calls, const std::string &source,
                            ReplayStyle style) {
  std::set<std::string> used;
  Json results = Json::array();
  for (const RecordedCall &call : calls) {
    for (const RecordedCall::Symbol &symbol : call.used)
      if (symbol.source == source && style.keepsOtherSources)
        used.insert(symbol.name);
    for (const auto &[callee, bits] : call.results)
      if (callee.source == source)
        results.push_back({{"name", callee.name}, {"bits", bits}});
  }
  Json roots = Json::array();
  for (const std::string &name : used)
    roots.push_back({{"name", name}});
  return compactJson({{"roots", roots},
                      {"results", results},
                      {"keeps_other_sources", style.keepsOtherSources},
                      {"is_brief", style.isBrief}});
}

/// Calls of a library give their recorded results.
BuildConfig withoutLibraries(BuildConfig config) {
  config.flags = filterFlags(config.flags, [](const Flag &flag) { return prebuiltLibraries(flag).empty(); });
  return config;
}

} // namespace

Strings sourcesUsedBy(std::span<const RecordedCall> calls) {
  Strings sources = {calls[0].function.source};
  for (const RecordedCall &call : calls)
    for (const RecordedCall::Symbol &symbol : call.used)
      addOnce(sources, symbol.source);
  return sources;
}

Divergence ReplayWriter::inFiles(Divergence replay) {
  const fs::path own = folder / std::to_string(++written);
  makeFolders(own);
  for (Source &source : replay.kernel.sources) {
    source.path = own / source.path;
    writeFile(source.path, *std::exchange(source.text, std::nullopt));
  }
  return replay;
}

std::optional<std::string> ReplayWriter::ask(const Source &source, const std::string &job,
                                             const std::string &request) {
  // The executor runs each command once.
  const fs::path &file = program.session.lastingPaths.get(digestOf(request), [&] {
    writeFile(folder / digestOf(request), request);
    return folder / digestOf(request);
  });
  return program.askHelper(source, {fmt::format("--job={}:{}", job, file.string())});
}

std::optional<ReplayProgram> ReplayWriter::write(std::span<const RecordedCall> calls, ReplayStyle style) {
  constexpr size_t mostSources = 40;
  Strings recorded = sourcesUsedBy(calls);
  recorded.resize(style.keepsOtherSources ? recorded.size() : 1);
  Json imports;
  std::vector<size_t> indices;
  ReplayProgram replay{original, {}};
  Kernel &kernel = replay.divergence.kernel;
  kernel = {.name = original.kernel.name, .path = original.kernel.path};
  kernel.options.tolerance = original.kernel.options.tolerance;
  for (size_t i = 0; i < recorded.size(); ++i) {
    const auto index = sourceRecordedAs(original.kernel, recorded[i], guiltySources);
    if (!index || recorded.size() > mostSources)
      return std::nullopt;
    indices.push_back(*index);
    const PlainSources plain = plainSourcesOf(original.kernel, {*index}, *index);
    const Language language = original.kernel.sources[*index].language;
    Source source{fmt::format("replay{}{}", i == 0 ? "" : fmt::format(".{}", i + 1), extensionOf(language)),
                  language, plain.texts[0]};
    source.ownFlags = plain.flags + Args{"-iquote", original.kernel.sources[*index].path.parent_path()};
    if (!flattened.contains(*index))
      flattened[*index] = program.askHelper(source, {"--job=flatten"});
    if (source.text = flattened[*index]; source.text && i == 0) {
      const std::string answer = ask(source, "replay", requestForReplay(calls, style)).value_or("null\n");
      const Json about = Json::parse(firstLine(answer));
      if (about.is_null())
        return std::nullopt;
      source.text = answer.substr(answer.find('\n') + 1);
      about.at("expected").get_to(replay.expected);
      imports = about.at("imports");
      for (const Json &import : imports)
        addOnce(recorded, import.at("source").get<std::string>());
    } else if (source.text) {
      Json wanted = Json::array();
      std::ranges::copy_if(imports, std::back_inserter(wanted),
                           [&](const Json &one) { return one.at("source") == recorded[i]; });
      source.text = ask(source, "exports", compactJson({{"imports", wanted}}));
    }
    const auto slice =
        source.text ? ask(source, "slice", requestForSlice(calls, recorded[i], style)) : std::nullopt;
    if (!slice)
      return std::nullopt;
    kernel.sources.push_back({source.path, language, slice});
  }
  PlainSources plain = plainSourcesOf(original.kernel, indices, indices[0]);
  // For the headers that only the other compiler reads.
  append(plain.flags, {"-iquote", original.kernel.sources[indices[0]].path.parent_path()});
  replay.divergence = {kernel, withoutLibraries(plain.forCell(original.cell)),
                       withoutLibraries(plain.forReference(original.reference))};
  return replay;
}

} // namespace wrongcode
