// Cuts a source down to what a replay leads to, and defines what that still lacks.
#include "wrongcode-clang/replay/headers.h"
#include "wrongcode-clang/replay/jobs.h"
#include "wrongcode-clang/replay/numbers.h"
#include "wrongcode-clang/replay/symbols.h"
#include "wrongcode-clang/source/references.h"
#include "wrongcode-clang/source/reparser.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace wrongcode {
namespace {

bool isOfReplay(const clang::NamedDecl &declaration) {
  return declaration.getIdentifier() != nullptr && declaration.getName().starts_with(ReplayPrefix);
}

/// Weak definitions of what other sources or libraries define. A function gives its recorded results in turn, and
/// traps if it has none.
class Stubs {
public:
  Stubs(const Code &code, const Symbols &symbols, const llvm::json::Object &request)
      : context(code.context), symbols(symbols),
        keepsOtherSources(request.getBoolean("keeps_other_sources") == true) {
    for (const llvm::json::Object *result : listIn(request, "results"))
      results[textIn(*result, "name")].push_back(numberIn(*result, "bits"));
  }

  void addIfUndefined(llvm::StringRef symbol, const clang::NamedDecl &declaration) {
    if (!declaration.isExternallyVisible())
      return;
    if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration))
      addFunction(symbol, *function);
    else if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
      addVariable(symbol, *variable);
    else if (const clang::CXXMethodDecl *key =
                 context.getCurrentKeyFunction(llvm::cast<clang::CXXRecordDecl>(&declaration));
             key != nullptr && !key->isDefined() && !keepsOtherSources) // real tables are weak too
      for (const char *table : {"_ZTV", "_ZTI"})
        addBytes((table + symbol.drop_front(4)).str(), 1);
  }

  std::string text;

private:
  std::string newName() { return llvm::formatv("{0}stub{1}", ReplayPrefix, count++); }

  void addBytes(llvm::StringRef symbol, uint64_t size) {
    text += llvm::formatv("__attribute__((weak, aligned(16))) char {0}[{1}] __asm__(\"{2}\");\n", newName(),
                          size, symbol);
  }

  void addVariable(llvm::StringRef symbol, const clang::VarDecl &variable) {
    const clang::QualType type = variable.getType();
    if (variable.hasDefinition() != clang::VarDecl::DeclarationOnly ||
        variable.getAnyInitializer() != nullptr)
      return;
    if (type->isIncompleteType() || type->isReferenceType())
      addBytes(symbol, context.getTypeSizeInChars(context.VoidPtrTy).getQuantity());
    else if (context.getLangOpts().CPlusPlus && (type.isConstant(context) || !type.isTrivialType(context)))
      addBytes(symbol, context.getTypeSizeInChars(type).getQuantity());
    else
      text += llvm::formatv("__attribute__((weak)) {0}{1};\n",
                            variable.getTLSKind() != clang::VarDecl::TLS_None ? "__thread " : "",
                            spell(context, type, symbols.nameOf(variable)));
  }

  std::string bodyOf(llvm::StringRef symbol, clang::QualType returned) {
    const std::vector<uint64_t> &recorded = results[symbol];
    const bool isNumber = returned->isIntegralOrEnumerationType() || returned->isRealFloatingType();
    if (!recorded.empty() && returned->isVoidType())
      return "{}";
    if (!recorded.empty() && returned->isPointerType() && llvm::count(recorded, 0) == std::ssize(recorded))
      return "{ return 0; }";
    if (recorded.empty() || !isNumber || context.getTypeSize(returned) > 64)
      return "{ __builtin_trap(); }";
    std::vector<std::string> values;
    values.reserve(recorded.size());
    for (const uint64_t bits : recorded)
      values.push_back(
          numberLiteral(context, returned, llvm::APInt(64, bits).trunc(context.getTypeSize(returned)))
              .value_or("0"));
    if (llvm::all_equal(values))
      return "{ return " + values[0] + "; }";
    return llvm::formatv(
        "{{\nstatic const {0} results[] = {{{1}};\nstatic unsigned next;\nreturn results[next++];\n}",
        spell(context, returned.getUnqualifiedType()), llvm::join(values, ", "));
  }

  void addFunction(llvm::StringRef symbol, const clang::FunctionDecl &function) {
    if (function.isDefined() || function.getBuiltinID() != 0 || function.isPureVirtual() ||
        function.isImplicit() || function.isDefaulted() || function.isInlined() ||
        function.isImplicitlyInstantiable())
      return;
    const clang::QualType returned = function.getReturnType();
    // A constructor has to initialise its members, and an incomplete type cannot be passed.
    const auto isIncomplete = [](const clang::ParmVarDecl *parameter) {
      return parameter->getType()->isIncompleteType();
    };
    if (llvm::isa<clang::CXXMethodDecl>(function) ||
        function.getTemplatedKind() != clang::FunctionDecl::TK_NonTemplate ||
        llvm::any_of(function.parameters(), isIncomplete) ||
        (returned->isIncompleteType() && !returned->isVoidType())) {
      const clang::QualType simple = returned->isScalarType() ? returned : context.VoidTy;
      text += llvm::formatv("{0} __asm__(\"{1}\");\n__attribute__((weak)) {0} {2}\n",
                            spell(context, simple, newName() + "(void)"), symbol,
                            simple == returned ? bodyOf(symbol, returned) : bodyOf("", simple));
      return;
    }
    std::vector<std::string> parameters;
    for (const clang::ParmVarDecl *parameter : function.parameters())
      parameters.push_back(spell(context, parameter->getType(), llvm::formatv("p{0}", parameters.size())));
    if (function.isVariadic())
      parameters.emplace_back("...");
    const auto *prototype = function.getType()->getAs<clang::FunctionProtoType>();
    const bool isNoexcept = prototype != nullptr && prototype->hasExceptionSpec() && prototype->isNothrow() &&
                            prototype->getExceptionSpecType() != clang::EST_NoThrow;
    const std::string declarator =
        symbols.nameOf(function) + "(" + llvm::join(parameters, ", ") + ")" + (isNoexcept ? " throw()" : "");
    text += llvm::formatv("__attribute__((weak)) {0} {1}\n", spell(context, returned, declarator),
                          bodyOf(symbol, returned));
  }

  clang::ASTContext &context;
  const Symbols &symbols;
  bool keepsOtherSources;
  llvm::StringMap<std::vector<uint64_t>> results;
  size_t count = 0;
};

