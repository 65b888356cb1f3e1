#include "wrongcode-clang/source/jobs.h"
#include "wrongcode-clang/source/pass.h"
#include "wrongcode-clang/source/reparser.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/JSON.h>

namespace wrongcode {
namespace {

llvm::StringMap<Pass> &registeredPasses() {
  static llvm::StringMap<Pass> passes;
  return passes;
}

/// In order, and without those that an outer one covers. False if it cannot be made.
bool tidy(Edit &edit) {
  std::vector<Replacement> all = std::exchange(edit.replacements, {});
  llvm::stable_sort(all, [](const Replacement &a, const Replacement &b) {
    const auto rank = [](Span span) { return std::tuple(span.begin, span.end != span.begin, ~span.end); };
    return rank(a.span) < rank(b.span);
  });
  for (Replacement &next : all) {
    if (!next.span.isValid())
      return false;
    Replacement *last = edit.replacements.empty() ? nullptr : &edit.replacements.back();
    if (last == nullptr || last->span.end <= next.span.begin)
      edit.replacements.push_back(std::move(next));
    else
      last->span.end = std::max(last->span.end, next.span.end);
  }
  return !all.empty();
}

/// Keeps two words from growing together.
void pad(const Code &code, Replacement &replacement) {
  const auto joins = [](char a, char b) {
    return (clang::isAsciiIdentifierContinue(a) && clang::isAsciiIdentifierContinue(b)) ||
           (a == b && llvm::StringRef("+-&<").contains(a));
  };
  const char before = replacement.span.begin > 0 ? code.source[replacement.span.begin - 1] : ' ';
  const char after = replacement.span.end < code.source.size() ? code.source[replacement.span.end] : ' ';
  std::string &text = replacement.text;
  if (joins(before, text.empty() ? after : text.front()))
    text.insert(0, " ");
  if (!text.empty() && joins(text.back(), after))
    text += ' ';
}

llvm::json::Value editJson(const Edit &edit, size_t rank) {
  llvm::json::Array replacements;
  for (const auto &[span, text] : edit.replacements)
    replacements.push_back(
        llvm::json::Array{span.begin, span.end, llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text)});
  return llvm::json::Object{{"rank", rank},
                            {"harmless", edit.harmless},
                            {"replacements", std::move(replacements)},
                            {"unless_reached", edit.unlessReached}};
}

} // namespace

RegisteredPass::RegisteredPass(llvm::StringRef name, Pass pass) { registeredPasses()[name] = pass; }

bool printEdits(llvm::ArrayRef<const char *> arguments, llvm::StringRef pass) {
  const auto [name, part] = pass.split(':');
  size_t share = 0;
  size_t shares = 1;
  const bool checked =
      !part.split('/').first.getAsInteger(10, share) && !part.split('/').second.getAsInteger(10, shares);
  std::vector<Pass> passes;
  const bool onlyHarmless = name.starts_with("harmless-");
  for (const llvm::StringRef one : llvm::split(onlyHarmless ? name.split('-').second : name, '+'))
    passes.push_back(registeredPasses().lookup(one));
  Preprocessing preprocessing;
  const auto print = [&](clang::CompilerInstance &compiler) {
    const Code code(compiler.getASTContext(), preprocessing);
    std::vector<Edit> edits;
    for (const Pass propose : passes)
      llvm::append_range(edits, propose(code));
    llvm::erase_if(edits, [&](Edit &edit) { return (onlyHarmless && !edit.harmless) || !tidy(edit); });
    const auto reparser =
        checked && share < edits.size() ? std::make_unique<Reparser>(arguments, code.source) : nullptr;
    llvm::json::Array printed;
    llvm::StringSet<> seen;
    for (size_t i = share; i < edits.size(); i += shares) {
      for (Replacement &replacement : edits[i].replacements)
        pad(code, replacement);
      const std::string variant =
          checked ? code.text({0, static_cast<unsigned>(code.source.size())}, edits[i].replacements) : "";
      if (!checked || (seen.insert(variant).second && reparser->accepts(variant)))
        printed.push_back(editJson(edits[i], i));
    }
    llvm::outs() << llvm::json::Value(std::move(printed));
  };
  return !llvm::is_contained(passes, nullptr) &&
         withSyntaxTree(arguments, print, [&](clang::CompilerInstance &compiler) {
           preprocessing.record(compiler.getPreprocessor());
         });
}

} // namespace wrongcode
