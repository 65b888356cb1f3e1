// Puts a call of a hook around each expression whose value may depend on the target.
#include "wrongcode-clang/choices/choices.h"
#include "wrongcode-clang/llvm_versions.h"

#include <clang/AST/Attr.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <llvm/Support/FormatVariadic.h>

namespace wrongcode {
namespace {

bool isLong(clang::QualType type) {
  return type->isSpecificBuiltinType(clang::BuiltinType::Long) ||
         type->isSpecificBuiltinType(clang::BuiltinType::ULong);
}

bool isPlainChar(clang::QualType type) {
  return type->isSpecificBuiltinType(clang::BuiltinType::Char_S) ||
         type->isSpecificBuiltinType(clang::BuiltinType::Char_U);
}

/// As int64_t is on any target, though it is a long on some. An address is left alone too.
bool keepsItsWidth(clang::QualType type) {
  const auto *named = type->getAs<clang::TypedefType>();
  const llvm::StringRef name = named != nullptr ? named->getDecl()->getName() : "";
  return named != nullptr && (name.contains("64") || name.contains("max") || name.contains("intptr") ||
                              keepsItsWidth(named->desugar()));
}

/// Whether it has 32 bits on a 32-bit target.
bool hasWidthOfLong(const clang::Expr &expression) {
  if (!isLong(expression.getType()) || keepsItsWidth(expression.getType()))
    return false;
  const auto widens = [](const clang::Expr *operand) {
    const clang::Expr &bare = *operand->IgnoreParenImpCasts();
    return isLong(bare.getType()) && !hasWidthOfLong(bare);
  };
  const clang::Expr *bare = expression.IgnoreParens();
  if (const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(bare))
    return !widens(binary->getLHS()) && (binary->isShiftOp() || !widens(binary->getRHS()));
  if (const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(bare))
    return !widens(unary->getSubExpr());
  if (const auto *literal = llvm::dyn_cast<clang::IntegerLiteral>(bare)) // a larger one becomes a long long
    return literal->getValue().isIntN(literal->getType()->isSignedIntegerType() ? 31 : 32);
  const auto *cast = llvm::dyn_cast<clang::CastExpr>(bare);
  return cast == nullptr || cast->getCastKind() != clang::CK_PointerToIntegral;
}

/// What the size of a type may differ by.
llvm::StringRef kindOfSize(clang::QualType type) {
  const clang::Type &element = *type->getBaseElementTypeUnsafe();
  if (element.isSpecificBuiltinType(clang::BuiltinType::LongDouble))
    return "long-double";
  if (element.isPointerType() || element.isReferenceType() || element.isMemberPointerType() ||
      (isLong({&element, 0}) && !keepsItsWidth({&element, 0})))
    return "type-width";
  if (const clang::CXXRecordDecl *derived = element.getAsCXXRecordDecl();
      derived != nullptr && derived->hasDefinition()) {
    if (derived->isDynamicClass())
      return "type-width";
    for (const clang::CXXBaseSpecifier &base : derived->bases())
      if (const llvm::StringRef kind = kindOfSize(base.getType()); kind != "type-alignment")
        return kind;
  }
  if (const clang::RecordDecl *record = element.getAsRecordDecl())
    for (const clang::FieldDecl *field : record->fields())
      if (const llvm::StringRef kind = kindOfSize(field->getType()); kind != "type-alignment")
        return kind;
  return "type-alignment";
}

/// What a constant may differ by; empty if it is written out.
llvm::StringRef kindOfConstant(const Unit &unit, const clang::Stmt &constant) {
  if (const auto *query = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&constant))
    return kindOfSize(query->getTypeOfArgument());
  if (const auto *offset = llvm::dyn_cast<clang::OffsetOfExpr>(&constant))
    return kindOfSize(offset->getTypeSourceInfo()->getType());
  const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(&constant);
  const auto *variable = name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
  const auto *enumerator =
      name != nullptr ? llvm::dyn_cast<clang::EnumConstantDecl>(name->getDecl()) : nullptr;
  if (const clang::Expr *value = variable != nullptr     ? variable->getAnyInitializer()
                                 : enumerator != nullptr ? enumerator->getInitExpr()
                                                         : nullptr)
    return kindOfConstant(unit, *value);
  llvm::StringRef kind;
  for (const clang::Stmt *part : constant.children())
    if (part != nullptr && (kind.empty() || kind == "build-dependent"))
      if (const llvm::StringRef ofPart = kindOfConstant(unit, *part); !ofPart.empty())
        kind = ofPart;
  const auto *expression = llvm::dyn_cast<clang::Expr>(&constant);
  if (expression == nullptr || (!kind.empty() && kind != "build-dependent"))
    return kind;
  if (const auto *letter = llvm::dyn_cast<clang::CharacterLiteral>(expression);
      (letter != nullptr && letter->getValue() > 127) || isPlainChar(expression->getType()))
    return "char-signedness";
  const bool isUsers =
      unit.isUsers(unit.compiler.getSourceManager().getSpellingLoc(expression->getExprLoc()));
  if (isLong(expression->getType()) &&
      !(isUsers && llvm::isa<clang::IntegerLiteral, clang::CastExpr>(expression)))
    return "type-width";
  return isUsers ? kind : "build-dependent";
}

class ExpressionChoices final : public clang::ASTConsumer,
                                public clang::RecursiveASTVisitor<ExpressionChoices> {
public:
  explicit ExpressionChoices(Unit &unit) : unit(unit), context(unit.compiler.getASTContext()) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl *declaration : group)
      if (auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
          function != nullptr && !function->isConstexpr()) // which may yet be evaluated
        VisitFunctionDecl(function);
    return true;
  }

  /// Code for inline functions is only generated after this.
  void HandleTranslationUnit(clang::ASTContext & /*context*/) override { TraverseAST(context); }

  [[nodiscard]] static bool shouldVisitTemplateInstantiations() { return true; }

  bool VisitLambdaExpr(clang::LambdaExpr *lambda) { return VisitFunctionDecl(lambda->getCallOperator()); }

  bool VisitFunctionDecl(clang::FunctionDecl *function) {
    if (function->doesThisDeclarationHaveABody() && function->getBody() != nullptr &&
        !function->isDependentContext() && unit.isUsers(function->getLocation()) &&
        !context.getDiagnostics().hasErrorOccurred() && done.insert(function).second) {
      constantsAt.clear();
      rewriteParts(*function->getBody());
    }
    return true;
  }

