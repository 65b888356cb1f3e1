#include "report/upstream_text.h"

#include "report/markup.h"
#include "report/scripts.h"
#include "support/shell.h"
#include "toolchain/target.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

constexpr size_t MostBytesQuoted = 20'000; // Bugzilla takes 65,535 in a comment

class Page {
public:
  explicit Page(bool isMarkdown) : isMarkdown(isMarkdown) {}

  void field(std::string_view name, const std::string &value) {
    text += isMarkdown ? fmt::format("- **{}:** {}\n", name, value) : fmt::format("{}: {}\n", name, value);
  }
  void heading(std::string_view name) {
    text += isMarkdown ? fmt::format("\n### {}\n\n", name) : fmt::format("\n== {} ==\n\n", name);
  }
  void line(const std::string &prose) { text += prose + "\n"; }
  void item(const std::string &prose) { line("- " + prose); }

  void block(std::string_view content, std::string_view language = "") {
    const std::string shown =
        printable(abbreviate(content.substr(0, content.find_last_not_of('\n') + 1), MostBytesQuoted));
    text += isMarkdown ? markdownBlock(shown, language) : shown + "\n";
  }

  [[nodiscard]] std::string code(const std::string &words) const {
    return isMarkdown ? markdownCode(words) : printable(words);
  }

  std::string text;

private:
  bool isMarkdown;
};

const Toolchain &toolchainOf(const Dossier &dossier) { return *dossier.divergence.cell.toolchain; }

std::string gccComponent(const Dossier &dossier) {
  const auto &pass = dossier.bisection.pass;
  const std::string said = dossier.divergence.result.crashSignature + (pass ? join(pass->good, " ") : "");
  if ((pass && pass->name == "expand") || hasText(said, "pass: expand"))
    return "middle-end";
  if ((pass && pass->inBackEnd) || hasText(said, "RTL pass"))
    return hasText(said, "extract_insn") ? "target" : "rtl-optimization";
  if (hasText(said, "IPA pass") ||
      (pass && !pass->good.empty() && pass->good[0].starts_with("-fdisable-ipa-")))
    return "ipa";
  if (pass || hasText(said, "GIMPLE pass"))
    return "tree-optimization";
  if (dossier.divergence.isCrash() && !dossier.divergence.expected)
    return linkLanguage(dossier.divergence.kernel.sources) == Language::C ? "c" : "c++";
  return "middle-end";
}

std::string gccKeyword(const Divergence &divergence) {
  if (!divergence.isCrash())
    return "wrong-code";
  if (divergence.result.crashKind == "internal-error")
    return "ice-on-valid-code";
  return divergence.result.crashKind == "compile-time-limit" ? "compile-time-hog" : "memory-hog";
}

Words llvmLabels(const Dossier &dossier) {
  const Divergence &divergence = dossier.divergence;
  Words labels = {!divergence.isCrash()                             ? "miscompilation"
                  : divergence.result.crashKind == "internal-error" ? "crash"
                                                                    : "slow-compile"};
  const auto &pass = dossier.bisection.pass;
  const std::string &target = toolchainOf(dossier).target;
  if ((pass && pass->inBackEnd) || hasText(divergence.result.crashSignature, "error in backend"))
    return labels + Words{target == "x86_64"    ? "backend:X86"
                          : target == "aarch64" ? "backend:AArch64"
                                                : "backend:RISC-V"};
  if (!pass)
    return labels;
  const std::string name = lowerCase(pass->name);
  return labels + Words{hasText(name, "slp")           ? "llvm:SLPVectorizer"
                        : hasText(name, "vectorize")   ? "vectorizers"
                        : hasText(name, "instcombine") ? "llvm:instcombine"
                                                       : "llvm:optimizations"};
}

std::string versionList(const Dossier &dossier, VersionResult::Answer answer) {
  const Words versions = familyVersions(dossier, answer);
  return versions.empty() ? "none of those tried" : join(versions, ", ");
}

