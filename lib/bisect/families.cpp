#include "bisect/families.h"

namespace wrongcode {

const PassKnowledge &passKnowledge(const Prober &prober) {
  return prober.divergence.cell.toolchain->family == Family::Gcc ? GccPasses : ClangPasses;
}

const FlagKnowledge &flagKnowledge(const Prober &prober) {
  return prober.divergence.cell.toolchain->family == Family::Gcc ? GccFlags : ClangFlags;
}

Boundary bisectFlags(Prober &prober, size_t last, const std::function<Words(size_t)> &flagsAt) {
  return findBoundary(
      last, [&](size_t position) { return prober.test(prober.adding(flagsAt(position))); }, prober.width());
}

size_t findGuiltyStep(Prober &prober, const Words &good, const Words &bad) {
  const size_t sources = prober.divergence.kernel.sources.size();
  if (sources == 1 && !prober.usesLto())
    return 0;
  const auto testFirst = [&](size_t badSteps) {
    if (badSteps > sources)
      return Answer::Bad;
    Kernel kernel = prober.divergence.kernel;
    for (size_t i = 0; i < badSteps; ++i)
      kernel.sources[i].flags = prober.adding(bad).flags;
    return prober.test(kernel, prober.adding(good));
  };
  return findBoundary(sources + 1, testFirst, prober.width()).bad - 1;
}

std::optional<Location> diagnosticPlace(std::string_view line, std::string_view marker) {
  const size_t end = line.find(marker);
  if (end == std::string_view::npos)
    return std::nullopt;
  std::string_view rest = line.substr(0, end);
  const auto takeNumber = [&] {
    const size_t colon = rest.rfind(':');
    const auto number =
        colon == std::string_view::npos ? std::nullopt : parseNumber<size_t>(rest.substr(colon + 1));
    rest = rest.substr(0, colon);
    return number.value_or(0);
  };
  const size_t column = takeNumber();
  const size_t number = takeNumber();
  return number == 0 ? std::nullopt : std::optional(locationAt(std::string(rest), number, column));
}

} // namespace wrongcode
