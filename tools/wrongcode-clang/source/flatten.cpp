#include "wrongcode-clang/source/jobs.h"
#include "wrongcode-clang/source/parse.h"

#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <map>

namespace wrongcode {
namespace {

/// A library's headers may lie in /usr/include too, and a reader of the result does not have those.
bool comesWithEveryCompiler(llvm::StringRef name, llvm::StringRef path) {
  static const llvm::Regex libc(
      "^((sys|bits|gnu|linux|asm|arpa|net|netinet)/.*|std[a-z_]*|alloca|assert|byteswap|complex|ctype|dirent|"
      "dlfcn|elf|endian|err|errno|execinfo|fcntl|features|fenv|float|getopt|glob|iconv|inttypes|langinfo|"
      "libgen|"
      "limits|locale|malloc|math|memory|netdb|omp|poll|pthread|pwd|regex|sched|search|semaphore|setjmp|"
      "signal|"
      "spawn|strings?|syslog|termios|tgmath|threads|time|uchar|ucontext|unistd|wchar|wctype)\\.h$");
  return libc.match(name) || path.contains("/include/c++/") || path.contains("/lib/clang/");
}

struct Inclusion {
  unsigned end = 0;
  clang::FileID file; ///< Not valid where a guard kept it from being read again.
};

/// For each file, its includes by where they start.
using Inclusions = std::map<clang::FileID, std::map<unsigned, Inclusion>>;

class InclusionRecorder final : public clang::PPCallbacks {
public:
  InclusionRecorder(const clang::SourceManager &sources, Inclusions &inclusions)
      : sources(sources), inclusions(inclusions) {}

  void InclusionDirective(clang::SourceLocation hash, const clang::Token & /*keyword*/, llvm::StringRef name,
                          bool /*angled*/, clang::CharSourceRange /*range*/, clang::OptionalFileEntryRef file,
                          llvm::StringRef /*folder*/, llvm::StringRef /*relative*/,
                          const clang::Module * /*module*/, bool /*imported*/,
                          clang::SrcMgr::CharacteristicKind kind) override {
    pending = nullptr;
    if (!file || (clang::SrcMgr::isSystem(kind) && comesWithEveryCompiler(name, file->getName())))
      return;
    const auto [includer, start] = sources.getDecomposedLoc(hash);
    const llvm::StringRef text = sources.getBufferData(includer);
    size_t end = std::min(text.find('\n', start), text.size());
    // A comment that starts on this line may go on.
    end = std::min(end, text.take_front(end).find("/*", start));
    pending = &inclusions[includer][start];
    pending->end = static_cast<unsigned>(end);
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/,
                        clang::SourceLocation /*place*/) override {
    if (reason == LexedFileChangeReason::EnterFile && pending != nullptr)
      pending->file = file;
    pending = nullptr;
  }

private:
  const clang::SourceManager &sources;
  Inclusions &inclusions;
  Inclusion *pending = nullptr;
};

class FlattenAction final : public clang::PreprocessOnlyAction {
public:
  explicit FlattenAction(bool markLines) : markLines(markLines) {}

private:
  void ExecuteAction() override {
    clang::Preprocessor &preprocessor = getCompilerInstance().getPreprocessor();
    preprocessor.addPPCallbacks(std::make_unique<InclusionRecorder>(sources(), inclusions));
    PreprocessOnlyAction::ExecuteAction();
    print(sources().getMainFileID());
  }

  [[nodiscard]] const clang::SourceManager &sources() const {
    return getCompilerInstance().getSourceManager();
  }

  void print(clang::FileID file) {
    const llvm::StringRef text = sources().getBufferData(file);
    unsigned start = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (const auto &[hash, inclusion] : inclusions[file]) {
      printPart(file, start, hash);
      if (inclusion.file.isValid())
        print(inclusion.file);
      start = inclusion.end;
    }
    printPart(file, start, text.size());
  }

  void printPart(clang::FileID file, unsigned start, size_t end) const {
    static const llvm::Regex onlyForHeaders(
        "^[ \t]*#[ \t]*pragma[ \t]+(once|(GCC|clang)[ \t]+system_header)");
    if (markLines) {
      const clang::PresumedLoc place = sources().getPresumedLoc(sources().getComposedLoc(file, start));
      (llvm::outs() << "#line " << place.getLine() << " \"").write_escaped(place.getFilename()) << "\"\n";
    }
    for (llvm::StringRef rest = sources().getBufferData(file).slice(start, end); !rest.empty();) {
      llvm::StringRef line;
      std::tie(line, rest) = rest.split('\n');
      llvm::outs() << (line.contains("pragma") && onlyForHeaders.match(line) ? "" : line.rtrim('\r')) << "\n";
    }
  }

  bool markLines;
  Inclusions inclusions;
};

} // namespace

bool printFlattened(llvm::ArrayRef<const char *> arguments, bool markLines) {
  FlattenAction action(markLines);
  return runAction(arguments, action);
}

} // namespace wrongcode
