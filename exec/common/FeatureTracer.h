// Turns the instructions that an emulator runs into features: each opcode, each
// form of a cross-lane instruction by the lanes that were active, and which
// instructions fed it and consumed its result.

#ifndef LANEFUZZ_EXEC_COMMON_FEATURETRACER_H
#define LANEFUZZ_EXEC_COMMON_FEATURETRACER_H

#include "launch/CoverageFeature.h"

#include "llvm/ADT/DenseSet.h"

#include <vector>

namespace lanefuzz::common {

/// What coverage tells instructions apart by.
struct CoverageKey {
  /// With its type. Zero stands for no instruction.
  Feature opcode = 0;
  /// Of a cross-lane instruction: the class of its control, and the kinds of
  /// its operands. Zero for any other.
  Feature form = 0;
};

class FeatureTracer {
public:
  /// `active` of the wave's `size` lanes run an instruction. Its reads follow,
  /// and then its writes.
  void execute(CoverageKey instruction, unsigned active, unsigned size,
               bool firstLaneIsActive);
  /// An emulator numbers its registers from 0, as it likes.
  void read(unsigned place, unsigned operand);
  void write(unsigned place);

  /// In ascending order.
  std::vector<Feature> features() const;

private:
  CoverageKey current;
  std::vector<CoverageKey> writers;
  llvm::DenseSet<Feature> seen;
};

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_FEATURETRACER_H
