#include "commands.h"
#include "kernel/project/first_manifest.h"
#include "support/error.h"
#include "support/output_guard.h"
#include "support/shell.h"

namespace wrongcode {

int initCommand(const Options &options) {
  const std::string name = fs::current_path().filename();
  const std::string file = (name.find_first_of(".-") == 0 ? "project" : name) + ".kernel.json";
  const FirstManifest manifest = firstManifestFor(".");
  if (fs::exists(fs::symlink_status(file)))
    throw Error("{} is there already; edit it, or remove it first", file);
  replaceFile(file, manifest.text);
  Console console = consoleFor(options.common);
  console.line(fmt::format("Wrote {}, for {}:", file, manifest.buildSystem), Style::Bold)
      .indented(2, manifest.text);
  for (const std::string &advice : manifest.advice)
    console.paragraph("note: ", advice, Style::Cyan);
  console.line("Try it:", Style::Bold)
      .indented(2,
                fmt::format("wrongcode run {} --flags=-O2 --flags=-O3 --json report.json", shellQuote(file)),
                Style::Cyan);
  return Success;
}

} // namespace wrongcode
