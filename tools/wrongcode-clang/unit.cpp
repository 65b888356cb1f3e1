#include "wrongcode-clang/unit.h"

#include <clang/AST/Mangle.h>
#include <clang/Lex/Preprocessor.h>

namespace wrongcode {
namespace {

class UsersFileCollector final : public clang::PPCallbacks {
public:
  UsersFileCollector(const Unit &unit, llvm::StringSet<> &files) : unit(unit), files(files) {}

  void FileChanged(clang::SourceLocation location, FileChangeReason /*reason*/,
                   clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/) override {
    if (unit.isUsers(location))
      files.insert(unit.place(location).file);
  }

private:
  const Unit &unit;
  llvm::StringSet<> &files;
};

} // namespace

std::string pathOf(const llvm::DIFile *file) { return file != nullptr ? file->getFilename().str() : ""; }

FilePosition filePositionOf(const llvm::DILocation *location) {
  return location != nullptr
             ? FilePosition{pathOf(location->getFile()), location->getLine(), location->getColumn()}
             : FilePosition();
}

Unit::Unit(clang::CompilerInstance &compiler) : compiler(compiler) {
  compiler.getPreprocessor().addPPCallbacks(std::make_unique<UsersFileCollector>(*this, usersFiles));
}

Unit::Unit(clang::CompilerInstance &compiler, llvm::StringRef irFile)
    : compiler(compiler), usersFiles({irFile}) {}

FilePosition Unit::place(clang::SourceLocation location) const {
  const clang::PresumedLoc presumed = compiler.getSourceManager().getPresumedLoc(location);
  return presumed.isValid() ? FilePosition{presumed.getFilename(), presumed.getLine(), presumed.getColumn()}
                            : FilePosition();
}

bool Unit::isUsers(clang::SourceLocation location) const {
  const clang::SourceManager &sources = compiler.getSourceManager();
  const clang::SourceLocation used = sources.getExpansionLoc(location);
  if (location.isInvalid() || sources.isInSystemHeader(used))
    return false;
  const llvm::StringRef file = sources.getPresumedLoc(used).getFilename();
  return !file.starts_with("<") && !file.contains("/include/wrongcode/kernel");
}

void Unit::remark(RemarkRole role, llvm::StringRef id, clang::SourceLocation location,
                  const llvm::Twine &message, llvm::StringRef detail) {
  remark(role, id, place(location), message, detail);
}

void Unit::remark(RemarkRole role, llvm::StringRef id, const FilePosition &place, const llvm::Twine &message,
                  llvm::StringRef detail) {
  constexpr std::array roles = {"fault", "question", "fact"};
  const auto asField = [](std::string text) {
    std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    return text;
  };
  const unsigned functionLine = function != nullptr ? this->place(function->getLocation()).line : 0;
  const std::string line = llvm::formatv(
      "wrongcode\t{0}\t{1}\t{2}\t{3}\t{4}\t{5}\t{6}\t{7}\n", roles.at(static_cast<size_t>(role)), id,
      place.file, place.line, place.column, functionLine, asField(message.str()), asField(detail.str()));
  if (printed.insert(line).second)
    llvm::outs() << line;
}

llvm::StringRef calleeName(const clang::CallExpr &call) {
  const clang::FunctionDecl *callee = call.getDirectCallee();
  llvm::StringRef name = callee != nullptr && callee->getIdentifier() != nullptr ? callee->getName() : "";
  name.consume_front("__builtin_");
  return name;
}

std::string symbolOf(const clang::NamedDecl &declaration) {
  return clang::ASTNameGenerator(declaration.getASTContext()).getName(&declaration);
}

} // namespace wrongcode
