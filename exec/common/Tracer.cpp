// Follows the last writer of each register.

#include "exec/common/Tracer.h"

#include "llvm/ADT/STLExtras.h"

namespace lanefuzz::common {
namespace {

enum Fact { Ran, RanAcrossLanes, Flowed };
enum Activity { NoLane, AllLanes, OneLane, WithFirstLane, WithoutFirstLane };

} // namespace

void Tracer::execute(Signature instruction, unsigned active, unsigned size,
                     bool firstLaneIsActive) {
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

void Tracer::read(unsigned place, unsigned operand) {
  Signature writer = place < writers.size() ? writers[place] : Signature();
  if (writer.opcode && (writer.form || current.form))
    seen.insert(featureOf({Flowed, writer.opcode, current.opcode, operand}));
}

void Tracer::write(unsigned place) {
  if (place >= writers.size())
    writers.resize(place + 1);
  writers[place] = current;
}

std::vector<Feature> Tracer::features() const {
  std::vector<Feature> sorted(seen.begin(), seen.end());
  llvm::sort(sorted);
  return sorted;
}

} // namespace lanefuzz::common
