// Puts a replay together: the source, and a main that makes the recorded calls.
#include "wrongcode-clang/llvm_versions.h"
#include "wrongcode-clang/replay/jobs.h"
#include "wrongcode-clang/replay/results.h"
#include "wrongcode-clang/source/parse.h"

#include <clang/Basic/TargetInfo.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace wrongcode {
namespace {

using Parameters = std::vector<std::pair<std::string, clang::QualType>>;

Parameters parametersOf(const clang::FunctionDecl &function) {
  Parameters parameters;
  if (const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
      method != nullptr && method->isImplicitObjectMemberFunction())
    parameters.emplace_back("self", method->getThisType());
  for (const clang::ParmVarDecl *parameter : function.parameters())
    parameters.emplace_back(parameter->getName().ltrim('_'), parameter->getType());
  return parameters;
}

/// The call goes through a volatile pointer, so that the function is compiled without knowing its inputs.
/// Gives that pointer's definition and the call.
std::pair<std::string, std::string> callThroughPointer(ReplayUnit &unit, const clang::FunctionDecl &function,
                                                       llvm::ArrayRef<std::string> arguments) {
  clang::ASTContext &context = unit.shapes.context;
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  const std::string name = unit.symbols.nameOf(function);
  const std::string pointer = unit.symbols.localName("call");
  const std::string plainCall = pointer + "(" + llvm::join(arguments, ", ") + ")";
  if (method == nullptr || !method->isImplicitObjectMemberFunction())
    return {spell(context, context.getPointerType(function.getType()).withVolatile(), pointer) + " = " +
                name + ";\n",
            plainCall};
  const clang::QualType owner = typeOf(*method->getParent());
  if (!llvm::isa<clang::CXXConstructorDecl>(method))
    return {
        spell(context, memberPointerType(function.getType(), *method->getParent()).withVolatile(), pointer) +
            " = &" + name + ";\n",
        llvm::formatv("(({0})->*{2})({1})", arguments[0], llvm::join(arguments.drop_front(), ", "), pointer)};
  unit.headers.insert("new");
  std::string declared = spell(context, owner) + " *self";
  std::string passed;
  for (const clang::ParmVarDecl *parameter : function.parameters()) {
    const std::string own = llvm::formatv("p{0}", parameter->getFunctionScopeIndex());
    declared += ", " + spell(context, parameter->getType(), own);
    passed += llvm::formatv("{0}static_cast<decltype({1}) &&>({1})", passed.empty() ? "" : ", ", own);
  }
  return {llvm::formatv("void (*volatile {3})({0}) = []({0}) {{ new (self) {1}({2}); };\n", declared,
                        spell(context, owner), passed, pointer),
          plainCall};
}

/// The statements that set the floating-point mode, and those that set it back.
std::pair<std::string, std::string> floatingPointMode(ReplayUnit &unit, const RecordedCall &call) {
  std::pair<std::string, std::string> mode;
  if (!call.rounding.empty()) {
    unit.headers.insert("fenv.h");
    mode = {"fesetround(" + call.rounding + ");\n", "fesetround(FE_TONEAREST);\n"};
  }
  if (call.flushesSubnormals && unit.shapes.context.getTargetInfo().getTriple().isX86()) {
    unit.headers.insert("xmmintrin.h");
    mode.first += "_mm_setcsr(_mm_getcsr() | 0x8040);\n";
    mode.second += "_mm_setcsr(_mm_getcsr() & ~0x8040);\n";
  }
  return mode;
}

/// Nothing if no code after the source can call the function.
std::optional<Printing> replayOf(ReplayUnit &unit, const RecordedCall &call) {
  const auto *declared = llvm::dyn_cast_or_null<clang::FunctionDecl>(unit.symbols.find(call.function));
  const clang::FunctionDecl *function = declared != nullptr ? declared->getDefinition() : nullptr;
  if (function == nullptr || function->isVariadic() || llvm::isa<clang::CXXDestructorDecl>(function))
    return std::nullopt;
  const Parameters parameters = parametersOf(*function);
  if (parameters.size() != call.arguments.size())
    return std::nullopt;
  clang::ASTContext &context = unit.shapes.context;
  const Inputs inputs(unit, call, parameters);
  auto [pointer, expression] = callThroughPointer(unit, *function, inputs.arguments);
  const clang::QualType returned = function->getReturnType();
  Place result{{}, unit.symbols.localName("result"), {call.result, 0}};
  if (!returned->isVoidType() && !returned->isRValueReferenceType()) {
    result.type = returned->isReferenceType() ? context.getPointerType(returned->getPointeeType())
                                              : returned.getUnqualifiedType();
    expression = spell(context, result.type, result.lvalue) + (returned->isReferenceType() ? " = &" : " = ") +
                 expression;
  }
  const auto [setMode, resetMode] = floatingPointMode(unit, call);
  Printing all{inputs.statements + pointer + setMode + expression + ";\n" + resetMode};
  return all += printingOfResults(unit, call, inputs, result);
}

/// With several calls, each follows a line of its own. Their inputs are many, and need no optimising.
std::string mainFor(const std::vector<std::string> &calls, llvm::StringRef separator) {
  if (calls.size() == 1)
    return "int main(void) {\n" + calls[0] + "return 0;\n}\n";
  std::string functions = "#include <stdio.h>\n#ifdef __clang__\n#pragma clang optimize off\n"
                          "#define REPLAYED __attribute__((noinline))\n#else\n"
                          "#define REPLAYED __attribute__((noinline, optimize(\"O0\")))\n#endif\n";
  std::string body;
  for (const auto &[number, call] : llvm::enumerate(calls)) {
    functions +=
        llvm::formatv("REPLAYED static void {0}call{1}(void) {{\n{2}}\n", ReplayPrefix, number, call);
    body += llvm::formatv("fputs({0}, stdout);\nfflush(stdout);\n{1}call{2}();\n", stringLiteral(separator),
                          ReplayPrefix, number);
  }
  return functions + "REPLAYED int main(void) {\n" + body +
         "return 0;\n}\n#ifdef __clang__\n#pragma clang optimize on\n#endif\n";
}

std::string sourceForReplay(const Code &code) {
  return code.text({0, static_cast<unsigned>(code.source.size())}, editsForReplay(code)) + "\n";
}

std::string addressDeclaration(const clang::ASTContext &context, llvm::StringRef name) {
  return llvm::formatv("extern {0}void *const {1}", context.getLangOpts().CPlusPlus ? "\"C\" " : "", name);
}

} // namespace

