#include "wrongcode-clang/fortran/source_lines.h"

#include "wrongcode-clang/allow_list.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Regex.h>

namespace wrongcode {

PromisingLines readPromisingLines(const std::string &file, Unit &unit) {
  static const llvm::Regex directive(R"(^([ 	]*!|[c*])(gcc|dir|dec)\$ *([a-z_]*))");
  static const llvm::Regex loop(R"(^[0-9 	]*([a-z0-9_]+ *: *)?do[ 	0-9,])");
  static const llvm::Regex concurrent(R"((^|[^a-z0-9_])do[ 	0-9,&]*concurrent|^[ 	&]*concurrent *\()");
  static const llvm::Regex entry(R"(^[0-9 	]*entry +[a-z])");
  static const llvm::Regex interface(R"(^[ 	]*(end *)?interface( |$))");
  static const llvm::Regex promise(R"((^|[^a-z0-9_])(intent *\(|pure |elemental |contiguous))");
  PromisingLines found;
  const auto text = llvm::MemoryBuffer::getFile(file);
  unsigned number = 0;
  bool awaitsLoop = false;
  int interfaces = 0;
  const auto ask = [&](const llvm::Twine &what) {
    unit.remark(RemarkRole::OpenQuestion, "not-modelled", FilePosition{file, number},
                what + " is not on the list of what the checks model");
  };
  for (const llvm::StringRef typed : llvm::split(text ? (*text)->getBuffer() : "", '\n')) {
    ++number;
    const std::string line = typed.rtrim().lower();
    const llvm::StringRef code = llvm::StringRef(line).split('!').first;
    llvm::SmallVector<llvm::StringRef> parts;
    if (directive.match(line, &parts)) {
      awaitsLoop |= parts[3] == "ivdep";
      if (!isListed(Listed::FortranDirective, parts[3]))
        ask("the directive " + parts[3]);
    } else if (interface.match(code, &parts)) {
      interfaces = std::max(0, interfaces + (parts[1].empty() ? 1 : -1));
    } else if (interfaces > 0 && promise.match(code) && !code.contains("module ")) {
      ask("what an interface block promises of a procedure");
    } else if (entry.match(code)) {
      ask("ENTRY");
    } else if (concurrent.match(code)) {
      found.concurrent.insert(number);
    } else if (awaitsLoop && loop.match(code)) {
      found.ivdep.insert(number);
      awaitsLoop = false;
    }
  }
  return found;
}

} // namespace wrongcode
