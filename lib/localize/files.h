// Finds the sources that cause a divergence, by mixing good and bad objects.
#pragma once

#include "oracle/oracle.h"

namespace wrongcode {

/// The fewest sources that have to be optimised for the cell to go wrong.
struct GuiltyFiles {
  std::vector<size_t> sources;
  Strings names;
  size_t among = 0;
  size_t runs = 0; ///< Of the program, to get here: the cell's and the reference's too.
};

/// How the cell's own compiler builds a source that is to be right.
BuildConfig unoptimisedConfigOf(const Divergence &divergence);

bool usesLto(const Divergence &divergence);

/// Whether an older version of the cell's compiler builds a project's reference, and the cell's can link its objects.
bool canMixWithReference(Session &session, const Divergence &divergence);

/// How a mix builds such a source.
BuildConfig goodSideOf(const Divergence &divergence);

/// Where the builds end in different ways, that is all that counts: what they print may vary by itself.
bool agreesAsFarAsKnown(const Oracle &oracle, const CellResult &result);

/// The kernel with the other sources compiled for the good side. `sources` is sorted.
Kernel optimisingOnly(const Divergence &divergence, const std::vector<size_t> &sources);

/// Where no file is guilty, `notes` gets the reason.
std::optional<GuiltyFiles> findFiles(Oracle &oracle, Strings &notes);

} // namespace wrongcode
