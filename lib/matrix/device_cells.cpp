#include "matrix/device_cells.h"

#include <fmt/format.h>
#include <set>

namespace wrongcode {
namespace {

/// As the default and the shipped configs do not: they ask for whatever is there.
bool namesParticularCompilers(const MatrixSpec &spec) {
  return spec.compilers != MatrixSpec().compilers && !contains(spec.compilers, "all");
}

} // namespace

DeviceAxes deviceAxes(Session &session, const MatrixSpec &spec, const DeviceFamily &family,
                      const std::vector<const Toolchain *> &named) {
  DeviceAxes axes;
  std::ranges::copy_if(named, std::back_inserter(axes.toolchains),
                       [&](const Toolchain *one) { return one->family == family.family; });
  // Clang can compile CUDA and GCC can be nvcc's host, so whoever names one would take nvcc's result for its own.
  if (axes.toolchains.empty() && family.language == Language::Cuda && namesParticularCompilers(spec))
    std::ranges::copy_if(named, std::back_inserter(axes.toolchains),
                         [](const Toolchain *one) { return one->target != DeviceTarget; });
  if (axes.toolchains.empty())
    axes.toolchains = {session.catalog.usual(family)};
  if (spec.flagsAreUsers())
    axes.flags = spec.flags.values;
  else
    for (const Args &flags : family.usualFlags)
      axes.flags.push_back({"", flags});
  if (!family.witnessFlags.empty())
    axes.flags.push_back({"", family.witnessFlags});
  std::ranges::copy_if(spec.marches.values, std::back_inserter(axes.marches),
                       [](const std::string &march) { // a mistyped one too, for the compiler to reject
                         return march.starts_with("sm") || march.starts_with("compute") ||
                                march.find_first_of("0123456789") == 0;
                       });
  axes.marches.resize(std::max<size_t>(axes.marches.size(), 1));
  return axes;
}

Cell deviceCell(Session &session, const MatrixSpec &spec, const Kernel &kernel, const Toolchain &toolchain,
                const Args &flags, const std::string &march) {
  const DeviceFamily &family = *deviceFamilyOf(kernel.language());
  const bool onlyWitnesses = !flags.empty() && flags == family.witnessFlags;
  Cell cell;
  cell.kernel = &kernel;
  cell.onlyWitnesses = onlyWitnesses;
  cell.matrixFlags = flags + (march.empty() || onlyWitnesses ? Args() : Args{"-arch=" + march});
  cell.config = {.toolchain = &toolchain, .flags = cell.matrixFlags, .runner = {spec.runner}};
  if (!onlyWitnesses) // those after -- are for compilers of C
    append(cell.config.flags,
           kernel.options.flags + (family.language == Language::Python ? Args() : spec.commonFlags));
  cell.skipped = toolchain.family == family.family
                     ? toolchain.missing
                     : fmt::format("only {0} builds such a kernel, not {1}; add --cc {0}",
                                   toString(family.family), toolchain.name);
  if (!cell.skipped.empty())
    return cell;
  if (const std::string message = family.rejection(session.executor, toolchain, cell.config.flags);
      !message.empty()) {
    cell.rejected = true;
    cell.skipped = fmt::format("{} rejects the flags: {}", toolchain.id(), message);
    return cell;
  }

  if (onlyWitnesses) {
    cell.noPass = "the interpreter shows no use of inactive lanes, but without a GPU that tests no compiler";
    return cell;
  }
  Args architecture = filterFlags(cell.config.flags, namesArchitecture);
  const Gpu gpu = family.probe(session.executor, toolchain, spec.runner, architecture);
  if (architecture.empty()) {
    architecture = {fmt::format("-arch={}", gpu.problem.empty() ? gpu.architecture : UsualArchitecture)};
    append(cell.config.flags, architecture);
  }
  if (!gpu.problem.empty())
    cell.config.runner.missing =
        fmt::format("compiled with {}, but not run, for want of such a GPU ({}); use "
                    "a machine that has one, or reach it through --runner",
                    join(architecture, " "), gpu.problem);
  return cell;
}

void letWitnessesPassBesideRealCells(std::vector<Cell> &cells) {
  std::set<const Kernel *> tested;
  for (const Cell &cell : cells)
    if (cell.config.toolchain->target == DeviceTarget && cell.skipped.empty() && cell.noPass.empty() &&
        cell.config.runner.missing.empty())
      tested.insert(cell.kernel);
  for (Cell &cell : cells)
    if (tested.contains(cell.kernel))
      cell.noPass.clear();
}

Cell deviceReference(const Cell &cell) {
  const DeviceFamily &family = *deviceFamilyOf(cell.config.toolchain->family);
  Cell reference;
  reference.kernel = cell.kernel;
  reference.matrixFlags = family.referenceFlags(cell.matrixFlags);
  reference.config = cell.config;
  reference.config.flags = family.referenceFlags(cell.config.flags);
  if (!family.referenceNeedsGpu)
    reference.config.runner.missing.clear();
  return reference;
}

} // namespace wrongcode
