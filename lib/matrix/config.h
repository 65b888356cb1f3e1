#pragma once

#include "matrix/spec.h"

namespace wrongcode {

fs::path shippedConfig(const std::string &name);

/// The file of that name, or else the shipped config.
fs::path findConfig(const std::string &nameOrPath);

MatrixSpec readConfig(const fs::path &path);

} // namespace wrongcode
