#include "toolchain/fortran/inputs.h"

#include "toolchain/fortran/program_units.h"

namespace wrongcode {
namespace {

Strings moduleFileNames(const std::string &module) {
  Strings names = {module + ".smod"};
  names.push_back(replaceAll(module, "@", "-") + ".mod"); // flang's, for a submodule
  return names;
}

} // namespace

std::vector<Strings> moduleFilesOf(const Source &source, const Args &flags) {
  std::vector<Strings> files;
  for (const auto file = readFortran(source, flags); const std::string &module : file->modules)
    for (std::string &name : files.emplace_back(moduleFileNames(module)))
      name = fs::path(moduleFolderOf(flags)) / name;
  return files;
}

std::string moduleFolderOf(const Args &flags) {
  std::string folder;
  for (const Flag &flag : groupFlags(flags))
    if (hasProperty(flag, flag_is::ModulePath))
      folder = valueOf(flag);
  return folder;
}

FortranInputs fortranInputsOf(const Source &source, const Args &flags) {
  const Args all = flags + source.ownFlags;
  FortranInputs inputs;
  Reads &reads = inputs.reads;
  reads.searchFolders = includeFoldersOf(all);
  if (const std::string folder = moduleFolderOf(all); !folder.empty())
    addOnce(reads.searchFolders, folder);
  if (!source.text)
    addOnce(reads.searchFolders, (fs::path(".") / source.path).parent_path().string());
  const auto filesNamed = [&](const std::string &name) {
    addOnce(reads.searchedNames, name);
    Strings found;
    for (const std::string &folder : reads.searchFolders)
      if (std::error_code ignored; fs::is_regular_file(fs::path(folder) / name, ignored))
        addOnce(found, (fs::path(folder) / name).lexically_normal().string());
    return found;
  };
  // An included file has the form of the source.
  const FortranForm form = fortranFormOf(source.path, all);
  std::vector files = {readFortran(source, flags)};
  for (size_t i = 0; i < files.size(); ++i) {
    const std::shared_ptr<const FortranFile> file = files[i];
    reads.cacheable &= !file->hasUnknownInput && (i == 0 || file->modules.empty());
    for (const std::string &module : file->usedModules)
      if (!contains(files[0]->modules, module))
        addOnce(inputs.usedModules, module);
    for (const std::string &name : file->includes) {
      const Strings found = filesNamed(name);
      reads.cacheable &= !found.empty();
      for (const std::string &path : found)
        if (!contains(reads.files, path)) {
          reads.files.push_back(path);
          addOnce(reads.searchFolders, (fs::path(".") / path).parent_path().string());
          files.push_back(
              std::make_shared<const FortranFile>(readFortran(tryReadFile(path).value_or(""), form)));
        }
    }
  }
  Strings macros;
  for (const Flag &flag : groupFlags(all))
    if (flag[0].starts_with("-D"))
      macros.push_back(lowerCase(valueOf(flag).substr(0, valueOf(flag).find('='))));
  for (const auto &file : files)
    append(macros, file->macros);
  for (const std::string &module : inputs.usedModules + files[0]->modules)
    reads.cacheable &= !contains(macros, module);
  for (const std::string &module : inputs.usedModules)
    for (const std::string &name : moduleFileNames(module))
      for (const std::string &path : filesNamed(name))
        addOnce(reads.files, path);
  return inputs;
}

Args fortranArguments(const Args &flags, Family family) {
  Args arguments;
  for (const Flag &flag : groupFlags(compileFlags(flags, Language::Fortran)))
    if (hasProperty(flag, flag_is::HeaderPath)) // no other is searched for INCLUDE and USE
      arguments.push_back("-I" + valueOf(flag));
    else if (family == Family::Gcc || flag[0] == "-w" ||
             !(isWarningFlag(flag) || flag[0] == "-fopenmp-simd")) // flang has neither
      append(arguments, flag);
  return arguments;
}

} // namespace wrongcode
