#include "explain_input.h"

#include "matrix/saved_cell.h"
#include "outputs.h"
#include "report/bisection_output.h"
#include "report/json/saved_findings.h"
#include "starting_point.h"
#include "support/error.h"
#include "support/shell.h"
#include "toolchain/mpi.h"

namespace wrongcode {
namespace {

constexpr const char *DetectedManifestName = "project.kernel.json";

Strings manifestsIn(const fs::path &folder) {
  Strings names;
  for (const fs::directory_entry &entry : fs::directory_iterator(folder))
    if (isManifest(entry.path()))
      names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

std::string commandsInWords(const std::vector<Args> &commands) {
  Strings lines;
  for (const Args &command : commands)
    lines.push_back(shellJoin(command));
  return abbreviate(join(lines, " && "), 300);
}

/// A cell has one compiler for all languages. So where the project has several, each gets a cell.
std::vector<Args> compilersOf(const fs::path &project) {
  std::vector<Args> compilers;
  for (const char *variable : {"CC", "CXX", "FC"})
    compilers.push_back(withoutLaunchers(splitWords(environmentValue(variable))));
  std::erase(compilers, Args());
  try {
    if (const auto detected = compilers.empty() ? detectBuild(project, DetectedFor::OneRun) : std::nullopt)
      compilers = detected->compilers;
  } catch (const Error &) { // NOLINT(bugprone-empty-catch): the user's own commands stand in for that build
  }
  std::erase(compilers, Args());
  return compilers.empty() ? std::vector<Args>{{"cc"}} : compilers;
}

} // namespace

ExplainInput::ExplainInput(const Options &options)
    : options(options), path(options.kernels.empty() ? "." : options.kernels[0]) {
  const bool namesCommands = !options.buildCommand.empty() || !options.runCommand.empty();
  if (!fs::exists(path))
    throw Error("{} does not exist", displayPath(path));
  if (namesCommands && !fs::is_directory(path))
    throw Error("--build and --run go with a project's folder, and {} is not one", displayPath(path));
  if (!options.finding.empty() && !isReportName(path))
    throw Error("--finding goes with a report, and {} is not one", displayPath(path));
  if (path.filename() == "compile_commands.json")
    throw Error("give the folder that holds {}", displayPath(path));
  if (!fs::is_directory(path)) {
    if (isReportName(path))
      chooseFindings();
    else
      loadKernel(path, options.kernelSettings);
    return;
  }
  const Strings manifests = namesCommands ? Strings() : manifestsIn(path);
  if (manifests.size() > 1)
    throw Error("this folder has several manifests, so name one: {}", join(manifests, ", "));
  if (!manifests.empty())
    path /= manifests[0];
  else if (const fs::path earlier = fs::path(options.output) / DetectedManifestName;
           OutputFolder::isEdited(earlier))
    takeEditedManifest(earlier, namesCommands);
  else
    detectProject();
}

void ExplainInput::takeEditedManifest(const fs::path &file, bool namesCommands) {
  if (namesCommands)
    throw Error("you have edited {}; remove it, or leave out --build and --run", displayPath(file));
  if (const auto project = loadKernel(file, options.kernelSettings).project;
      !project || !isWithin(fs::canonical(path), project->directory))
    throw Error("you have edited {}, which is for another project; name another folder with -o",
                displayPath(file));
  path = file;
}

void ExplainInput::chooseFindings() {
  requireNoMatrix(options);
  if (!options.matrix.compilers.empty())
    throw Error("a report already names its compilers; give the kernel itself to use --cc");
  const std::vector<SavedFinding> all = readFindings(path);
  const std::string chosen =
      options.finding.empty() && !all.empty() ? "" : chooseFinding(all, options.finding, path).id;
  for (const SavedFinding &finding : all)
    if (chosen.empty() ? finding.fails : finding.id == chosen)
      findings.push_back(finding);
    else
      leftOut.push_back(finding.id);
  if (findings.empty())
    throw Error("no finding of {} fails its run; --finding ID explains a known one", displayPath(path));
}

void ExplainInput::detectProject() {
  const bool namesBoth = !options.buildCommand.empty() && !options.runCommand.empty();
  detected = namesBoth ? std::nullopt : detectBuild(path, DetectedFor::OneRun);
  if (!detected && options.runCommand.empty())
    throw Error("{} has no {}; say how to build and test it with --build and --run, or name a source",
                path == "." ? "this folder" : displayPath(path), namesOfBuildFiles());
  detected = detected.value_or(DetectedBuild{"your commands"});
  if (!options.buildCommand.empty())
    detected->build = commandsTyped(options.buildCommand);
  if (!options.runCommand.empty()) {
    const std::vector<Args> commands = commandsTyped(options.runCommand);
    detected->run = commands.size() == 1 ? commands[0] : inShell(options.runCommand);
    detected->comparesOutput = true;
  }
  if (detected->run.empty())
    throw Error("no tests were found in this project ({}); say how to run them with --run",
                detected->buildSystem);
}

fs::path ExplainInput::writeManifest(const ExplainFolder &folder, Console &console) const {
  const fs::path file = folder.path() / DetectedManifestName;
  folder.files().write(DetectedManifestName, manifestText(*detected, fs::relative(path, folder.path())));
  printRow(console, "Project", detected->buildSystem);
  if (!detected->build.empty())
    printRow(console, "Build", commandsInWords(detected->build));
  printRow(console, "Tests", commandsInWords({detected->run}));
  for (const std::string &advice : detected->advice)
    printRow(console, "Note", advice);
  return file;
}

/// A project is built as it is, in whatever the user has not chosen otherwise.
MatrixOptions ExplainInput::matrixOptions() const {
  MatrixOptions wanted = options.matrix;
  if (!kernels[0].project || !wanted.config.empty())
    return wanted;
  const bool choosesCompilers = wanted.compilers.empty() && wanted.targets.empty();
  Args own;
  if (choosesCompilers)
    for (const Args &named : compilersOf(kernels[0].project->directory)) {
      const Args command = withoutMpiWrapper(named);
      wanted.compilers.push_back(command[0]);
      if (own.empty() || isMpiWrapper(named[0])) // each language has its own libraries
        append(own, Args(command.begin() + 1, command.end()));
    }
  if (wanted.compilers.empty())
    wanted.compilers = {"newest-gcc"};
  if (wanted.flags.empty())
    wanted.flags = {std::string(AsBuiltWord)};
  for (std::string &flags : wanted.flags)
    flags += own.empty() ? "" : " " + shellJoin(own);
  return wanted;
}

Matrix ExplainInput::matrixOfFindings(Session &session) {
  kernels.reserve(findings.size()); // cells point into it
  std::map<std::string, const Kernel *> loaded;
  Matrix matrix;
  for (const SavedFinding &finding : findings) {
    if (std::ranges::count(matrix.cells, finding.cell.id, &Cell::id) > 0)
      continue;
    if (!loaded.contains(finding.kernel.name))
      loaded[finding.kernel.name] = &kernels.emplace_back(reloadKernel(finding.kernel, path));
    try {
      Matrix one = matrixOf(session, finding, *loaded.at(finding.kernel.name));
      for (const Cell &reference : one.references) { // the cell's own is the last
        const auto same = std::ranges::find(matrix.references, reference.id, &Cell::id);
        one.cells[0].reference = same - matrix.references.begin();
        if (same == matrix.references.end())
          matrix.references.push_back(reference);
      }
      matrix.acrossTargets |= one.acrossTargets;
      matrix.cells.push_back(one.cells[0]);
    } catch (const Error &error) {
      if (findings.size() == 1)
        throw;
      matrix.untested.emplace_back(error.what());
    }
  }
  std::ranges::stable_sort(matrix.cells, {}, &Cell::kernel);
  return matrix;
}

Matrix ExplainInput::load(Session &session, const ExplainFolder &folder, Console &console) {
  if (!findings.empty()) {
    Matrix matrix = matrixOfFindings(session);
    protectKernels(kernels);
    return matrix;
  }
  kernels = {loadKernel(detected ? writeManifest(folder, console) : path, options.kernelSettings)};
  if (!detected && kernels[0].project)
    printRow(console, "Manifest", displayPath(path));
  protectKernels(kernels);
  const MatrixSpec spec = makeMatrixSpec(matrixOptions());
  requireAll = spec.requireAll;
  return expandMatrix(session, spec, kernels);
}

} // namespace wrongcode
