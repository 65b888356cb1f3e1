#include "wrongcode-clang/source/jobs.h"
#include "wrongcode-clang/source/parse.h"

#include <clang/Format/Format.h>

namespace wrongcode {

bool printFormatted(llvm::ArrayRef<const char *> arguments) {
  const auto invocation = invocationOf(arguments);
  if (!invocation)
    return false;
  const auto file = llvm::MemoryBuffer::getFile(invocation->getFrontendOpts().Inputs[0].getFile());
  if (!file)
    return false;
  const llvm::StringRef source = (*file)->getBuffer();
  clang::format::FormatStyle style = clang::format::getLLVMStyle();
  style.MaxEmptyLinesToKeep = 0;
  llvm::Expected<std::string> formatted = clang::tooling::applyAllReplacements(
      source, clang::format::reformat(style, source, {{0, static_cast<unsigned>(source.size())}}));
  if (!formatted)
    return !llvm::errorToBool(formatted.takeError());
  llvm::outs() << llvm::StringRef(*formatted).trim() << "\n";
  return true;
}

} // namespace wrongcode
