// Drafts the report for one fault of a hunt.
#include "hunt/stages.h"
#include "support/error.h"
#include "upstream/drafting.h"

namespace wrongcode {

void draftFault(const HuntSettings &settings, HuntSession &session, HuntState &state, HuntFault fault,
                Deadline endOfReduction) {
  const std::string activity = "Drafting " + fs::path(fault.folder).filename().string();
  try {
    const TriageResult triage = state.triageOf(fault);
    if (exhaustsCompiler(triage.kind))
      throw Error(
          "each try takes a build to its limit, so that is left to wrongcode report --format upstream");
    const Cell &wrong = *session.findCell(fault.first.cell);
    const auto divergence = session.retry(state.kernelOf(fault.first), wrong);
    if (!divergence)
      throw Error("its kernel no longer goes wrong");
    DraftJob job{.folder = fault.folder,
                 .finding = findingId(fault.first.kernel, triage),
                 .sourceHash = divergence->kernel.sourceHash,
                 .deadline = endOfReduction,
                 .origin = state.record().origin(),
                 .progress = [&](std::string_view step, std::string_view detail) {
                   settings.progress(activity, fmt::format("{}, {}", step, detail));
                 }};
    for (const Cell &cell : session.matrix.cells)
      if (cell.reference && cell.kernel == wrong.kernel)
        addOnce(job.moreVersions, cell.config.toolchain);
    const auto [draft, isReduced, knownAs] = draftIntoFolder(session, *divergence, job);
    std::tie(fault.draft, fault.title, fault.isReduced, fault.warnings) =
        std::tie(draft.files[0].name, draft.title, isReduced, draft.warnings);
  } catch (const Error &error) {
    fault.problem = error.what();
  }
  state.change([&](Report &, HuntRecord &hunt) {
    *std::ranges::find(hunt.faults, fault.first.kernel,
                       [](const HuntFault &one) { return one.first.kernel; }) = fault;
  });
}

} // namespace wrongcode
