#include "wrongcode-clang/check.h"

#include <clang/AST/StmtOpenMP.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>

namespace wrongcode {
namespace {

/// Has the monitor look for dependences in loops that promise to have none.
class SimdLoops final : public Check {
public:
  explicit SimdLoops(Unit &unit) : Check(unit) {
    unit.compiler.getPreprocessor().AddPragmaHandler("GCC", new Ivdep(*this));
  }

  void onStatement(const clang::Stmt &statement) override {
    if (const auto *directive = llvm::dyn_cast<clang::OMPLoopDirective>(&statement))
      noteDirective(*directive);
    if (const auto *attributed = llvm::dyn_cast<clang::AttributedStmt>(&statement))
      for (const clang::Attr *attribute : attributed->getAttrs())
        if (const auto *hint = llvm::dyn_cast<clang::LoopHintAttr>(attribute);
            hint != nullptr && hint->getState() == clang::LoopHintAttr::AssumeSafety)
          assertion(attributed->getSubStmt()->getBeginLoc(), attributed->getSubStmt()->getBeginLoc(),
                    "assume_safety", 0);
    if (!llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt, clang::CXXForRangeStmt>(statement))
      return;
    const FilePosition loop = unit.place(statement.getBeginLoc());
    for (const FilePosition &pragma : ivdeps)
      if (pragma.file == loop.file && pragma.line <= loop.line && loop.line <= pragma.line + 3 &&
          loopsAfterIvdep.emplace(pragma, loop).first->second == loop)
        assertion(statement.getBeginLoc(), statement.getBeginLoc(), "GCC ivdep", 0);
  }

  void instrument(Instrumenter &code) override {
    if (assertions.empty() || !code.isUsers)
      return;
    llvm::DenseMap<const llvm::Loop *, const SimdAssertion *> watched;
    for (llvm::Loop *loop : code.loops()) {
      const FilePosition start = filePositionOf(loop->getStartLoc());
      const auto found = llvm::find_if(assertions, [&](const SimdAssertion &assertion) {
        return assertion.first.file == start.file && assertion.first.line <= start.line &&
               start.line <= assertion.lastLine;
      });
      if (found == assertions.end() || loop->getLoopID() == nullptr)
        continue;
      watched[loop] = &*found;
      if (watched.lookup(loop->getParentLoop()) != &*found) // not a second loop on the same line
        watch(code, *loop, *found);
    }
  }

private:
  struct SimdAssertion {
    FilePosition first;
    unsigned lastLine;
    std::string words;
    uint64_t safeLength; ///< 0: any.
  };

  /// Clang itself ignores `#pragma GCC ivdep`.
  struct Ivdep final : clang::PragmaHandler {
    explicit Ivdep(SimdLoops &check) : PragmaHandler("ivdep"), check(check) {}
    void HandlePragma(clang::Preprocessor & /*preprocessor*/, clang::PragmaIntroducer introducer,
                      clang::Token & /*token*/) override {
      check.ivdeps.push_back(check.unit.place(introducer.Loc));
    }
    SimdLoops &check;
  };

  void assertion(clang::SourceLocation first, clang::SourceLocation last, const std::string &words,
                 uint64_t safeLength) {
    assertions.push_back({unit.place(first), unit.place(last).line, words, safeLength});
  }

  void noteDirective(const clang::OMPLoopDirective &directive) {
    if (!clang::isOpenMPSimdDirective(directive.getDirectiveKind()))
      return;
    const auto *safelen = directive.getSingleClause<clang::OMPSafelenClause>();
    const uint64_t length =
        safelen != nullptr
            ? safelen->getSafelen()->EvaluateKnownConstInt(unit.compiler.getASTContext()).getZExtValue()
            : 0;
    bool exempt = directive.getSingleClause<clang::OMPOrderedClause>() != nullptr;
    for (const auto *reduction : directive.getClausesOfKind<clang::OMPReductionClause>()) {
      exempt |= reduction->getModifier() == clang::OMPC_REDUCTION_inscan;
      unit.remark(RemarkRole::Fact, "simd-reduction", directive.getBeginLoc(),
                  "a simd reduction may combine its terms in any order");
    }
    if (!exempt)
      assertion(directive.getBeginLoc(), directive.getRawStmt()->getBeginLoc(), "omp simd", length);
  }

  static void watch(Instrumenter &code, llvm::Loop &loop, const SimdAssertion &assertion) {
    HookSite described = code.functionSite();
    described.place = assertion.first;
    described.text = assertion.words;
    described.size = assertion.safeLength;
    llvm::Constant *site = code.emit(described);
    llvm::Value *base = code.scopeBase();

    IrBuilder builder(&*loop.getHeader()->getFirstInsertionPt());
    llvm::Value *scope = hook(builder, "next_iteration", {site, base}, builder.getPtrTy());
    // Compilers keep a loop's own scalars, and its private copies, apart for each lane.
    for (llvm::AllocaInst *slot : code.all<llvm::AllocaInst>()) {
      const llvm::DILocalVariable *variable = variableOf(*slot);
      const auto size = slot->getAllocationSize(code.function.getDataLayout());
      if (slot->isStaticAlloca() && size &&
          (!slot->getAllocatedType()->isArrayTy() || variable == nullptr || variable->isArtificial()))
        hook(builder, "exempt_from_loop", {scope, slot, builder.getInt64(size->getKnownMinValue())});
    }
    llvm::SmallVector<llvm::BasicBlock *> exits;
    loop.getUniqueExitBlocks(exits);
    for (llvm::BasicBlock *exit : exits) {
      builder.SetInsertPoint(exit, exit->getFirstInsertionPt());
      hook(builder, "close_scope", {site, base});
    }
  }

  std::vector<FilePosition> ivdeps;
  std::map<FilePosition, FilePosition> loopsAfterIvdep;
  std::vector<SimdAssertion> assertions;
};

const Registered<SimdLoops> simdLoops;

} // namespace
} // namespace wrongcode
