// Collects the insertions of one repair, and those of its control: an edit of the same shape that repairs nothing.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/JSON.h>
#include <set>

namespace wrongcode {

class SiteEdits {
public:
  struct Affixes {
    std::string before;
    std::string after{};

    auto operator<=>(const Affixes &) const = default;
  };

  /// Of two wrappings of one piece of text, that for an operand goes outside.
  enum Role : uint8_t { AsResult, AsOperand };

  explicit SiteEdits(const clang::ASTContext &context)
      : sources(context.getSourceManager()), language(context.getLangOpts()) {}

  /// `site` is the operator or keyword that `piece` belongs to. If a macro has both, its definition is edited.
  void wrap(const clang::Expr &piece, clang::SourceLocation site, Role role, Affixes repair, Affixes control);

  /// Where `place` is spelled, in place of what was inserted there before.
  void insert(clang::SourceLocation place, const std::string &repair, const std::string &control);

  /// The text that `wrap` would wrap.
  [[nodiscard]] std::string textOf(const clang::Expr &piece, clang::SourceLocation site) const;

  /// Whether a macro's definition was edited for another expansion of this site.
  [[nodiscard]] bool isEditedInMacro(clang::SourceLocation site) const {
    return macroSites.contains(sources.getSpellingLoc(site));
  }
  [[nodiscard]] bool editsMacro() const { return !macroSites.empty(); }
  [[nodiscard]] size_t countEditsInMacros() const { return editsInMacros; }

  /// A repair of part of a line would prove nothing by failing, so nothing is left unless `holds`.
  void require(bool holds) { isComplete &= holds; }

  /// [offset, text] for each insertion.
  [[nodiscard]] llvm::json::Array list(bool ofControl) const;

private:
  struct Wrapping {
    unsigned begin;
    unsigned end;
    Role role;
    Affixes repair;
    Affixes control;

    auto operator<=>(const Wrapping &) const = default;
  };

  [[nodiscard]] clang::CharSourceRange rangeInFile(const clang::Expr &piece) const;
  [[nodiscard]] clang::CharSourceRange rangeInMacro(const clang::Expr &piece,
                                                    clang::SourceLocation site) const;

  const clang::SourceManager &sources;
  const clang::LangOptions &language;
  std::set<Wrapping> wrappings;
  std::set<clang::SourceLocation> macroSites;
  size_t editsInMacros = 0;
  bool isComplete = true;
};

} // namespace wrongcode