/// Adds to `taken` as many of `removals` as leave a source that compiles.
void takeRemovals(const Code &code, const Reparser &reparser, llvm::ArrayRef<Span> removals,
                  std::vector<Replacement> &taken, int &triesLeft) {
  const size_t before = taken.size();
  for (const Span removal : removals)
    taken.push_back({removal});
  if (removals.empty() ||
      (--triesLeft > 0 && reparser.accepts(code.text({0, static_cast<unsigned>(code.source.size())}, taken))))
    return;
  taken.resize(before);
  if (removals.size() == 1 || triesLeft <= 0)
    return;
  takeRemovals(code, reparser, removals.take_front(removals.size() / 2), taken, triesLeft);
  takeRemovals(code, reparser, removals.drop_front(removals.size() / 2), taken, triesLeft);
}

} // namespace

bool printSlice(llvm::ArrayRef<const char *> arguments, llvm::StringRef request) {
  const auto asked = readRequest(request);
  const auto print = [&](clang::CompilerInstance &compiler) {
    const Preprocessing none;
    const Code code(compiler.getASTContext(), none);
    const Symbols symbols(code.context);
    std::vector<const clang::Decl *> roots = {symbols.find("main")};
    for (const llvm::json::Object *root : listIn(*asked, "roots"))
      roots.push_back(symbols.find(textIn(*root, "name")));
    for (const auto *named : code.all<clang::NamedDecl>())
      if (isOfReplay(*named))
        roots.push_back(named);

    std::vector<Replacement> removals;
    int triesLeft = 100;
    const Reparser reparser(arguments, code.source);
    takeRemovals(code, reparser, extentsNotReachedFrom(code, roots), removals, triesLeft);
    std::vector<Span> removed;
    removed.reserve(removals.size());
    for (const Replacement &removal : removals)
      removed.push_back(removal.span);
    llvm::sort(removed);

    Stubs stubs(code, symbols, *asked);
    const clang::SourceManager &sources = code.context.getSourceManager();
    std::vector<llvm::StringRef> names;
    for (const llvm::StringRef symbol : symbols.declarations.keys())
      names.push_back(symbol);
    llvm::sort(names);
    for (const llvm::StringRef symbol : names) {
      const clang::NamedDecl &declaration = *symbols.find(symbol);
      const Span name = code.span(sources.getExpansionLoc(declaration.getCanonicalDecl()->getLocation()));
      if (name.isValid() && !isOfReplay(declaration) && !isWithinOneOf(removed, name))
        stubs.addIfUndefined(symbol, declaration);
    }
    const Span whole{0, static_cast<unsigned>(code.source.size())};
    std::vector<Replacement> fewer =
        asked->getBoolean("is_brief") == true ? withFewerHeaders(code, removed) : std::vector<Replacement>();
    if (!fewer.empty()) {
      llvm::append_range(fewer, removals);
      if (reparser.accepts(code.text(whole, fewer) + stubs.text))
        removals = std::move(fewer);
    }
    llvm::outs() << code.text(whole, removals) << stubs.text;
  };
  return asked && withSyntaxTree(arguments, print);
}

} // namespace wrongcode
