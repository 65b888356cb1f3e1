// The parts of a report that speak of the catalogue, written and read.
#pragma once

#include "model/known_bugs.h"
#include "support/json.h"

namespace wrongcode {

Json knownAsJson(const std::optional<KnownAs> &bug);
std::optional<KnownAs> knownAsFrom(const Json &json);

Json workaroundsJson(const KnownBugsWorkaround &workaround);
KnownBugsWorkaround workaroundsFrom(const Json &json);

/// Null if the compilers need different flags.
Json commonWorkaroundJson(const std::vector<KnownBugsWorkaround> &workarounds);

} // namespace wrongcode
