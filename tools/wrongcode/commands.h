#pragma once

#include "compare/results.h"
#include "model/report.h"
#include "report/terminal/console.h"

namespace wrongcode {

struct CommonOptions {
  std::string json;
  std::string cacheFolder;
  bool noCache = false;
  bool verbose = false;
  bool quiet = false;
  ExecutorSettings executor;
};

struct ReplayOptions {
  Strings only;
  std::string otherFlags = "-O0";
  Strings runtimeSources;
  bool checked = false;
  bool hosted = false;
};

struct HuntOptions {
  uint64_t seed = 1;
  Strings shapes;
  std::optional<std::string> generator;
  std::string language;
  std::optional<uint64_t> emit;
};

/// The options of every subcommand, as typed.
struct Options {
  std::string command;
  Strings kernels;
  MatrixOptions matrix;
  std::vector<Setting> kernelSettings;
  CommonOptions common;
  Strings failOn;
  bool noTriage = false;
  bool dryRun = false;
  bool known = false;
  bool gitBisect = false;
  std::string finding;
  std::string dumps;
  std::string output;
  std::optional<Seconds> time;
  bool selfChecking = false;
  std::string emitTest;
  std::string format;
  std::string reduced;
  std::string baseline;
  bool updateBaseline = false;
  std::optional<Shard> shard;
  bool filesOnly = false;
  std::string buildCommand;
  std::string runCommand;
  std::string action; ///< Of `toolchain`, whose names are the `kernels`.
  bool listsAvailable = false;
  ReplayOptions replay;
  HuntOptions hunt;
};

/// Each returns the exit status, and throws Error where the job cannot be done.
int explainCommand(const Options &options);
int runCommand(const Options &options);
int checkCommand(const Options &options);
int bisectCommand(const Options &options);
int reduceCommand(const Options &options);
int reportCommand(const Options &options);
int draftCommand(const Options &options);
int mergeCommand(const Options &options);
int huntCommand(const Options &options);
int initCommand(const Options &options);
int replayCommand(const Options &options);
int toolchainCommand(const Options &options);
int doctorCommand(const Options &options);

const Strings &reportFormats();

/// Also refuses an output that cannot be written, before any work is done.
ExecutorSettings prepare(const CommonOptions &options);

/// Standard output, unless the JSON goes there.
Console consoleFor(const CommonOptions &options);

/// "-" is standard output.
void writeOutput(const std::string &file, std::string_view document);
inline void writeJson(const CommonOptions &options, std::string_view document) {
  writeOutput(options.json, document);
}

MatrixResults runWithProgress(Session &session, const Matrix &matrix, const CommonOptions &options);

} // namespace wrongcode
