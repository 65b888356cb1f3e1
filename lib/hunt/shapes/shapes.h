#pragma once

#include "hunt/generator/formula.h"
#include "hunt/generator/loops.h"

namespace wrongcode::generator {

// A step is a piece of a loop's body, so that `medley` can mix them. Each has the file of its name.
void earlyExit(Sketch &f, const Value &i);
void gather(Sketch &f, const Value &i);
void inlinedCall(Sketch &f, const Value &i);
void interleaved(Sketch &f, const Value &i);
void laneSelect(Sketch &f, const Value &i);
void masked(Sketch &f, const Value &i);
void overlap(Sketch &f, const Value &i);
void punning(Sketch &f, const Value &i);
void records(Sketch &f, const Value &i);
void recurrence(Sketch &f, const Value &i);
void reduction(Sketch &f, const Value &i);
void saturation(Sketch &f, const Value &i);
void search(Sketch &f, const Value &i);
void widening(Sketch &f, const Value &i);

// These write whole functions.
void algorithms(Sketch &f);
void exactFloats(Sketch &f);
void lambda(Sketch &f);
void medley(Sketch &f);
void nest(Sketch &f);
void pointerWalk(Sketch &f);
void scalarMix(Sketch &f);
void scatteredStores(Sketch &f);
void stdVector(Sketch &f);
void straightLine(Sketch &f);
void tails(Sketch &f);
void vectorClass(Sketch &f);
void vectorExtensions(Sketch &f);

/// Any step that keeps to its own iteration of the loop.
void anyStep(Sketch &f, const Value &i);

} // namespace wrongcode::generator
