// Edits that give one line's undefined behaviour a meaning, and change nothing else.
#include "wrongcode-clang/assembly/faults.h"
#include "wrongcode-clang/source/jobs.h"
#include "wrongcode-clang/source/parse.h"

#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>
#include <map>
#include <set>

namespace wrongcode {
namespace {

/// Text to put around a piece of the source.
struct Wrapping {
  unsigned begin;
  unsigned end;
  bool isOfOperand; ///< It then goes outside another of the same piece.
  std::string before;
  std::string beforeInControl;
  std::string after;
  std::string afterInControl;

  auto operator<=>(const Wrapping &) const = default;
};

llvm::json::Array editsOf(const std::set<Wrapping> &wrappings, bool isControl) {
  std::vector<std::tuple<unsigned, bool, int64_t, int, std::string>> insertions;
  for (const Wrapping &one : wrappings) {
    const int outer = one.isOfOperand ? 1 : 0;
    insertions.emplace_back(one.begin, true, -int64_t{one.end}, -outer,
                            isControl ? one.beforeInControl : one.before);
    insertions.emplace_back(one.end, false, -int64_t{one.begin}, outer,
                            isControl ? one.afterInControl : one.after);
  }
  llvm::sort(insertions);
  llvm::json::Array edits;
  for (const auto &[offset, opens, otherEnd, depth, text] : insertions)
    edits.push_back(llvm::json::Array{offset, text});
  return edits;
}

class SiteRepairer : public clang::RecursiveASTVisitor<SiteRepairer> {
public:
  SiteRepairer(clang::ASTContext &context, const llvm::json::Object &site)
      : context(context), sources(context.getSourceManager()), kind(site.getString("kind").value_or("")),
        file(site.getString("file").value_or("")), line(site.getInteger("line").value_or(0)) {}

  [[nodiscard]] static bool shouldVisitTemplateInstantiations() { return true; }

