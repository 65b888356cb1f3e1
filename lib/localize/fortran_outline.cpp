#include "localize/fortran_outline.h"

#include "kernel/location.h"
#include "toolchain/fortran/program_units.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// As gfortran and flang name it.
Strings symbolsOfProcedure(const FortranFile &file, const ProgramUnit &unit) {
  if (unit.kind == ProgramUnit::Main)
    return {"MAIN__", "_QQmain"};
  if (!unit.parent)
    return {unit.name + "_", unit.name};
  const std::string &parent = file.units[*unit.parent].name;
  return {fmt::format("__{}_MOD_{}", parent, unit.name), fmt::format("_QM{}P{}", parent, unit.name),
          unit.name};
}

} // namespace

SourceOutline fortranOutlineOf(const Kernel &kernel, size_t source) {
  const Source &read = kernel.sources[source];
  const auto file = readFortran(read, kernel.options.flags);
  SourceOutline outline{source,
                        read.text ? *read.text : tryReadFile(read.path).value_or(""),
                        {},
                        fs::weakly_canonical(read.path)};
  const auto pointAt = [&](size_t index) {
    const FortranStatement &statement = file->statements[index];
    return InsertionPoint{locationAt(read.path, statement.firstLine, 0), statement.starts[0]};
  };
  for (const ProgramUnit &unit : file->units) {
    if (unit.kind == ProgramUnit::Module || unit.kind == ProgramUnit::BlockData)
      continue;
    Definition &definition = outline.definitions.emplace_back(
        unit.name.empty() ? "main" : unit.name, symbolsOfProcedure(*file, unit), pointAt(unit.first),
        file->statements[unit.last].lastLine);
    for (const size_t loop : unit.loops)
      definition.loops.push_back(pointAt(loop));
    definition.callees.assign(unit.names.begin(), unit.names.end());
    definition.callsUnseenCode = true;
    definition.callsOwnCode = std::ranges::any_of(file->units, [&](const ProgramUnit &other) {
      return &other != &unit && other.kind != ProgramUnit::Module && unit.names.contains(other.name);
    });
  }
  return outline;
}

std::vector<Insertion> removalOfStatement(const Kernel &kernel, size_t source, size_t line) {
  std::vector<Insertion> edits;
  for (const auto file = readFortran(kernel.sources[source], kernel.options.flags);
       const FortranStatement &statement : file->statements)
    if (statement.firstLine <= line && line <= statement.lastLine && !statement.sharesLine)
      for (const size_t start : statement.starts)
        edits.push_back({start, edits.empty() ? "continue !" : "!"});
  return edits;
}

} // namespace wrongcode
