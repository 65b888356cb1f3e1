#include "bisect/families.h"

#include "toolchain/compiler_family.h"

namespace wrongcode {

const PassKnowledge &passKnowledge(const BisectContext &context) {
  return rowFor<PassKnowledge>(context.divergence.cell.toolchain->family,
                               {{Family::Gcc, &GccPasses}, {Family::Clang, &ClangPasses}});
}

const FlagKnowledge &flagKnowledge(Family family) {
  return rowFor<FlagKnowledge>(family, {{Family::Gcc, &GccFlags}, {Family::Clang, &ClangFlags}});
}

Boundary bisectFlags(BisectContext &context, size_t last, const std::function<Args(size_t)> &flagsAt) {
  return findBoundary(
      last, [&](size_t position) { return context.test(context.adding(flagsAt(position))); },
      context.width());
}

size_t findGuiltyStep(BisectContext &context, const Args &good, const Args &bad) {
  const size_t sources = context.divergence.kernel.sources.size();
  if (sources == 1 && !context.usesLto())
    return 0;
  const auto testFirst = [&](size_t badSteps) {
    if (badSteps > sources)
      return Answer::Bad;
    Kernel kernel = context.divergence.kernel;
    for (size_t i = 0; i < badSteps; ++i)
      kernel.sources[i].flags = context.adding(bad).flags;
    return context.test(kernel, context.adding(good));
  };
  return findBoundary(sources + 1, testFirst, context.width()).bad - 1;
}

std::optional<Location> diagnosticLocation(std::string_view line, std::string_view marker) {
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
