#include "commands.h"
#include "outputs.h"
#include "report/formats/formats.h"
#include "report/json/output.h"
#include "report/json/saved_findings.h"
#include "support/error.h"

namespace wrongcode {
namespace {

std::string inFormat(const std::string &format, const Report &report, const fs::path &file) {
  if (format == "junit")
    return junitReport(report);
  if (format == "sarif")
    return sarifReport(report);
  if (format == "github")
    return githubAnnotations(report);
  return format == "markdown" ? markdownSummary(report) : htmlPage(report, file);
}

} // namespace

const Strings &reportFormats() {
  static const Strings names = {"junit", "sarif", "markdown", "html", "github", "upstream"};
  return names;
}

int reportCommand(const Options &options) {
  const std::string &file = options.kernels[0];
  if (options.format.empty())
    throw Error("report needs a --format: {}", join(reportFormats(), ", "));
  const std::string format = knownKey(options.format, reportFormats(), "format");
  if (languageOf(file) || isManifest(file) || (format == "upstream" && !isReportName(file)))
    throw Error("{} is not a report; make one with: wrongcode run KERNEL --json report.json", file);
  if (format == "upstream")
    return draftCommand(options);
  if (!options.finding.empty() || options.time || !options.reduced.empty() ||
      !options.matrix.compilers.empty() || !options.common.json.empty())
    throw Error("--finding, --time, --reduced, --cc and --json go with --format upstream only");
  if (languageOf(options.output) || isManifest(options.output))
    throw Error("-o {} is the name of a kernel", options.output);
  checkOutputs();
  removeOlderReports();
  const Report report = readReport(file);
  protectKernelsOf(report, options.output);
  writeOutput(options.output.empty() ? "-" : options.output, inFormat(format, report, file));
  return Success;
}

} // namespace wrongcode
