#include "wrongcode-clang/ir/ir.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/SourceMgr.h>

namespace wrongcode {
namespace {

using Lines = llvm::SmallVector<llvm::StringRef, 0>;

/// Later versions add ways to promise things. Dropping a promise keeps what a defined program does.
std::string withoutNewerPromises(const Lines &lines) {
  const std::array<std::pair<llvm::Regex, const char *>, 5> rules = {
      {{llvm::Regex(
            R"( (captures\([^)]*\)|dead_on_return(\([0-9]+\))?|denormal_fpenv\([^)]*\)|samesign|nocreateundeforpoison|nooutline))"),
        ""},
       {llvm::Regex(R"(, (errnomem|target_mem[0-9]*): [a-z]+)"), ""},
       {llvm::Regex(R"(\((errnomem|target_mem[0-9]*): ([a-z]+))"), "(inaccessiblemem: \\2"},
       {llvm::Regex(R"((@llvm\.lifetime\.(start|end)\.p0\()ptr)"), "\\1i64 -1, ptr"},
       {llvm::Regex(R"(, (atomGroup|atomRank|keyInstructions): [a-z0-9]+)"), ""}}};
  std::string text;
  for (const llvm::StringRef line : lines) {
    std::string changed = line.str();
    for (const auto &[pattern, replacement] : rules)
      while (pattern.match(changed))
        changed = pattern.sub(replacement, changed);
    if (const size_t size = changed.find("i64 -1, ");
        line.starts_with("declare ") && size != std::string::npos)
      changed.replace(size, 6, "i64");
    text += changed + "\n";
  }
  return text;
}

bool holds(llvm::StringRef line, const llvm::Instruction &instruction) {
  line = line.ltrim();
  if (line.starts_with("%"))
    line = line.split('=').second.ltrim();
  for (const llvm::StringRef marker : {"tail ", "musttail ", "notail "})
    line.consume_front(marker);
  return line.take_while(llvm::isAlnum) ==
             llvm::StringRef(instruction.getOpcodeName()).take_while(llvm::isAlnum) &&
         !line.contains("@llvm.dbg.");
}

/// The parser keeps no places, so each instruction is given the next line that has its opcode.
void describeByLines(llvm::Module &module, const Lines &lines, llvm::StringRef origin) {
  llvm::StripDebugInfo(module);
  llvm::DIBuilder builder(module);
  llvm::DIFile *file = builder.createFile(origin, ".");
  builder.createCompileUnit(llvm::dwarf::DW_LANG_C_plus_plus_14, file, "wrongcode", false, "", 0);
  for (size_t start = 0; start < lines.size(); ++start) {
    const llvm::StringRef name = lines[start].split('@').second;
    llvm::Function *function =
        lines[start].ltrim().starts_with("define ")
            ? module.getFunction(name.starts_with("\"") ? name.drop_front().split('"').first
                                                        : name.split('(').first.trim())
            : nullptr;
    if (function == nullptr || function->getSubprogram() != nullptr)
      continue;
    llvm::DISubprogram *subprogram =
        builder.createFunction(file, function->getName(), "", file, start + 1,
                               builder.createSubroutineType(builder.getOrCreateTypeArray({})), start + 1,
                               llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition);
    function->setSubprogram(subprogram);
    size_t at = start;
    for (llvm::Instruction &instruction : llvm::instructions(*function)) {
      size_t next = at + 1;
      while (next < lines.size() && !lines[next].starts_with("}") && !holds(lines[next], instruction))
        ++next;
      at = next < lines.size() && holds(lines[next], instruction) ? next : at;
      instruction.setDebugLoc(llvm::DILocation::get(module.getContext(), at + 1, 0, subprogram));
    }
  }
  builder.finalize();
  if (module.getModuleFlag("Debug Info Version") == nullptr)
    module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

} // namespace

std::unique_ptr<llvm::Module> readIr(llvm::LLVMContext &context, llvm::StringRef file, llvm::StringRef origin,
                                     bool &wasNewer) {
  llvm::SMDiagnostic error;
  std::unique_ptr<llvm::Module> module = llvm::parseIRFile(file, error, context);
  const auto buffer = llvm::MemoryBuffer::getFile(file);
  std::string text = buffer ? buffer.get()->getBuffer().str() : "";
  if (buffer &&
      llvm::isBitcode(buffer.get()->getBuffer().bytes_begin(), buffer.get()->getBuffer().bytes_end())) {
    text.clear();
    if (llvm::raw_string_ostream disassembly(text); module)
      module->print(disassembly, nullptr);
  }
  Lines lines;
  llvm::StringRef(text).split(lines, '\n');
  wasNewer = !module && !text.empty();
  if (wasNewer)
    module = llvm::parseAssemblyString(withoutNewerPromises(lines), error, context);
  if (!module) {
    llvm::errs() << "error: the checks are built on LLVM " WRONGCODE_LLVM_MAJOR
                    ", which cannot read this IR: "
                 << error.getMessage() << "\n";
    return nullptr;
  }
  describeByLines(*module, lines, origin);
  return module;
}

bool printIrFunctionAt(llvm::StringRef file, llvm::StringRef line) {
  llvm::LLVMContext context;
  bool wasNewer = false;
  unsigned number = 0;
  const std::unique_ptr<llvm::Module> module = readIr(context, file, file, wasNewer);
  if (!module || line.getAsInteger(10, number))
    return false;
  for (const llvm::Function &function : *module)
    if (const llvm::DISubprogram *start = function.getSubprogram();
        start != nullptr && start->getLine() <= number &&
        number <= function.back().back().getDebugLoc().getLine())
      llvm::outs() << function.getName();
  return true;
}

} // namespace wrongcode
