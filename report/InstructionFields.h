// Says what the fields and operands of a cross-lane instruction mean.

#ifndef LANEFUZZ_REPORT_INSTRUCTIONFIELDS_H
#define LANEFUZZ_REPORT_INSTRUCTIONFIELDS_H

#include "report/Listing.h"
#include "report/Text.h"

namespace lanefuzz {

struct InstructionFields {
  /// A line for each, such as "row_mask = 0xa: rows 1, 3 may be written".
  Strings meanings;
  /// Whether constants alone choose the source of each lane.
  bool hasConstantSource = false;
  /// The lanes that keep their own value in a `shfl` with such constants.
  Numbers outOfRange;
};

/// `line` is one of `listing`, which is assembly for `target`. Unknown fields
/// are left out.
InstructionFields decodeFields(const ListingLine &line, const Listing &listing,
                               const Target &target);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_INSTRUCTIONFIELDS_H
