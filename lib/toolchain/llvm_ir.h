#pragma once

#include "toolchain/builder.h"

namespace wrongcode {

bool isBitcode(std::string_view bytes);

/// The architecture that a module names, as text or as bitcode. Empty if it names none.
std::string targetOfIr(std::string_view bytes);

/// Clang puts it everywhere at -O0, and no cell would then optimise anything. A local helper that has it does not count.
enum class Optnone : uint8_t { Nowhere, InPlaces, Everywhere };
Optnone optnoneIn(std::string_view text);

/// The lines of IR text that start a function's definition.
std::vector<std::string_view> definitionLines(std::string_view text);

/// Whether the flags name a CPU or one of its features.
bool choosesCpu(const Args &flags);

struct PreparedSource {
  std::vector<Args> commands; ///< Make `file`; none where that is the source itself.
  std::string file;
};

PreparedSource prepareIr(const Toolchain &toolchain, const Source &source, const std::string &stem);

Args irArguments(const Args &flags);

/// Why the toolchain cannot test this module; empty if it can.
std::string obstacleToIr(Executor &executor, const Toolchain &toolchain, const Source &source);

} // namespace wrongcode
