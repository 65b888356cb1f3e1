// Which checks and experiments each language gets.
#pragma once

#include "triage/triage_context.h"

namespace wrongcode {

/// How one kind of kernel is triaged. Each but C's is one file in languages/.
struct TriagePipeline {
  CheckResults (*runChecks)(const CheckContext &, bool thorough);

  /// Tried in order, on a steady divergence of a program in which no fault was found.
  std::vector<std::optional<Evidence> (*)(TriageContext &)> experiments;
};

TriagePipeline pipelineFor(const Kernel &kernel);

CheckResults runSourceChecks(const CheckContext &program, bool thorough);
TriagePipeline fortranPipeline(const Kernel &kernel);
TriagePipeline irPipeline();
TriagePipeline cudaPipeline();
TriagePipeline tritonPipeline();

} // namespace wrongcode
