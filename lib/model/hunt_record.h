#pragma once

#include "model/shard.h"
#include "support/files.h"

#include <map>

namespace wrongcode {

struct ShapeTally {
  uint64_t next = 0;   ///< How many of this shard's share of the shape's sequence have been handed out.
  uint64_t tested = 0; ///< Compared in some cell.
  uint64_t vectorised = 0;
  uint64_t hits = 0;
};

/// One program that went wrong under one toolchain. `kernel` is its name among the report's findings.
struct HuntHit {
  std::string kernel;
  std::string toolchain;
  std::string cell;    ///< Of the matrix.
  std::string program; ///< "overlap-17"
  uint64_t round = 0;  ///< Whose data shows it.
  Strings batch{};     ///< The programs that shared its build.

  [[nodiscard]] std::string shape() const { return program.substr(0, program.rfind('-')); }
};

/// The hits that probably have one cause. The first stands for all.
struct HuntFault {
  HuntHit first;
  std::string pass{};
  uint64_t hits = 1;
  std::string folder{};
  std::string draft{}; ///< Its file in the folder, once there is one.
  std::string title{};
  bool isReduced = false;
  std::string problem{}; ///< Why drafting failed.
  Strings warnings{};
};

/// What a hunt's report holds beyond cells and findings; enough to carry the hunt on.
struct HuntRecord {
  uint64_t seed = 1;
  Shard shard;
  Args generator; ///< Empty for wrongcode's own.
  Digest matrix;
  double seconds = 0;
  double searchSeconds = 0;
  uint64_t loops = 0;
  uint64_t unusable = 0; ///< Programs that no cell could compare.
  std::map<std::string, ShapeTally> shapes;
  std::map<std::string, uint64_t> compared; ///< Programs, by cell.
  Strings unfinished;                       ///< Handed out, and not yet tried.
  std::vector<HuntHit> pending;             ///< Not yet triaged.
  std::vector<HuntFault> faults;

  [[nodiscard]] ShapeTally total() const;
  [[nodiscard]] std::string origin() const;
};

} // namespace wrongcode
