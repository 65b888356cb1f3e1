#include "report/json/shard.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

/// Stored reports hold these names, so they stay whatever the members come to be called.
template <class Seen, class Visit> void eachFieldOf(Seen &seen, Visit visit) {
  visit("kernel", seen.kernel);
  visit("target", seen.target);
  visit("toolchain", seen.toolchain);
  visit("flags", seen.flags);
  visit("built_flags", seen.builtFlags);
  visit("reason", seen.reason);
  visit("rejected", seen.rejected);
  visit("rejected_at_link", seen.rejectedAtLink);
  visit("ran", seen.ran);
  visit("failed", seen.failed);
  visit("said", seen.said);
  visit("unwritten", seen.unwritten);
  visit("compared", seen.compared);
  visit("notes", seen.notes);
}

/// Those that a stored shard may lack.
template <class Seen, class Visit> void eachOptionalFieldOf(Seen &seen, Visit visit) {
  visit("untested", seen.proof.untested);
  visit("partly_tested", seen.proof.partlyTested);
  visit("repeats_reference", seen.proof.repeatsReference);
  visit("named", seen.named);
  visit("overridden", seen.overridden);
  visit("only_witnesses", seen.onlyWitnesses);
  visit("inapplicable", seen.inapplicable);
}

} // namespace

Json shardJson(const ShardRecord &record) {
  Json summaries = Json::array();
  for (const CellSummary &seen : record.summaries) {
    summaries.push_back({{"status", toString(seen.status)}, {"ending", toString(seen.ending)}});
    const auto write = [&](const char *name, const auto &value) { summaries.back()[name] = value; };
    eachFieldOf(seen, write);
    eachOptionalFieldOf(seen, write);
  }
  return {{"index", record.shard.index}, {"count", record.shard.count}, {"identity", record.identity},
          {"errors", record.errors},     {"notes", record.notes},       {"sightings", summaries},
          {"untested", record.untested}, {"inputs", record.inputs}};
}

ShardRecord shardFrom(const Json &json) {
  ShardRecord record;
  record.shard = parseShard(json.at("index").dump() + "/" + json.at("count").dump());
  json.at("identity").get_to(record.identity);
  json.at("errors").get_to(record.errors);
  json.at("notes").get_to(record.notes);
  record.untested = json.value("untested", record.untested);
  record.inputs = json.value("inputs", record.inputs);
  for (const Json &stored : json.at("sightings")) {
    CellSummary &seen = record.summaries.emplace_back();
    seen.status = parseStatus(stored.at("status"));
    seen.ending = parseEnding(stored.at("ending").get<std::string>()).value();
    eachFieldOf(seen, [&](const char *name, auto &value) { stored.at(name).get_to(value); });
    eachOptionalFieldOf(seen, [&](const char *name, auto &value) { value = stored.value(name, value); });
  }
  return record;
}

} // namespace wrongcode
