#pragma once

#include "model/report.h"

namespace wrongcode {

struct NamedReport {
  std::string name;
  Report report;
};

/// The report that one run would have given. Throws unless these are all the shards of one run, each once and
/// complete; or one whole report.
Report mergeShards(std::vector<NamedReport> shards, bool allowSkipped);

/// The same for the shards of a hunt, once they are known to be all there. A fault that several found counts once.
Report mergeHunts(std::vector<NamedReport> shards);

} // namespace wrongcode
