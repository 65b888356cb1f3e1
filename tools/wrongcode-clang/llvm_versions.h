// What LLVM 19 to 22 spell in different ways.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/VirtualFileSystem.h>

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

} // namespace wrongcode
