// What a hunt keeps on disk.
#pragma once

#include "hunt/fault_traits.h"
#include "hunt/session.h"

#include <mutex>

namespace wrongcode {

/// A hunt's folder, and the report in it. Each change is on disk when its call returns.
class HuntState {
public:
  /// Throws if the folder holds another hunt, or one that is still running.
  HuntState(const HuntSettings &settings, const HuntSession &session);

  /// With the record to itself. Safe to call from any number of threads, as are the calls that follow.
  void change(const std::function<void(Report &report, HuntRecord &hunt)> &edit);
  [[nodiscard]] HuntRecord record() const;

  /// Notes and errors. Only a few are kept, for a long hunt may see the same without end.
  void note(const std::string &text);
  void error(const std::string &text);

  /// An error too, for the compiler may have written what its assembler refuses.
  void addUnbuildable(const std::string &program, const Attempted &attempted);

  /// Keeps a program as a hit, unless it already is one under this toolchain.
  void addHit(const HuntSession &session, HuntHit hit, Attempted attempted);

  /// For one that has turned out to be another compiler's.
  void dropHit(const HuntHit &hit);

  /// Moves a hit into its fault, which it founds if it is the first.
  void settleHit(const HuntSession &session, const HuntHit &hit, Attempted attempted, TriageResult triage,
                 const FaultTraits &traits);
  /// It stays where it is, as a fault of its own.
  void settleUnrepeated(const HuntHit &hit);

  /// Throws if its file is gone.
  [[nodiscard]] Kernel kernelOf(const HuntHit &hit) const;

  /// Whether its verdict lies with the compiler, and the baseline does not list it.
  [[nodiscard]] bool deservesDraft(const HuntFault &fault) const;
  [[nodiscard]] TriageResult triageOf(const HuntFault &fault) const;

  Report finish(bool complete);

private:
  void carryOnFrom(const Report &earlier);
  [[nodiscard]] fs::path pathOf(const std::string &kernel) const;
  void save();

  const HuntSettings &settings;
  FileDescriptor lock;
  mutable std::mutex mutex;
  Report report;
  std::chrono::steady_clock::time_point lastSaved = std::chrono::steady_clock::now();
};

} // namespace wrongcode
