#include "model/evidence.h"

#include "support/json.h"

namespace wrongcode {
namespace {

const Strings &checkNames() {
  static const Strings names = {
#define CHECK(enumerator, name) name,
#include "model/checks.def"
#undef CHECK
  };
  return names;
}

const Strings &evidenceResultNames() {
  static const Strings names = {"witness", "clean", "did-not-run", "doubt", "observed"};
  return names;
}

} // namespace

std::string toString(CheckId check) { return checkNames().at(static_cast<size_t>(check)); }

std::string toString(Evidence::Result result) { return evidenceResultNames().at(result); }

CheckId parseCheck(std::string_view name) { return parseEnum<CheckId>(name, checkNames(), "check"); }

Evidence::Result parseEvidenceResult(std::string_view name) {
  return parseEnum<Evidence::Result>(name, evidenceResultNames(), "result");
}

} // namespace wrongcode
