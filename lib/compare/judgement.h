#pragma once

#include "compare/results.h"

namespace wrongcode {

struct Location {
  std::string file;
  size_t line = 0;
  size_t column = 0; ///< 0 if it is not known.
  fs::path path;     ///< Absolute, where `file` is as reports show it.
};

Location locationAt(const std::string &path, size_t line, size_t column);
std::string sourceLine(const Location &location);

/// What one check or experiment showed.
struct Evidence {
  enum Result : uint8_t { Witness, Clean, NotRun, Doubt, Observed };

  std::string check;
  Result result = Observed;
  std::string message;
  std::optional<std::string> kind{};
  std::optional<Location> location{};
  Words commands{};
  std::shared_ptr<const Outcome> outcome{}; ///< Of a clean run that should have done what the reference did.
};

std::string toString(Evidence::Result result);

/// Whose fault a cell's divergence is.
struct Judgement {
  std::string verdict = "undetermined";
  std::optional<std::string> kind{};
  std::optional<Location> location{};
  std::vector<Evidence> evidence{}; ///< The witness, if there is one, comes first.
  std::string mend{};
  bool referenceIsWrong = false; ///< Of a miscompile: the cell is right. Reports do not keep it.
};

/// One for each cell; null where the cell is no part of a finding.
using Judgements = std::vector<std::shared_ptr<const Judgement>>;

Judgement judgementOfCrash(const CellResult &cell);

/// What can be said without triage: a compiler's crash is its own fault, and the rest is undetermined.
Judgements judgeWithoutTriage(const MatrixResults &results);

} // namespace wrongcode