  bool TraverseDecl(clang::Decl *declaration) {
    const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(declaration);
    const bool isElsewhere = function != nullptr &&
                             (function->isDependentContext() ||
                              !sources.isWrittenInMainFile(sources.getExpansionLoc(function->getLocation())));
    return isElsewhere || RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitExpr(clang::Expr *expression) {
    if (expression->isInstantiationDependent() || !isOnLine(expression->getExprLoc()))
      return true;
    if (kind == "signed-overflow")
      wrapArithmetic(*expression);
    else if (kind == "oversized-shift")
      maskShiftCount(*expression);
    else if (kind == "strict-aliasing" || kind == "misaligned-access")
      relaxAccess(*expression);
    return true;
  }

  bool VisitGCCAsmStmt(clang::GCCAsmStmt *assembly) {
    if (kind == "inline-asm-constraints" && isOnLine(assembly->getAsmLoc()))
      for (const AssemblyFault &fault : faultsOf(*assembly, context))
        widenConstraints(*assembly, fault);
    return true;
  }

  llvm::json::Object result() {
    // Instances of a template may need different types.
    const auto isSamePiece = [](const Wrapping &a, const Wrapping &b) {
      return a.begin != a.end &&
             std::tie(a.begin, a.end, a.isOfOperand) == std::tie(b.begin, b.end, b.isOfOperand);
    };
    if (!isComplete || std::ranges::adjacent_find(wrappings, isSamePiece) != wrappings.end())
      wrappings.clear();
    return llvm::json::Object{{"repair", editsOf(wrappings, false)}, {"control", editsOf(wrappings, true)}};
  }

private:
  [[nodiscard]] bool isOnLine(clang::SourceLocation location) const {
    const clang::PresumedLoc place = sources.getPresumedLoc(location);
    return place.isValid() && place.getLine() == line && place.getFilename() == file;
  }

  [[nodiscard]] clang::CharSourceRange rangeOf(const clang::Expr &expression) const {
    return clang::Lexer::makeFileCharRange(clang::CharSourceRange::getTokenRange(expression.getSourceRange()),
                                           sources, context.getLangOpts());
  }

  void wrap(const clang::Expr &expression, Wrapping wrapping) {
    const clang::CharSourceRange range = rangeOf(expression);
    if (range.isInvalid() || !sources.isWrittenInMainFile(range.getBegin())) {
      isComplete = false;
      return;
    }
    wrapping.begin = sources.getFileOffset(range.getBegin());
    wrapping.end = sources.getFileOffset(range.getEnd());
    wrappings.insert(std::move(wrapping));
  }

  void convert(const clang::Expr &expression, clang::QualType type, clang::QualType typeInControl,
               bool isOperand) {
    const auto castTo = [](clang::QualType to) {
      return "((" + to.getCanonicalType().getUnqualifiedType().getAsString() + ")(";
    };
    wrap(expression, {0, 0, isOperand, castTo(type), castTo(typeInControl), "))", "))"});
  }

  /// One unsigned operand makes the operation unsigned.
  void wrapArithmetic(const clang::Expr &expression) {
    const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(&expression);
    const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(&expression);
    const auto *compound = llvm::dyn_cast<clang::CompoundAssignOperator>(&expression);
    const clang::QualType type =
        compound != nullptr ? compound->getComputationResultType() : expression.getType();
    if (type.isNull() || !type->isBuiltinType() || !type->isSignedIntegerType() ||
        expression.isEvaluatable(context))
      return;
    const clang::QualType wrapping =
        context.getCorrespondingUnsignedType(type.getCanonicalType().getUnqualifiedType());
    const clang::Expr *operand = nullptr;
    if (compound != nullptr &&
        llvm::is_contained({clang::BO_AddAssign, clang::BO_SubAssign, clang::BO_MulAssign},
                           compound->getOpcode()))
      convert(*compound->getRHS(), wrapping, type, true);
    else if (binary != nullptr &&
             llvm::is_contained({clang::BO_Add, clang::BO_Sub, clang::BO_Mul, clang::BO_Shl},
                                binary->getOpcode()))
      operand = binary->getLHS();
    else if (unary != nullptr && unary->getOpcode() == clang::UO_Minus)
      operand = unary->getSubExpr();
    else if ((unary != nullptr && unary->isIncrementDecrementOp()) ||
             (binary != nullptr && binary->getOpcode() == clang::BO_ShlAssign))
      isComplete = false;
    if (operand != nullptr && operand->getType()->isIntegerType()) {
      convert(*operand, wrapping, type, true);
      convert(expression, type, type, false);
    }
  }

  void maskShiftCount(const clang::Expr &expression) {
    const auto *shift = llvm::dyn_cast<clang::BinaryOperator>(&expression);
    if (shift == nullptr || !(shift->isShiftOp() || shift->isShiftAssignOp()) ||
        !shift->getType()->isIntegerType())
      return;
    const uint64_t width =
        std::max(context.getTypeSize(shift->getType()), context.getTypeSize(context.IntTy));
    wrap(*shift->getRHS(), {0, 0, true, "((", "((", llvm::formatv(") & {0})", width - 1), ") & -1)"});
  }

  /// Makes a load or a store go through a type that may alias any other, and needs no alignment.
  void relaxAccess(const clang::Expr &expression) {
    const auto *load = llvm::dyn_cast<clang::ImplicitCastExpr>(&expression);
    const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(&expression);
    const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(&expression);
    const clang::Expr *accessed = nullptr;
    if (load != nullptr && load->getCastKind() == clang::CK_LValueToRValue)
      accessed = load->getSubExpr();
    else if (binary != nullptr && binary->isAssignmentOp())
      accessed = binary->getLHS();
    else if (unary != nullptr && unary->isIncrementDecrementOp())
      accessed = unary->getSubExpr();
    if (accessed == nullptr)
      return;
    // Taking a local's address would change how it is compiled, and a global is aligned.
    if (const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(accessed->IgnoreParens());
        name != nullptr && !name->getDecl()->getType()->isReferenceType() &&
        (kind == "misaligned-access" || !isGlobal(*name)))
      return;
    isComplete &= accessed->isOrdinaryOrBitFieldObject() && !accessed->refersToBitField() &&
                  accessed->getType()->isScalarType();
    std::string text = clang::Lexer::getSourceText(rangeOf(*accessed), sources, context.getLangOpts()).str();
    isComplete &= text.find('\n') == std::string::npos;
    const auto through = [&](const char *attribute) {
      return "(*({ typedef __typeof__(" + text + ") " + attribute +
             " wrongcode_access; (wrongcode_access *)&(";
    };
    wrap(*accessed,
         {0, 0, false,
          through(kind == "strict-aliasing" ? "__attribute__((may_alias))" : "__attribute__((aligned(1)))"),
          through(""), "); }))", "); }))"});
  }

  [[nodiscard]] static bool isGlobal(const clang::DeclRefExpr &name) {
    const auto *variable = llvm::dyn_cast<clang::VarDecl>(name.getDecl());
    return variable != nullptr && variable->hasGlobalStorage();
  }

  /// Where it is spelled, which may be in a macro's definition.
  void insert(clang::SourceLocation place, unsigned after, const std::string &text,
              const std::string &textInControl) {
    const clang::SourceLocation spelled = sources.getSpellingLoc(place);
    isComplete &= sources.isWrittenInMainFile(spelled);
    const unsigned offset = sources.getFileOffset(spelled) + after;
    wrappings.insert({offset, offset, false, text, textInControl, "", ""});
  }

  void widenConstraints(const clang::GCCAsmStmt &assembly, const AssemblyFault &fault) {
    if (fault.earlyOutput) {
      insert(assembly.getOutputConstraintLiteral(*fault.earlyOutput)->getBeginLoc(), sizeof "\"=" - 1, "&",
             "");
      return;
    }
    isComplete &= !fault.clobber.empty() && !assembly.isAsmGoto() && !assembly.isSimple();
    std::string &list = addedClobbers[assembly.getRParenLoc()];
    if (list.find('"' + fault.clobber + '"') != std::string::npos)
      return;
    const unsigned offset = sources.getFileOffset(sources.getSpellingLoc(assembly.getRParenLoc()));
    std::erase_if(wrappings, [&](const Wrapping &one) { return one.begin == offset; });
    const std::string start = assembly.getNumClobbers() > 0 ? "," : colonsBeforeClobbers(assembly);
    list += (list.empty() ? "\"" : ", \"") + fault.clobber + '"';
    insert(assembly.getRParenLoc(), 0, start + list, start + "\"cc\"");
  }

  /// Empty lists at the end may or may not have their colons.
  [[nodiscard]] std::string colonsBeforeClobbers(const clang::GCCAsmStmt &assembly) const {
    const clang::SourceLocation end = sources.getSpellingLoc(assembly.getRParenLoc());
    const llvm::StringRef before =
        sources.getBufferData(sources.getFileID(end)).take_front(sources.getFileOffset(end));
    const size_t written = before.substr(before.find_last_not_of(": \t\n\\") + 1).count(':');
    const size_t needed = assembly.getNumInputs() > 0 ? 1 : assembly.getNumOutputs() > 0 ? 2 : 3;
    return ' ' + std::string(needed - std::min(needed, written), ':');
  }

  clang::ASTContext &context;
  const clang::SourceManager &sources;
  llvm::StringRef kind;
  llvm::StringRef file;
  int64_t line;
  std::set<Wrapping> wrappings;
  std::map<clang::SourceLocation, std::string> addedClobbers;
  bool isComplete = true; ///< A repair of part of a line would prove nothing by failing.
};

} // namespace

bool printRepairs(llvm::ArrayRef<const char *> arguments, llvm::StringRef sites) {
  const llvm::json::Value list = llvm::cantFail(llvm::json::parse(sites));
  return withSyntaxTree(arguments, [&](clang::CompilerInstance &compiler) {
    llvm::json::Array repairs;
    for (const llvm::json::Value &site : *list.getAsArray()) {
      SiteRepairer repairer(compiler.getASTContext(), *site.getAsObject());
      repairer.TraverseAST(compiler.getASTContext());
      repairs.push_back(repairer.result());
    }
    llvm::outs() << llvm::json::Value(std::move(repairs));
  });
}

} // namespace wrongcode