void writeFields(Page &page, const Dossier &dossier) {
  const Toolchain &toolchain = toolchainOf(dossier);
  if (toolchain.family == Family::Gcc) {
    page.field("Summary", upstreamTitle(dossier));
    page.field("Product", "gcc");
    page.field("Component", gccComponent(dossier));
    page.field("Keywords", gccKeyword(dossier.divergence));
  } else {
    page.line("# " + upstreamTitle(dossier) + "\n");
    page.field("Labels", join(llvmLabels(dossier), ", "));
  }
  page.field("Version", toolchain.version);
  page.field("Host", targetTriple(hostTarget()));
  page.field("Target", targetTriple(toolchain.target));
  page.field("Known to fail", versionList(dossier, VersionResult::Bad));
  page.field("Known to work", versionList(dossier, VersionResult::Good));
}

std::string transcript(const Kernel &kernel, const Setup &setup, const std::string &program,
                       const Outcome &outcome) {
  const std::string printed = abbreviate(firstLines(outcome.out.read(), 20), 2000);
  return fmt::format("$ {}\n{}{}({})", join(commandsOf(kernel, setup, program).all(), "\n$ "), printed,
                     printed.empty() || printed.ends_with('\n') ? "" : "\n", toString(outcome.ending));
}

void writeFault(Page &page, const Dossier &dossier) {
  const Divergence &divergence = dossier.divergence;
  const Kernel kernel = seenFromItsFolder(divergence.kernel);
  page.heading("Reproducer");
  for (size_t i = 0; i < dossier.sources.size(); ++i) {
    page.line((i == 0 ? "" : "\n") + page.code(dossier.sources[i].name) + ":\n");
    page.block(dossier.sources[i].text, extensionOf(kernel.sources[i].language).substr(1));
  }
  // An abort does not tell how far off the result is.
  const auto writeValue = [&](std::string Difference::Value::*side) {
    if (!dossier.checkedValue)
      return;
    page.line("\nBefore the check was put in, it printed:\n");
    page.block(*dossier.checkedValue.*side);
  };
  page.heading("Expected");
  if (divergence.isCrash())
    page.line("It compiles.");
  else
    page.block(transcript(kernel, divergence.reference, "good", *divergence.expected), "console");
  writeValue(&Difference::Value::expected);
  page.heading("Actual");
  page.block(divergence.isCrash()
                 ? fmt::format("$ {}\n{}", join(commandsOf(kernel, divergence.cell, "bad").build, "\n$ "),
                               divergence.result.reason)
                 : transcript(kernel, divergence.cell, "bad", *divergence.result.outcome),
             "console");
  writeValue(&Difference::Value::actual);
  if (!divergence.isCrash() && !dossier.selfChecking)
    page.line("\nThe difference: " + page.code(divergence.result.difference->summary));
}

void writeBisection(Page &page, const Dossier &dossier) {
  const Bisection &found = dossier.bisection;
  page.heading("Where it goes wrong");
  if (const auto &pass = found.pass)
    page.item(fmt::format("The pass is {}: right with {}, and wrong with {}.", page.code(pass->name),
                          page.code(shellJoin(pass->good)),
                          pass->bad.empty() ? "nothing added" : page.code(shellJoin(pass->bad))));
  else
    page.item("No single pass was found.");
  if (found.place && !found.place->function.empty())
    page.item(fmt::format("The function is {}{}.", page.code(found.place->function),
                          found.place->loop ? fmt::format(", in the loop at line {}", found.place->loop->line)
                                            : ""));
  if (found.minimalFlags && !found.minimalFlags->empty())
    page.item("The least flags that show it: " + page.code(shellJoin(*found.minimalFlags)));
  if (found.cures && !found.cures->empty())
    page.item("Each of these cures it: " + page.code(join(*found.cures, ", ")));
}

