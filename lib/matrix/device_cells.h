#pragma once

#include "matrix/matrix.h"

namespace wrongcode {

/// What a matrix comes to for one family of GPU toolchains. An axis that names nothing for it has its usual values.
struct DeviceAxes {
  std::vector<const Toolchain *> toolchains;
  std::vector<FlagSet> flags;
  Strings marches;
};

DeviceAxes deviceAxes(Session &session, const MatrixSpec &spec, const DeviceFamily &family,
                      const std::vector<const Toolchain *> &named);

/// All of it but its id and its reference.
Cell deviceCell(Session &session, const MatrixSpec &spec, const Kernel &kernel, const Toolchain &toolchain,
                const Args &flags, const std::string &march);

Cell deviceReference(const Cell &cell);

/// A cell that only looks for a witness counts as a match once some cell of its kernel runs on a GPU.
void letWitnessesPassBesideRealCells(std::vector<Cell> &cells);

} // namespace wrongcode
