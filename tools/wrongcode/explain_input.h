// What `explain` works on, for a folder, a source, a manifest or a report.
#pragma once

#include "commands.h"
#include "explain/explain_folder.h"
#include "kernel/detection/detection.h"

namespace wrongcode {

class ExplainInput {
public:
  /// Throws for what cannot be used, before anything is written.
  explicit ExplainInput(const Options &options);

  /// Writes the manifest of a project that has none. The result points into this.
  Matrix load(Session &session, const ExplainFolder &folder, Console &console);

  /// False for a finding of a report's cell that the report knew, or that was not asked for.
  [[nodiscard]] bool wants(const Finding &finding) const { return !contains(leftOut, finding.id); }

  bool requireAll = false;

private:
  void chooseFindings();
  void takeEditedManifest(const fs::path &file, bool namesCommands);
  void detectProject();
  fs::path writeManifest(const ExplainFolder &folder, Console &console) const;
  [[nodiscard]] MatrixOptions matrixOptions() const;
  Matrix matrixOfFindings(Session &session);

  const Options &options;
  fs::path path;
  std::optional<DetectedBuild> detected;
  std::vector<SavedFinding> findings;
  Strings leftOut;
  std::vector<Kernel> kernels;
};

} // namespace wrongcode
