#include "reduce/candidate.h"

#include "support/c_lexer.h"

#include <fmt/format.h>

namespace wrongcode {

Candidate Candidate::with(size_t source, std::string text) const {
  Candidate changed = *this;
  changed.sources[source].text = std::move(text);
  return changed;
}

size_t Candidate::tokens() const {
  size_t count = 0;
  for (size_t i = 0; i < sources.size(); ++i)
    count += countTokens(sources[i].language == Language::Fortran ? replaceAll(text(i), "//", "+") : text(i));
  return count;
}

Digest Candidate::key() const {
  Hasher hasher;
  for (size_t i = 0; i < sources.size(); ++i)
    hasher.add(withoutSpacing(text(i)));
  return hasher.add(searchFlags).add(epilogue).add(fmt::format("{} {}", needsInputs, selfChecking)).digest();
}

fs::path reducedFile(const fs::path &output, size_t index, Language language) {
  return index == 0 ? output
                    : fs::path(output).replace_extension(std::to_string(index + 1) + extensionOf(language));
}

Source candidateSource(size_t index, Language language, std::string text) {
  return {reducedFile("reduced" + extensionOf(language), index, language), language, std::move(text)};
}

size_t countTokens(std::string_view text) {
  size_t count = 0;
  while (!text.empty())
    count += takeCToken(text).type <= CToken::Punctuation ? 1 : 0;
  return count;
}

std::string withoutSpacing(std::string_view text) {
  static constexpr std::string_view standAlone = "(){}[];,\n";
  std::string result;
  bool endsAtLineBreak = false;
  bool followsSpace = false;
  while (!text.empty()) {
    const CToken token = takeCToken(text);
    if (token.type == CToken::LineEnd && std::exchange(endsAtLineBreak, false))
      result += '\n';
    if (token.type == CToken::LineEnd || token.type == CToken::Blanks) {
      followsSpace = true;
      continue;
    }
    if (std::exchange(followsSpace, false) && !result.empty() &&
        (endsAtLineBreak || (!contains(standAlone, result.back()) && !contains(standAlone, token.text[0]))))
      result += ' ';
    endsAtLineBreak |= token.text == "#" || token.text.starts_with("//");
    result += token.text;
  }
  return result;
}

BuildConfig forCandidates(BuildConfig config) {
  config.flags = filterFlags(config.flags, [](const Flag &flag) {
    return !isPreprocessorFlag(flag) && !flag[0].starts_with("-ffixed-form") &&
           !flag[0].starts_with("-ffixed-line-length") &&
           (!isWarningFlag(flag) || flag[0].starts_with("-Wno-"));
  });
  return config;
}

Divergence variantOf(const Divergence &original, const Candidate &candidate) {
  Divergence variant{original.kernel,
                     withFlags(forCandidates(original.cell), candidate.searchFlags),
                     withFlags(forCandidates(original.reference), candidate.searchFlags),
                     {},
                     {}};
  variant.runsPerTrial = original.runsPerTrial;
  variant.kernel.sources = candidate.with(0, candidate.text(0) + candidate.epilogue).sources;
  KernelOptions &options = variant.kernel.options;
  if (!candidate.needsInputs) {
    options.arguments = options.environment = {};
    options.standardInput.reset();
    options.inputs.clear();
  }
  if (candidate.selfChecking)
    options.compareOnlyEnding();
  return variant;
}

Divergence withFiles(Divergence variant, const std::vector<fs::path> &files) {
  for (size_t i = 0; i < files.size(); ++i)
    variant.kernel.sources[i] = {absoluteFrom(".", files[i]), variant.kernel.sources[i].language};
  variant.kernel.path = variant.kernel.sources[0].path;
  variant.kernel.name = displayPath(variant.kernel.path);
  return variant;
}

} // namespace wrongcode
