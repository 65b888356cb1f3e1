#include "wrongcode-clang/ir/rewrite.h"

#include <cstring>
#include <llvm/AsmParser/LLLexer.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/raw_ostream.h>

namespace wrongcode {
namespace {

struct IrToken {
  llvm::lltok::Kind kind;
  const char *begin;
  std::string value;
};

/// A keyword of a newer LLVM is an error token, after which the lexer goes on.
std::vector<IrToken> tokensOfIr(const llvm::MemoryBuffer &buffer) {
  llvm::LLVMContext context;
  llvm::SourceMgr sources;
  llvm::SMDiagnostic ignored;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(buffer.getMemBufferRef()), {});
  llvm::LLLexer lexer(buffer.getBuffer(), sources, ignored, context);
  std::vector<IrToken> tokens;
  while (tokens.empty() || tokens.back().kind != llvm::lltok::Eof) {
    const llvm::lltok::Kind kind = lexer.Lex();
    const bool hasValue = kind == llvm::lltok::StringConstant || kind == llvm::lltok::GlobalVar;
    tokens.push_back({kind, lexer.getLoc().getPointer(), hasValue ? lexer.getStrVal() : ""});
  }
  return tokens;
}

bool startsCpuAttribute(llvm::ArrayRef<IrToken> tokens) {
  return tokens.size() > 3 && tokens[0].kind == llvm::lltok::StringConstant &&
         tokens[1].kind == llvm::lltok::equal && tokens[2].kind == llvm::lltok::StringConstant &&
         llvm::is_contained({"target-cpu", "target-features", "tune-cpu"}, tokens[0].value);
}

/// For the tokens from `define` on: the function's name if it is local, and else nothing.
std::string localFunctionAt(llvm::ArrayRef<IrToken> tokens) {
  using namespace llvm::lltok;
  if (tokens[0].kind != kw_define ||
      !llvm::is_contained({kw_internal, kw_private, kw_linkonce, kw_linkonce_odr}, tokens[1].kind))
    return "";
  const auto *name = llvm::find_if(
      tokens, [](const IrToken &token) { return token.kind == GlobalVar || token.kind == GlobalID; });
  return name == tokens.end() ? "" : name->value;
}

} // namespace

bool rewriteIr(llvm::ArrayRef<const char *> arguments) {
  if (arguments.size() < 2)
    return false;
  const std::vector<std::string> options(arguments.begin() + 2, arguments.end());
  const auto input = llvm::MemoryBuffer::getFile(arguments[0]);
  std::error_code error = input.getError();
  llvm::raw_fd_ostream output(error ? "-" : arguments[1], error);
  if (!input || error) {
    llvm::errs() << "error: cannot rewrite " << arguments[0] << " to " << arguments[1] << "\n";
    return false;
  }

  const std::vector<IrToken> tokens = tokensOfIr(**input);
  const char *copied = (*input)->getBufferStart();
  const auto replace = [&](const char *begin, const char *end, llvm::StringRef text) {
    output << llvm::StringRef(copied, static_cast<size_t>(begin - copied)) << text;
    copied = end;
  };
  const auto endOfWord = [](const char *word) {
    return word + std::strspn(word, "abcdefghijklmnopqrstuvwxyz_");
  };
  for (llvm::ArrayRef rest = tokens; rest.size() > 1; rest = rest.drop_front())
    if (rest[0].kind == llvm::lltok::kw_optnone && llvm::is_contained(options, "--drop-optnone"))
      replace(rest[0].begin, endOfWord(rest[0].begin), "");
    else if (startsCpuAttribute(rest) && llvm::is_contained(options, "--drop-cpu"))
      // A group of attributes must not become empty, so one that means nothing to LLVM takes their place.
      replace(rest[0].begin, std::strchr(rest[2].begin + 1, '"') + 1, "\"cpu-from-flags\"");
    else if (const std::string name = localFunctionAt(rest);
             !name.empty() && llvm::is_contained(options, "--expose=" + name))
      replace(rest[1].begin, endOfWord(rest[1].begin), "");
  replace((*input)->getBufferEnd(), nullptr, "");
  return true;
}

} // namespace wrongcode
