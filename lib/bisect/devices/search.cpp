#include "bisect/devices/search.h"

#include "bisect/devices/knowledge.h"
#include "bisect/stages.h"
#include "search/delta.h"
#include "support/shell.h"

namespace wrongcode {
namespace {

const DeviceKnowledge &knowledgeOf(const BisectContext &context) {
  return deviceKnowledge(context.divergence.cell.toolchain->family);
}

Args flagsRunningOnly(const std::vector<DeviceKnowledge::Pass> &passes, size_t count) {
  Args flags;
  for (size_t i = count; i < passes.size(); ++i)
    if (i == count || passes[i].tool.empty() || passes[i].tool != passes[i - 1].tool)
      append(flags, passes[i].off);
  return flags;
}

Args flagsSetting(const DeviceKnowledge::Setting &setting, int value) {
  Args flags = setting.flags;
  flags.back() += std::to_string(value);
  return flags;
}

} // namespace

std::optional<GuiltyPass> findDevicePass(BisectContext &context, Strings &notes) {
  const auto &passes = knowledgeOf(context).passes;
  const auto flagsAt = [&](size_t count) { return flagsRunningOnly(passes, count); };
  const Boundary boundary = bisectFlags(context, passes.size(), flagsAt);
  if (!boundary.isExact()) {
    notes.push_back(boundary.first == Answer::Bad
                        ? "It also differs with every optional pass off and ptxas at -O0. That leaves " +
                              knowledgeOf(context).withoutPasses + "."
                        : "No pass is named, for some builds with passes turned off fail in another way.");
    return std::nullopt;
  }
  const DeviceKnowledge::Pass &guilty = passes[boundary.good];
  GuiltyPass pass{guilty.name, guilty.off, {}, guilty.tool == "ptxas"};
  if (context.test(context.adding(pass.good)) != Answer::Good)
    std::tie(pass.good, pass.bad) = std::pair(flagsAt(boundary.good), flagsAt(boundary.bad));
  pass.step = findGuiltyStep(context, pass.good, pass.bad);
  return pass;
}

std::vector<SettingResults> tryDeviceSettings(BisectContext &context) {
  std::vector<SettingResults> all;
  for (const DeviceKnowledge::Setting &setting : knowledgeOf(context).settings) {
    std::vector<Answer> answers(setting.values.size());
    context.session.executor.forEach(answers.size(), [&](size_t i) {
      answers[i] = context.test(context.adding(flagsSetting(setting, setting.values[i])));
    });
    SettingResults &results = all.emplace_back(SettingResults{setting.name});
    for (size_t i = 0; i < answers.size(); ++i)
      (answers[i] == Answer::Good  ? results.good
       : answers[i] == Answer::Bad ? results.bad
                                   : results.untested)
          .push_back(setting.values[i]);
  }
  return all;
}

Args findMinimalDeviceFlags(BisectContext &context) {
  const Divergence &divergence = context.divergence;
  const auto isFixed = [&](const Flag &flag) {
    return namesArchitecture(flag) || (!std::ranges::search(divergence.reference.flags, flag).empty());
  };
  for (const Args &flags : {knowledgeOf(context).spelledOut(divergence.cell.flags), divergence.cell.flags}) {
    const std::vector<Flag> open = groupFlags(filterFlags(flags, std::not_fn(isFixed)));
    const auto keeping = [&](const Subset &subset) {
      Args kept;
      for (const Flag &flag : pick(open, subset))
        append(kept, flag);
      return kept + filterFlags(flags, isFixed);
    };
    if (const auto needed = findCause(
            open.size(), [&](const Subset &subset) { return context.test(context.with(keeping(subset))); },
            context.width()))
      return keeping(*needed);
  }
  return divergence.cell.flags;
}

Args findDeviceWorkarounds(BisectContext &context, const Bisection &found) {
  const DeviceKnowledge &knowledge = knowledgeOf(context);
  Strings candidates = knowledge.workarounds;
  for (size_t i = 0; i < found.settings.size(); ++i)
    if (!found.settings[i].good.empty())
      candidates.push_back(shellJoin(flagsSetting(knowledge.settings[i], found.settings[i].good.back())));
  if (found.pass && found.pass->bad.empty())
    candidates.push_back(shellJoin(found.pass->good));
  return flagsThatWork(context, candidates);
}

} // namespace wrongcode
