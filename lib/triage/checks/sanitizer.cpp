#include "triage/checks/sanitizer.h"

#include <fmt/format.h>
#include <set>

namespace wrongcode {
namespace {

/// Reads "/path/file.c:12:3" or "/path/file.c:12" at the start of `text`.
std::optional<Location> usersLocation(const CheckContext &program, std::string_view text) {
  for (size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
    const auto numbers = split(text.substr(colon + 1, text.find(' ', colon) - colon - 1), ':');
    const auto line = numbers.empty() ? std::nullopt : parseNumber<size_t>(numbers[0]);
    if (const std::string file(text.substr(0, colon)); line > 0U && program.isUsersFile(file))
      return locationAt(file, *line, numbers.size() > 1 ? parseNumber<size_t>(numbers[1]).value_or(0) : 0);
  }
  return std::nullopt;
}

std::optional<Location> locationInFrame(const CheckContext &program, std::string_view frame) {
  const size_t start = frame.find(" /");
  return start == std::string_view::npos ? std::nullopt : usersLocation(program, frame.substr(start + 1));
}

void addStacks(const CheckContext &program, SanitizerReport &report) {
  size_t stacks = 0;
  for (const std::string_view line : split(report.text, '\n')) {
    stacks += trim(line).starts_with("#0 ") ? 1 : 0;
    const auto location = trim(line).starts_with('#') ? locationInFrame(program, line) : std::nullopt;
    if (location && stacks == 1)
      report.callers.push_back(*location);
    else if (location && report.owners.size() + 1 < stacks)
      report.owners.push_back(*location);
  }
  constexpr std::string_view ofGlobal = "' defined in '";
  const size_t at = report.text.find(ofGlobal);
  const std::string rest = at == std::string::npos ? "" : report.text.substr(at + ofGlobal.size());
  if (const auto definition = usersLocation(program, rest.substr(0, rest.find("' ("))))
    report.owners.push_back(*definition);
}

bool lacksRuntime(const Trial &trial) {
  const std::string messages = trial.built() ? "" : trial.steps.back().err.read();
  return std::ranges::any_of(split(messages, '\n'), [](std::string_view line) {
    return hasAnyText(line, Args{"libclang_rt", "san_preinit", "san:", "-fsanitize="}) &&
           hasAnyText(line, Strings{"No such file", "cannot find", "unsupported", "unrecognized"});
  });
}

/// Whether a sanitizer sees a fault may be chance too, so a kernel that asks for many runs gets some here.
void repeatUntilReport(const CheckContext &program, SanitizerRun &run) {
  constexpr size_t leastRuns = 20;
  const auto reports = [](const std::string &log) {
    return hasText(log, "Sanitizer") || hasText(log, "runtime error: ");
  };
  const auto start = std::chrono::steady_clock::now();
  for (size_t i = 1; i < program.kernel.options.runs() && run.trial.outcome && !reports(run.log) &&
                     !run.trial.outcome->ending.hitLimit();
       ++i) {
    if (std::chrono::steady_clock::now() - start > Seconds(i < leastRuns ? 30 : 3))
      return;
    BuildConfig config = run.config;
    config.fresh = true;
    if (program.kernel.options.stress && program.usesOpenMp() && i % 2 == 1 &&
        !hasFlagStarting(program.kernel.options.environment, "OMP_NUM_THREADS="))
      config.environment.emplace_back("OMP_NUM_THREADS=4");
    const Trial trial = tryKernel(program.session, program.kernel, config);
    const std::string log = trial.outcome ? trial.outcome->err.read() : "";
    if (reports(log) ||
        (program.same(program.outcome, trial.outcome) && !program.same(program.outcome, run.trial.outcome)))
      run = {config, trial, log};
  }
}

} // namespace

std::optional<SanitizerReport> findReport(const CheckContext &program, std::string_view log,
                                          std::string_view marker) {
  constexpr size_t mostStacks = 2;
  const size_t at = log.find(marker);
  if (at == std::string_view::npos)
    return std::nullopt;
  const std::string_view before = log.substr(0, at).substr(log.rfind('\n', at) + 1);
  const size_t next = log.find(marker, at + marker.size());
  const std::string_view text =
      log.substr(at + marker.size(), std::min(next, log.find("\nSUMMARY", at)) - at - marker.size());
  const auto lines = split(text, '\n');
  SanitizerReport report;
  report.text = text;
  addStacks(program, report);
  report.headline = lines.empty()
                        ? ""
                        : trim(lines[0].substr(0, std::min({lines[0].find(" at pc "), lines[0].find(" (pc "),
                                                            lines[0].find(" (pid=")})));
  report.location = usersLocation(program, before.substr(std::min(before.find('/'), before.size())));
  report.excerpt = report.headline;

  std::string_view heading;
  size_t stacks = 0;
  bool wanted = !report.location;
  for (size_t i = 1; i < lines.size() && stacks < mostStacks; ++i) {
    const std::string_view line = trim(lines[i]);
    if (!line.starts_with('#')) {
      heading = line.starts_with("==")
                    ? ""
                    : line.substr(0, std::min({line.find(" by thread"), line.find(" of thread"),
                                               line.find(" thread T")}));
      wanted = (wanted || (stacks > 0 && !line.empty())) && !hasText(line, "was stored to memory");
    } else if (const auto location = wanted ? locationInFrame(program, line) : std::nullopt) {
      report.location = report.location ? report.location : location;
      if (heading.ends_with(':'))
        heading.remove_suffix(1);
      report.excerpt +=
          fmt::format("{}{} at {}:{}", heading.empty() ? "" : "; ", heading, location->file, location->line);
      wanted = false;
      ++stacks;
    }
  }
  return report;
}

std::vector<SanitizerReport> findReports(const CheckContext &program, std::string_view log,
                                         std::string_view marker) {
  constexpr size_t mostRead = 1000;
  std::vector<SanitizerReport> reports;
  std::set<std::tuple<std::string, size_t, std::string>> seen;
  for (size_t at = log.find(marker), count = 0; at != std::string_view::npos && count < mostRead;
       at = log.find(marker, log.find('\n', at)), ++count) {
    SanitizerReport report = findReport(program, log.substr(log.rfind('\n', at) + 1), marker).value();
    const Location where = report.location.value_or(Location());
    if (seen.emplace(where.file, where.line, report.headline.substr(0, report.headline.find(' '))).second)
      reports.push_back(std::move(report));
  }
  return reports;
}

std::optional<SanitizerRun>
runSanitizer(const CheckContext &program, Family family, const std::string &target,
             const std::function<std::optional<BuildConfig>(const Toolchain &)> &prepare) {
  std::optional<SanitizerRun> run;
  const auto worksWith = [&](const Toolchain *toolchain) {
    auto config = prepare(*toolchain);
    // Only the helper can have IR instrumented, and only for the runtime of its own Clang.
    if (!config || (program.kernel.language() == Language::Ir &&
                    (config->frontEnd == nullptr || toolchain != program.checkers.helpersClang(target))))
      return false;
    const Trial trial = program.attempt(*config);
    if (!run || !lacksRuntime(trial))
      run = {*config, trial, trial.outcome ? trial.outcome->err.read() : ""};
    return !lacksRuntime(trial);
  };
  const Toolchain *first = program.firstChecker(family, target);
  if (first != nullptr && !worksWith(first))
    for (const Toolchain *other : program.allCheckers(family, target))
      if (other != first && worksWith(other))
        break;
  if (run)
    repeatUntilReport(program, *run);
  return run;
}

std::string sanitizerOptions(const CheckContext &program, std::string_view variable,
                             std::string_view options) {
  const auto symbolizer = program.checkers.llvmProgram("llvm-symbolizer");
  return fmt::format("{}={}{}", variable, options,
                     symbolizer ? ":external_symbolizer_path=" + symbolizer->string() : "");
}

Evidence witnessOf(const CheckContext &program, CheckId check, const SanitizerRun &run,
                   const SanitizerReport &report, FaultKind kind) {
  if (!report.location)
    return evidenceOf(check, Evidence::NotRun, "its report names no line of the kernel: " + report.headline);
  Evidence witness{check, Evidence::Witness, report.excerpt,
                   kind,  report.location,   program.commands(run.config)};
  witness.related = report.owners;
  // What a stray write or a dead frame meets depends on how each caller is compiled.
  if (kind == FaultKind::DanglingPointer || hasText(report.text, "\nWRITE of size"))
    append(witness.related, report.callers);
  return witness;
}

Evidence silenceOf(const CheckContext &program, CheckId check, const std::optional<SanitizerRun> &run) {
  if (!run)
    return evidenceOf(check, Evidence::NotRun, "no compiler here has it");
  const Toolchain &toolchain = *run->config.toolchain;
  if (lacksRuntime(run->trial))
    return evidenceOf(check, Evidence::NotRun,
                      fmt::format("{} lacks its runtime{}", toolchain.id(),
                                  toolchain.family == Family::Clang
                                      ? "; install libclang-rt-" + toolchain.major() + "-dev"
                                      : ""));
  if (const std::string trouble = troubleOf(run->trial); !trouble.empty())
    return {.check = check,
            .result = Evidence::NotRun,
            .message = fmt::format("{}, with {}", trouble, toolchain.id()),
            .didNotBuild = !run->trial.built() && !crashedCompiler(run->trial)};
  const Ending &ending = run->trial.outcome->ending;
  if (run->log.size() >= LongestErrorKept)
    return evidenceOf(check, Evidence::NotRun, "a report would be lost among the kernel's standard error");
  if (const size_t at = run->log.find("Sanitizer"); at != std::string::npos)
    return evidenceOf(check, Evidence::NotRun,
                      "it gave up, saying: " +
                          abbreviate(firstLine(run->log.substr(run->log.find_last_of("\n ", at) + 1)), 200));
  if (!program.ranToEnd(toolchain, ending))
    return evidenceOf(check, Evidence::NotRun,
                      "unlike the reference, the checked program " + endingInWords(ending));
  Evidence clean = evidenceOf(check, Evidence::Clean, "with " + toolchain.id());
  clean.target = toolchain.target;
  if (toolchain.target == program.target())
    clean.outcome = run->trial.outcome;
  return clean;
}

} // namespace wrongcode
