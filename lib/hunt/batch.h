// The unit in which a hunt tests programs.
#pragma once

#include "hunt/generator/programs.h"
#include "hunt/state.h"

namespace wrongcode {

/// What one cell made of a batch. Programs are named by their ids.
struct BatchResult {
  Strings compared;
  Strings vectorised;
};

/// Programs that are handed out together, and tried in the same cells.
class Batch {
public:
  Batch() = default;
  Batch(const Batch &) = delete;
  Batch &operator=(const Batch &) = delete;
  virtual ~Batch() = default;

  /// Each hit goes to the hunt's state at once. Safe to call for several cells at a time.
  virtual BatchResult tryIn(const Cell &cell) = 0;
  [[nodiscard]] virtual size_t loopsOf(const std::string &id) const = 0;
};

/// Enough that starting the compiler, linking and running cost little beside optimising.
constexpr size_t FunctionsInBatch = 32;

generator::Layout layoutFor(const Cell &cell);

/// Of wrongcode's own functions, in one build.
std::unique_ptr<Batch> generatedBatch(const HuntSettings &settings, HuntSession &session, HuntState &state,
                                      const Strings &ids);

/// Of one program of another generator.
std::unique_ptr<Batch> externalBatch(const HuntSettings &settings, HuntSession &session, HuntState &state,
                                     const std::string &id);

/// The one shape of such programs.
constexpr const char *ForeignShape = "program";

} // namespace wrongcode