private:
  /// Where a constant has to stay one, or the code is not run here.
  static bool isLeftAlone(const clang::Stmt &statement) {
    if (const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement))
      return call->getBuiltinCallee() != 0 && call->getDirectCallee()->getName().starts_with("__");
    if (const auto *declarations = llvm::dyn_cast<clang::DeclStmt>(&statement))
      return llvm::any_of(declarations->decls(), [](const clang::Decl *declaration) {
        const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration);
        return variable == nullptr || !variable->hasLocalStorage() || variable->isConstexpr();
      });
    return llvm::isa<clang::ConstantExpr, clang::UnaryExprOrTypeTraitExpr, clang::AsmStmt, clang::LambdaExpr,
                     clang::ShuffleVectorExpr, clang::ChooseExpr, clang::AtomicExpr,
                     clang::OMPExecutableDirective, clang::BinaryConditionalOperator,
                     clang::GenericSelectionExpr>(statement);
  }

  void rewriteParts(clang::Stmt &statement) {
    if (isLeftAlone(statement))
      return;
    for (clang::Stmt *&part : statement.children())
      if (auto *expression = llvm::dyn_cast_or_null<clang::Expr>(part);
          expression != nullptr && !llvm::isa<clang::CaseStmt>(statement))
        part = rewritten(*expression);
      else if (part != nullptr)
        rewriteParts(*part);
  }

  clang::Expr *rewritten(clang::Expr &expression) {
    const clang::QualType type = expression.getType();
    if (type.isNull() || !expression.isPRValue() || !type->isBuiltinType() ||
        llvm::isa<clang::InitListExpr>(expression)) {
      rewriteParts(expression);
      return &expression;
    }
    const auto *cast = llvm::dyn_cast<clang::CastExpr>(&expression);
    const bool isInteger = type->isIntegerType() && !type->isBooleanType() && context.getTypeSize(type) <= 64;
    const bool widensChar =
        cast != nullptr && isInteger && !type->isCharType() && isPlainChar(cast->getSubExpr()->getType());
    if (isInteger && expression.isIntegerConstantExpr(context)) {
      const llvm::StringRef kind = kindOfConstant(unit, expression);
      const FilePosition place = unit.place(expression.getExprLoc());
      const std::string part =
          llvm::formatv("{0} {1}", place.column, constantsAt[{place.line, place.column}]++);
      return kind.empty() ? &expression : hooked(expression, "constant", ("=" + kind).str(), part);
    }
    const bool isNarrowed = isInteger && hasWidthOfLong(expression);
    rewriteParts(expression);
    if (widensChar)
      return hooked(expression,
                    cast->getSubExpr()->getType()->isSignedIntegerType() ? "signed_char" : "unsigned_char",
                    "char-signedness");
    if (isNarrowed)
      return hooked(expression, type->isSignedIntegerType() ? "long" : "unsigned_long", "type-width");
    return type->isSpecificBuiltinType(clang::BuiltinType::LongDouble)
               ? hooked(expression, "long_double", "long-double")
               : &expression;
  }

  clang::Expr *converted(clang::Expr *value, clang::QualType type, clang::CastKind how) {
    return clang::ImplicitCastExpr::Create(context, type, how, value, nullptr, clang::VK_PRValue, {});
  }

  clang::FunctionDecl *declarationOf(llvm::StringRef name, clang::QualType number) {
    clang::FunctionDecl *&function = hooks[name];
    if (function != nullptr)
      return function;
    const std::array<clang::QualType, 2> types = {context.getPointerType(context.CharTy), number};
    const std::string symbol = "__wrongcode_choice_" + name.str();
    function = clang::FunctionDecl::Create(
        context, context.getTranslationUnitDecl(), {}, {}, &context.Idents.get(symbol),
        context.getFunctionType(number, types, {}), nullptr, clang::SC_Extern);
    std::vector<clang::ParmVarDecl *> parameters;
    parameters.reserve(types.size());
    for (const clang::QualType type : types)
      parameters.push_back(clang::ParmVarDecl::Create(context, function, {}, {}, nullptr, type, nullptr,
                                                      clang::SC_None, nullptr));
    function->setParams(parameters);
    function->addAttr(asmLabel(context, symbol));
    return function;
  }

  clang::Expr *hooked(clang::Expr &value, llvm::StringRef hookName, llvm::StringRef kind,
                      llvm::StringRef part = "") {
    const clang::SourceLocation location = value.getExprLoc();
    const std::string site = choiceSite(kind, unit.place(location), part);
    const bool isInteger = value.getType()->isIntegerType();
    const clang::QualType number = isInteger ? context.LongLongTy : context.LongDoubleTy;
    const clang::CastKind conversion = isInteger ? clang::CK_IntegralCast : clang::CK_NoOp;
    clang::FunctionDecl *function = declarationOf(hookName, number);
    clang::Expr *text = clang::StringLiteral::Create(
        context, site, clang::StringLiteralKind::Ordinary, false,
        context.getStringLiteralArrayType(context.CharTy, site.size()), location);
    clang::Expr *callee = clang::DeclRefExpr::Create(context, {}, {}, function, false, location,
                                                     function->getType(), clang::VK_LValue);
    clang::Expr *call = clang::CallExpr::Create(
        context,
        converted(callee, context.getPointerType(function->getType()), clang::CK_FunctionToPointerDecay),
        {converted(text, context.getPointerType(context.CharTy), clang::CK_ArrayToPointerDecay),
         converted(&value, number, conversion)},
        number, clang::VK_PRValue, location, {});
    return converted(call, value.getType(), conversion);
  }

  Unit &unit;
  clang::ASTContext &context;
  llvm::DenseSet<const clang::FunctionDecl *> done;
  llvm::StringMap<clang::FunctionDecl *> hooks;
  std::map<std::pair<unsigned, unsigned>, unsigned>
      constantsAt; ///< All of a macro's have one line and column.
};

} // namespace

std::unique_ptr<clang::ASTConsumer> choicesInExpressions(Unit &unit) {
  return std::make_unique<ExpressionChoices>(unit);
}

} // namespace wrongcode