bool printReplay(llvm::ArrayRef<const char *> arguments, llvm::StringRef request) {
  const auto asked = readRequest(request);
  const auto print = [&](clang::CompilerInstance &compiler) {
    clang::ASTContext &context = compiler.getASTContext();
    ReplayUnit unit{Shapes(context),
                    Symbols(context),
                    textIn(*asked, "source"),
                    asked->getBoolean("uses_types") == true,
                    asked->getBoolean("keeps_other_sources") == true,
                    asked->getBoolean("is_brief") == true};
    std::deque<RecordedCall> calls;
    std::vector<std::string> bodies;
    llvm::json::Array expected;
    for (const llvm::json::Object *recorded : listIn(*asked, "calls")) {
      RecordedCall &call = calls.emplace_back(*recorded, unit.shapes.layout);
      if (unit.isBrief)
        call.forgetUnused();
      const auto replay = replayOf(unit, call);
      if (!replay)
        return void(llvm::outs() << "null\n");
      bodies.push_back(replay->code);
      expected.push_back(replay->expected);
    }
    std::string added;
    for (const std::string &header : unit.headers)
      added += "#include <" + header + ">\n";
    llvm::json::Array imports;
    for (const RecordedObject *object : unit.imports) {
      const std::string name = llvm::formatv("{0}address{1}", ReplayPrefix, imports.size());
      added += addressDeclaration(context, name) + ";\n";
      imports.push_back(
          llvm::json::Object{{"name", name}, {"symbol", object->symbol}, {"source", object->source}});
    }
    const Preprocessing none;
    llvm::outs() << llvm::json::Value(llvm::json::Object{{"expected", std::move(expected)},
                                                         {"imports", std::move(imports)}})
                 << "\n"
                 << sourceForReplay(Code(context, none)) << added << unit.symbols.preamble
                 << mainFor(bodies, textIn(*asked, "separator"));
  };
  return asked && withSyntaxTree(arguments, print);
}

bool printExports(llvm::ArrayRef<const char *> arguments, llvm::StringRef request) {
  const auto asked = readRequest(request);
  const auto print = [&](clang::CompilerInstance &compiler) {
    clang::ASTContext &context = compiler.getASTContext();
    Symbols symbols(context);
    std::string exports;
    for (const llvm::json::Object *wanted : listIn(*asked, "imports")) {
      const std::string symbol = textIn(*wanted, "symbol");
      const std::string name = textIn(*wanted, "name");
      exports += llvm::formatv("{0};\nvoid *const {1} = (void *){2};\n", addressDeclaration(context, name),
                               name, symbols.find(symbol) != nullptr ? symbols.addressOf(symbol) : "0");
    }
    const Preprocessing none;
    llvm::outs() << sourceForReplay(Code(context, none)) << symbols.preamble << exports;
  };
  return asked && withSyntaxTree(arguments, print);
}

} // namespace wrongcode
