#include "kernel/kernel.h"

#include "kernel/directives.h"
#include "kernel/manifest.h"
#include "kernel/project/tree.h"
#include "support/error.h"
#include "support/resources.h"

namespace wrongcode {

std::string reportedName(const fs::path &path) {
  if (path.string().starts_with((resourceFolder() / "kernels/").string()))
    return path.lexically_relative(resourceFolder());
  const fs::path normal = path.lexically_normal();
  return hasText(path.string(), "/../") ? normal.lexically_relative(fs::current_path()).string()
                                        : displayPath(normal);
}

std::string reportedName(const Kernel &kernel, const Source &source) {
  return reportedName(kernel.project ? kernel.project->directory / firstLine(source.unit) : source.path);
}

bool isManifest(const fs::path &path) {
  return lowerCase(path.filename().string()).ends_with(".kernel.json");
}

std::optional<Language> languageOf(const fs::path &path) {
  const std::string extension = path.extension();
  if (extension == ".c")
    return Language::C;
  // To both compilers, ".C" is C++.
  if (contains(Words{".c", ".cc", ".cpp", ".cxx", ".c++"}, lowerCase(extension)))
    return Language::Cxx;
  return std::nullopt;
}

std::string readSource(const fs::path &path) {
  if (fs::is_other(path))
    throw Error("the source {} is a pipe or a device, not a file", displayPath(path));
  return readFile(path, "source", 64 * MiB);
}

Kernel loadKernel(const fs::path &path, const std::vector<Setting> &commandLine) {
  Kernel kernel;
  kernel.path = absoluteFrom(".", path);
  kernel.name = reportedName(kernel.path);
  kernel.commandLine = commandLine;
  const Manifest manifest = isManifest(path) ? readManifest(kernel.path) : Manifest{{kernel.path}, {}, {}};

  Hasher hash;
  std::vector<Setting> directives;
  for (const fs::path &source : manifest.sources) {
    const auto language = languageOf(source);
    if (!language)
      throw Error(
          "{} is not a kernel: a source ends in .c, .cc, .cpp or .cxx, and a manifest in .kernel.json",
          displayPath(source));
    const std::string text = readSource(source);
    hash.add(digestOf(text));
    append(directives, readDirectives(text, source));
    kernel.sources.push_back({source, *language});
  }
  kernel.project = manifest.project;
  if (kernel.project)
    hash.add(digestOfProject(*kernel.project));
  kernel.sourceHash = hash.digest();
  for (const auto *settings : {&std::as_const(directives), &manifest.settings, &commandLine})
    applySettings(kernel.options, *settings);
  return kernel;
}

} // namespace wrongcode
