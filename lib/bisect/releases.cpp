#include "bisect/releases.h"

#include "toolchain/toolchain.h"

#include <map>

namespace wrongcode {

ReleaseHistory historyOf(const std::vector<TestedRelease> &tested, const Strings &known) {
  const auto majorOf = [](const std::string &version) { return version.substr(0, version.find('.')); };
  std::map<std::string, Answer, decltype(&isOlderVersion)> answers(isOlderVersion);
  for (const std::string &version : known)
    answers.emplace(version, Answer::CannotTell);
  Strings attempted;
  for (const auto &[version, answer] : tested) {
    // The trunk's version is N.0 until its first release.
    if (answer == Answer::Good && version.starts_with(majorOf(version) + ".0.") && !known.empty() &&
        isOlderVersion(known.back(), version))
      continue;
    attempted.push_back(version);
    // A distribution's build of a release may have a fix, or a fault, of its own.
    if (Answer &kept = answers.emplace(version, answer).first->second;
        kept != Answer::Bad && answer != Answer::CannotTell)
      kept = answer;
  }
  ReleaseHistory history;
  Answer previous = Answer::CannotTell;
  Strings passedOver; // since the last release that was tested, in this series
  for (const auto &[version, answer] : answers) {
    std::tie(history.newest, history.ofNewest) = std::tie(version, answer);
    if (answer == Answer::CannotTell) {
      append(passedOver, contains(attempted, version) ? Strings() : Strings{version});
      continue;
    }
    const bool startsSeries = history.series.empty() || history.series.back().major != majorOf(version);
    if (startsSeries)
      history.series.push_back({majorOf(version)});
    ReleaseHistory::Series &series = history.series.back();
    const bool isFirstBad = answer == Answer::Bad && series.firstBad.empty();
    const bool isFix = answer == Answer::Good && previous == Answer::Bad;
    if (isFirstBad)
      series.firstBad = version;
    if (answer == Answer::Bad || isFix)
      series.firstFixed = isFix ? version : "";
    for (const std::string &between : std::exchange(passedOver, {}))
      if (previous == Answer::Bad ? startsSeries || isFix : isFirstBad && majorOf(between) == series.major)
        history.untried.push_back(between);
    previous = answer;
  }
  return history;
}

} // namespace wrongcode
