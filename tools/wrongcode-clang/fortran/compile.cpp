#include "wrongcode-clang/checked_unit.h"
#include "wrongcode-clang/fortran/fortran.h"
#include "wrongcode-clang/fortran/markers.h"
#include "wrongcode-clang/fortran/trace.h"
#include "wrongcode-clang/llvm_versions.h"

#include <deque>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/StringSaver.h>
#include <llvm/Transforms/Utils/Local.h>

namespace wrongcode {
namespace {

using Words = std::vector<llvm::StringRef>;

class ScratchFile {
public:
  explicit ScratchFile(llvm::StringRef extension) {
    if (llvm::sys::fs::createTemporaryFile("wrongcode", extension, path))
      llvm::report_fatal_error("cannot make a temporary file", false);
    remover.setFile(path);
  }

  [[nodiscard]] std::string read() const {
    const auto text = llvm::MemoryBuffer::getFile(path);
    return text ? (*text)->getBuffer().str() : "";
  }

  llvm::SmallString<128> path;

private:
  llvm::FileRemover remover;
};

bool runFlang(const Words &command, std::optional<llvm::StringRef> messages = {}) {
  return llvm::sys::ExecuteAndWait(command[0], command, std::nullopt,
                                   {std::nullopt, std::nullopt, messages}) == 0;
}

/// The driver has no option that stops at HLFIR, so its front end is started as the driver would. Empty on failure.
Words frontEndCommand(Words driver, llvm::StringSaver &saver) {
  const ScratchFile listing("txt");
  driver.emplace_back("-###");
  const bool succeeded = runFlang(driver, listing.path);
  const std::string said = listing.read();
  llvm::SmallVector<const char *> words;
  for (const llvm::StringRef line : llvm::split(said, '\n'))
    if (line.contains("\"-fc1\""))
      llvm::cl::TokenizeGNUCommandLine(line, saver, words);
  if (!succeeded || words.empty())
    llvm::errs() << said;
  return succeeded ? Words(words.begin(), words.end()) : Words();
}

/// With another action and output. It ends in `-o OUTPUT -x LANGUAGE INPUT`.
Words withAction(Words command, const Words &action, llvm::StringRef output) {
  llvm::find(command, "-o")[1] = output;
  command.insert(command.erase(llvm::find(command, "-emit-obj")), action.begin(), action.end());
  return command;
}

/// Flang keeps a file's folder apart from its name, where Clang keeps the path as it was given.
void joinFileNames(llvm::Module &module) {
  llvm::DebugInfoFinder finder;
  finder.processModule(module);
  llvm::SmallPtrSet<llvm::DIFile *, 4> files;
  for (const llvm::DISubprogram *procedure : finder.subprograms())
    files.insert(procedure->getFile());
  for (const llvm::DIScope *scope : finder.scopes())
    files.insert(scope->getFile());
  for (llvm::DIFile *file : files)
    if (file != nullptr && !file->getFilename().starts_with("/"))
      file->replaceOperandWith(
          0,
          llvm::MDString::get(module.getContext(), (file->getDirectory() + "/" + file->getFilename()).str()));
}

void removeMarkers(llvm::Module &module) {
  for (llvm::Function &marker : module)
    while (marker.getName().starts_with(MarkerPrefix) && !marker.use_empty()) {
      auto *call = llvm::cast<llvm::CallInst>(marker.user_back());
      if (!call->getType()->isVoidTy())
        call->replaceAllUsesWith(call->getArgOperand(1));
      call->eraseFromParent();
    }
}

void instrumentFortran(CheckedUnit &checked, llvm::Module &module, const std::vector<HookSite> &sites) {
  joinFileNames(module);
  std::deque<Instrumenter> functions;
  for (llvm::Function &function : module)
    if (!function.isDeclaration() && function.getName() != "main") {
      llvm::removeUnreachableBlocks(function);
      functions.emplace_back(*checked.unit, function);
    }
  for (Instrumenter &code : functions) {
    traceFortran(code, sites);
    for (const auto &check : checked.checks)
      check->instrument(code);
  }
  removeMarkers(module);
  traceGlobals(*checked.unit, module, {});
  llvm::StripDebugInfo(module);
}

} // namespace

bool compileCheckedFortran(llvm::StringRef flang, llvm::ArrayRef<const char *> arguments) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  Words driver = {flang};
  llvm::append_range(driver, arguments.drop_front());
  driver.insert(driver.end(), {"-O0", "-gline-tables-only"});
  const Words frontEnd = frontEndCommand(driver, saver);
  const ScratchFile hlfir("mlir");
  const ScratchFile ir("ll");
  if (frontEnd.empty() ||
      !runFlang(withAction(
          frontEnd, {"-emit-hlfir", "-mmlir", "--mlir-print-debuginfo", "-mmlir", "--mlir-print-local-scope"},
          hlfir.path)))
    return false;

  const std::string input(ir.path);
  const auto owned = compilerFor(invocationFor(
      {arguments[0], "-fPIC", "-x", "ir", "-c", input.c_str(), "-o", llvm::find(frontEnd, "-o")[1].data()}));
  clang::CompilerInstance &compiler = *owned;
  CheckedUnit checked{std::make_unique<Unit>(compiler, Unit::AllFiles), {}};
  const MarkedHlfir marked = markHlfir(hlfir.read(), *checked.unit);
  std::error_code error;
  llvm::raw_fd_ostream(hlfir.path, error) << marked.text;
  Words lowering = withAction(frontEnd, {"-emit-llvm"}, ir.path);
  lowering.erase(llvm::find(lowering, "-x"), lowering.end());
  lowering.emplace_back(hlfir.path);
  if (error || !compiler.createTarget() || !runFlang(lowering))
    return false;

  llvm::LLVMContext context;
  llvm::SMDiagnostic problem;
  const std::unique_ptr<llvm::Module> module = llvm::parseIRFile(ir.path, problem, context);
  if (!module) {
    problem.print("wrongcode-clang", llvm::errs());
    return false;
  }
  for (const CheckFactory make : checkFactories(Input::Fortran))
    checked.checks.push_back(make(*checked.unit));
  instrumentFortran(checked, *module, marked.sites);
  return emitObject(compiler, *module);
}

} // namespace wrongcode
