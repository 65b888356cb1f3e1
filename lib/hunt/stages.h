// The stages of a hunt.
#pragma once

#include "hunt/state.h"

namespace wrongcode {

// Each throws Interrupted when the session's deadline comes, and has by then recorded all that it found.

/// Tries batches in every cell, and starts new ones for as long as `goesOn` says so.
void searchForHits(const HuntSettings &settings, HuntSession &session, HuntState &state,
                   const std::function<bool()> &goesOn);

/// Cuts a hit's function out, triages it, finds its pass, and settles it.
void examineHit(const HuntSettings &settings, HuntSession &session, HuntState &state, const HuntHit &hit);

void draftFault(const HuntSettings &settings, HuntSession &session, HuntState &state, HuntFault fault,
                Deadline endOfReduction);

} // namespace wrongcode
