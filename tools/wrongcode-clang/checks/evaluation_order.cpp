#include "wrongcode-clang/check.h"

#include <set>

namespace wrongcode {
namespace {

/// Has the monitor look for operands, whose order the language leaves open, that touch the same memory.
class EvaluationOrder final : public Check {
public:
  using Check::Check;

  void onStatement(const clang::Stmt &statement) override {
    const std::vector<const clang::Expr *> operands = unorderedOperands(statement);
    const auto hasEffects = [&](const clang::Expr *operand) {
      return operand->HasSideEffects(unit.compiler.getASTContext());
    };
    if (operands.size() < 2 || llvm::none_of(operands, hasEffects))
      return;
    OperandGroup group;
    for (const clang::Expr *operand : operands) {
      const clang::CharSourceRange range =
          unit.compiler.getSourceManager().getExpansionRange(operand->getSourceRange());
      if (range.isInvalid())
        continue;
      if (!group.empty() && unit.place(range.getBegin()) <= group.back().second)
        return; // within one macro, all code has one place
      group.emplace_back(unit.place(range.getBegin()), unit.place(range.getEnd()));
    }
    if (group.size() < 2)
      return;
    // Elsewhere the operands go in some order, each whole.
    if (llvm::isa<clang::BinaryOperator>(statement) ||
        (llvm::isa<clang::CallExpr>(statement) && !unit.compiler.getLangOpts().CPlusPlus17))
      unsequenced.insert(group);
    for (unsigned line = group.front().first.line; line <= group.back().second.line; ++line)
      if (auto &here = groupsByLine[line]; !llvm::is_contained(here, group))
        here.push_back(group);
  }

  void instrumentLocals(Instrumenter &code) override {
    std::map<OperandGroup, llvm::Constant *> begun;
    for (llvm::Instruction *instruction : code.instructions()) {
      const FilePosition place = filePositionOf(instruction->getDebugLoc());
      const auto here = groupsByLine.find(place.line);
      if (here == groupsByLine.end() || llvm::isa<llvm::PHINode, llvm::LandingPadInst>(instruction))
        continue;
      for (const OperandGroup &group : here->second) {
        const auto operand = llvm::find_if(
            group, [&](const OperandRange &range) { return range.first <= place && place <= range.second; });
        if (operand != group.end())
          mark(code, *instruction, begun[group], group, operand - group.begin() + 1);
      }
    }
  }

private:
  using OperandRange = std::pair<FilePosition, FilePosition>;
  using OperandGroup = std::vector<OperandRange>;

  [[nodiscard]] std::vector<const clang::Expr *> unorderedOperands(const clang::Stmt &statement) const {
    const clang::LangOptions &language = unit.compiler.getLangOpts();
    if (const auto *overloaded = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&statement)) {
      const bool ordered =
          overloaded->isAssignmentOp() ||
          llvm::is_contained({clang::OO_LessLess, clang::OO_GreaterGreater, clang::OO_Subscript,
                              clang::OO_AmpAmp, clang::OO_PipePipe, clang::OO_Comma},
                             overloaded->getOperator());
      if (ordered && language.CPlusPlus17)
        return {};
    }
    if (const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement))
      return {call->arg_begin(), call->arg_end()};
    if (const auto *construction = llvm::dyn_cast<clang::CXXConstructExpr>(&statement);
        construction != nullptr && !construction->isListInitialization())
      return {construction->arg_begin(), construction->arg_end()};
    if (const auto *list = llvm::dyn_cast<clang::InitListExpr>(&statement);
        list != nullptr && !language.CPlusPlus)
      return {list->inits().begin(), list->inits().end()};
    const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(&statement);
    if (binary == nullptr || binary->isLogicalOp() || binary->isCommaOp() ||
        (language.CPlusPlus17 && (binary->isAssignmentOp() || binary->isShiftOp())))
      return {};
    return {binary->getLHS(), binary->getRHS()};
  }

  /// The first instruction of a group in the order of the code is the first to run.
  void mark(Instrumenter &code, llvm::Instruction &instruction, llvm::Constant *&site,
            const OperandGroup &group, unsigned operand) const {
    IrBuilder builder(&instruction);
    if (site == nullptr) {
      HookSite described = code.siteOf(instruction);
      described.place = group.front().first;
      site = code.emit(described);
      hook(builder, "begin_operands", {site, code.scopeBase()});
    }
    if (!instruction.mayReadOrWriteMemory() ||
        llvm::isa<llvm::LifetimeIntrinsic, llvm::CallBrInst, llvm::ResumeInst>(instruction))
      return;
    const bool isUnsequenced = unsequenced.contains(group) &&
                               llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction) &&
                               !instruction.isAtomic();
    hook(builder, "in_operand",
         {site, code.scopeBase(), builder.getInt32(operand), builder.getInt32(isUnsequenced ? 1 : 0)});
    builder.SetInsertPoint(Instrumenter::after(instruction));
    hook(builder, "in_operand", {site, code.scopeBase(), builder.getInt32(0), builder.getInt32(0)});
  }

  std::map<unsigned, std::vector<OperandGroup>> groupsByLine;
  std::set<OperandGroup> unsequenced;
};

const Registered<EvaluationOrder> evaluationOrder;

} // namespace
} // namespace wrongcode
