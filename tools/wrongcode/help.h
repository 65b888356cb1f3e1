#pragma once

#include "support/strings.h"

namespace wrongcode {

struct OptionHelp {
  Strings names;     ///< "-j", "--jobs"
  std::string value; ///< What it takes: "N", "all|status". Empty for a switch.
  std::string help;
  std::string group;
};

struct CommandHelp {
  std::string name;
  std::string help;
  std::string operands; ///< "[PATH]..."
  std::string operandsHelp;
  std::vector<OptionHelp> options;
  std::string footer;
};

std::string manualPage(const std::vector<CommandHelp> &commands);

/// For "bash" or "zsh"; throws for another shell.
std::string completionScript(const std::string &shell, const std::vector<CommandHelp> &commands);

} // namespace wrongcode
