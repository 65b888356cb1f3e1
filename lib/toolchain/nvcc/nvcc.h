#pragma once

#include "toolchain/builder.h"
#include "toolchain/devices.h"

namespace wrongcode {

const DeviceFamily &nvccFamily();

/// One step for each source, then what the link needs, and the link.
std::vector<BuildStep> nvccSteps(const BuildRequest &request);

/// The same build as one command for a person.
Args nvccCommand(const BuildRequest &request, const std::string &program);

/// --use_fast_math and its parts, but for contraction.
bool relaxesDeviceArithmetic(const Flag &flag);

/// With --use_fast_math, and each list of options for ptxas, in its parts.
Args nvccFlagsInParts(const Args &flags);

} // namespace wrongcode
