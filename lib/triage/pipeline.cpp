#include "triage/pipeline.h"

namespace wrongcode {

TriagePipeline pipelineFor(const Kernel &kernel) {
  switch (kernel.language()) {
  case Language::Ir:
    return irPipeline();
  case Language::Cuda:
    return cudaPipeline();
  case Language::Python:
    return tritonPipeline();
  case Language::Fortran:
    return fortranPipeline(kernel);
  case Language::C:
  case Language::Cxx:
    break;
  }
  return {runSourceChecks,
          {explainByFortify, explainAsUnspecified, explainAsFloatingPoint, explainByAliasing, testCompiler}};
}

CheckResults runChecks(const CheckContext &program, bool thorough) {
  CheckResults checks = pipelineFor(program.kernel).runChecks(program, thorough);
  program.noteEmulatorCrash(checks.evidence);
  return checks;
}

} // namespace wrongcode
