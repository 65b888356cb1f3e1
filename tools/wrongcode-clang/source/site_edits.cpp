#include "wrongcode-clang/source/site_edits.h"

#include <clang/AST/Expr.h>
#include <clang/Lex/Lexer.h>

namespace wrongcode {

clang::CharSourceRange SiteEdits::rangeInFile(const clang::Expr &piece) const {
  return clang::Lexer::makeFileCharRange(clang::CharSourceRange::getTokenRange(piece.getSourceRange()),
                                         sources, language);
}

clang::CharSourceRange SiteEdits::rangeInMacro(const clang::Expr &piece, clang::SourceLocation site) const {
  clang::SourceLocation first = piece.getBeginLoc();
  clang::SourceLocation last = piece.getEndLoc();
  // The macro's expansion may be an argument of another.
  while (sources.isMacroArgExpansion(site))
    for (clang::SourceLocation *place : {&site, &first, &last})
      *place = sources.getImmediateSpellingLoc(*place);
  const auto afterToken = [&](clang::SourceLocation token) {
    return token.getLocWithOffset(
        static_cast<int>(clang::Lexer::MeasureTokenLength(sources.getSpellingLoc(token), sources, language)));
  };
  while (sources.getFileID(first) != sources.getFileID(site))
    if (!first.isMacroID() || !sources.isAtStartOfImmediateMacroExpansion(first, &first))
      return {};
  while (sources.getFileID(last) != sources.getFileID(site))
    if (!last.isMacroID() || !sources.isAtEndOfImmediateMacroExpansion(afterToken(last), &last))
      return {};
  return clang::CharSourceRange::getCharRange(sources.getSpellingLoc(first),
                                              afterToken(sources.getSpellingLoc(last)));
}

void SiteEdits::wrap(const clang::Expr &piece, clang::SourceLocation site, Role role, Affixes repair,
                     Affixes control) {
  clang::CharSourceRange range = rangeInFile(piece);
  if (range.isInvalid()) {
    range = rangeInMacro(piece, site);
    macroSites.insert(sources.getSpellingLoc(site));
    ++editsInMacros;
  }
  require(range.isValid() && sources.isWrittenInMainFile(range.getBegin()));
  if (isComplete)
    wrappings.insert({sources.getFileOffset(range.getBegin()), sources.getFileOffset(range.getEnd()), role,
                      std::move(repair), std::move(control)});
}

void SiteEdits::insert(clang::SourceLocation place, const std::string &repair, const std::string &control) {
  const clang::SourceLocation spelled = sources.getSpellingLoc(place);
  require(sources.isWrittenInMainFile(spelled));
  const unsigned offset = sources.getFileOffset(spelled);
  std::erase_if(wrappings, [&](const Wrapping &one) { return one.begin == offset && one.end == offset; });
  wrappings.insert({offset, offset, AsResult, {repair}, {control}});
}

std::string SiteEdits::textOf(const clang::Expr &piece, clang::SourceLocation site) const {
  const clang::CharSourceRange inFile = rangeInFile(piece);
  return clang::Lexer::getSourceText(inFile.isValid() ? inFile : rangeInMacro(piece, site), sources, language)
      .str();
}

llvm::json::Array SiteEdits::list(bool ofControl) const {
  // Instances of a template, or expansions of a macro, may need different types.
  const auto isSamePiece = [](const Wrapping &a, const Wrapping &b) {
    return std::tie(a.begin, a.end, a.role) == std::tie(b.begin, b.end, b.role);
  };
  if (!isComplete || std::ranges::adjacent_find(wrappings, isSamePiece) != wrappings.end())
    return {};
  std::vector<std::tuple<unsigned, bool, int64_t, int, std::string>> insertions;
  for (const Wrapping &one : wrappings) {
    const Affixes &text = ofControl ? one.control : one.repair;
    insertions.emplace_back(one.begin, true, -int64_t{one.end}, -one.role, text.before);
    insertions.emplace_back(one.end, false, -int64_t{one.begin}, one.role, text.after);
  }
  llvm::sort(insertions);
  llvm::json::Array edits;
  for (const auto &[offset, opens, otherEnd, depth, text] : insertions)
    edits.push_back(llvm::json::Array{offset, text});
  return edits;
}

} // namespace wrongcode
