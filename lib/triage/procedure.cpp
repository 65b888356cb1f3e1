#include "triage/procedure.h"

namespace wrongcode {

Procedure procedureFor(const Kernel &kernel) {
  switch (kernel.language()) {
  case Language::Ir:
    return irProcedure();
  case Language::Cuda:
    return cudaProcedure();
  case Language::Python:
    return tritonProcedure();
  case Language::C:
  case Language::Cxx:
    break;
  }
  return {examineSource,
          {{"undefined-behavior", explainByFortify},
           {"unspecified", explainAsUnspecified},
           {"floating-point", explainAsFloatingPoint},
           {"undefined-behavior", explainByAliasing},
           {"miscompile", blameCompiler}}};
}

Examination examine(const Subject &subject, bool thorough) {
  Examination examination = procedureFor(subject.kernel).examine(subject, thorough);
  subject.doubtAfterEmulatorCrash(examination.evidence);
  return examination;
}

} // namespace wrongcode
