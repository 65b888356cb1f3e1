#include "toolchain/conda/system_libraries.h"

#include "support/process.h"
#include "toolchain/compiler_family.h"
#include "toolchain/target.h"

namespace wrongcode {
namespace {

std::string outputOf(const Args &command, const fs::path &folder) {
  const ProcessResult result = runProcess({command, {"LC_ALL=C"}, folder}, {.time = Seconds(120)});
  if (!result.ending.succeeded())
    throw Error("{} does not work here; it ends with {}: {}", command[0], toString(result.ending),
                firstLines(result.err, 5));
  return result.out;
}

/// The old file may be a hard link that another installation shares.
void replaceFile(const fs::path &path, const std::string &text) {
  fs::remove(path);
  writeFile(path, text);
}

void pointGccAtSystem(const InstalledToolchain &gcc) {
  const fs::path specs = fs::path(firstLine(outputOf({gcc.driver, "-print-libgcc-file-name"}, gcc.folder)))
                             .replace_filename("specs");
  const std::string own = tryReadFile(specs).value_or(outputOf({gcc.driver, "-dumpspecs"}, gcc.folder));
  replaceFile(specs, fmt::format("{0}\n\n*self_spec:\n+ --sysroot=/ -idirafter /usr/include/{1}\n\n"
                                 "*startfile_prefix_spec:\n/usr/lib/{1}/ /usr/lib64/ /usr/lib/\n\n"
                                 "*link:\n+ %{{!static:-rpath {2}}}\n\n",
                                 trim(own), targetTriple(hostTarget()), (gcc.folder / "lib").string()));
}

void pointClangAtSystem(const InstalledToolchain &clang) {
  for (const fs::path &file : std::vector<fs::path>(fs::directory_iterator(clang.folder / "bin"), {})) {
    if (file.extension() != ".cfg")
      continue;
    const std::string options = tryReadFile(file).value_or("");
    std::string kept;
    for (const std::string_view line : split(options, '\n'))
      kept += fmt::format("{}\n", line.starts_with("--sysroot") ? "--sysroot=/" : line);
    replaceFile(file, kept);
  }
}

} // namespace

void useSystemLibraries(const InstalledToolchain &toolchain) {
  using Pointer = void (*)(const InstalledToolchain &);
  static constexpr Pointer ofGcc = pointGccAtSystem;
  static constexpr Pointer ofClang = pointClangAtSystem;
  if (!fs::exists("/usr/include/stdio.h"))
    return;
  rowFor<Pointer>(toolchain.family, {{Family::Gcc, &ofGcc}, {Family::Clang, &ofClang}})(toolchain);
  for (const fs::path &folder : std::vector<fs::path>(fs::directory_iterator(toolchain.folder), {}))
    if (fs::is_directory(folder / "sysroot"))
      fs::remove_all(folder / "sysroot");
}

void requireThatItBuilds(const InstalledToolchain &toolchain, const fs::path &folder) {
  writeFile(folder / "first.c",
            "#include <math.h>\n#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n");
  outputOf({toolchain.driver, "first.c", "-lm", "-o", "first"}, folder);
  outputOf({"./first"}, folder);
}

} // namespace wrongcode
