// Lists the forms of a sweep, and packs them into cases.

#include "gen/Sweep.h"

#include "ir/OpTable.h"

using namespace mlir;

namespace lanefuzz {

/// Many forms share a kernel, to share the cost of one.
static constexpr size_t formsPerCase = 32;
static constexpr int64_t mostValues = 1 << 15;

static std::vector<int64_t> valuesOf(const Immediate &immediate) {
  std::vector<int64_t> values;
  if (immediate.max - immediate.min < mostValues) {
    llvm::append_range(values,
                       llvm::seq_inclusive(immediate.min, immediate.max));
    return values;
  }
  unsigned half = llvm::bit_width(uint64_t(immediate.max)) / 2;
  // The halves count in opposite directions, so that they differ.
  int64_t last = (int64_t(1) << half) - 1;
  for (int64_t low : llvm::seq_inclusive<int64_t>(0, last))
    values.push_back((last - low) << half | low);
  return values;
}

/// Flags take all their combinations. Under each of those the other immediates
/// and the offset vary one at a time, or together if they constrain each other.
static std::vector<OpForm> formsOf(const OpRow &row, const Target &target,
                                   const SupportedOps &supported) {
  std::vector<OpForm> bases = {defaultForm(row)};
  auto vary = [](const OpForm &base, size_t index, ArrayRef<int64_t> values,
                 std::vector<OpForm> &into) {
    for (int64_t value : values)
      if (value != base.immediates[index])
        into.emplace_back(base).immediates[index] = value;
  };
  auto combines = [&](const Immediate &immediate) {
    return row.allowsImmediates || immediate.max - immediate.min == 1;
  };
  for (auto [index, immediate] : llvm::enumerate(row.immediates))
    if (combines(immediate))
      for (const OpForm &base : std::vector(bases))
        vary(base, index, valuesOf(immediate), bases);

  std::vector<OpForm> forms = bases;
  for (const OpForm &base : bases) {
    for (auto [index, immediate] : llvm::enumerate(row.immediates))
      if (!combines(immediate))
        vary(base, index, valuesOf(immediate), forms);
    if (row.offsetOperand() || row.operandWith(Precondition::UniformLane))
      for (unsigned offset : llvm::seq(target.waveSize))
        if (offset != base.offset)
          forms.emplace_back(base).offset = offset;
  }
  std::erase_if(forms, [&](const OpForm &form) {
    return !row.allows(target, form.immediates) ||
           !supported.has(row, form.immediates);
  });
  return forms;
}

Sweep::Sweep(MLIRContext &context, const Config &config,
             const SupportedOps &supported)
    : config(config) {
  const Target &target = *config.pipeline.target;
  for (const OpRow &row : opTable()) {
    if (row.category != Category::CrossLane || !row.runsOn(target))
      continue;
    Entry entry = {&row, formsOf(row, target, supported), 0,
                   allowsLanesOff(row, target),
                   llvm::any_of(row.immediates, [](const Immediate &each) {
                     return each.max - each.min >= mostValues;
                   })};
    auto types = typesOfRow(row, target, context);
    for (auto [place, pair] : llvm::enumerate(types)) {
      if (!supported.has(row, pair.first))
        continue;
      size_t count = entry.types++ ? 1 : entry.forms.size();
      for (size_t first = 0; first < count; first += formsPerCase)
        for (bool lanesOff : {false, true})
          if (!lanesOff || entry.withLanesOff)
            pieces.push_back({rows.size(), first,
                              std::min(formsPerCase, count - first), place,
                              lanesOff});
    }
    if (entry.types)
      rows.push_back(std::move(entry));
  }
}

Case Sweep::makeCase(MLIRContext &context, uint64_t number) const {
  const Piece &piece = pieces[number];
  const Entry &entry = rows[piece.entry];
  Case program = makeSingleOpCase(
      *entry.row,
      typesOfRow(*entry.row, *config.pipeline.target, context)[piece.type],
      ArrayRef(entry.forms).slice(piece.first, piece.count), piece.lanesOff,
      config);
  program.function().setName("sweep" + std::to_string(number));
  return program;
}

} // namespace lanefuzz
