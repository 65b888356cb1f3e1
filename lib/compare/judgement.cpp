#include "compare/judgement.h"

namespace wrongcode {

Judgements judgeWithoutTriage(const MatrixResults &results) {
  const auto undetermined = std::make_shared<const Judgement>();
  Judgements judgements;
  for (const CellResult &cell : results.cells)
    if (cell.status == Status::CompilerCrash)
      judgements.push_back(std::make_shared<const Judgement>(Judgement{"compiler-crash", cell.crashKind}));
    else
      judgements.push_back(cell.status == Status::Diverged ? undetermined : nullptr);
  return judgements;
}

} // namespace wrongcode
