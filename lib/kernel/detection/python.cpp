// Python packages with extension modules.
#include "kernel/detection/build_systems.h"
#include "support/pattern.h"

#include <array>

namespace wrongcode {
namespace {

struct PythonBackend {
  std::string_view module;
  const char *name;
  /// A folder with a random name would make each build's objects look new, and stripping would hide them.
  Args settings;
};

std::string backendOf(const ProjectFolder &folder) {
  static const Pattern backend(R"(^[ \t]*build-backend[ \t]*=[ \t]*["'](\w+))");
  const Strings groups = backend.groupsIn(folder.read("pyproject.toml"));
  return groups.empty() ? "" : groups[1];
}

bool holdsPython(const fs::path &folder) {
  std::error_code ignored;
  return std::ranges::any_of(fs::directory_iterator(folder, ignored), [](const fs::directory_entry &entry) {
    return entry.path().extension() == ".py" || fs::exists(entry.path() / "__init__.py");
  });
}

} // namespace

std::optional<DetectedBuild> detectPythonBackend(const ProjectFolder &folder) {
  static const std::array<PythonBackend, 2> backends = {{
      {"mesonpy", "meson-python", {"builddir=wrongcode-build"}},
      {"scikit_build_core", "scikit-build-core", {"build-dir=wrongcode-build", "install.strip=false"}},
  }};
  const auto *backend = std::ranges::find(backends, backendOf(folder), &PythonBackend::module);
  if (backend == backends.end())
    return std::nullopt;
  Args install = {"python3",
                  "-m",
                  "pip",
                  "install",
                  "--no-build-isolation",
                  "--no-deps",
                  "--no-index",
                  "--no-cache-dir",
                  "--target=wrongcode-site"};
  for (const std::string &setting : backend->settings)
    install.push_back("--config-settings=" + setting);
  // The package's own folder has no extension in it, so it must not come before the installed one.
  return DetectedBuild{
      .buildSystem = backend->name,
      .build = {install + Args{"."}},
      .run = {"python3", "-m", "pytest", "-q", "--import-mode=append", "--ignore=wrongcode-site"},
      .environment = {"PYTHONPATH=wrongcode-site", "PYTHONSAFEPATH=1"},
      .advice = {"Nothing is downloaded, so python3 needs pytest, " + std::string(backend->name) +
                 " and what the package depends on."}};
}

std::optional<DetectedBuild> detectSetuptools(const ProjectFolder &folder) {
  static const Pattern hasExtension(R"(ext[_-]modules|Extension\b|cythonize|cffi_modules)");
  if (!hasExtension.occursIn(folder.read("setup.py")) &&
      !(backendOf(folder) == "setuptools" && hasExtension.occursIn(folder.read("pyproject.toml"))))
    return std::nullopt;
  const Args setup =
      folder.has("setup.py") ? Args{"setup.py"} : Args{"-c", "import setuptools; setuptools.setup()"};
  return DetectedBuild{.buildSystem = "setuptools",
                       .build = {Args{"python3"} + setup + Args{"build_ext", "--inplace", "--force"}},
                       .run = {"python3", "-m", "pytest", "-q"},
                       .environment = holdsPython(folder.path / "src") ? Args{"PYTHONPATH=src"} : Args()};
}

} // namespace wrongcode
