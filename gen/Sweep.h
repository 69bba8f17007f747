// A sweep: every value of each immediate of each cross-lane row, with all lanes
// on and with some off.

#ifndef LANEFUZZ_GEN_SWEEP_H
#define LANEFUZZ_GEN_SWEEP_H

#include "gen/SingleOpCase.h"
#include "gen/SupportedOps.h"

namespace lanefuzz {

class Sweep {
public:
  /// What is swept of one row.
  struct Entry {
    const OpRow *row;
    /// On the row's simplest type. Each other type gets the first form.
    std::vector<OpForm> forms;
    unsigned types;
    bool withLanesOff;
    /// Whether an immediate has too many values, so that each half of its bits
    /// is swept instead.
    bool byHalves;
  };

  Sweep(mlir::MLIRContext &context, const Config &config,
        const SupportedOps &supported);

  llvm::ArrayRef<Entry> entries() const { return rows; }
  uint64_t size() const { return pieces.size(); }
  Case makeCase(mlir::MLIRContext &context, uint64_t number) const;

private:
  /// One case: a run of an entry's forms, on the type at this place.
  struct Piece {
    size_t entry, first, count, type;
    bool lanesOff;
  };

  Config config;
  std::vector<Entry> rows;
  std::vector<Piece> pieces;
};

} // namespace lanefuzz

#endif // LANEFUZZ_GEN_SWEEP_H
