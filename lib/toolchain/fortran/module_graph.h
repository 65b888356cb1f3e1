// Which of a program's sources need the modules of which others.
#pragma once

#include "toolchain/builder.h"

namespace wrongcode {

class ModuleGraph {
public:
  ModuleGraph(const std::vector<Source> &sources, const Args &flags);

  /// The indices of the other sources whose modules this one needs, directly or not. Each comes after those that it needs.
  [[nodiscard]] std::vector<size_t> providersOf(size_t index) const;

  /// The indices of all sources, in their own order but for that each comes after those whose modules it needs.
  [[nodiscard]] std::vector<size_t> order() const;

private:
  void addAfterProviders(size_t index, std::vector<bool> &seen, std::vector<size_t> &list) const;

  std::vector<std::vector<size_t>> direct;
};

} // namespace wrongcode
