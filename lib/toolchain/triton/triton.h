#pragma once

#include "toolchain/devices.h"

namespace wrongcode {

const DeviceFamily &tritonFamily();

/// The toolchain's Python with lib/runtime/triton_launcher, which takes a cell's flags and then the script.
Args launcherCommand(const Toolchain &toolchain);

/// Flags for the interpreter with every bit set in the lanes that a load leaves undefined.
/// `place` is "all", or one load's "FILE:LINE".
Strings fillingInactiveLanes(const std::string &place);

/// The rest of each line on standard error where the launcher says `word`.
Strings launcherSaid(std::string_view log, std::string_view word);

} // namespace wrongcode
