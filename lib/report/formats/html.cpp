#include "report/formats/formats.h"
#include "report/json/output.h"
#include "report/json/saved_findings.h"
#include "report/terminal/terminal.h"
#include "support/error.h"
#include "support/once_map.h"
#include "support/resources.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

/// The kernel where it is now, or why its source cannot be shown.
struct FoundKernel {
  std::optional<Kernel> kernel;
  std::string trouble;
};

FoundKernel findKernel(KernelRecord record, const fs::path &report) {
  record.commandLine.clear();
  try {
    return {reloadKernel(record, report), ""};
  } catch (const Error &error) {
    return {std::nullopt, error.what()};
  }
}

/// The lines around the finding's place, or else the start of its kernel.
Json excerptOf(const FoundKernel &found, const CellRecord &example, const Finding &finding) {
  constexpr size_t linesAround = 15;
  constexpr size_t linesFromStart = 200;
  if (!found.kernel)
    return {{"missing", found.trouble}};
  const Kernel &kernel = *found.kernel;
  const auto &location = finding.triage->location;
  fs::path path = kernel.sources.size() == 1 ? kernel.sources[0].path : kernel.path;
  if (location) // both are named from where the run was started
    path =
        location->file.starts_with('/')
            ? fs::path(location->file)
            : (kernel.path / fs::path(location->file).lexically_relative(example.kernel)).lexically_normal();
  if (location && !fs::is_regular_file(path))
    path = location->path;
  const std::string name = location ? location->file : reportedName(path);
  const auto text = fs::is_regular_file(path) ? tryReadFile(path, 64 * MiB) : std::nullopt;
  if (!text)
    return {{"missing", name + " is not here"}};
  const auto lines = split(*text, '\n');
  const size_t first = location ? std::max(location->line, linesAround + 1) - linesAround : 1;
  const size_t last = std::min(location ? location->line + linesAround : linesFromStart, lines.size());
  Args shown;
  for (size_t number = first; number <= last; ++number)
    shown.push_back(printable(abbreviate(lines[number - 1].substr(0, lines[number - 1].find('\r')), 300)));
  return {{"file", name}, {"first", first}, {"lines", shown}, {"of", lines.size()}};
}

} // namespace

std::string htmlPage(const Report &report, const fs::path &file) {
  std::map<std::string, const KernelRecord *> records;
  for (const KernelRecord &kernel : report.kernels)
    records[kernel.name] = &kernel;
  OnceMap<FoundKernel> kernels;
  Json findings = Json::array();
  for (const Finding &finding : report.findings) {
    const CellRecord &example = report.cells[finding.example];
    const FoundKernel &found =
        kernels.get(example.kernel, [&] { return findKernel(*records.at(example.kernel), file); });
    findings.push_back({{"meaning", meaningOf(finding.triage->verdict)},
                        {"excuse", whyItDoesNotFail(finding)},
                        {"source", excerptOf(found, example, finding)}});
  }
  const Json words = {{"result", resultOf(report)}, {"tally", tally(report)}, {"findings", findings}};
  const std::string data =
      fmt::format(R"({{"words": {}, "report": {}}})", compactJson(words), reportJson(report));

  const auto part = [](const char *name) {
    return readFile(resourceFolder() / "page" / name, "page template", MiB);
  };
  const std::string page =
      replaceAll(replaceAll(part("page.html"), "/*STYLE*/", part("page.css")), "/*SCRIPT*/", part("page.js"));
  // In JSON these can only stand in a string, where an escape means the same.
  return replaceAll(page, "/*DATA*/", replaceAll(replaceAll(data, "<", "\\u003c"), "##[", "#\\u0023["));
}

} // namespace wrongcode
