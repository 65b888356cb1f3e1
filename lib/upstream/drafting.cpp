#include "upstream/drafting.h"

#include "report/terminal/terminal.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/json.h"
#include "support/output_folder.h"
#include "support/output_guard.h"

#include <nlohmann/json.hpp>
#include <pwd.h>
#include <unistd.h>

namespace wrongcode {
namespace {

/// Says whose draft a folder holds, so that a later call can carry on from it.
constexpr const char *MarkName = ".wrongcode-draft.json";

struct EarlierWork {
  std::vector<fs::path> files;
  bool finished = false;
};

std::string hashOf(const std::vector<fs::path> &files) {
  Hasher hasher;
  for (const fs::path &file : files)
    hasher.add(tryReadFile(file).value_or(""));
  return hasher.digest();
}

void markFolder(const DraftJob &job, bool finished) {
  adoptOutput(job.folder / MarkName);
  replaceFile(
      job.folder / MarkName,
      compactJson({{"finding", job.finding}, {"source_hash", job.sourceHash}, {"finished", finished}}));
}

/// Those that exist of "small.c", "small.2.c" and so on.
std::vector<fs::path> reducedFilesAt(const fs::path &first) {
  std::vector<fs::path> files;
  for (fs::path next = first; fs::exists(next);) {
    files.push_back(next);
    next = reducedFile(first, files.size(), Language::C);
    for (const Language language : {Language::Cxx, Language::Fortran, Language::Ir})
      next = fs::exists(next) ? next : reducedFile(first, files.size(), language);
  }
  return files;
}

/// A draft stored by 0.1.0 has no list of what was written, only a hash of the reduced files, which is empty
/// during the first reduction. Gives whether that was cut off.
bool migrateMark(const Json &mark, const std::vector<fs::path> &files, OutputFolder &folder) {
  const Json hash = mark.value("reduced_hash", Json());
  if (hash == hashOf(files))
    for (const fs::path &file : files)
      folder.markUnchanged(file.filename());
  return hash == Json("");
}

/// Throws if the folder holds files that a draft would overwrite, and that are not this finding's.
EarlierWork earlierWorkIn(OutputFolder &folder, const std::string &reducedName, const DraftJob &job) {
  const Json mark = Json::parse(tryReadFile(job.folder / MarkName).value_or(""), nullptr, false);
  if (mark.is_object() && mark.value("finding", Json()) == job.finding &&
      mark.value("source_hash", Json()) == job.sourceHash) {
    EarlierWork work{reducedFilesAt(job.folder / reducedName), mark.value("finished", Json()) == true};
    const bool wasKilled = migrateMark(mark, work.files, folder);
    for (const fs::path &file : work.files) {
      if (!folder.isUnchanged(file.filename()))
        work.finished |= !wasKilled; // the user has taken over
      else if (isFreeToWrite(file))
        adoptOutput(file);
    }
    return work;
  }
  constexpr std::array ours = {"reduced.",    "report.txt",    "report.md", "reproduce.sh",
                               "version.txt", "dejagnu-test.", "lit-test.", "before.",
                               "after.",      "good.s",        "bad.s"};
  for (const fs::directory_entry &entry : fs::directory_iterator(job.folder))
    if (startsWithAny(entry.path().filename().string(), ours))
      throw Error("{} is there already, and is no part of a draft of finding {}; choose another folder",
                  displayPath(entry.path()), job.finding);
  return {};
}

Privacy privacyFor(const fs::path &folder) {
  const passwd *account = getpwuid(getuid()); // NOLINT(concurrency-mt-unsafe): no other thread asks
  const std::string user = environmentValue("USER");
  return {environmentValue("HOME"), user.empty() && account != nullptr ? account->pw_name : user,
          absoluteFrom(".", folder)};
}

/// Copies each better program into the draft's folder, unless the user has edited the one there.
void publishReduced(OutputFolder &folder, Strings &published, const std::vector<fs::path> &files) {
  Strings names;
  for (const fs::path &file : files) {
    names.push_back(file.filename());
    folder.write(names.back(), readSource(file));
  }
  for (const std::string &name : std::exchange(published, names))
    if (!contains(names, name))
      folder.removeIfUnchanged(name);
}

Reduction reduceInto(OutputFolder &folder, const fs::path &scratch, Session &session,
                     const Divergence &original, const DraftJob &job) {
  const std::string name = candidateSource(0, original.kernel.sources[0].language, "").path;
  EarlierWork earlier = earlierWorkIn(folder, name, job);
  Strings published;
  for (const fs::path &file : earlier.files)
    published.push_back(file.filename());
  if (earlier.files.empty())
    markFolder(job, false);
  if (!job.reduced.empty())
    earlier = {reducedFilesAt(job.reduced), true};
  const bool isDone = earlier.finished && !earlier.files.empty();
  Reduction reduction =
      reduce(session, original,
             {.output = scratch / name,
              .deadline = isDone ? std::chrono::steady_clock::now() : job.deadline,
              .selfChecking = true,
              .startFrom = earlier.files,
              .progress = job.progress,
              .saved = std::bind_front(publishReduced, std::ref(folder), std::ref(published))});
  reduction.finished |= isDone;
  if (!reduction.files.empty())
    markFolder(job, reduction.finished);
  if (!reduction.complete)
    throw Interrupted();
  if (!reduction.finished)
    reduction.notes.emplace_back("The time ran out before the reduction ended; the same command carries on.");
  return reduction;
}

} // namespace

void clearDraftFolder(const fs::path &folder) {
  OutputFolder(folder).removeAllUnchanged();
  fs::remove(folder / MarkName);
}

Drafted draftIntoFolder(Session &session, const Divergence &original, const DraftJob &job) {
  makeFolders(job.folder);
  OutputFolder folder(job.folder);
  const fs::path scratch = session.executor.lastingFolder();
  const Reduction reduction = reduceInto(folder, scratch, session, original, job);
  BugReportData data = gatherBugReportData(
      session, reduction,
      {.moreVersions = job.moreVersions, .progress = [&](std::string_view activity, size_t builds) {
         job.progress(activity, counted(builds, "build"));
       }});
  data.origin = job.origin;
  if (const std::string reason = whyNotDrafted(data.bisection.triage.value().verdict); !reason.empty())
    throw Error("on this machine, {}", reason);
  if (data.bisection.repeats == false)
    throw Error("the reduced program does not go wrong on every run");
  const ExecutorSettings &limits = session.executor.settings();
  UpstreamDraft draft = draftForUpstream(data, privacyFor(scratch),
                                         data.divergence.isCrash() ? limits.build.time : limits.run.time);
  append(draft.warnings, reduction.notes);
  for (const TextFile &file : draft.files)
    if (const std::string name = folder.write(file.name, file.text); name != file.name)
      draft.warnings.push_back(fmt::format(
          "{} may hold your edits, so it was left as it is. The new version is {}.", file.name, name));
  return {std::move(draft), reduction.finished, data.bisection.knownAs};
}

} // namespace wrongcode
