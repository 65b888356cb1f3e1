#pragma once

#include "reduce/dossier.h"

namespace wrongcode {

/// The reduced program as a test in its compiler's own suite: for DejaGnu, or for lit.
TextFile testInCompilersStyle(const Dossier &dossier);

} // namespace wrongcode
