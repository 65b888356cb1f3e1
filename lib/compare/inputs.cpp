#include "compare/inputs.h"

#include "kernel/includes.h"
#include "kernel/project/tree.h"
#include "support/resources.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

void addDataOf(const KernelOptions &options, std::set<std::string> &files) {
  if (options.standardInput)
    files.insert(*options.standardInput);
  for (const std::string &word : options.arguments + options.environment)
    if (const size_t slash = word.find('/'); slash != std::string::npos)
      if (std::error_code ignored; fs::is_regular_file(word.substr(slash), ignored))
        files.insert(word.substr(slash));
  for (const KernelInput &input : options.inputs)
    for (const fs::path &file :
         fs::is_directory(input.path) ? filesBelow(input.path) : std::vector{input.path})
      files.insert(file);
}

} // namespace

std::set<std::string> filesNamedIn(const Matrix &whole) {
  std::set<std::string> files;
  const Kernel *previous = nullptr;
  for (const Cell &cell : whole.cells)
    if (std::exchange(previous, cell.kernel) != cell.kernel) {
      addDataOf(cell.kernel->options, files);
      const std::set<fs::path> includes = includesNamedIn(*cell.kernel, cell.config.flags);
      const auto usersFiles = usersFilesAmong({includes.begin(), includes.end()});
      files.insert(usersFiles->begin(), usersFiles->end());
    }
  return files;
}

std::map<std::string, Digest> inputsOf(Executor &executor, const Matrix &matrix, const MatrixResults &results,
                                       std::set<std::string> files) {
  std::map<std::string, Digest> inputs;
  for (const CellResult &cell : results.cells)
    files.insert(cell.usersFiles.begin(), cell.usersFiles.end());
  for (size_t i = 0; i < matrix.references.size(); ++i) {
    const Cell &reference = matrix.references[i];
    const Strings &read = results.references[i].usersFiles;
    files.insert(read.begin(), read.end());
    // This shows a header that only one shard found.
    std::set<Digest> contents;
    for (const std::string &file : read)
      contents.insert(executor.digestOfInput(file));
    if (results.references[i].outcome && !reference.kernel->project)
      inputs[fmt::format("the set of files that {} includes under {} (reference {})", reference.kernel->name,
                         reference.config.toolchain->id(), reference.id)] =
          Hasher().add(Strings(contents.begin(), contents.end())).digest();
  }
  const fs::path here = fs::current_path();
  for (const std::string &file : files)
    if (file.starts_with('/') && !isWithin(file, resourceFolder()))
      inputs[fs::path(file).lexically_normal().lexically_relative(here)] = executor.digestOfInput(file);
  return inputs;
}

} // namespace wrongcode
