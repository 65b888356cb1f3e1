// Rounds down to a multiple of STEP, which the including source defines.
#pragma once

template <class T> T round_down(T value) { return value - value % STEP; } // <- fault
