#include "reduce/context.h"

#include "reduce/fortran/passes.h"
#include "toolchain/sanitizers.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {

std::optional<std::string> ReduceContext::ask(const Candidate &candidate, size_t source,
                                              const Args &job) const {
  const Divergence variant = variantOf(original, candidate);
  return CheckContext(checkers, variant.kernel, variant.reference, nullptr)
      .askHelper(candidate.sources[source], job);
}

Json ReduceContext::askForJson(const Candidate &candidate, size_t source, const Args &job) const {
  const auto answer = ask(candidate, source, job);
  return answer && !answer->empty() ? Json::parse(*answer) : Json();
}

std::optional<std::vector<TextEdit>> ReduceContext::edits(const Candidate &candidate, size_t source,
                                                          std::string_view pass, bool mustParse) const {
  constexpr size_t mostShares = 8;
  if (candidate.sources[source].language == Language::Fortran) {
    std::string others;
    for (size_t i = 0; i < candidate.sources.size(); ++i)
      others += i == source ? "" : candidate.text(i);
    return fortranEdits(candidate.text(source), pass, others);
  }
  std::vector<Json> shares(mustParse ? std::min<size_t>(history.width, mostShares) : 1);
  checkers.session.executor.forEach(shares.size(), [&](size_t i) {
    const std::string share = mustParse ? fmt::format(":{}/{}", i, shares.size()) : "";
    const Args job = Args{fmt::format("--job=edits:{}{}", pass, share)} + interestingness.fatalWarnings();
    // The branches to keep are those that the cell's compiler takes.
    if (pass == "conditionals" && original.cell.toolchain->family == Family::Gcc)
      shares[i] = askForJson(candidate, source, job + disguiseOfClang());
    if (shares[i].is_null())
      shares[i] = askForJson(candidate, source, job);
  });
  std::map<size_t, TextEdit> byRank;
  for (const Json &share : shares) {
    if (share.is_null())
      return std::nullopt;
    for (const Json &json : share) {
      TextEdit &edit = byRank[json.at("rank")];
      edit.harmless = json.at("harmless");
      for (const Json &splice : json.at("replacements"))
        edit.splices.push_back({splice.at(0), splice.at(1), splice.at(2)});
      if (!json.at("unless_reached").is_null())
        edit.unlessReached = json.at("unless_reached").get<size_t>();
    }
  }
  std::vector<TextEdit> all;
  all.reserve(byRank.size());
  for (auto &[rank, edit] : byRank)
    all.push_back(std::move(edit));
  return all;
}

std::optional<Strings> ReduceContext::probe(const Candidate &candidate, const BuildConfig &config,
                                            std::string_view marker) const {
  const auto outcome = tryKernel(checkers.session, variantOf(original, candidate).kernel,
                                 withRuntimeSource(config, "reduction_probes.c"))
                           .outcome;
  if (!outcome)
    return std::nullopt;
  const std::string said = outcome->err.read();
  Strings lines;
  for (const std::string_view line : split(said, '\n'))
    if (line.starts_with(marker))
      lines.emplace_back(line.substr(marker.size()));
  return lines;
}

std::string probeDeclarations(Language language) {
  const std::string declarations =
      "void wrongcode_reached(unsigned);"
      "void wrongcode_integer(unsigned long long); void wrongcode_floating(double);";
  return language == Language::C ? declarations + "\n" : "extern \"C\" {" + declarations + "}\n";
}

} // namespace wrongcode
