// What LLVM 19 to 22 spell in different ways.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/BackendUtil.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/VirtualFileSystem.h>

#if LLVM_VERSION_MAJOR >= 22
#include <clang/Driver/CreateInvocationFromArgs.h>
#endif

namespace wrongcode {

/// It owns the consumer of its diagnostics. Without one they are printed.
inline std::unique_ptr<clang::CompilerInstance>
compilerFor(std::shared_ptr<clang::CompilerInvocation> invocation,
            clang::DiagnosticConsumer *consumer = nullptr,
            llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files = nullptr) {
#if LLVM_VERSION_MAJOR >= 21
  auto compiler = std::make_unique<clang::CompilerInstance>(std::move(invocation));
#else
  auto compiler = std::make_unique<clang::CompilerInstance>();
  compiler->setInvocation(std::move(invocation));
#endif
#if LLVM_VERSION_MAJOR >= 22
  compiler->createVirtualFileSystem(files ? files : llvm::vfs::getRealFileSystem());
  compiler->createDiagnostics(consumer);
  compiler->createFileManager();
#elif LLVM_VERSION_MAJOR >= 20
  compiler->createDiagnostics(*llvm::vfs::getRealFileSystem(), consumer);
  compiler->createFileManager(std::move(files));
#else
  compiler->createDiagnostics(consumer);
  compiler->createFileManager(std::move(files));
#endif
  return compiler;
}

inline auto asPrinterTakes(clang::DiagnosticOptions &options) ->
#if LLVM_VERSION_MAJOR >= 21
    clang::DiagnosticOptions & {
  return options;
#else
    clang::DiagnosticOptions * {
  return &options;
#endif
}

/// As a preamble takes them.
inline decltype(auto) diagnosticsOf(clang::CompilerInstance &compiler) {
#if LLVM_VERSION_MAJOR >= 22
  return compiler.getDiagnosticsPtr();
#else
  return compiler.getDiagnostics();
#endif
}

inline clang::AsmLabelAttr *asmLabel(clang::ASTContext &context, llvm::StringRef symbol) {
#if LLVM_VERSION_MAJOR >= 22
  return clang::AsmLabelAttr::CreateImplicit(context, symbol);
#else
  return clang::AsmLabelAttr::CreateImplicit(context, symbol, false);
#endif
}

inline void emitObjectCode(clang::CompilerInstance &compiler, clang::CodeGenOptions &options,
                           llvm::Module &module, std::unique_ptr<llvm::raw_pwrite_stream> out) {
#if LLVM_VERSION_MAJOR >= 20
  clang::emitBackendOutput(compiler, options, compiler.getTarget().getDataLayoutString(), &module,
                           clang::Backend_EmitObj, &compiler.getVirtualFileSystem(), std::move(out));
#else
  clang::EmitBackendOutput(compiler.getDiagnostics(), compiler.getHeaderSearchOpts(), options,
                           compiler.getTargetOpts(), compiler.getLangOpts(),
                           compiler.getTarget().getDataLayoutString(), &module, clang::Backend_EmitObj,
                           &compiler.getVirtualFileSystem(), std::move(out));
#endif
}

inline void useDebugRecords([[maybe_unused]] llvm::Module &module) {
#if LLVM_VERSION_MAJOR < 21
  module.setIsNewDbgInfoFormat(true);
#endif
}

inline llvm::dwarf::SourceLanguage languageOf(const llvm::DICompileUnit &unit) {
#if LLVM_VERSION_MAJOR >= 22
  return static_cast<llvm::dwarf::SourceLanguage>(unit.getSourceLanguage().getName());
#else
  return static_cast<llvm::dwarf::SourceLanguage>(unit.getSourceLanguage());
#endif
}

inline bool isMmxType(const llvm::Type *type) {
#if LLVM_VERSION_MAJOR >= 20
  return type->isIntOrIntVectorTy(64) && type->isVectorTy() && type->getPrimitiveSizeInBits() == 64;
#else
  return type->isX86_MMXTy();
#endif
}

inline std::string textOf(const clang::GCCAsmStmt &assembly) {
#if LLVM_VERSION_MAJOR >= 21
  return assembly.getAsmString();
#else
  return assembly.getAsmString()->getString().str();
#endif
}

inline const clang::Expr *outputConstraintOf(const clang::GCCAsmStmt &assembly, unsigned index) {
#if LLVM_VERSION_MAJOR >= 21
  return assembly.getOutputConstraintExpr(index);
#else
  return assembly.getOutputConstraintLiteral(index);
#endif
}

/// 0 if it is no bit-field.
inline unsigned bitWidthOf(const clang::FieldDecl &field) {
  return field.isBitField() ? field.getBitWidth()->EvaluateKnownConstInt(field.getASTContext()).getZExtValue()
                            : 0;
}

inline clang::QualType typeOf(const clang::RecordDecl &record) {
#if LLVM_VERSION_MAJOR >= 22
  return record.getASTContext().getCanonicalTagType(&record);
#else
  return record.getASTContext().getRecordType(&record);
#endif
}

inline clang::QualType memberPointerType(clang::QualType member, const clang::CXXRecordDecl &owner) {
#if LLVM_VERSION_MAJOR >= 21
  return owner.getASTContext().getMemberPointerType(member, {}, &owner);
#else
  return owner.getASTContext().getMemberPointerType(member, owner.getTypeForDecl());
#endif
}

inline const clang::Decl *declarationOf(const clang::UsingType &type) {
#if LLVM_VERSION_MAJOR >= 22
  return type.getDecl();
#else
  return type.getFoundDecl();
#endif
}

/// The namespace or its alias that a qualifier ends in; null for any other.
inline const clang::NamedDecl *namespaceIn(clang::NestedNameSpecifierLoc qualifier) {
#if LLVM_VERSION_MAJOR >= 22
  return qualifier.getAsNamespaceAndPrefix().Namespace;
#else
  const clang::NestedNameSpecifier &last = *qualifier.getNestedNameSpecifier();
  const clang::NamedDecl *space = last.getAsNamespace();
  return space != nullptr ? space : last.getAsNamespaceAlias();
#endif
}

struct WrittenName {
  clang::TypeLoc named{};          ///< Null unless the type is written as a name.
  clang::SourceLocation keyword{}; ///< Of its `struct`, say.
};

/// `type` spans the name with its keyword and its qualifier.
inline WrittenName nameIn(clang::TypeLoc type) {
#if LLVM_VERSION_MAJOR >= 22
  if (const auto tag = type.getAs<clang::TagTypeLoc>())
    return {type, tag.getElaboratedKeywordLoc()};
  const bool isName = type.getAs<clang::TypedefTypeLoc>() || type.getAs<clang::UsingTypeLoc>() ||
                      type.getAs<clang::TemplateSpecializationTypeLoc>();
  return isName ? WrittenName{type} : WrittenName();
#else
  const auto whole = type.getAs<clang::ElaboratedTypeLoc>();
  return whole ? WrittenName{whole.getNamedTypeLoc(), whole.getElaboratedKeywordLoc()} : WrittenName();
#endif
}

} // namespace wrongcode
