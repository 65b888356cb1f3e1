// A hunt's part of the JSON report.
#pragma once

#include "model/hunt_record.h"
#include "support/json.h"

namespace wrongcode {

Json huntJson(const HuntRecord &hunt);
HuntRecord huntFrom(const Json &json);

} // namespace wrongcode
