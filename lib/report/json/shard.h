#pragma once

#include "model/report.h"
#include "support/json.h"

namespace wrongcode {

Json shardJson(const ShardRecord &record);
ShardRecord shardFrom(const Json &json);

} // namespace wrongcode
