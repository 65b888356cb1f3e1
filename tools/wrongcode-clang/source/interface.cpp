#include "wrongcode-clang/source/code.h"
#include "wrongcode-clang/source/jobs.h"
#include "wrongcode-clang/source/parse.h"

#include <llvm/Support/JSON.h>

namespace wrongcode {
namespace {

/// Whether its bytes mean the same in another run.
bool isPlainData(const Code &code, clang::QualType type) {
  type = code.context.getBaseElementType(type);
  const clang::RecordDecl *record = type->getAsRecordDecl();
  if (record == nullptr || type->isIncompleteType())
    return type->isArithmeticType() || type->isEnumeralType();
  return type.isTriviallyCopyableType(code.context) &&
         llvm::all_of(record->fields(),
                      [&](const clang::FieldDecl *field) { return isPlainData(code, field->getType()); });
}

/// A parameter or a global variable. Nothing if it cannot be recorded.
std::optional<llvm::json::Object> inputJson(const Code &code, const clang::VarDecl &variable) {
  const clang::QualType declared = variable.getType();
  const bool isParameter = llvm::isa<clang::ParmVarDecl>(variable);
  const bool isPointer = declared->isPointerType();
  const clang::QualType data = code.context.getBaseElementType(isPointer ? declared->getPointeeType()
                                                                         : declared.getNonReferenceType());
  if (variable.getName().empty() || !isPlainData(code, data) || (isPointer && !isParameter))
    return std::nullopt;
  const char *passed = declared->isReferenceType() ? "reference" : "value";
  const char *number = data->isSignedIntegerType() ? "signed" : "unsigned";
  const uint64_t bytes = code.context.getTypeSize(data) / 8;
  if (!data->isBuiltinType() || bytes > sizeof(uint64_t) || (data->isFloatingType() && bytes < sizeof(float)))
    number = "";
  else if (data->isFloatingType())
    number = "floating";
  return llvm::json::Object{
      {"name", isParameter ? variable.getName().str() : variable.getQualifiedNameAsString()},
      {"passed", !isParameter ? "global"
                 : isPointer  ? "pointer"
                              : passed},
      {"type", code.spelling(data.getCanonicalType().getUnqualifiedType())},
      {"bytes", bytes},
      {"number", number},
      {"constant", data.isConstQualified()}};
}

llvm::json::Value interfaceJson(const Code &code, const clang::FunctionDecl &function,
                                const clang::FunctionDecl &main) {
  std::vector<const clang::VarDecl *> variables(function.param_begin(), function.param_end());
  const Span body = code.span(function.getBody());
  for (const auto *global : code.all<clang::VarDecl>())
    if (global->isFileVarDecl() && global->isFirstDecl() && !global->getType().isConstant(code.context) &&
        llvm::any_of(code.usesOf(global), [&](const clang::Expr *use) { return body.holds(code.span(use)); }))
      variables.push_back(global);
  llvm::json::Array inputs;
  for (const clang::VarDecl *variable : variables) {
    auto input = inputJson(code, *variable);
    if (!input)
      return nullptr;
    inputs.push_back(std::move(*input));
  }
  const clang::QualType result = function.getReturnType();
  const Span whole = code.extent(&main);
  if (!body.isValid() || !whole.isValid())
    return nullptr;
  return llvm::json::Object{{"body", body.begin + 1},
                            {"main_begin", whole.begin},
                            {"main_end", whole.end},
                            {"inputs", std::move(inputs)},
                            {"result", result->isRealFloatingType() ? "floating"
                                       : result->isIntegerType()    ? "signed"
                                                                    : ""}};
}

} // namespace

bool printInterface(llvm::ArrayRef<const char *> arguments, llvm::StringRef function) {
  return withSyntaxTree(arguments, [&](clang::CompilerInstance &compiler) {
    const Preprocessing none;
    const Code code(compiler.getASTContext(), none);
    const clang::FunctionDecl *wanted = nullptr;
    const clang::FunctionDecl *main = nullptr;
    for (const auto *one : code.all<clang::FunctionDecl>())
      if (one->doesThisDeclarationHaveABody() && one->isMain())
        main = one;
      else if (one->doesThisDeclarationHaveABody() && !one->isDependentContext() &&
               !one->isCXXInstanceMember() && one->getQualifiedNameAsString() == function)
        wanted = one;
    llvm::outs() << (wanted != nullptr && main != nullptr ? interfaceJson(code, *wanted, *main) : nullptr);
  });
}

} // namespace wrongcode