void writeChecks(Page &page, const Dossier &dossier) {
  page.heading("Why the program is valid");
  for (const Control &control : dossier.controls)
    if (!control.claim.ends_with("cures it"))
      page.item(control.claim + ".");
  Words clean;
  for (const Evidence &evidence : dossier.bisection.judgement.value().evidence)
    if (evidence.result == Evidence::Clean)
      addOnce(clean, evidence.check);
  if (!clean.empty())
    page.item("These checks of wrongcode's ran clean: " + join(clean, ", ") + ".");
  page.item(
      fmt::format("With {} it {}.", page.code(shellJoin(cautiousFlags(toolchainOf(dossier)))),
                  dossier.survivesCautiousFlags ? "fails in the same way" : "does not fail in the same way"));
  page.item(page.code("-Wall -Wextra") + (dossier.warnings.empty() ? " gives no warning." : " says:\n"));
  if (!dossier.warnings.empty())
    page.block(dossier.warnings);
}

} // namespace

Words familyVersions(const Dossier &dossier, VersionResult::Answer answer) {
  Words versions = answer == VersionResult::Bad ? Words{toolchainOf(dossier).version} : Words();
  for (const VersionResult &one : dossier.bisection.versions.value_or(std::vector<VersionResult>()))
    if (one.answer == answer && one.toolchain->family == toolchainOf(dossier).family)
      addOnce(versions, one.toolchain->version);
  std::ranges::sort(versions, isOlderVersion);
  return versions;
}

std::string upstreamTitle(const Dossier &dossier) {
  const Divergence &divergence = dossier.divergence;
  const Toolchain &toolchain = toolchainOf(dossier);
  const auto &pass = dossier.bisection.pass;
  const std::string where = fmt::format(
      "with {} on {}", divergence.cell.flags.empty() ? "no flags" : shellJoin(divergence.cell.flags),
      targetTriple(toolchain.target));
  std::string what = "Wrong code " + where;
  if (const std::string &signature = divergence.result.crashSignature;
      divergence.result.crashKind == "internal-error")
    what = signature.empty() ? "Crash " + where
                             : replaceAll(signature, "internal compiler error: ", "ICE ") + " " + where;
  else if (divergence.isCrash())
    what = (divergence.result.crashKind == "compile-time-limit" ? "Compilation does not end "
                                                                : "Out of memory ") +
           where;
  if (toolchain.family == Family::Clang)
    return (pass ? "[" + replaceAll(pass->name + "] ", "Pass] ", "] ") : "") + what +
           (dossier.origin.empty() ? "" : " (generated test)"); // as LLVM asks
  const Words good = familyVersions(dossier, VersionResult::Good);
  const bool isRegression = !good.empty() && isOlderVersion(good[0], toolchain.major());
  return (isRegression ? "[" + toolchain.major() + " Regression] " : "") + what +
         (pass && !divergence.isCrash() ? ", from the pass " + pass->name : "");
}

std::string upstreamText(const Dossier &dossier, const std::string &link, const Words &attachments) {
  Page page(toolchainOf(dossier).family == Family::Clang);
  writeFields(page, dossier);
  writeFault(page, dossier);
  if (!link.empty())
    page.line("\nCompiler Explorer: " + link);
  writeBisection(page, dossier);
  writeChecks(page, dossier);
  page.heading("Compiler");
  const auto packager = packagerOf(dossier.versionOutput);
  page.line(packager ? fmt::format("Obtained from {}.\n", *packager) : "Its version names no packager.\n");
  const Words driver = toolchainOf(dossier).driver(linkLanguage(dossier.divergence.kernel.sources));
  page.block(fmt::format("$ {} -v\n{}",
                         shellJoin(Words{commandName(driver[0])} + toolchainOf(dossier).targetFlags),
                         dossier.versionOutput),
             "console");
  page.heading("Attachments");
  page.line(
      page.code(join(attachments, ", ")) +
      "\n\nFound, reduced and bisected with wrongcode " WRONGCODE_VERSION "." +
      (dossier.origin.empty() ? "" : " The program was generated by " + page.code(dossier.origin) + "."));
  return page.text;
}

} // namespace wrongcode
