#include "wrongcode-clang/source/reparser.h"

#include "wrongcode-clang/llvm_versions.h"

#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/PreprocessorOptions.h>

namespace wrongcode {

Reparser::Reparser(Arguments arguments, llvm::StringRef source) : invocation(invocationOf(arguments)) {
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getLangOpts().SpellChecking = false;
  invocation->getDiagnosticOpts().ShowCarets = false;
  const auto buffer = llvm::MemoryBuffer::getMemBufferCopy(source);
  const clang::PreambleBounds bounds = clang::ComputePreambleBounds(invocation->getLangOpts(), *buffer, 0);
  if (!source.take_front(bounds.Size).contains("include"))
    return;
  const auto quiet = compilerFor(invocation, new clang::IgnoringDiagConsumer);
  clang::PreambleCallbacks callbacks;
  if (auto built = clang::PrecompiledPreamble::Build(
          *invocation, buffer.get(), bounds, diagnosticsOf(*quiet), llvm::vfs::getRealFileSystem(),
          std::make_shared<clang::PCHContainerOperations>(), true, "", callbacks))
    preamble.emplace(std::move(*built));
}

bool Reparser::accepts(llvm::StringRef variant) const {
  const auto own = std::make_shared<clang::CompilerInvocation>(*invocation);
  const auto buffer = llvm::MemoryBuffer::getMemBufferCopy(variant);
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files = llvm::vfs::getRealFileSystem();
  own->getPreprocessorOpts().RetainRemappedFileBuffers = true;
  if (preamble && variant.starts_with(preamble->getContents()))
    preamble->AddImplicitPreamble(*own, files, buffer.get());
  else
    own->getPreprocessorOpts().addRemappedFile(own->getFrontendOpts().Inputs[0].getFile(), buffer.get());
  clang::SyntaxOnlyAction action;
  return compilerFor(own, new clang::DiagnosticConsumer, files)->ExecuteAction(action);
}

} // namespace wrongcode
