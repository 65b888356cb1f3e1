// One translation unit, and the remarks that checks make on it.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/FormatVariadic.h>

namespace wrongcode {

/// What a remark means for a verdict.
enum class RemarkRole : uint8_t {
  Fault,        ///< Undefined behaviour, proven.
  OpenQuestion, ///< Not proven, but the compiler cannot be blamed while it stands.
  Fact,         ///< Tells triage which experiments are worth making.
};

struct FilePosition {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;

  auto operator<=>(const FilePosition &) const = default;
};

FilePosition filePositionOf(const llvm::DILocation *location);
std::string pathOf(const llvm::DIFile *file);

/// The translation unit under check.
class Unit {
public:
  explicit Unit(clang::CompilerInstance &compiler);
  /// For IR, which has no syntax tree and is all the user's.
  Unit(clang::CompilerInstance &compiler, llvm::StringRef irFile);
  /// In place of that file, for Fortran, which has no system headers.
  static constexpr llvm::StringRef AllFiles = "*";

  /// Where it was written or, within a macro, where that was used.
  [[nodiscard]] FilePosition place(clang::SourceLocation location) const;

  /// The user's own code, as against system headers and kernel.h.
  [[nodiscard]] bool isUsers(clang::SourceLocation location) const;
  [[nodiscard]] bool isUsers(llvm::StringRef file) const {
    return usersFiles.contains(file) || usersFiles.contains(AllFiles);
  }

  /// Prints a remark, once. One made within a function counts only if a run reaches that function.
  void remark(RemarkRole role, llvm::StringRef id, clang::SourceLocation location, const llvm::Twine &message,
              llvm::StringRef detail = "");
  void remark(RemarkRole role, llvm::StringRef id, const FilePosition &place, const llvm::Twine &message,
              llvm::StringRef detail = "");

  clang::CompilerInstance &compiler;
  const clang::FunctionDecl *function = nullptr; ///< The one whose body is being inspected.

private:
  llvm::StringSet<> usersFiles;
  llvm::StringSet<> printed;
};

/// The name of the function that a call names directly, without any "__builtin_"; or empty.
llvm::StringRef calleeName(const clang::CallExpr &call);

/// The name of a function or a variable in the IR.
std::string symbolOf(const clang::NamedDecl &declaration);

} // namespace wrongcode
