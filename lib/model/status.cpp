#include "model/status.h"

#include "support/json.h"

namespace wrongcode {
namespace {

const Strings &statusNames() {
  static const Strings names = {"match", "diverged", "compiler-crash", "build-error", "skipped"};
  return names;
}

} // namespace

std::string toString(Status status) { return statusNames().at(static_cast<size_t>(status)); }

Status parseStatus(const std::string &name) { return parseEnum<Status>(name, statusNames(), "status"); }

} // namespace wrongcode
