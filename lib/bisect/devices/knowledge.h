// What bisecting has to know of a toolchain for GPUs.
#pragma once

#include "toolchain/devices.h"

namespace wrongcode {

struct DeviceKnowledge {
  struct Pass {
    std::string name;
    Args off; ///< Added to a cell's flags.
    std::string
        tool{}; ///< Of passes that are the levels of one tool, an earlier one's flags turn off the later.
  };

  struct Setting {
    std::string name;
    Args flags; ///< The last word is followed by the value.
    std::vector<int> values;
  };

  std::vector<Pass> passes; ///< Those that can be turned off, in the order in which they run.
  std::vector<Setting> settings;
  Strings workarounds;       ///< Beside those that the passes and the settings give.
  std::string withoutPasses; ///< What is left to blame if it goes wrong with all of them off.
  /// The same flags, with each that stands for several in its parts.
  Args (*spelledOut)(const Args &flags);
};

const DeviceKnowledge &deviceKnowledge(Family family);

} // namespace wrongcode
