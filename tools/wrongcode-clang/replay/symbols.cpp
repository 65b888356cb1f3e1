#include "wrongcode-clang/replay/symbols.h"

#include "wrongcode-clang/llvm_versions.h"
#include "wrongcode-clang/replay/numbers.h"

#include <clang/AST/Mangle.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <llvm/Support/FormatVariadic.h>

namespace wrongcode {
namespace {

constexpr llvm::StringRef NewNameOfMain = "original_main";

class SymbolCollector : public clang::RecursiveASTVisitor<SymbolCollector> {
public:
  SymbolCollector(clang::ASTContext &context, llvm::StringMap<const clang::NamedDecl *> &found)
      : sources(context.getSourceManager()), names(context), mangler(context.createMangleContext()),
        found(found) {}

  [[nodiscard]] static bool shouldVisitTemplateInstantiations() { return true; }
  [[nodiscard]] static bool shouldVisitImplicitCode() { return true; }
  static bool TraverseStmt(clang::Stmt * /*statement*/, DataRecursionQueue * /*queue*/ = nullptr) {
    return true;
  }

  bool TraverseNamespaceDecl(clang::NamespaceDecl *scope) {
    return !sources.isInMainFile(scope->getLocation()) || RecursiveASTVisitor::TraverseNamespaceDecl(scope);
  }

  bool VisitFunctionDecl(clang::FunctionDecl *function) {
    if (function->isTemplated() || function->isDeleted() ||
        llvm::isa<clang::CXXDeductionGuideDecl>(function) || function->getReturnType()->isUndeducedType())
      return true;
    for (const std::string &symbol : names.getAllManglings(function))
      found[symbol] = function;
    found[names.getName(function)] = function;
    return true;
  }

  bool VisitVarDecl(clang::VarDecl *variable) {
    if (variable->isFileVarDecl() && !variable->isTemplated() && variable->getIdentifier() != nullptr)
      found[names.getName(variable)] = variable;
    return true;
  }

  bool VisitCXXRecordDecl(clang::CXXRecordDecl *record) {
    if (record->isThisDeclarationADefinition() && !record->isTemplated() && record->isDynamicClass()) {
      std::string symbol;
      llvm::raw_string_ostream out(symbol);
      mangler->mangleCXXVTable(record, out);
      found[symbol] = record;
    }
    return true;
  }

private:
  const clang::SourceManager &sources;
  clang::ASTNameGenerator names;
  std::unique_ptr<clang::MangleContext> mangler;
  llvm::StringMap<const clang::NamedDecl *> &found;
};

} // namespace

Symbols::Symbols(clang::ASTContext &context) : context(context) {
  SymbolCollector(context, declarations).TraverseAST(context);
  for (const auto &[symbol, declaration] : declarations)
    if (declaration->getIdentifier() != nullptr && !declaration->isCXXClassMember())
      globalNames.insert(nameOf(*declaration));
}

std::string Symbols::localName(std::string wanted) const {
  while (globalNames.contains(wanted) || context.Idents.get(wanted).hadMacroDefinition())
    wanted += '_';
  return wanted;
}

std::string Symbols::nameOf(const clang::NamedDecl &declaration) const {
  if (const clang::FunctionDecl *function = declaration.getAsFunction();
      function != nullptr && function->isMain())
    return NewNameOfMain.str();
  clang::PrintingPolicy policy = context.getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  std::string name;
  llvm::raw_string_ostream out(name);
  declaration.getNameForDiagnostic(out, policy, true);
  return name;
}

std::string Symbols::addressOf(llvm::StringRef symbol) {
  const clang::NamedDecl &declaration = *find(symbol);
  if (const clang::FunctionDecl *function = declaration.getAsFunction())
    return context.getLangOpts().CPlusPlus // the cast chooses among overloads
               ? "(" + spell(context, context.getPointerType(function->getType())) + ")" + nameOf(declaration)
               : nameOf(declaration);
  const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(&declaration);
  if (record == nullptr)
    return "&" + nameOf(declaration);
  const auto [name, isNew] =
      vtables.try_emplace(symbol, llvm::formatv("{0}vtable{1}", ReplayPrefix, vtables.size()));
  if (isNew)
    preamble += llvm::formatv("extern \"C\" char {0}[] __asm__(\"{1}\");\n", name->second, symbol);
  // Without a key function, the table is only there if something constructs the class.
  if (isNew && context.getCurrentKeyFunction(record) == nullptr)
    preamble +=
        llvm::formatv("__attribute__((used)) void *{0}_user(const {1} &other) {{ return new {1}(other); }\n",
                      name->second, spell(context, typeOf(*record)));
  return name->second;
}

std::vector<Replacement> editsForReplay(const Code &code) {
  std::vector<Replacement> edits;
  for (const auto *function : code.all<clang::FunctionDecl>()) {
    if (!function->isMain())
      continue;
    edits.push_back({code.span(function->getLocation()), NewNameOfMain.str()});
    if (const Span body = code.span(function->getBody());
        function->doesThisDeclarationHaveABody() && body.isValid())
      edits.push_back({{body.end - 1, body.end - 1}, "return 0; "});
  }
  for (const auto *access : code.all<clang::AccessSpecDecl>())
    edits.push_back({code.span(access->getAccessSpecifierLoc()), "public"});
  for (const auto *record : code.all<clang::CXXRecordDecl>())
    if (const Span braces = code.span(record->getBraceRange());
        record->isClass() && !record->isLambda() && braces.isValid())
      edits.push_back({{braces.begin + 1, braces.begin + 1}, " public:"});
  return edits;
}

} // namespace wrongcode
