#include "known/workaround_search.h"

namespace wrongcode {
namespace {

/// A program's own flags go in even where those chosen for others already make it right: they may only hide the
/// bug from this one program.
void chooseFor(const WorkaroundProblem &problem, size_t program, const Args &earlier,
               std::vector<Args> &chosen) {
  for (const Args &flags : {problem.ownFlags[program], problem.broaderFlags})
    if (!flags.empty() && problem.failing({program}, earlier + flags).empty()) {
      addOnce(chosen, flags);
      return;
    }
}

} // namespace

CombinedWorkaround combineWorkarounds(const WorkaroundProblem &problem) {
  const Subset all = wholeList(problem.ownFlags.size());
  std::vector<Args> chosen;
  CombinedWorkaround result{{}, problem.failing(all, {})};
  while (true) {
    const size_t before = chosen.size();
    for (const size_t program : result.remaining)
      chooseFor(problem, program, result.flags, chosen);
    if (chosen.size() == before)
      return result;
    for (size_t i = before; i < chosen.size(); ++i)
      append(result.flags, chosen[i]);
    result.remaining = problem.failing(all, result.flags);
  }
}

} // namespace wrongcode
