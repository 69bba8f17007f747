// Follows the last writer of each register.

#include "exec/common/FeatureTracer.h"

#include "llvm/ADT/STLExtras.h"

namespace lanefuzz::common {
namespace {

enum FeatureKind { Ran, RanAcrossLanes, Flowed };
enum Activity { NoLane, AllLanes, OneLane, WithFirstLane, WithoutFirstLane };

} // namespace

void FeatureTracer::execute(CoverageKey instruction, unsigned active,
                            unsigned size, bool firstLaneIsActive) {
  current = instruction;
  seen.insert(featureOf({Ran, current.opcode}));
  if (!current.form)
    return;
  Activity activity = active == 0         ? NoLane
                      : active == size    ? AllLanes
                      : active == 1       ? OneLane
                      : firstLaneIsActive ? WithFirstLane
                                          : WithoutFirstLane;
  seen.insert(
      featureOf({RanAcrossLanes, current.opcode, current.form, activity}));
}

void FeatureTracer::read(unsigned place, unsigned operand) {
  CoverageKey writer = place < writers.size() ? writers[place] : CoverageKey();
  if (writer.opcode && (writer.form || current.form))
    seen.insert(featureOf({Flowed, writer.opcode, current.opcode, operand}));
}

void FeatureTracer::write(unsigned place) {
  if (place >= writers.size())
    writers.resize(place + 1);
  writers[place] = current;
}

std::vector<Feature> FeatureTracer::features() const {
  std::vector<Feature> sorted(seen.begin(), seen.end());
  llvm::sort(sorted);
  return sorted;
}

} // namespace lanefuzz::common
