#include "toolchain/fortran/module_graph.h"

#include "toolchain/fortran/inputs.h"
#include "toolchain/fortran/program_units.h"

namespace wrongcode {

ModuleGraph::ModuleGraph(const std::vector<Source> &sources, const Args &flags) : direct(sources.size()) {
  std::map<std::string, size_t> definers;
  for (size_t i = 0; i < sources.size(); ++i)
    if (sources[i].language == Language::Fortran)
      for (const auto file = readFortran(sources[i], flags); const std::string &module : file->modules)
        definers.emplace(module, i);
  for (size_t i = 0; i < sources.size() && !definers.empty(); ++i)
    if (sources[i].language == Language::Fortran)
      for (const std::string &module : fortranInputsOf(sources[i], flags).usedModules)
        if (definers.contains(module))
          direct[i].push_back(definers.at(module));
}

void ModuleGraph::addAfterProviders(size_t index, std::vector<bool> &seen, std::vector<size_t> &list) const {
  if (seen[index])
    return;
  seen[index] = true;
  for (const size_t provider : direct[index])
    addAfterProviders(provider, seen, list);
  list.push_back(index);
}

std::vector<size_t> ModuleGraph::providersOf(size_t index) const {
  std::vector<bool> seen(direct.size());
  std::vector<size_t> list;
  addAfterProviders(index, seen, list);
  list.pop_back();
  return list;
}

std::vector<size_t> ModuleGraph::order() const {
  std::vector<bool> seen(direct.size());
  std::vector<size_t> list;
  for (size_t i = 0; i < direct.size(); ++i)
    addAfterProviders(i, seen, list);
  return list;
}

} // namespace wrongcode
