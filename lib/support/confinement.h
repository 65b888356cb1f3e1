// Keeps a process, and all that it starts, from changing a folder under any of its names.
#pragma once

#include "support/files.h"

namespace wrongcode {

/// The first argument of wrongcode where it starts one of a project's commands. After it come the user's folder,
/// the cache's, and the command.
constexpr std::string_view ConfineOption = "--keep-out-of";

/// Takes the arguments after that option, and becomes the command.
[[noreturn]] void startConfined(const Args &arguments);

/// Mounts `folder` read-only for this process, but for `writable`, which may lie in it.
/// False where Linux allows no mount namespace, as in most containers. Only for a process with one thread.
bool mountReadOnly(const fs::path &folder, const fs::path &writable);

/// The weaker way, with Landlock, which also holds for the files that lie directly in a folder above. Where one of
/// those is for everyone, as /tmp is, it only forbids removing and truncating. False where Linux lacks it.
bool forbidChanges(const fs::path &folder, const fs::path &writable);

} // namespace wrongcode
