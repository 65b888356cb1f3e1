#include "wrongcode-clang/allow_list.h"
#include "wrongcode-clang/check.h"
#include "wrongcode-clang/llvm_versions.h"

#include <clang/Basic/Builtins.h>
#include <llvm/Support/Regex.h>

namespace wrongcode {
namespace {

void askAboutUnlisted(Unit &unit, clang::SourceLocation location, const llvm::Twine &what) {
  unit.remark(RemarkRole::OpenQuestion, "not-modelled", location,
              what + " is not on the list of what the checks model");
}

/// The rest of the line from there.
llvm::StringRef textAt(const Unit &unit, clang::SourceLocation location) {
  const clang::SourceManager &sources = unit.compiler.getSourceManager();
  const auto [file, offset] = sources.getDecomposedSpellingLoc(location);
  return sources.getBufferData(file).substr(offset).take_until([](char c) { return c == '\n'; });
}

/// GCC's `optimize`, as an attribute or a pragma, may also relax arithmetic or take back a flag.
bool onlyChoosesOptimisations(llvm::StringRef text) {
  static const llvm::Regex harmless(
      "^ *\\(? *((\"?-?O?[0-3s]\"?|\"?(no-)?(tree-[a-z-]+|unroll-loops|inline[a-z-]*)\"?)[, ]*)+(\\)|$)");
  return harmless.match(text);
}

/// Holds the statements, builtins, attributes and pragmas of the user's code against the allow-list.
class UnlistedSource final : public Check {
public:
  using Check::Check;

  void onPragma(llvm::StringRef words, clang::SourceLocation location) override {
    if (llvm::StringRef options = words;
        !isListed(Listed::Pragma, words) &&
        (!options.consume_front("GCC optimize") || !onlyChoosesOptimisations(options)))
      askAboutUnlisted(unit, location, "#pragma " + words);
  }

  /// Clang drops the attributes that only GCC knows.
  void onWarning(llvm::StringRef option, clang::SourceLocation location,
                 llvm::StringRef /*message*/) override {
    if (option != "unknown-attributes")
      return;
    llvm::StringRef text = textAt(unit, location);
    text.consume_front("gnu::");
    const llvm::StringRef name = text.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    if (!isListed(Listed::Attribute, name.trim('_')) &&
        (name.trim('_') != "optimize" || !onlyChoosesOptimisations(text.drop_front(name.size()))))
      askAboutUnlisted(unit, location, "the attribute " + name);
  }

  /// Those of a function or a variable count where it is used.
  void onDeclaration(const clang::Decl &declaration) override {
    const auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    if (variable == nullptr || variable->isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly)
      checkAttributes(declaration, declaration.getLocation());
  }

  void onStatement(const clang::Stmt &statement) override {
    const clang::SourceLocation location = statement.getBeginLoc();
    noteConditions(statement);
    checkUse(statement);
    // Assembly and coroutines have questions of their own.
    if (!isListed(Listed::Statement, statement.getStmtClassName()) &&
        !llvm::isa<clang::GCCAsmStmt, clang::CoroutineBodyStmt, clang::CoreturnStmt,
                   clang::CoroutineSuspendExpr>(statement))
      askAboutUnlisted(unit, location, llvm::Twine("this construct (") + statement.getStmtClassName() + ")");
    if (const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(&statement))
      checkAttributes(*name->getDecl(), location);
    else if (const auto *member = llvm::dyn_cast<clang::MemberExpr>(&statement))
      checkAttributes(*member->getMemberDecl(), location);
    else if (const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement))
      checkCall(*call);
    else if (const auto *attributed = llvm::dyn_cast<clang::AttributedStmt>(&statement))
      for (const clang::Attr *attribute : attributed->getAttrs())
        checkAttribute(*attribute, location);
    else if (const auto *shuffle = llvm::dyn_cast<clang::ShuffleVectorExpr>(&statement);
             shuffle != nullptr && leavesLanesOpen(*shuffle))
      askAboutUnlisted(unit, location, "a shuffle with a lane of -1");
  }

private:
  [[nodiscard]] bool leavesLanesOpen(const clang::ShuffleVectorExpr &shuffle) const {
    if (!unit.isUsers(unit.compiler.getSourceManager().getSpellingLoc(shuffle.getBuiltinLoc())))
      return false;
    for (unsigned lane = 0; lane + 2 < shuffle.getNumSubExprs(); ++lane)
      if (shuffle.getExpr(lane + 2)->EvaluateKnownConstInt(unit.compiler.getASTContext()).isNegative())
        return true;
    return false;
  }

  [[nodiscard]] bool isWideBitField(const clang::Stmt &statement) const {
    const clang::ASTContext &context = unit.compiler.getASTContext();
    const auto *member = llvm::dyn_cast<clang::MemberExpr>(&statement);
    const clang::FieldDecl *field = member != nullptr ? member->getSourceBitField() : nullptr;
    return field != nullptr && bitWidthOf(*field) > context.getIntWidth(context.IntTy) &&
           bitWidthOf(*field) < context.getIntWidth(field->getType());
  }

  static bool endsInReturn(const clang::Stmt &body) {
    const clang::Stmt *last = llvm::cast<clang::CompoundStmt>(body).body_back();
    const auto *call = llvm::dyn_cast_or_null<clang::CallExpr>(last);
    return llvm::isa_and_nonnull<clang::ReturnStmt>(last) || (call != nullptr && calleeName(*call) == "exit");
  }

