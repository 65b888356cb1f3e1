// Chooses which shapes to generate next.
#pragma once

#include "hunt/hunt.h"

namespace wrongcode {

/// Hands out the ids of up to `count` programs of one language: the next of the shapes that are furthest behind their share.
Strings nextPrograms(HuntRecord &hunt, const Strings &shapes, size_t count);

} // namespace wrongcode
