#include "reduce/draft.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

bool isWordLetter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' ||
         static_cast<unsigned char>(letter) >= 0x80;
}

bool isBlank(char letter) { return std::isspace(static_cast<unsigned char>(letter)) != 0; }

/// Past the string or character literal that starts at `start`; past the quote alone if its line does not close it.
size_t endOfQuoted(std::string_view text, size_t start) {
  for (size_t at = start + 1; at < text.size() && text[at] != '\n'; at += text[at] == '\\' ? 2 : 1)
    if (text[at] == text[start])
      return at + 1;
  return start + 1;
}

size_t endOfToken(std::string_view text, size_t start) {
  if (text[start] == '"' || text[start] == '\'')
    return endOfQuoted(text, start);
  size_t end = start + 1;
  while (isWordLetter(text[start]) && end < text.size() && isWordLetter(text[end]))
    ++end;
  return end;
}

} // namespace

Draft Draft::with(size_t source, std::string text) const {
  Draft changed = *this;
  changed.sources[source].text = std::move(text);
  return changed;
}

size_t Draft::tokens() const {
  size_t count = 0;
  for (size_t i = 0; i < sources.size(); ++i)
    count += countTokens(text(i));
  return count;
}

Digest Draft::key() const {
  Hasher hasher;
  for (size_t i = 0; i < sources.size(); ++i)
    hasher.add(withoutSpacing(text(i)));
  return hasher.add(searchFlags).add(epilogue).add(fmt::format("{} {}", needsInputs, selfChecking)).digest();
}

fs::path reducedFile(const fs::path &output, size_t index, Language language) {
  return index == 0 ? output
                    : fs::path(output).replace_extension(std::to_string(index + 1) + extensionOf(language));
}

Source draftSource(size_t index, Language language, std::string text) {
  return {reducedFile("reduced" + extensionOf(language), index, language), language, std::move(text)};
}

size_t countTokens(std::string_view text) {
  size_t count = 0;
  for (size_t at = 0; at < text.size();) {
    const std::string_view next = text.substr(at, 2);
    if (next == "//")
      at = text.find('\n', at);
    else if (next == "/*")
      at = std::min(text.find("*/", at + 2), text.size()) + 2;
    else if (isBlank(text[at]))
      ++at;
    else
      std::tie(at, count) = std::pair(endOfToken(text, at), count + 1);
  }
  return count;
}

std::string withoutSpacing(std::string_view text) {
  static constexpr std::string_view standAlone = "(){}[];,\n";
  std::string result;
  bool endsAtLineBreak = false;
  for (size_t at = 0; at < text.size();) {
    const size_t next = std::min(text.find_first_not_of(" \t\r\n", at), text.size());
    if (next == at) {
      endsAtLineBreak |= text[at] == '#' || text.substr(at, 2) == "//";
      result += text.substr(at, endOfToken(text, at) - at);
      at = endOfToken(text, at);
      continue;
    }
    if (endsAtLineBreak)
      result += hasText(text.substr(at, next - at), "\n") ? '\n' : ' ';
    else if (!result.empty() && next < text.size() && !contains(standAlone, result.back()) &&
             !contains(standAlone, text[next]))
      result += ' ';
    endsAtLineBreak &= !result.ends_with('\n');
    at = next;
  }
  return result;
}

Setup forDrafts(Setup setup) {
  setup.flags = filterFlags(setup.flags, [](const Flag &flag) {
    return !isPreprocessorFlag(flag) && (!isWarningFlag(flag) || flag[0].starts_with("-Wno-"));
  });
  return setup;
}

Divergence variantOf(const Divergence &original, const Draft &draft) {
  Divergence variant{original.kernel,
                     withFlags(forDrafts(original.cell), draft.searchFlags),
                     withFlags(forDrafts(original.reference), draft.searchFlags),
                     {},
                     {}};
  variant.runsPerTrial = original.runsPerTrial;
  variant.kernel.sources = draft.with(0, draft.text(0) + draft.epilogue).sources;
  KernelOptions &options = variant.kernel.options;
  if (!draft.needsInputs) {
    options.arguments = options.environment = {};
    options.standardInput.reset();
    options.inputs.clear();
  }
  if (draft.selfChecking)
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
