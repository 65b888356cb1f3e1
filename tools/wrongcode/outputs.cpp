#include "outputs.h"

#include "hunt/hunt.h"
#include "kernel/includes.h"
#include "kernel/project/tree.h"
#include "report/formats/formats.h"
#include "report/json/output.h"
#include "support/error.h"

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

namespace wrongcode {
namespace {

/// Also of a document that breaks off. Values are dropped as they are read, for a report can be large.
Strings topLevelKeysOf(const fs::path &file) {
  Strings keys;
  const auto collect = [&](int depth, Json::parse_event_t event, const Json &value) {
    if (depth == 1 && event == Json::parse_event_t::key)
      keys.push_back(value);
    return depth == 0;
  };
  std::ifstream stream(file);
  std::ignore = Json::parse(stream, collect, false, true);
  return keys;
}

bool hasAnyKey(const Strings &keys, const Strings &wanted) {
  return std::ranges::find_first_of(keys, wanted) != keys.end();
}

bool isJsonReport(const Strings &keys) {
  return contains(keys, "schema_version") &&
         hasAnyKey(keys, {"wrongcode_version", "cell", "findings", "capabilities"});
}

/// What the file is, if it is one that other jobs of wrongcode's read; empty otherwise.
std::string kindOfInput(const fs::path &file, const Strings &keys) {
  if (isJsonReport(keys))
    return file.filename() == HuntReportName && contains(keys, "hunt") &&
                   fs::exists(file.parent_path() / ".lock")
               ? "the state of a hunt"
               : "";
  if (isManifest(file) || hasAnyKey(keys, {"sources", "run"}))
    return "a manifest";
  if (contains(keys, "entries"))
    return "a baseline";
  return hasAnyKey(keys, {"cc", "flags", "march", "target", "flag_sets", "common_flags"}) ? "a config" : "";
}

bool isShardReport(const fs::path &file) {
  try {
    const Json report = Json::parse(tryReadFile(file).value_or(""));
    return report.contains("shard") || report.at("hunt").at("shard").at("count") > 1;
  } catch (const Json::exception &) {
    return false;
  }
}

enum class ReportKind : uint8_t { Json, MergedJson, OtherFormat };

/// A glob after an option whose value was forgotten, as in `--json *.c`, names a file that the job never reads.
/// So a file that is no report is only replaced if it has the name of one.
void claimReport(const std::string &option, const std::string &path, ReportKind kind) {
  if (path.empty() || path == "-")
    return;
  if (!replacesFile(path))
    return claimOutput(option, path);
  const fs::path file = writeTarget(path);
  const Strings keys = topLevelKeysOf(file);
  const bool isJson = kind != ReportKind::OtherFormat;
  const bool isReport = isJson ? isJsonReport(keys) : isFormattedReport(tryReadFile(file, 4096).value_or(""));
  const bool isEmpty = fs::is_empty(file) && !languageOf(file);
  std::string loss = kindOfInput(file, keys);
  if (kind == ReportKind::MergedJson && isReport && isShardReport(file))
    loss = "a shard";
  else if (!isJson && isJsonReport(keys))
    loss = "a JSON report";
  else if (loss.empty() && !languageOf(file) && !isReport &&
           (isCodeOrRecipe(file) || file.filename() == "compile_commands.json"))
    loss = "a file of a build";
  else if (loss.empty() && !isReport && !isEmpty && lowerCase(file.extension().string()) != ".json")
    loss = "a file that is no report";
  if (!loss.empty())
    throw Error("{} {} would overwrite {}; choose another name", option, path, loss);
  claimOutput(option, path, isReport ? Existing::OlderReport : isEmpty ? Existing::Empty : Existing::Unknown);
}

void protectPath(const fs::path &path) {
  if (std::error_code ignored; fs::is_directory(path, ignored))
    protectFolder(path);
  else
    protectInput(path);
}

/// Children run in scratch folders, so only an absolute path leads to the user's files: "/a", "@/a", "--b=/a".
void protectPathsIn(const Args &words) {
  for (const std::string &word : words)
    if (const size_t slash = word.find('/'); slash != std::string::npos)
      protectInput(word.substr(slash));
}

void protectIncludes(const Kernel &kernel, const Args &flags) {
  if (mayReplaceUnknownFile())
    std::ranges::for_each(includesNamedIn(kernel, flags), protectInput);
}

void protectKernel(const Kernel &kernel) {
  const KernelOptions &options = kernel.options;
  protectInput(options.standardInput.value_or(""));
  for (const KernelInput &input : options.inputs)
    protectPath(input.path);
  protectPathsIn(options.arguments + options.environment + options.flags);
  protectIncludes(kernel, options.flags);
  if (!kernel.project)
    return;
  protectFolder(kernel.project->directory);
  for (const Args &command : kernel.project->build)
    protectPathsIn(command);
  protectPathsIn(kernel.project->run);
}

bool isHuntsOwnReport(const Options &options) {
  return options.command == "hunt" &&
         isSameFile(options.common.json, fs::path(options.output) / HuntReportName);
}

} // namespace

void claimReports(const Options &options) {
  for (const std::string &file :
       options.kernels + Strings{options.matrix.config, options.reduced, options.baseline})
    protectInput(file);
  for (const Setting &setting : options.kernelSettings)
    if (setting.key == "stdin" || setting.key == "input")
      protectPath(setting.value);

  const std::string &json = options.common.json;
  if (!json.empty() && !options.baseline.empty() && isSameFile(json, options.baseline))
    throw Error("--json {} would overwrite the baseline", json);
  if (!isHuntsOwnReport(options))
    claimReport("--json", json, options.command == "merge" ? ReportKind::MergedJson : ReportKind::Json);
  if (options.command == "report" && lowerCase(options.format) != "upstream")
    claimReport("-o", options.output, ReportKind::OtherFormat);
  if (options.updateBaseline && !options.baseline.empty())
    claimOutput("--baseline", options.baseline, Existing::State);
}

void claimReportsNamedIn(const Args &arguments) {
  Args words;
  for (const std::string &word : arguments) {
    const size_t equals = word.starts_with("--") ? word.find('=') : std::string::npos;
    append(words, equals == std::string::npos ? Strings{word}
                                              : Strings{word.substr(0, equals), word.substr(equals + 1)});
  }
  Options options;
  options.command = words.empty() ? "" : words[0];
  // For the others, `--json report.json` without an operand may have been meant to read that report.
  const bool writesReport = contains(Args{"run", "explain", "check", "merge", "hunt"}, options.command);
  for (size_t i = 1; i < words.size(); ++i)
    if (words[i - 1] == "--json" && writesReport)
      options.common.json = words[i];
    else if (words[i - 1] == "-o" || words[i - 1] == "--output-file")
      options.output = words[i];
    else
      options.kernels.push_back(words[i]);
  if (options.command == "merge" && options.kernels.size() < 2) // one is `--json` itself
    return;
  try {
    claimReports(options);
  } catch (const std::exception &) { // NOLINT(bugprone-empty-catch): the command line's own error says more
  }
}

void protectKernels(const std::vector<Kernel> &kernels) {
  std::ranges::for_each(kernels, protectKernel);
  checkOutputs();
  removeOlderReports();
}

void protectKernelsOf(const Report &report, const std::string &output) {
  if (!replacesFile(output))
    return;
  for (const KernelRecord &record : report.kernels)
    for (const fs::path &path : {record.path, fs::path(record.name)})
      try {
        protectKernel(loadKernel(path, {}));
      } catch (const Error &) { // NOLINT(bugprone-empty-catch): the report may come from another machine
      }
  checkOutputs();
}

void protectMatrix(const Matrix &matrix) {
  std::set<std::string> words;
  for (const std::vector<Cell> *cells : {&matrix.cells, &matrix.references})
    for (const Cell &cell : *cells) {
      words.insert(cell.config.flags.begin(), cell.config.flags.end());
      words.insert(cell.config.runner.command.begin(), cell.config.runner.command.end());
      words.insert(cell.config.toolchain->cDriver);
    }
  protectPathsIn({words.begin(), words.end()});
  for (const Cell &reference : matrix.references)
    protectIncludes(*reference.kernel, reference.config.flags);
  checkOutputs();
}

} // namespace wrongcode
