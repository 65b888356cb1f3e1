#include "kernel/plain_sources.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Of -fX and -fno-X the last counts, and of two equal search paths the first.
void addLast(std::vector<Flag> &flags, const Flag &flag) {
  const auto switchOf = [](const Flag &one) { return replaceAll(one[0], "-fno-", "-f"); };
  if (flag[0].starts_with("-f"))
    std::erase_if(flags, [&](const Flag &earlier) { return switchOf(earlier) == switchOf(flag); });
  addOnce(flags, flag);
}

} // namespace

BuildConfig PlainSources::forCell(BuildConfig config) const {
  config.flags = withOwnFlags(config.flags, optimisation, std::exchange(config.asBuilt, false));
  return withFlags(std::move(config), flags);
}

BuildConfig PlainSources::forReference(BuildConfig config) const {
  return config.asBuilt ? withFlags(forCell(std::move(config)), {"-ffp-contract=off"})
                        : withFlags(std::move(config), flags);
}

PlainSources plainSourcesOf(const Kernel &kernel, const std::vector<size_t> &sources, size_t guilty) {
  PlainSources plain{{}, {}, filterFlags(kernel.sources[guilty].ownFlags, isOptimisation)};
  std::vector<Flag> shared;
  for (const size_t index : sources) {
    const Source &source = kernel.sources[index];
    std::string stub;
    for (const Flag &flag : groupFlags(source.ownFlags))
      if (const std::string directive = directiveFor(flag);
          !directive.empty() && source.language != Language::Fortran)
        stub += directive;
      else if (!isWarningFlag(flag) && !flag[0].starts_with("-g") && !isOptimisation(flag))
        addLast(shared, flag);
    plain.texts.push_back(fmt::format("{}#include \"{}\"\n", stub, source.path.string()));
  }
  for (const Flag &flag : shared)
    append(plain.flags, flag);
  return plain;
}

std::string directiveFor(const Flag &flag) {
  const std::string word = join(flag, "");
  if (word.starts_with("-D")) {
    const size_t equals = word.find('=');
    return fmt::format("#define {} {}\n", word.substr(2, equals - 2),
                       equals == std::string::npos ? "1" : word.substr(equals + 1));
  }
  if (word.starts_with("-U"))
    return fmt::format("#undef {}\n", word.substr(2));
  for (const std::string_view option : {"-include", "-imacros"})
    if (word.starts_with(option))
      return fmt::format("#include \"{}\"\n", word.substr(option.size()));
  return "";
}

} // namespace wrongcode
