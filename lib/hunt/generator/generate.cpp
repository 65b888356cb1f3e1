#include "hunt/generator/generate.h"

#include "hunt/fortran/shapes.h"
#include "hunt/shapes/shapes.h"

#include <array>
#include <map>

namespace wrongcode::generator {
namespace {

template <void (*step)(Sketch &, const Value &)> void inLoop(Sketch &f) {
  loop(f, [&](const Value &i) { step(f, i); });
}

const std::map<std::string, void (*)(Sketch &)> &shapeTable() {
  static const std::map<std::string, void (*)(Sketch &)> table = {{"algorithms", algorithms},
                                                                  {"bit-fields", inLoop<records>},
                                                                  {"early-exit", inLoop<earlyExit>},
                                                                  {"exact-floats", exactFloats},
                                                                  {"gather", inLoop<gather>},
                                                                  {"inlined-call", inLoop<inlinedCall>},
                                                                  {"interleaved", inLoop<interleaved>},
                                                                  {"lambda", lambda},
                                                                  {"lane-select", inLoop<laneSelect>},
                                                                  {"masked", inLoop<masked>},
                                                                  {"medley", medley},
                                                                  {"nest", nest},
                                                                  {"overlap", inLoop<overlap>},
                                                                  {"pointer-walk", pointerWalk},
                                                                  {"punning", inLoop<punning>},
                                                                  {"recurrence", inLoop<recurrence>},
                                                                  {"reduction", inLoop<reduction>},
                                                                  {"saturation", inLoop<saturation>},
                                                                  {"scalar-mix", scalarMix},
                                                                  {"scattered-stores", scatteredStores},
                                                                  {"search", inLoop<search>},
                                                                  {"std-vector", stdVector},
                                                                  {"straight-line", straightLine},
                                                                  {"tails", tails},
                                                                  {"vector-class", vectorClass},
                                                                  {"vector-extensions", vectorExtensions},
                                                                  {"widening", inLoop<widening>}};
  return table;
}

uint64_t seedOf(uint64_t seed, const std::string &id) {
  for (const char letter : id)
    seed = Random(seed).next() + static_cast<unsigned char>(letter);
  return Random(seed).next();
}

} // namespace

const Strings &shapeNames() {
  static const Strings names = [] {
    Strings keys;
    for (const auto &[name, write] : shapeTable())
      keys.push_back(name);
    append(keys, fortran::shapeNames());
    return keys;
  }();
  return names;
}

Language languageOfShape(const std::string &shape) {
  const auto found = shapeTable().find(shape);
  if (found == shapeTable().end())
    return Language::Fortran;
  return contains(std::array{algorithms, lambda, stdVector, vectorClass}, found->second) ? Language::Cxx
                                                                                         : Language::C;
}

bool isForVectorisers(const std::string &shape) {
  const auto found = shapeTable().find(shape);
  return found != shapeTable().end() && found->second != vectorExtensions;
}

Function generate(uint64_t seed, const std::string &id) {
  const std::string shape = shapeOfProgram(id);
  const Language language = languageOfShape(shape);
  if (language == Language::Fortran)
    return fortran::generate(shape, seedOf(seed, id), id);
  Sketch sketch(seedOf(seed, id), language);
  shapeTable().at(shape)(sketch);
  return sketch.finish(id);
}

std::vector<Function> generateAll(uint64_t seed, const Strings &ids) {
  std::vector<Function> functions;
  functions.reserve(ids.size());
  for (const std::string &id : ids)
    functions.push_back(generate(seed, id));
  return functions;
}

std::vector<Function> simplerVersionsOf(uint64_t seed, const std::string &id) {
  std::vector<Function> versions;
  for (const int statements : {1, 2, INT_MAX})
    for (const bool hasUnknowns : {false, true})
      if (Function version =
              fortran::generate(shapeOfProgram(id), seedOf(seed, id), id, {statements, hasUnknowns});
          std::ranges::count(versions, version.code, &Function::code) == 0)
        versions.push_back(std::move(version));
  return versions;
}

} // namespace wrongcode::generator
