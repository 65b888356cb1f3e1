// A loop over a range of numbers becomes a plain one, so that the range's classes can go.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

/// A range that is made from one or two numbers most likely counts up to the last.
Edit countingLoop(const Code &code, const clang::CXXForRangeStmt *loop) {
  const auto *range = llvm::dyn_cast<clang::CallExpr>(loop->getRangeInit()->IgnoreUnlessSpelledInSource());
  if (range == nullptr || range->getNumArgs() == 0 || range->getNumArgs() > 2)
    return {};
  const std::string name = loop->getLoopVariable()->getName().str();
  const std::string first = range->getNumArgs() == 2 ? code.text(range->getArg(0)) : "0";
  return {{{code.span({loop->getForLoc(), loop->getRParenLoc()}),
            "for (int " + name + " = " + first + "; " + name + " < " +
                code.operand(range->getArg(range->getNumArgs() - 1)) + "; ++" + name + ")"}},
          true};
}

std::vector<Edit> countInLoops(const Code &code) {
  std::vector<Edit> edits;
  for (const auto *loop : code.all<clang::CXXForRangeStmt>())
    edits.push_back(countingLoop(code, loop));
  return edits;
}

const RegisteredPass CountInLoopsPass("ranges", countInLoops);

} // namespace
} // namespace wrongcode
