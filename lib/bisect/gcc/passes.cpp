// GCC has no limit on passes, so one is made: every optional pass from some point on is disabled.
#include "bisect/families.h"
#include "bisect/gcc/listings.h"
#include "search/delta.h"

#include <array>
#include <fmt/format.h>

namespace wrongcode {
namespace {

std::vector<GccPass> passesOfCell(BisectContext &context) {
  const Args flags = filterFlags(context.divergence.cell.flags, [](const Flag &flag) {
    return !isPreprocessorFlag(flag) && !flag[0].starts_with("-flto");
  });
  return optionalGccPasses(context.askCompiler(flags + Args{"-fdump-passes"}).err.read(),
                           context.askCompiler({"-O0", "-fdump-passes"}).err.read());
}

/// The debug counter that takes the pass one loop or block at a time.
std::string counterOf(const GccPass &pass) {
  if (pass.name == "vect")
    return "vect_loop";
  return pass.stem() == "slp" ? "vect_slp" : "";
}

std::string counting(const GccPass &pass, size_t limit) {
  return fmt::format("-fdbg-cnt={}:{}", counterOf(pass), limit);
}

/// The vectoriser also tidies up after if-conversion, so it has to run even when it may do nothing.
Strings switchingOff(const std::vector<GccPass> &passes) {
  Args flags;
  for (const GccPass &pass : passes)
    flags.push_back(pass.name == "vect" ? counting(pass, 0) : pass.disabling());
  return flags;
}

/// Of the later passes, the few that would make the same mistake in the guilty one's place.
Strings standIns(BisectContext &context, const GccPass &guilty, std::vector<GccPass> later) {
  std::ranges::stable_partition(later, [&](const GccPass &pass) {
    return pass.stem() == guilty.stem() || (!counterOf(guilty).empty() && !counterOf(pass).empty());
  });
  const auto proves = [&](const Subset &held) {
    const Args flags = switchingOff(pick(later, held));
    return context.test(context.adding(flags + switchingOff({guilty}))) == Answer::Good &&
                   context.test(context.adding(flags)) == Answer::Bad
               ? Answer::Bad
               : Answer::Good;
  };
  // They are few and come first, so short lists are tried first.
  for (const size_t count : {size_t{0}, std::min<size_t>(3, later.size()), later.size()})
    if (const auto held = findCause(count, proves, context.width()))
      return switchingOff(pick(later, *held));
  return switchingOff(later);
}

/// Narrows the proof from the whole pass to one thing that it does.
void narrowByCounter(BisectContext &context, const GccPass &pass, GuiltyPass &guilty) {
  constexpr size_t mostCounted = 1 << 20;
  const auto flagsAt = [&, held = guilty.bad](size_t limit) { return held + Args{counting(pass, limit)}; };
  size_t last = 1;
  while (last < mostCounted && context.test(context.adding(flagsAt(last))) != Answer::Bad)
    last *= 4;
  if (const Boundary boundary = bisectFlags(context, last, flagsAt); boundary.isExact())
    std::tie(guilty.good, guilty.bad) = std::pair(flagsAt(boundary.good), flagsAt(boundary.bad));
}

std::optional<GuiltyPass> findGccPass(BisectContext &context, Strings &notes) {
  const std::vector<GccPass> passes = passesOfCell(context);
  const auto from = [&](size_t first) {
    return std::vector(passes.begin() + static_cast<ptrdiff_t>(first), passes.end());
  };
  // GCC may not survive with all of them off; the search then starts further in.
  size_t start = 0;
  while (start < passes.size() &&
         context.test(context.adding(switchingOff(from(start)))) == Answer::CannotTell)
    start = std::min(passes.size(), start + passes.size() / 8 + 1);
  const Boundary boundary =
      bisectFlags(context, passes.size() - start, [&](size_t i) { return switchingOff(from(start + i)); });
  if (!boundary.isExact()) {
    if (boundary.hasEnds())
      notes.push_back(
          fmt::format("The pass lies between {} and {}; GCC fails in other ways when stopped there.",
                      passes[start + boundary.good].name, passes[start + boundary.bad - 1].name));
    else if (start == 0 && !passes.empty())
      notes.emplace_back(
          "It stays wrong with every optional pass off, so the cause lies in what always runs: "
          "the front end, folding, inlining, or the back end.");
    else
      notes.emplace_back("GCC does not give a usable build with its passes turned off.");
    return std::nullopt;
  }
  const GccPass &pass = passes[start + boundary.good];
  GuiltyPass guilty{pass.name, {}, standIns(context, pass, from(start + boundary.bad)), pass.kind == "rtl"};
  guilty.good = guilty.bad + switchingOff({pass});
  if (!counterOf(pass).empty())
    narrowByCounter(context, pass, guilty);
  guilty.step = findGuiltyStep(context, guilty.good, guilty.bad);
  return guilty;
}

/// Names are unique within a kind, and a pass in the back end is of the kind "rtl".
std::vector<GccPass> passesUpTo(BisectContext &context, const GuiltyPass &guilty) {
  std::vector<GccPass> passes = passesOfCell(context);
  while (
      passes.back().name != guilty.name || (passes.back().kind == "rtl") != guilty.inBackEnd ||
      (contains(guilty.good, passes.back().disabling()) == contains(guilty.bad, passes.back().disabling()) &&
       counterOf(passes.back()).empty()))
    passes.pop_back();
  return passes;
}

struct OptimisedLoop {
  std::string symbol;
  Location location;
};

/// What the pass says that it has optimised, in order.
std::vector<OptimisedLoop> optimisedLoopsIn(const std::vector<DumpSection> &sections) {
  std::vector<OptimisedLoop> optimised;
  for (const DumpSection &section : sections)
    for (const std::string_view line : split(section.text, '\n'))
      if (auto location = diagnosticLocation(line, ": optimized: "))
        optimised.push_back({section.symbol, std::move(*location)});
  return optimised;
}

/// The function that the pass has to run on for the cell to go wrong.
std::string findGuiltySymbol(BisectContext &context, const GccPass &pass, const GuiltyPass &guilty,
                             std::vector<DumpSection> sections) {
  std::ranges::sort(sections, {}, &DumpSection::uid);
  if (sections.size() < 2)
    return sections.empty() ? "" : sections[0].symbol;
  // Numbers keep the command short, but they start anew in each source, and so only apply to the guilty one.
  const auto testFirst = [&](size_t count) {
    if (count == 0 || count == sections.size())
      return count == 0 ? Answer::Good : Answer::Bad;
    const Args limit = {fmt::format("{}={}:{}", pass.disabling(), sections[count].uid, sections.back().uid)};
    if (context.isLink(guilty.step))
      return context.test(context.adding(guilty.bad + limit));
    Kernel kernel = context.divergence.kernel;
    for (size_t i = 0; i <= guilty.step; ++i)
      kernel.sources[i].flags = context.adding(i < guilty.step ? guilty.bad : guilty.bad + limit).flags;
    return context.test(kernel, context.adding(guilty.good));
  };
  const Boundary boundary = findBoundary(sections.size(), testFirst, context.width());
  return boundary.isExact() ? sections[boundary.good].symbol : "";
}

PassTrace traceGccPass(BisectContext &context, const GuiltyPass &guilty) {
  constexpr std::array loopPasses = {
      "vect",         "slp",         "ifcvt",        "cunroll",   "cunrolli", "unswitch",  "ldist",
      "lsplit",       "lversion",    "linterchange", "unrolljam", "pcom",     "ivopts",    "ivcanon",
      "sccp",         "lim",         "ch",           "ch_vect",   "parloops", "aprefetch", "loop2_invariant",
      "loop2_unroll", "loop2_doloop"};
  const GccPass pass = passesUpTo(context, guilty).back();
  if (pass.kind == "ipa")
    return {};
  const auto dumpUnder = [&](const Args &flags) {
    return context.messagesOfStep(context.adding(flags + Args{pass.dumping("-optimized")}), guilty.step);
  };
  const std::string dump = dumpUnder(guilty.bad);
  const std::vector<DumpSection> sections = dumpSections(dump);
  const std::vector<OptimisedLoop> optimised = optimisedLoopsIn(sections);
  PassTrace trace{"", contains(loopPasses, pass.stem()) && pass.stem() != "slp"};
  if (guilty.good.back().starts_with("-fdbg-cnt=") && guilty.good.size() == guilty.bad.size()) {
    // The last that the counter lets through.
    if (!optimised.empty())
      std::tie(trace.symbol, trace.loops) =
          std::pair(optimised.back().symbol, std::vector{optimised.back().location});
    return trace;
  }
  trace.symbol = context.divergence.isCrash() && !sections.empty() &&
                         hasText(sections.back().text, "pass: " + pass.stem())
                     ? sections.back().symbol
                     : findGuiltySymbol(context, pass, guilty, sections);
  for (const OptimisedLoop &loop : optimised)
    if (loop.symbol == trace.symbol && contains(loopPasses, pass.stem()))
      trace.loops.push_back(loop.location);
  return trace;
}

PassDumps dumpGccPass(BisectContext &context, const GuiltyPass &guilty, const std::string &symbol) {
  constexpr ptrdiff_t passesBack = 12; // not every pass runs on every function
  const auto lastDump = [&](const Strings &dumping) {
    const std::string dump = context.messagesOfStep(context.adding(guilty.bad + dumping), guilty.step);
    std::string_view text = symbol.empty() ? dump : std::string_view();
    for (const DumpSection &section : dumpSections(dump))
      if (section.symbol == symbol)
        text = section.text;
    std::string kept;
    for (const std::string_view line : split(text, '\n'))
      if (!line.starts_with("***dbgcnt") && !hasText(line, ": note: disable pass "))
        (kept += line) += '\n';
    return kept;
  };
  const std::vector<GccPass> passes = passesUpTo(context, guilty);
  const GccPass &pass = passes.back();
  Strings earlier = {GccPass{"tree", "ssa"}.dumping()};
  if (pass.kind == "rtl")
    earlier = {GccPass{"rtl", "expand"}.dumping(), GccPass{"rtl", "reload"}.dumping()};
  if (pass.kind == "rtl" && !std::ranges::count(passes, "postreload", &GccPass::name))
    earlier.pop_back();
  for (auto at = passes.end() - std::min(passesBack, std::ssize(passes)); at + 1 != passes.end(); ++at)
    earlier.push_back(at->dumping());
  return {pass.kind == "rtl" ? "rtl" : "gimple", symbol.empty() ? "" : lastDump(earlier),
          lastDump({pass.dumping()})};
}

} // namespace

const PassKnowledge GccPasses = {findGccPass, traceGccPass, dumpGccPass, roleOfGccPass};

} // namespace wrongcode
