#include "toolchain/nvcc.h"
#include "triage/procedure.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

constexpr std::string_view ReportMargin = "========= ";

struct DeviceFault {
  std::string_view start; ///< Of the first line of its report.
  const char *kind;
};

constexpr std::array DeviceFaults = {
    DeviceFault{"Invalid __", "out-of-bounds"}, DeviceFault{"Error: Race reported", "data-race"},
    DeviceFault{"ERROR: Race reported", "data-race"}, DeviceFault{"Uninitialized __", "uninitialized-read"},
    DeviceFault{"Barrier error", "divergent-barrier"}};

/// "at kernel(int *)+0x30 in FILE:6", or from older versions "at 0x30 in FILE:6:kernel(int *)". The file may lack its
/// folder, and a race's line ends in "[8 hazards]".
std::optional<Location> placeOnDevice(const Subject &subject, std::string_view line) {
  const size_t start = line.find(" in ");
  std::optional<size_t> number;
  size_t colon = start;
  while (!number && (colon = line.find(':', std::min(colon, line.size()) + 1)) != std::string_view::npos)
    number = parseNumber<size_t>(line.substr(colon + 1, line.find_first_of(" :", colon + 1) - colon - 1));
  if (!number)
    return std::nullopt;
  std::string file(line.substr(start + 4, colon - start - 4));
  for (const Source &source : subject.kernel.sources)
    file = source.path.filename() == file ? source.path.string() : file;
  const bool isToolkits =
      isWithin(fs::path(file).lexically_normal(),
               subject.reference.toolchain->compiler.parent_path().parent_path() / "targets");
  return subject.isUsersFile(file) && !isToolkits ? std::optional(locationAt(file, *number, 0))
                                                  : std::nullopt;
}

std::optional<Evidence> firstDeviceFault(const Subject &subject, const std::string &check,
                                         std::string_view log) {
  std::optional<Evidence> fault;
  for (std::string_view line : split(log, '\n')) {
    if (fault && trim(line) == trim(ReportMargin))
      break;
    if (!line.starts_with(ReportMargin))
      continue;
    line.remove_prefix(ReportMargin.size());
    for (const auto &[start, kind] : DeviceFaults)
      if (!fault && line.starts_with(start))
        fault = {check, Evidence::Witness, abbreviate(line, 300), kind};
    if (fault && !fault->location && !hasText(line, "Host Frame"))
      fault->location = placeOnDevice(subject, line);
    if (fault && line.ends_with("is misaligned"))
      fault->kind = "misaligned-access";
  }
  return fault;
}

Evidence checkOnDevice(const Subject &subject, const std::string &tool) {
  const std::string check = "compute-sanitizer " + tool;
  const auto program = findComputeSanitizer(*subject.reference.toolchain);
  if (!program)
    return evidenceOf(check, Evidence::NotRun,
                      fmt::format("it is not on the PATH; {}", HowToGetComputeSanitizer));
  Setup setup = subject.reference;
  append(setup.runner.command, {*program, "--tool", tool, "--print-limit", "1", "--log-file", "/dev/stderr"});
  setup.timeout = timeLimitFor(subject.bench, subject.kernel) * 20;
  const Trial trial = subject.attempt(setup);
  if (const std::string trouble = troubleOf(trial); !trouble.empty())
    return evidenceOf(check, Evidence::NotRun, trouble);
  const std::string log = trial.outcome->err.read();
  if (auto fault = firstDeviceFault(subject, check, log)) {
    fault->commands = subject.commands(setup);
    return fault->location ? *fault
                           : evidenceOf(check, Evidence::Doubt,
                                        "its report names no line of the kernel: " + fault->message);
  }
  if (hasText(log, " SUMMARY: 0 ") && trial.outcome->ending == subject.outcome->ending)
    return evidenceOf(check, Evidence::Clean, "on the unoptimised device build");
  const auto lines = split(log, '\n');
  return evidenceOf(check, Evidence::NotRun,
                    "it gave no clean summary" + (lines.size() > 1 ? ": " + abbreviate(lines[1], 200) : ""));
}

Examination examineCuda(const Subject &subject, bool thorough) {
  Examination examination;
  for (const char *tool : {"memcheck", "racecheck", "synccheck", "initcheck"})
    if (thorough || examination.faults().empty())
      examination.evidence.push_back(checkOnDevice(subject, tool));
  examination.evidence.push_back(checkReruns(subject, examination.monitored));
  return examination;
}

/// A cure is no proof, so the difference also has to be as small as rounding makes it.
std::optional<Evidence> explainByDeviceArithmetic(Inquiry &inquiry) {
  constexpr double mostUlps = 4096;
  if (!inquiry.difference.onlyFloatingPoint || inquiry.betweenReferences)
    return std::nullopt;
  const Words &flags = inquiry.cell.flags;
  const Words exact = filterFlags(flags, std::not_fn(relaxesDeviceArithmetic));
  for (const auto &[kind, stricter] :
       {std::pair{"fma-contraction", withoutContraction(flags)}, {"fast-math", withoutContraction(exact)}}) {
    Setup setup = inquiry.cell;
    setup.flags = stricter;
    if (!inquiry.cures(setup))
      continue;
    const std::string message = "only floating-point values differ, and not with " + join(stricter, " ");
    if (inquiry.difference.ulps.value_or(mostUlps + 1) <= mostUlps)
      return Evidence{"experiment", Evidence::Witness, message, kind, {}, inquiry.subject.commands(setup)};
    inquiry.doubt("experiment", message + "; but they differ by more than rounding usually makes them");
    break;
  }
  return std::nullopt;
}

std::optional<Evidence> withholdBlameFromNvcc(Inquiry &inquiry) {
  requireRepeats(inquiry);
  inquiry.doubt("independent compiler",
                "no check sees undefined arithmetic, aliasing or unset registers in device code, and no "
                "second compiler is asked, so nvcc cannot be blamed");
  return std::nullopt;
}

} // namespace

Procedure cudaProcedure() {
  return {examineCuda,
          {{"floating-point", explainByDeviceArithmetic}, {"miscompile", withholdBlameFromNvcc}}};
}

} // namespace wrongcode
