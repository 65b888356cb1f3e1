// The stages of a bisection on a GPU.
#pragma once

#include "bisect/bisection.h"
#include "bisect/context.h"

namespace wrongcode {

/// Where there is none to name, `notes` gets the reason.
std::optional<GuiltyPass> findDevicePass(BisectContext &context, Strings &notes);
std::vector<SettingResults> tryDeviceSettings(BisectContext &context);
Args findMinimalDeviceFlags(BisectContext &context);
Args findDeviceWorkarounds(BisectContext &context, const Bisection &found);

} // namespace wrongcode
