#include "report/json/hunt.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

// Stored reports hold these names, so they stay whatever the members come to be called.
constexpr auto FieldsOfShape = [](auto &shape, auto visit) {
  visit("next", shape.next);
  visit("tested", shape.tested);
  visit("vectorised", shape.vectorised);
  visit("hits", shape.hits);
};

constexpr auto FieldsOfHit = [](auto &hit, auto visit) {
  visit("kernel", hit.kernel);
  visit("toolchain", hit.toolchain);
  visit("cell", hit.cell);
  visit("program", hit.program);
  visit("round", hit.round);
  visit("batch", hit.batch);
};

constexpr auto FieldsOfFault = [](auto &fault, auto visit) {
  FieldsOfHit(fault.first, visit);
  visit("pass", fault.pass);
  visit("hits", fault.hits);
  visit("folder", fault.folder);
  visit("draft", fault.draft);
  visit("title", fault.title);
  visit("reduced", fault.isReduced);
  visit("problem", fault.problem);
  visit("warnings", fault.warnings);
};

constexpr auto FieldsOfHunt = [](auto &hunt, auto visit) {
  visit("seed", hunt.seed);
  visit("generator", hunt.generator);
  visit("matrix", hunt.matrix);
  visit("seconds", hunt.seconds);
  visit("search_seconds", hunt.searchSeconds);
  visit("loops", hunt.loops);
  visit("unusable", hunt.unusable);
  visit("compared", hunt.compared);
  visit("unfinished", hunt.unfinished);
};

Json writeFieldsOf(const auto &item, auto fields) {
  Json json = Json::object();
  fields(item, [&](const char *name, const auto &value) { json[name] = value; });
  return json;
}

void readFieldsOf(auto &item, auto fields, const Json &json) {
  fields(item, [&](const char *name, auto &value) { json.at(name).get_to(value); });
}

} // namespace

Json huntJson(const HuntRecord &hunt) {
  Json json = writeFieldsOf(hunt, FieldsOfHunt);
  json["shard"] = {{"index", hunt.shard.index}, {"count", hunt.shard.count}};
  json["shapes"] = Json::object();
  json["pending"] = json["faults"] = Json::array();
  for (const auto &[name, shape] : hunt.shapes)
    json["shapes"][name] = writeFieldsOf(shape, FieldsOfShape);
  for (const HuntHit &hit : hunt.pending)
    json["pending"].push_back(writeFieldsOf(hit, FieldsOfHit));
  for (const HuntFault &fault : hunt.faults) {
    json["faults"].push_back(writeFieldsOf(fault, FieldsOfFault));
    json["faults"].back()["shape"] = fault.first.shape();
  }
  return json;
}

HuntRecord huntFrom(const Json &json) {
  HuntRecord hunt;
  readFieldsOf(hunt, FieldsOfHunt, json);
  hunt.shard = parseShard(json.at("shard").at("index").dump() + "/" + json.at("shard").at("count").dump());
  for (const auto &[name, shape] : json.at("shapes").items())
    readFieldsOf(hunt.shapes[name], FieldsOfShape, shape);
  for (const Json &hit : json.at("pending"))
    readFieldsOf(hunt.pending.emplace_back(), FieldsOfHit, hit);
  for (const Json &fault : json.at("faults"))
    readFieldsOf(hunt.faults.emplace_back(), FieldsOfFault, fault);
  return hunt;
}

} // namespace wrongcode
