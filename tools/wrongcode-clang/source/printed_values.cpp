#include "wrongcode-clang/source/code.h"
#include "wrongcode-clang/source/jobs.h"
#include "wrongcode-clang/source/parse.h"
#include "wrongcode-clang/source/pass.h"

#include <llvm/Support/JSON.h>

namespace wrongcode {
namespace {

bool isExitCall(const clang::CallExpr &call) {
  const clang::FunctionDecl *callee = call.getDirectCallee();
  return callee != nullptr && callee->getIdentifier() != nullptr && call.getNumArgs() == 1 &&
         (callee->getName() == "exit" || callee->getName() == "__builtin_exit");
}

bool isInMain(const Code &code, const clang::Stmt *node) {
  for (; code.parentOf(node) != nullptr; node = code.parentOf(node))
    if (llvm::isa<clang::LambdaExpr>(node))
      return false;
  return llvm::any_of(code.all<clang::FunctionDecl>(), [&](const clang::FunctionDecl *function) {
    return function->isMain() && function->getBody() == node;
  });
}

/// The counter of the innermost loop around a value, and the value with "$" in the counter's place. Null without one.
llvm::json::Value counterOf(const Code &code, const clang::Expr *value) {
  for (const clang::Stmt *node = value; node != nullptr; node = code.parentOf(node)) {
    const auto *loop = llvm::dyn_cast<clang::ForStmt>(node);
    const auto *start = loop != nullptr ? llvm::dyn_cast_or_null<clang::DeclStmt>(loop->getInit()) : nullptr;
    const auto *counter = start != nullptr ? llvm::dyn_cast<clang::VarDecl>(*start->decl_begin()) : nullptr;
    if (counter != nullptr && counter->getType()->isIntegerType()) {
      const std::string text = code.text(code.span(value), replacingUses(code, counter, "$"));
      return llvm::json::Object{{"name", counter->getName()},
                                {"value", bindsTightly(value) ? text : "(" + text + ")"}};
    }
  }
  return nullptr;
}

} // namespace

bool printPrintedValues(llvm::ArrayRef<const char *> arguments) {
  return withSyntaxTree(arguments, [](clang::CompilerInstance &compiler) {
    const Preprocessing none;
    const Code code(compiler.getASTContext(), none);
    llvm::json::Array values;
    const auto add = [&](const clang::Stmt *statement, const clang::Expr *value, bool isStatus) {
      const Span span = code.extent(statement);
      if (value == nullptr || !span.isValid() || !code.span(value).isValid() ||
          !value->getType()->isRealType())
        return;
      values.push_back(llvm::json::Object{{"begin", span.begin},
                                          {"end", span.end},
                                          {"value", code.operand(value)},
                                          {"type", code.spelling(value->getType())},
                                          {"floating", value->getType()->isFloatingType()},
                                          {"unsigned", value->getType()->isUnsignedIntegerType()},
                                          {"counter", counterOf(code, value)},
                                          {"is_status", isStatus},
                                          {"returns", llvm::isa<clang::ReturnStmt>(statement)}});
    };
    for (const auto *call : code.all<clang::CallExpr>())
      if ((isPrintf(*call) || isExitCall(*call)) && code.isStatement(call))
        for (const clang::Expr *argument : call->arguments())
          add(call, argument, isExitCall(*call));
    for (const auto *statement : code.all<clang::ReturnStmt>())
      if (isInMain(code, statement))
        add(statement, statement->getRetValue(), true);
    llvm::outs() << llvm::json::Value(std::move(values));
  });
}

} // namespace wrongcode
