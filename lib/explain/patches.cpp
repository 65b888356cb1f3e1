#include "explain/patches.h"

#include "bisect/annotations.h"
#include "localize/source_edits.h"
#include "toolchain/compiler_family.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Lines of their own, in front of what starts at the point.
Insertion linesBefore(const InsertionPoint &point, std::string_view text, const std::string &lines) {
  const size_t start = text.rfind('\n', point.offset - 1) + 1;
  const std::string_view before = text.substr(start, point.offset - start);
  const bool isFirstOnLine = before.find_first_not_of(" \t\f0123456789") == std::string_view::npos; // a label
  return isFirstOnLine ? Insertion{start, lines + "\n"} : Insertion{point.offset, "\n" + lines + "\n"};
}

Kernel withEdits(Kernel kernel, const SourceEdits &edits, Outlines &outlines) {
  if (kernel.project) {
    for (const auto &[file, own] : editsByFile(edits))
      kernel.project->patched[file.lexically_relative(kernel.project->directory)] =
          editedText(readSource(file), own);
    return kernel;
  }
  Mix mix;
  for (size_t source = 0; source < kernel.sources.size(); ++source)
    if (const SourceOutline *outline = outlines.of(source))
      if (auto insertions = insertionsInto(*outline, edits); !insertions.empty())
        mix.insertions[source] = std::move(insertions);
  return outlines.mixed(std::move(kernel), mix, {});
}

} // namespace

std::vector<SourceEdits> workaroundsFor(const Location &function, const Bisection &bisection,
                                        const Toolchain &toolchain, Outlines &outlines) {
  constexpr size_t mostLoops = 4;
  const SourceOutline *outline = outlines.holding(function);
  if (outline == nullptr)
    return {};
  const Definition &definition = *outlines.around(function);
  const Annotations annotations(toolchain.family, function);
  std::vector<SourceEdits> candidates;
  const auto add = [&](const InsertionPoint &point, const std::string &annotation) {
    const std::string lines =
        annotations.comment(
            fmt::format("{} {} miscompiles this{}.",
                        annotations.isFortran ? std::string(compilerFamily(toolchain.family).fortranName)
                                              : toString(toolchain.family),
                        toolchain.version, bisection.pass ? ", from its pass " + bisection.pass->name : "")) +
        "\n" + annotations.guarded(annotation, {toolchain.major()});
    const Mix mix{{}, {{outline->source, {linesBefore(point, outline->text, lines)}}}};
    if (SourceEdits edits = sourceEditsOf(mix, outlines); !edits.empty())
      candidates.push_back(std::move(edits));
  };
  if (const std::string pragma = bisection.pass ? annotations.ofLoop(bisection.pass->name) : "";
      !pragma.empty())
    for (const InsertionPoint &loop : definition.loops)
      if (definition.loops.size() <= mostLoops || loop.location.line == function.line)
        add(loop, pragma);
  for (const std::string &attribute : annotations.ofFunction(bisection.workaroundFlags.value_or(Args())))
    add(definition.start, attribute);
  return candidates;
}

std::shared_ptr<const Outcome> outcomeWith(Session &session, const Divergence &whole,
                                           const SourceEdits &edits, Outlines &outlines) {
  Divergence measured = whole;
  if (whole.isIntermittent() && !measureRarity(session, measured))
    return nullptr;
  return Oracle(session, measured, Patience::Full)
      .run(withEdits(whole.kernel, edits, outlines), whole.cell)
      .outcome;
}

bool isFixedIn(const Outcome &patched, const Divergence &whole, const Strings &tests,
               const Strings &otherCauses) {
  if (!whole.expected)
    return false;
  const auto left = compareOutcomes(*whole.expected, patched, whole.kernel.options);
  if (left && (tests.empty() || left->tests.empty() ||
               !std::ranges::all_of(left->tests,
                                    [&](const TestId &test) { return contains(otherCauses, test.name()); })))
    return false;
  // Some runners name only failures. But a crash may also have kept a test from running.
  const bool ranToEnd =
      !left || (patched.ending.kind == Ending::Kind::Exited &&
                std::ranges::count(patched.tests, TestResult::Crashed, &TestResult::status) == 0);
  return std::ranges::all_of(tests, [&](const std::string &name) {
    const auto isNamed = [&](const TestResult &test) { return test.id.name() == name; };
    if (std::ranges::none_of(patched.tests, isNamed))
      return ranToEnd && std::ranges::none_of(whole.expected->tests, isNamed);
    return std::ranges::all_of(patched.tests, [&](const TestResult &test) {
      return !isNamed(test) || test.status == TestResult::Passed;
    });
  });
}

fs::path rootOfPatches(const Kernel &kernel) {
  if (kernel.project)
    return kernel.project->directory;
  const fs::path folder = fs::canonical(kernel.path).parent_path();
  return isWithin(folder, fs::current_path()) ? fs::current_path() : folder;
}

std::optional<std::string> patchOf(const SourceEdits &edits, const fs::path &root) {
  std::string patch;
  for (const auto &[file, own] : editsByFile(edits)) {
    if (!isWithin(file, root))
      return std::nullopt;
    patch += unifiedDiff(file.lexically_relative(root), readSource(file), own);
  }
  return patch;
}

} // namespace wrongcode
