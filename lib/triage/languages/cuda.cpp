#include "triage/pipeline.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

constexpr std::string_view ReportMargin = "========= ";

struct DeviceFault {
  std::string_view start; ///< Of the first line of its report.
  FaultKind kind;
};

constexpr std::array DeviceFaults = {DeviceFault{"Invalid __", FaultKind::OutOfBounds},
                                     DeviceFault{"Error: Race reported", FaultKind::DataRace},
                                     DeviceFault{"ERROR: Race reported", FaultKind::DataRace},
                                     DeviceFault{"Warning: Race reported", FaultKind::DataRace},
                                     DeviceFault{"Use-after-free", FaultKind::DanglingPointer},
                                     DeviceFault{"Use-before-alloc", FaultKind::DanglingPointer},
                                     DeviceFault{"Malloc/Free error", FaultKind::InvalidFree},
                                     DeviceFault{"Uninitialized __", FaultKind::UninitializedRead},
                                     DeviceFault{"Barrier error", FaultKind::DivergentBarrier}};

/// "at kernel(int *)+0x30 in FILE:6", or from older versions "at 0x30 in FILE:6:kernel(int *)". The file may lack its
/// folder, and a race's line ends in "[8 hazards]".
std::optional<Location> locationOnDevice(const CheckContext &program, std::string_view line) {
  const size_t start = line.find(" in ");
  std::optional<size_t> number;
  size_t colon = start;
  while (!number && (colon = line.find(':', std::min(colon, line.size()) + 1)) != std::string_view::npos)
    number = parseNumber<size_t>(line.substr(colon + 1, line.find_first_of(" :", colon + 1) - colon - 1));
  if (!number)
    return std::nullopt;
  std::string file(line.substr(start + 4, colon - start - 4));
  for (const Source &source : program.kernel.sources)
    file = source.path.filename() == file ? source.path.string() : file;
  const bool isToolkits =
      isWithin(fs::path(file).lexically_normal(),
               program.reference.toolchain->compiler.parent_path().parent_path() / "targets");
  return program.isUsersFile(file) && !isToolkits ? std::optional(locationAt(file, *number, 0))
                                                  : std::nullopt;
}

std::optional<Evidence> firstDeviceFault(const CheckContext &program, CheckId check, std::string_view log) {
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
      fault->location = locationOnDevice(program, line);
    if (fault && line.ends_with("is misaligned"))
      fault->kind = FaultKind::MisalignedAccess;
  }
  return fault;
}

Evidence checkOnDevice(const CheckContext &program, CheckId check, const std::string &tool) {
  const auto sanitizer = findComputeSanitizer(*program.reference.toolchain);
  if (!sanitizer)
    return evidenceOf(check, Evidence::NotRun,
                      fmt::format("it is not on the PATH; {}", HowToGetComputeSanitizer));
  BuildConfig config = program.reference;
  append(config.runner.command, {*sanitizer, "--tool", tool, "--print-limit", "1", "--log-file",
                                 "/dev/stderr", "--strip-paths", "no"});
  if (check == CheckId::DeviceMemory) // a call that fails is no fault, and would use up the one report
    append(config.runner.command, {"--report-api-errors", "no", "--track-stream-ordered-races", "all"});
  config.timeout = timeLimitFor(program.session, program.kernel) * 20;
  const Trial trial = program.attempt(config);
  if (const std::string trouble = troubleOf(trial); !trouble.empty())
    return evidenceOf(check, Evidence::NotRun, trouble);
  const std::string log = trial.outcome->err.read();
  if (auto fault = firstDeviceFault(program, check, log)) {
    fault->commands = program.commands(config);
    return fault->location ? *fault
                           : evidenceOf(check, Evidence::OpenQuestion,
                                        "its report names no line of the kernel: " + fault->message);
  }
  if (hasText(log, " SUMMARY: 0 ") && trial.outcome->ending == program.outcome->ending)
    return evidenceOf(check, Evidence::Clean, "on the unoptimised device build");
  const auto lines = split(log, '\n');
  return evidenceOf(check, Evidence::NotRun,
                    "it gave no clean summary" + (lines.size() > 1 ? ": " + abbreviate(lines[1], 200) : ""));
}

CheckResults runCudaChecks(const CheckContext &program, bool thorough) {
  CheckResults checks;
  for (const auto &[check, tool] : {std::pair{CheckId::DeviceMemory, "memcheck"},
                                    {CheckId::DeviceRaces, "racecheck"},
                                    {CheckId::DeviceBarriers, "synccheck"},
                                    {CheckId::DeviceInitialisation, "initcheck"}})
    if (thorough || checks.faults().empty())
      checks.evidence.push_back(checkOnDevice(program, check, tool));
  checks.evidence.push_back(checkReruns(program, checks.monitored));
  return checks;
}

std::optional<Evidence> withholdBlameFromNvcc(TriageContext &context) {
  requireRepeats(context);
  context.ask(CheckId::IndependentCompiler,
              "no check sees undefined arithmetic, aliasing or unset registers in device code, and no "
              "second compiler is asked, so nvcc cannot be blamed");
  return std::nullopt;
}

} // namespace

TriagePipeline cudaPipeline() { return {runCudaChecks, {explainByDeviceArithmetic, withholdBlameFromNvcc}}; }

} // namespace wrongcode
