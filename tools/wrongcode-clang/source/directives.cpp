#include "wrongcode-clang/source/directives.h"

namespace wrongcode {
namespace {

class PreprocessingRecorder final : public clang::PPCallbacks {
public:
  using DirectiveLocation = clang::SourceLocation;
  using Macro = clang::MacroDefinition;

  PreprocessingRecorder(clang::Preprocessor &preprocessor, Preprocessing &record)
      : preprocessor(preprocessor), sources(preprocessor.getSourceManager()), record(record) {}

  void MacroExpands(const clang::Token &name, const Macro &macro, clang::SourceRange range,
                    const clang::MacroArgs * /*arguments*/) override {
    use(name);
    const DirectiveLocation begin = sources.getExpansionLoc(range.getBegin());
    if (!sources.isWrittenInMainFile(begin) || preprocessor.isParsingIfOrElifDirective())
      return;
    const DirectiveLocation last = sources.getExpansionRange(range.getEnd()).getEnd();
    const Span span{sources.getFileOffset(begin),
                    sources.getFileOffset(preprocessor.getLocForEndOfToken(last))};
    auto &expansions = record.expansions;
    if (!expansions.empty() && span.begin < expansions.back().span.end)
      expansions.back().span.end = std::max(expansions.back().span.end, span.end);
    else
      expansions.push_back({name.getIdentifierInfo()->getName().str(),
                            sources.isWrittenInMainFile(macro.getMacroInfo()->getDefinitionLoc()), span});
  }

  void Defined(const clang::Token &name, const Macro &, clang::SourceRange) override { use(name); }
  void If(DirectiveLocation place, clang::SourceRange, ConditionValueKind) override { open(place); }
  void Ifdef(DirectiveLocation place, const clang::Token &name, const Macro &) override {
    use(name), open(place);
  }
  void Ifndef(DirectiveLocation place, const clang::Token &name, const Macro &) override {
    use(name), open(place);
  }
  void Elif(DirectiveLocation place, clang::SourceRange, ConditionValueKind,
            DirectiveLocation start) override {
    add(start, place);
  }
  void Else(DirectiveLocation place, DirectiveLocation start) override { add(start, place); }
  void Endif(DirectiveLocation place, DirectiveLocation start) override { add(start, place); }

  /// It is reported after the directive that ends it, and starts in one that belongs to its own group.
  void SourceRangeSkipped(clang::SourceRange range, DirectiveLocation /*end*/) override {
    if (sources.isWrittenInMainFile(range.getBegin()))
      record.conditionals[latest].skipped.push_back(
          {sources.getFileOffset(range.getBegin()), sources.getFileOffset(range.getEnd())});
  }

private:
  void use(const clang::Token &name) { record.usedMacros.insert(name.getIdentifierInfo()->getName().str()); }

  void open(DirectiveLocation place) {
    if (!sources.isWrittenInMainFile(place))
      return;
    latest = groups[place] = record.conditionals.size();
    record.conditionals.push_back({{sources.getFileOffset(place)}, {}});
  }

  void add(DirectiveLocation start, DirectiveLocation place) {
    if (const auto group = groups.find(start); group != groups.end()) {
      latest = group->second;
      record.conditionals[latest].directives.push_back(sources.getFileOffset(place));
    }
  }

  clang::Preprocessor &preprocessor;
  const clang::SourceManager &sources;
  Preprocessing &record;
  std::map<DirectiveLocation, size_t> groups;
  size_t latest = 0;
};

} // namespace

void Preprocessing::record(clang::Preprocessor &preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<PreprocessingRecorder>(preprocessor, *this));
  preprocessor.setTokenWatcher([this, &preprocessor](const clang::Token &token) {
    if (token.isAnnotation() || !token.getLocation().isMacroID() || expansions.empty())
      return;
    const clang::SourceManager &sources = preprocessor.getSourceManager();
    const auto [file, offset] = sources.getDecomposedExpansionLoc(token.getLocation());
    if (file == sources.getMainFileID() && expansions.back().span.holds({offset, offset + 1}))
      expansions.back().tokens.push_back(preprocessor.getSpelling(token));
  });
}

} // namespace wrongcode
