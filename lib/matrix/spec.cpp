#include "matrix/spec.h"

#include "matrix/config.h"
#include "support/error.h"
#include "support/shell.h"
#include "toolchain/runner.h"
#include "toolchain/target.h"

namespace wrongcode {

FlagSet parseFlagSet(const MatrixSpec &spec, const std::string &text, const fs::path &base) {
  FlagSet set;
  for (const Flag &flag : groupFlags(withResponseFilesRead(splitWords(text), base))) {
    const auto named = spec.flagSets.find(lowerCase(flag[0]));
    if (named != spec.flagSets.end()) {
      set.name = trim(text) == flag[0] ? named->first : "";
      append(set.flags, named->second);
      continue;
    }
    if (startsWithAny(flag[0], Args{"num_", "enable_fp_fusion=", "ptx_options="})) { // as Triton spells them
      const size_t end = std::min(flag[0].find('='), flag[0].size());
      set.flags.push_back("--" + replaceAll(flag[0].substr(0, end), "_", "-") + flag[0].substr(end));
      continue;
    }
    if (lowerCase(flag[0]) == AsBuiltWord) {
      set.flags.emplace_back(AsBuiltWord);
      continue;
    }
    if (!flag[0].starts_with('-') && !flag[0].starts_with('@') && !fs::is_regular_file(base / flag[0])) {
      Strings known = {"-" + flag[0], std::string(AsBuiltWord)};
      for (const auto &[name, flags] : spec.flagSets)
        known.insert(known.begin(), name);
      throw Error("'{}' is neither a flag nor a flag set; {}", flag[0], suggestion(flag[0], known));
    }
    append(set.flags, userFlags(flag, base));
  }
  return set;
}

std::string parseCompiler(const std::string &text, const fs::path &base) {
  return hasText(text, "/") ? absoluteFrom(base, text).string() : std::string(trim(text));
}

std::string parseMarch(const std::string &text) {
  std::string name = lowerCase(trim(text));
  name.erase(0, namesCpu(name) ? name.find('=') + 1 : 0);
  return name == "none" ? "" : name;
}

Args parseRunner(const std::string &text, const fs::path &base, std::string_view what) {
  Args command = splitWords(text);
  if (command.empty())
    return command;
  const auto program = findProgram(parseCompiler(command[0], base));
  if (!program)
    throw Error("the {} '{}' is not a program that can be found", what, command[0]);
  command[0] = *program;
  // It starts in a scratch folder, so `sh ./run.sh` would not find its script.
  for (std::string &word : command)
    if (std::error_code ignored;
        word.find_first_of("./") != std::string::npos && fs::exists(base / word, ignored))
      word = absoluteFrom(base, word);
  return command;
}

Args parseReferenceFlags(const std::string &text, const fs::path &base) {
  Args flags = userFlags(splitWords(text), base);
  std::ranges::replace_if(
      flags, [](const std::string &word) { return lowerCase(word) == AsBuiltWord; }, AsBuiltWord);
  const bool settlesContraction = hasFlagStarting(flags, "-ffp-contract") || contains(flags, AsBuiltWord);
  return flags + (settlesContraction ? Args() : Args{"-ffp-contract=off"});
}

MatrixSpec makeMatrixSpec(const MatrixOptions &options) {
  const bool namesAnAxis = !options.compilers.empty() || !options.flags.empty() || !options.marches.empty() ||
                           !options.targets.empty() || !options.vectorBits.empty() || !options.runner.empty();
  MatrixSpec spec;
  if (!options.config.empty() || !namesAnAxis)
    spec = readConfig(options.config.empty() ? shippedConfig(options.acrossTargets ? "distro" : "default")
                                             : findConfig(options.config));

  if (!options.compilers.empty())
    spec.compilers =
        parseEach(options.compilers, [](const std::string &text) { return parseCompiler(text, "."); });
  if (!options.flags.empty())
    spec.flags = {
        parseEach(options.flags, [&](const std::string &text) { return parseFlagSet(spec, text, "."); })};
  if (!options.marches.empty())
    spec.marches = {parseEach(options.marches, parseMarch)};
  if (!options.targets.empty())
    spec.targets = parseEach(options.targets, parseTarget);
  if (!options.vectorBits.empty())
    spec.vectorBits = parseEach(options.vectorBits, parseVectorBits);
  if (!options.runner.empty())
    spec.runner = parseRunner(options.runner, ".");
  if (!options.referenceCompiler.empty())
    spec.referenceCompiler = parseCompiler(options.referenceCompiler, ".");
  if (!options.referenceFlags.empty())
    spec.referenceFlags = parseReferenceFlags(options.referenceFlags, ".");
  append(spec.commonFlags, userFlags(options.commonFlags, "."));
  for (const auto &[key, values] : {std::pair("cc", &options.compilers),
                                    {"flags", &options.flags},
                                    {"march", &options.marches},
                                    {"target", &options.targets},
                                    {"vector_bits", &options.vectorBits}})
    if (!values->empty())
      spec.named.insert(key);
  spec.requireAll |= options.requireAll;
  spec.allowSkipped = options.allowSkipped;
  spec.acrossTargets |= options.acrossTargets;
  if (spec.acrossTargets && spec.targets.empty())
    spec.targets = knownTargets();
  if (spec.acrossTargets && spec.targets.size() == 1)
    addOnce(spec.targets, hostTarget());
  if (spec.requireAll && spec.allowSkipped)
    throw Error("--allow-skipped cannot go with {}",
                options.requireAll ? "--require-all" : "the config's require_all");

  for (const Flag &flag : groupFlags(spec.commonFlags))
    if (hasProperty(flag, flag_is::Level))
      throw Error("{0} among the flags for every build would make each cell the same as its reference; use "
                  "--flags={0}",
                  flag[0]);
  return spec;
}

} // namespace wrongcode
