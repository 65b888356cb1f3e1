#include "wrongcode-clang/assembly/constraints.h"

#include "wrongcode-clang/assembly/faults.h"
#include "wrongcode-clang/llvm_versions.h"

#include <clang/AST/Expr.h>
#include <llvm/ADT/StringExtras.h>

namespace wrongcode {
namespace {

/// Empty lists at the end may or may not have their colons.
std::string textBeforeNewClobber(const clang::GCCAsmStmt &assembly, const clang::SourceManager &sources) {
  if (assembly.getNumClobbers() > 0)
    return ",";
  const clang::SourceLocation end = sources.getSpellingLoc(assembly.getRParenLoc());
  const llvm::StringRef before =
      sources.getBufferData(sources.getFileID(end)).take_front(sources.getFileOffset(end));
  const size_t written = before.substr(before.find_last_not_of(": \t\n\\") + 1).count(':');
  const size_t needed = assembly.getNumInputs() > 0 ? 1 : assembly.getNumOutputs() > 0 ? 2 : 3;
  return ' ' + std::string(needed - std::min(needed, written), ':');
}

/// An output would renumber the operands. A copy that the compiler cannot use again is as good.
void copyInput(const clang::GCCAsmStmt &assembly, unsigned input, const clang::ASTContext &context,
               SiteEdits &edits) {
  const clang::Expr &value = *assembly.getInputExpr(input);
  const bool isGeneral = value.getType()->isIntegralOrEnumerationType() || value.getType()->isPointerType();
  const std::string start =
      context.getLangOpts().CPlusPlus ? "({ auto wrongcode_copy = (" : "({ __auto_type wrongcode_copy = (";
  const std::string constraint = isGeneral ? "r" : std::string(assembly.getInputConstraint(input));
  edits.wrap(
      value, assembly.getAsmLoc(), SiteEdits::AsOperand,
      {start, R"(); __asm__ volatile("" : "+)" + constraint + R"("(wrongcode_copy)); wrongcode_copy; }))"},
      {start, "); wrongcode_copy; })"});
}

} // namespace

void repairConstraints(const clang::GCCAsmStmt &assembly, const clang::ASTContext &context,
                       SiteEdits &edits) {
  const clang::SourceManager &sources = context.getSourceManager();
  std::set<std::string> clobbers;
  for (const AssemblyFault &fault : faultsOf(assembly, context))
    if (fault.earlyOutput)
      edits.insert(sources.getSpellingLoc(outputConstraintOf(assembly, *fault.earlyOutput)->getBeginLoc())
                       .getLocWithOffset(sizeof "\"=" - 1),
                   "&", "");
    else if (fault.changedInput)
      copyInput(assembly, *fault.changedInput, context, edits);
    else
      clobbers.insert('"' + fault.clobber + '"');
  if (clobbers.empty())
    return;
  edits.require(!assembly.isAsmGoto() && !assembly.isSimple());
  const std::string start = textBeforeNewClobber(assembly, sources);
  edits.insert(assembly.getRParenLoc(), start + llvm::join(clobbers, ", "), start + R"("cc")");
}

} // namespace wrongcode
