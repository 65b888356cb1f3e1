// The Fortran shapes, as one table.
#include "hunt/fortran/shapes.h"

#include "hunt/fortran/expressions.h"
#include "hunt/fortran/statements.h"

namespace wrongcode::generator::fortran {
namespace {

struct Shape {
  std::string name;
  std::vector<Statement> statements; ///< The first always comes.
  std::vector<Producer> producers{};
  int chanceOfVectorSubscript = 0;
  int chanceOfRecord = 0;
};

/// Each keeps to a few features, so that one bug does not show in all.
const std::vector<Shape> &shapes() {
  static const std::vector<Shape> table = {
      {"array-locations", {assignment}, {location}},
      {"array-medley",
       {assignment, whereConstruct, forallConstruct, doConcurrent, associateConstruct, reallocation,
        elementalSubroutineCall},
       {reduction, location, matrixProduct, packing, unpacking, merging, shifting, spreading, reshaping,
        transposing, construction, elementalCall, arrayFunctionCall},
       10,
       15},
      {"array-packing", {assignment}, {packing, unpacking, merging}},
      {"array-pointers", {pointerAssignment, assignment}, {}, 0, 20},
      {"array-reductions", {assignment}, {reduction}},
      {"array-reshaping", {assignment}, {spreading, reshaping, transposing, construction}},
      {"array-sections", {assignment}},
      {"array-shifts", {assignment}, {shifting}},
      {"associate", {associateConstruct}, {}, 0, 15},
      {"components", {assignment, recordAssignment, whereConstruct}, {}, 5, 90},
      {"do-concurrent", {doConcurrent}, {reduction, merging}},
      {"elemental", {assignment, elementalSubroutineCall}, {elementalCall, elementalCall, arrayFunctionCall}},
      {"forall", {forallConstruct}, {reduction, merging}},
      {"matmul", {assignment}, {matrixProduct, matrixProduct, transposing}},
      {"reallocation",
       {reallocation, reallocation, assignment},
       {construction, packing, transposing, reshaping, matrixProduct, arrayFunctionCall}},
      {"vector-subscripts", {assignment, assignment, whereConstruct}, {}, 50},
      {"where", {whereConstruct}, {merging, reduction, elementalCall}}};
  return table;
}

} // namespace

Strings shapeNames() { return columnOf<std::string>(shapes(), &Shape::name); }

Function generate(const std::string &shape, uint64_t seed, const std::string &id, Simplification simpler) {
  const Shape &row = *std::ranges::find(shapes(), shape, &Shape::name);
  Procedure f(seed, simpler.hasUnknowns);
  const bool isAboutStatement = row.statements[0] != assignment;
  f.producers = isAboutStatement && f.random.percent(50) ? std::vector<Producer>() : row.producers;
  f.chanceOfVectorSubscript = row.chanceOfVectorSubscript;
  f.chanceOfRecord = row.chanceOfRecord;
  f.hasTargets = contains(row.statements, pointerAssignment);
  row.statements[0](f);
  const int count = std::min(f.random.between(1, isAboutStatement ? 2 : 3), simpler.mostStatements);
  for (int written = 1; written < count; ++written)
    f.random.among(row.statements)(f);
  return f.finish(id);
}

} // namespace wrongcode::generator::fortran
