// UBSan and ASan.
#include "support/pattern.h"
#include "toolchain/compiler_family.h"
#include "toolchain/openmp.h"
#include "toolchain/sanitizers.h"
#include "triage/checks/sanitizer.h"

#include <csignal>

namespace wrongcode {
namespace {

FaultKind kindOf(const std::string &headline) {
  constexpr std::array<std::pair<std::string_view, FaultKind>, 34> kinds = {{
      {"signed integer overflow", FaultKind::SignedOverflow},
      {"negation of", FaultKind::SignedOverflow},
      {"division of", FaultKind::SignedOverflow},
      {"shift exponent", FaultKind::OversizedShift},
      {"left shift of", FaultKind::SignedOverflow},
      {"division by zero", FaultKind::DivisionByZero},
      {"outside the range of representable", FaultKind::FloatCastOverflow},
      {"misaligned", FaultKind::MisalignedAccess},
      {"byte alignment", FaultKind::MisalignedAccess},
      {"declared to never be null", FaultKind::NullCheckRemoved},
      {"declared to never return null", FaultKind::FalseFunctionAttribute},
      {"applying non-zero offset", FaultKind::PointerOverflow},
      {"null pointer", FaultKind::NullDereference},
      {"out of bounds", FaultKind::OutOfBounds},
      {"insufficient space", FaultKind::OutOfBounds},
      {"pointer index expression", FaultKind::PointerOverflow},
      {"overflowed to", FaultKind::PointerOverflow},
      {"bool'", FaultKind::InvalidBool},
      {"_Bool'", FaultKind::InvalidBool},
      {"not a valid value", FaultKind::InvalidEnum},
      {"without returning a value", FaultKind::MissingReturn},
      {"unreachable", FaultKind::FalseAssumption},
      {"passing zero to", FaultKind::InvalidBuiltinArgument},
      {"incorrect function type", FaultKind::FunctionTypeMismatch},
      {"does not point to an object of type", FaultKind::WrongDynamicType},
      {"variable length array", FaultKind::InvalidArrayBound},
      {"use-after-", FaultKind::DanglingPointer},
      {"param-overlap", FaultKind::MemcpyOverlap},
      {"-buffer-", FaultKind::OutOfBounds},
      {"unknown-crash", FaultKind::OutOfBounds},
      {"free", FaultKind::InvalidFree},
      {"mismatch", FaultKind::InvalidFree},
      {"initialization-order", FaultKind::InitializationOrder},
      {"odr-violation", FaultKind::Odr},
  }};
  for (const auto &[words, kind] : kinds)
    if (hasText(headline, words))
      return kind;
  return FaultKind::SanitizerReport;
}

FaultKind kindOfUbsan(const SanitizerReport &report) {
  // Clang gives an operator new that may throw the attribute returns_nonnull.
  static const Pattern inOperatorNew(R"(#0 \S+ in operator new)");
  const FaultKind kind = kindOf(report.headline);
  return kind == FaultKind::FalseFunctionAttribute && !inOperatorNew.groupsIn(report.text).empty()
             ? FaultKind::NullFromNew
             : kind;
}

constexpr std::string_view UbsanMarker = "runtime error: ";

/// Adding 0 to null is harmless, and valid in C2y. Clang reports it with the pointer arithmetic that is not.
std::string withoutZeroOffsets(const std::string &log) {
  static const Pattern report(
      R"(^.*runtime error: applying zero offset to null pointer\n([ \t]*(#.*)?\n)*(SUMMARY: .*\n)?)");
  return hasText(log, "applying zero offset") ? report.removeFrom(log) : log;
}

Evidence evidenceOfAsan(const CheckContext &program, const SanitizerRun &run, SanitizerReport report) {
  const std::string &headline = report.headline;
  if (hasText(report.text, " in wrongcode_dereferenceable")) {
    report.excerpt =
        "a pointer parameter of this function is declared dereferenceable for more bytes than it has: " +
        report.excerpt;
    return witnessOf(program, CheckId::Asan, run, report, FaultKind::FalseDereferenceable);
  }
  const std::string said = headline.starts_with("ABRT") ? run.log + run.trial.outcome->out.read() : "";
  if (const size_t at = said.find("Assertion '"); at != std::string::npos) {
    const std::string assertion = firstLine(said.substr(at));
    report.excerpt = "a precondition of the C++ library does not hold: " + assertion;
    return witnessOf(program, CheckId::Asan, run, report,
                     hasText(assertion, "size()") ? FaultKind::OutOfBounds : FaultKind::LibraryPrecondition);
  }
  if (headline.starts_with("ABRT") && program.outcome->ending == Ending{Ending::Kind::Signaled, SIGABRT})
    return {.check = CheckId::Addresses,
            .result = Evidence::Clean,
            .message = "with " + run.config.toolchain->id(),
            .target = run.config.toolchain->target};
  if (headline.starts_with("SEGV") || headline.starts_with("BUS"))
    return witnessOf(program, CheckId::Asan, run, report, FaultKind::InvalidAccess);
  if (kindOf(headline) == FaultKind::SanitizerReport) // a stack that overflows, memory that runs out
    return evidenceOf(CheckId::Addresses, Evidence::NotRun, "it gave up: " + headline);
  return witnessOf(program, CheckId::Asan, run, report, kindOf(headline));
}

std::vector<Evidence> witnessesOfUbsan(const CheckContext &program, SanitizerRun &run) {
  run.log = withoutZeroOffsets(run.log);
  std::vector<Evidence> found;
  static const Pattern alignment(R"((\d+) byte alignment)");
  for (const SanitizerReport &report : findReports(program, run.log, UbsanMarker)) {
    found.push_back(witnessOf(program, CheckId::Ubsan, run, report, kindOfUbsan(report)));
    if (const Strings needed = alignment.groupsIn(report.headline); !needed.empty())
      found.back().alignment = parseNumber<size_t>(needed[1]).value_or(0);
  }
  return found;
}

} // namespace

std::vector<Evidence> checkAddresses(const CheckContext &program, Family family, const std::string &target,
                                     const Toolchain *only) {
  auto run =
      runSanitizer(program, family, target, [&](const Toolchain &toolchain) -> std::optional<BuildConfig> {
        if (only != nullptr && toolchain.version != only->version)
          return std::nullopt;
        BuildConfig config =
            program.forChecking(toolchain, compilerFamily(toolchain.family).addressSanitizerFlags(toolchain) +
                                               Args{"-fsanitize-recover=address"});
        config = hasOpenMpRuntime(toolchain) ? config : withSerialOpenMp(config);
        config.environment = {
            sanitizerOptions(program, "ASAN_OPTIONS",
                             "detect_leaks=0:detect_stack_use_after_return=1:allocator_may_return_null=1:"
                             "halt_on_error=0:handle_abort=1:check_initialization_order=1"),
            "UBSAN_OPTIONS=print_stacktrace=1"};
        return config;
      });
  if (!run)
    return {silenceOf(program, CheckId::Addresses, run)};
  std::vector<Evidence> found = witnessesOfUbsan(program, *run);
  for (const SanitizerReport &report : findReports(program, run->log, "ERROR: AddressSanitizer: ")) {
    Evidence evidence = evidenceOfAsan(program, *run, report);
    // UBSan says better what is wrong with an access, and ASan whose memory it is.
    const auto same = std::ranges::find_if(found, [&](const Evidence &one) {
      return isAtSameLine(one, evidence) &&
             (one.kind == evidence.kind || evidence.kind == FaultKind::InvalidAccess);
    });
    if (same != found.end())
      append(same->related, evidence.related);
    else if (evidence.result != Evidence::Clean || found.empty())
      found.push_back(std::move(evidence));
  }
  return found.empty() ? std::vector{silenceOf(program, CheckId::Addresses, run)} : found;
}

std::vector<Evidence> checkUbsanOnTarget(const CheckContext &program) {
  auto run = runSanitizer(program, Family::Clang, program.target(), [&](const Toolchain &toolchain) {
    return withEnvironment(withSerialOpenMp(program.forChecking(toolchain, ubsanWithGccRuntimeFlags())),
                           "UBSAN_OPTIONS=print_stacktrace=1");
  });
  const std::vector<Evidence> found = run ? witnessesOfUbsan(program, *run) : std::vector<Evidence>();
  return found.empty() ? std::vector{silenceOf(program, CheckId::Ubsan, run)} : found;
}

} // namespace wrongcode
