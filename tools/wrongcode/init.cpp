#include "commands.h"
#include "kernel/detection/detection.h"
#include "support/error.h"
#include "support/output_guard.h"
#include "support/shell.h"

namespace wrongcode {

int initCommand(const Options &options) {
  const std::string name = fs::current_path().filename();
  const std::string file = (name.find_first_of(".-") == 0 ? "project" : name) + ".kernel.json";
  std::optional<DetectedBuild> detected = detectBuild(".", DetectedFor::Manifest);
  if (!detected)
    throw Error("this folder has no {}; run init at the top of a project. A single source needs no manifest: "
                "wrongcode run FILE",
                namesOfBuildFiles());
  if (detected->run.empty()) {
    detected->run = {"make", "check"};
    detected->advice.emplace_back(R"(No tests were found. Make "run" the command that tests the project.)");
  }
  if (!detected->comparesOutput)
    detected->advice.emplace_back(
        "The result of each test and the run's exit status are compared. If it prints results that should "
        "be compared too, remove \"compare\".");
  const std::string manifest = manifestText(*detected, ".");
  if (fs::exists(fs::symlink_status(file)))
    throw Error("{} is there already; edit it, or remove it first", file);
  replaceFile(file, manifest);
  Console console = consoleFor(options.common);
  console.line(fmt::format("Wrote {}, for {}:", file, detected->buildSystem), Style::Bold)
      .indented(2, manifest);
  for (const std::string &advice : detected->advice)
    console.paragraph("note: ", advice, Style::Cyan);
  console.line("Try it:", Style::Bold)
      .indented(2,
                fmt::format("wrongcode run {} --flags=-O2 --flags=-O3 --json report.json", shellQuote(file)),
                Style::Cyan);
  return Success;
}

} // namespace wrongcode