  /// Listed constructs, in a use that no check models.
  void checkUse(const clang::Stmt &statement) {
    const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(&statement);
    const auto *function = name != nullptr ? name->getDecl()->getAsFunction() : nullptr;
    const auto *cast = llvm::dyn_cast<clang::CastExpr>(&statement);
    if (unit.compiler.getLangOpts().CPlusPlus) {
      if (function != nullptr && function->isMain())
        askAboutUnlisted(unit, statement.getBeginLoc(), "a use of main, which C++ forbids,");
    } else if (cast != nullptr && cast->getCastKind() == clang::CK_ArrayToPointerDecay &&
               !cast->getSubExpr()->isLValue()) {
      askAboutUnlisted(unit, statement.getBeginLoc(), "a pointer into a temporary structure");
    } else if (isWideBitField(statement)) {
      askAboutUnlisted(unit, statement.getBeginLoc(),
                       "a bit-field wider than int, which GCC computes in its own width,");
    } else if (unit.function != nullptr && unit.function->isMain() &&
               unit.function->getBody() == &statement && !unit.compiler.getLangOpts().C99 &&
               !endsInReturn(statement)) {
      askAboutUnlisted(unit, statement.getEndLoc(), "the end of main without a return, before C99,");
    }
  }

  void checkAttribute(const clang::Attr &attribute, clang::SourceLocation location) {
    const clang::SourceManager &sources = unit.compiler.getSourceManager();
    if (!attribute.isImplicit() && unit.isUsers(attribute.getLocation()) &&
        !llvm::isa<clang::LoopHintAttr>(attribute) && !sources.isInSystemMacro(attribute.getLocation()) &&
        !isListed(Listed::Attribute, attribute.getSpelling()))
      askAboutUnlisted(unit, location, llvm::Twine("the attribute ") + attribute.getSpelling());
  }

  void checkAttributes(const clang::Decl &declaration, clang::SourceLocation location) {
    // A weak definition that runs is like any other. A replay has those, and knows virtual tables by their symbols.
    const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    const auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    const bool isDefined = function != nullptr ? function->isDefined()
                                               : variable != nullptr && variable->hasDefinition() !=
                                                                            clang::VarDecl::DeclarationOnly;
    for (const clang::Attr *attribute : declaration.attrs()) {
      const auto *label = llvm::dyn_cast<clang::AsmLabelAttr>(attribute);
      const bool isHarmless =
          label != nullptr ? declaration.hasAttr<clang::WeakAttr>() || label->getLabel().starts_with("_ZTV")
                           : llvm::isa<clang::WeakAttr>(attribute) && isDefined;
      if (!isHarmless)
        checkAttribute(*attribute, location);
    }
  }

  /// A statement is visited before its children.
  void noteConditions(const clang::Stmt &statement) {
    const auto note = [&](const clang::Expr *condition) {
      if (condition != nullptr)
        conditions.insert(condition->IgnoreParenImpCasts());
    };
    const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(&statement);
    const auto *zero = binary != nullptr
                           ? llvm::dyn_cast<clang::IntegerLiteral>(binary->getRHS()->IgnoreParenImpCasts())
                           : nullptr;
    if (binary != nullptr &&
        (binary->isLogicalOp() || (binary->isEqualityOp() && zero != nullptr && zero->getValue().isZero()))) {
      note(binary->getLHS());
      note(binary->getRHS());
    } else if (const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(&statement);
               unary != nullptr && unary->getOpcode() == clang::UO_LNot) {
      note(unary->getSubExpr());
    } else if (const auto *cast = llvm::dyn_cast<clang::CastExpr>(&statement);
               cast != nullptr && cast->getType()->isBooleanType()) {
      note(cast->getSubExpr());
    } else if (const auto *choice = llvm::dyn_cast<clang::ConditionalOperator>(&statement)) {
      note(choice->getCond());
    } else if (const auto *branch = llvm::dyn_cast<clang::IfStmt>(&statement)) {
      note(branch->getCond());
    } else if (const auto *loop = llvm::dyn_cast<clang::WhileStmt>(&statement)) {
      note(loop->getCond());
    } else if (const auto *counted = llvm::dyn_cast<clang::ForStmt>(&statement)) {
      note(counted->getCond());
    } else if (const auto *repeated = llvm::dyn_cast<clang::DoStmt>(&statement)) {
      note(repeated->getCond());
    }
  }

  /// What is no builtin is judged where it is called, and so is a target's intrinsic.
  void checkCall(const clang::CallExpr &call) {
    const unsigned builtin = call.getBuiltinCallee();
    const llvm::StringRef name = calleeName(call);
    const clang::FunctionDecl *callee = call.getDirectCallee();
    if (callee == nullptr || (builtin == 0 && callee->isDefined()))
      return;
    if (isListed(Listed::Predicate, name) && !conditions.contains(&call))
      askAboutUnlisted(unit, call.getBeginLoc(), "the value of " + name + ", other than as a condition,");
    else if (builtin != 0 && builtin < clang::Builtin::FirstTSBuiltin && !isListed(Listed::Builtin, name) &&
             !isListedFunction(name))
      askAboutUnlisted(unit, call.getBeginLoc(), callee->getName());
  }

  llvm::DenseSet<const clang::Expr *> conditions;
};

const Registered<UnlistedSource> unlistedSource;

} // namespace
} // namespace wrongcode
