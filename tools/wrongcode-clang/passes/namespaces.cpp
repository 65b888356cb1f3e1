// A namespace goes and leaves what it holds; a class loses its bases and its access rules.
#include "wrongcode-clang/llvm_versions.h"
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

std::vector<Edit> openScopes(const Code &code) {
  std::map<clang::SourceLocation, Edit> bySpace;
  for (const auto *part : code.all<clang::NamespaceDecl>()) {
    const Span name = code.span(part->getLocation());
    const size_t brace = code.lexemeAt(name.begin) + (part->isAnonymousNamespace() ? 0 : 1);
    auto &replacements = bySpace[part->getFirstDecl()->getLocation()].replacements;
    if (part->isNested()) // the b of a::b
      replacements.push_back({code.span({part->getBeginLoc(), part->getLocation()})});
    else if (brace < code.lexemes.size() && code.lexemes[brace].kind == clang::tok::l_brace)
      replacements.insert(replacements.end(),
                          {{{code.span(part->getBeginLoc()).begin, code.lexemes[brace].span.end}},
                           {code.span(part->getRBraceLoc())}});
  }
  for (const clang::NestedNameSpecifierLoc qualifier : code.qualifiers)
    if (const auto *space = llvm::dyn_cast_or_null<clang::NamespaceDecl>(namespaceIn(qualifier)))
      if (const auto edit = bySpace.find(space->getFirstDecl()->getLocation()); edit != bySpace.end())
        edit->second.replacements.push_back({code.span(qualifier.getLocalSourceRange())});
  std::vector<Edit> edits;
  edits.reserve(bySpace.size());
  for (auto &[place, edit] : bySpace)
    edits.push_back(std::move(edit));
  for (const auto *block : code.all<clang::LinkageSpecDecl>())
    if (const size_t keyword = code.lexemeAt(code.span(block->getExternLoc()).begin);
        block->hasBraces() && keyword + 2 < code.lexemes.size())
      edits.push_back({{{{code.lexemes[keyword].span.begin, code.lexemes[keyword + 2].span.end}},
                        {code.span(block->getRBraceLoc())}}});
  for (const auto *record : code.all<clang::CXXRecordDecl>()) {
    if (!record->isThisDeclarationADefinition() || record->isLambda())
      continue;
    if (record->getNumBases() > 0)
      edits.push_back(
          {{{{code.span(record->getLocation()).end, code.span(record->getBraceRange().getBegin()).begin}}}});
    Edit open;
    if (record->isClass())
      open.replacements.push_back({code.span(record->getInnerLocStart()), "struct"});
    for (const clang::Decl *member : record->decls())
      if (llvm::isa<clang::AccessSpecDecl>(member))
        open.replacements.push_back({code.span(member->getSourceRange())});
    edits.push_back(open);
  }
  return harmless(std::move(edits));
}

const RegisteredPass OpenScopesPass("namespaces", openScopes);

} // namespace
} // namespace wrongcode
