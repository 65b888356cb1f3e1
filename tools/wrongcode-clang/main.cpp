// Takes the arguments of `clang -c`. Prints remarks on the source, and writes an unoptimised object that
// reports to the monitor. A program of its own, so that a crash in Clang cannot take a run down.
#include "analysis/compile.h"

#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/TargetSelect.h>

int main(int argc, char **argv) {
  const llvm::InitLLVM llvmRuntime(argc, argv);
  llvm::setBugReportMsg("wrongcode-clang crashed; this is a fault of wrongcode's.\n");
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
  std::vector<const char *> arguments(argv, argv + argc);
  arguments[0] = WRONGCODE_LLVM_PROGRAMS "/clang"; // so that Clang finds its own headers
  return wrongcode::compileChecked(arguments) ? 0 : 1;
}
