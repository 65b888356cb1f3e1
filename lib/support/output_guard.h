// The one way to write a file of the user's. It knows what this process has read, and never replaces that.
#pragma once

#include "support/files.h"

#include <functional>

namespace wrongcode {

/// `readFile` and `digestOfFile` do this themselves, so it is for what only a child process reads.
void protectInput(const fs::path &file);

/// All that lies in it or is linked from it, but for the reports of earlier runs.
void protectFolder(const fs::path &folder);

/// What a caller knows of the file that is there already.
enum class Existing : uint8_t {
  Unknown, ///< It is kept as a numbered backup.
  Empty,
  OlderReport, ///< It is removed before the work starts, so that a failed job cannot be taken for the last one.
  State,       ///< The job reads it in order to write it again, as it does a baseline.
};

/// Says that `option` is going to write `path`. Throws if another option does.
void claimOutput(const std::string &option, const fs::path &path, Existing existing = Existing::Unknown);

/// Throws what writing the claimed files would, as far as that is known by now.
void checkOutputs();

/// Whether a claimed file is there, and is neither empty nor a report.
bool mayReplaceUnknownFile();

/// Those that the job does not read, and has not written anew.
void removeOlderReports();

/// Whether `replaceFile` would write it, and no option has claimed it.
bool isFreeToWrite(const fs::path &path);

/// From now on the file counts as written by this job, which may therefore read it and replace it.
void adoptOutput(const fs::path &path);

/// The file is whole at every moment, old or new, and keeps its mode. A device, a pipe or one of our own
/// descriptors is appended to. Throws for a file that is protected or read-only.
void replaceFile(const fs::path &path, std::string_view bytes);

/// The same, for a file that can be run.
void replaceScript(const fs::path &path, std::string_view text);

/// The same, while no other process updates it. `newText` reads the file if it is there, and may be called again.
void updateFile(const fs::path &path, const std::function<std::string()> &newText);

/// The name under which a write to `path` lands, after all links, even if no file is there yet.
fs::path writeTarget(const fs::path &path);

/// Whether a write to `path` takes the place of a file, and is not appended.
bool replacesFile(const fs::path &path);

bool isSameFile(const fs::path &a, const fs::path &b);

} // namespace wrongcode
