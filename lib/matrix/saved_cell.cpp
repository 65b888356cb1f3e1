#include "matrix/saved_cell.h"

#include "support/error.h"

namespace wrongcode {
namespace {

/// At its old path, or else one of the same version on the PATH.
const Toolchain *toolchainLike(Session &session, const ToolchainRecord &stored) {
  const bool isFortran = !stored.fortranDriver.empty();
  const fs::path &driver = isFortran ? stored.fortranDriver : stored.cDriver;
  const std::string wanted = findProgram(driver) ? driver.string() : "all";
  for (const Toolchain *toolchain : session.catalog.select(wanted, stored.target))
    if (toolchain->missing.empty() && toolchain->family == stored.family &&
        toolchain->version == stored.version && (!isFortran || !toolchain->fortranDriver.empty()))
      return isFortran ? session.catalog.forFortran(*toolchain) : toolchain;
  throw Error(
      "the report was made with {} {} for {}, which is no longer at {}; give the kernel and --cc instead",
      toString(stored.family), stored.version, stored.target, driver.string());
}

std::string obstacleTo(Session &session, const Kernel &kernel, const BuildConfig &config) {
  if (const DeviceFamily *device = deviceFamilyOf(kernel.language()))
    return device
        ->probe(session.executor, *config.toolchain, config.runner.command,
                filterFlags(config.flags, namesArchitecture))
        .problem;
  const FlagFacts &facts =
      session.builder.facts(*config.toolchain, linkLanguage(kernel.sources), config.flags);
  return session.runners.obstacle(*config.toolchain, facts, config.runner, kernel.options.requiredFeatures);
}

} // namespace

Matrix matrixOf(Session &session, const SavedFinding &finding, const Kernel &kernel) {
  const auto cellOf = [&](const CellRecord &record, const ToolchainRecord &stored) {
    Cell cell;
    cell.id = record.id;
    cell.kernel = &kernel;
    cell.matrixFlags = record.matrixFlags;
    cell.config = configFromTyped(toolchainLike(session, stored), record.flags);
    cell.config.runner = {record.runner, record.vectorBits};
    return cell;
  };
  Matrix matrix{
      {cellOf(finding.cell, finding.toolchain)}, {cellOf(finding.reference, finding.referenceToolchain)}, {}};
  if (const std::string obstacle = obstacleTo(session, kernel, matrix.cells[0].config); !obstacle.empty())
    throw Error("the cell of finding {} cannot run here: {}", finding.id, obstacle);
  if (finding.rival) { // first, as the one that other targets are compared with
    matrix.references.insert(matrix.references.begin(), cellOf(finding.rival->first, finding.rival->second));
    matrix.acrossTargets = finding.rival->first.target != finding.cell.target;
  }
  matrix.cells[0].reference = matrix.references.size() - 1;
  return matrix;
}

} // namespace wrongcode
