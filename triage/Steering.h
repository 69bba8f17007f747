// Keeps a campaign from spending its time on known bugs, without hiding the
// operations that set them off.

#ifndef LANEFUZZ_TRIAGE_STEERING_H
#define LANEFUZZ_TRIAGE_STEERING_H

#include "triage/KnownBugs.h"

namespace lanefuzz {

struct OpRow;

struct RemovedPrograms {
  uint64_t programs = 0;
  /// By the name of each row of the table that they use.
  std::map<std::string, uint64_t> byRow;
};

class Steering {
public:
  Steering() = default;
  explicit Steering(const KnownBugs &known);

  void add(const Expectation &expectation);

  /// Whether the campaign should draw another program in place of this one. Ask
  /// once about each program: of those with any one row, for a target and a
  /// selector, at most half are removed.
  bool removes(const Case &program);

  /// Of the kernels that match a trigger, three in four are removed.
  bool removes(const KernelCase &program);

  /// Since the last call.
  RemovedPrograms takeRemoved() { return std::exchange(removed, {}); }

private:
  struct RowCount {
    uint64_t drawn = 0, removed = 0;
  };

  /// By the target on which they were hit.
  std::map<const Target *, std::vector<Trigger>> triggers;
  std::map<std::tuple<const Target *, Selector, const OpRow *>, RowCount> rows;
  RemovedPrograms removed;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_STEERING_H
