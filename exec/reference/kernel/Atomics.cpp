// The operations of `atomicrmw`, and which of them can be put in any order.

#include "exec/reference/kernel/Atomics.h"

#include "exec/reference/core/Integers.h"

#include <map>
#include <set>

using namespace llvm;

namespace lanefuzz::kernelref {

using Rmw = AtomicRMWInst;

static APInt updateInteger(Rmw::BinOp op, const APInt &old,
                           const APInt &operand) {
  auto compute = [&](IntOp kind) { return *computeInt(kind, old, operand); };
  // clang-format off
  switch (op) {
  case Rmw::Add: return compute(IntOp::Add);
  case Rmw::Sub: return compute(IntOp::Sub);
  case Rmw::And: return compute(IntOp::And);
  case Rmw::Nand: return ~compute(IntOp::And);
  case Rmw::Or: return compute(IntOp::Or);
  case Rmw::Xor: return compute(IntOp::Xor);
  case Rmw::Max: return compute(IntOp::SMax);
  case Rmw::Min: return compute(IntOp::SMin);
  case Rmw::UMax: return compute(IntOp::UMax);
  case Rmw::UMin: return compute(IntOp::UMin);
  case Rmw::USubSat: return compute(IntOp::USubSat);
  case Rmw::USubCond: return old.uge(operand) ? old - operand : old;
  case Rmw::UIncWrap: return old.uge(operand) ? old - old : old + 1;
  case Rmw::UDecWrap: return old.isZero() || old.ugt(operand) ? operand : old - 1;
  default: llvm_unreachable("not an integer operation");
  }
  // clang-format on
}

static FloatOp floatOpOf(Rmw::BinOp op) {
  return op == Rmw::FAdd       ? FloatOp::Add
         : op == Rmw::FSub     ? FloatOp::Sub
         : op == Rmw::FMax     ? FloatOp::MaxNum
         : op == Rmw::FMin     ? FloatOp::MinNum
         : op == Rmw::FMaximum ? FloatOp::Maximum
                               : FloatOp::Minimum;
}

Scalar Update::apply(const Scalar &old) const {
  Uncertainty uncertainty = old.uncertainty;
  if (expected) {
    uncertainty.add(expected->uncertainty);
    return (old.bits == expected->bits ? operand : old)
        .weakened(uncertainty, width);
  }
  if (op == Rmw::Xchg)
    return operand;
  // The memory system need not follow the function's denormal mode.
  if (format)
    return applyFloat(floatOpOf(op), {{old, *format}, {operand, *format}},
                      {.flushes = true});
  uncertainty.add(operand.uncertainty);
  APInt result =
      updateInteger(op, APInt(width, old.bits), APInt(width, operand.bits));
  return Scalar::exact(result.getZExtValue()).weakened(uncertainty, width);
}

/// Updates of one family give one result in any order.
static std::optional<Rmw::BinOp> familyOf(Rmw::BinOp op) {
  if (op == Rmw::Sub)
    return Rmw::Add;
  if (is_contained({Rmw::Add, Rmw::And, Rmw::Or, Rmw::Xor, Rmw::Max, Rmw::Min,
                    Rmw::UMax, Rmw::UMin, Rmw::USubSat, Rmw::FMaximum,
                    Rmw::FMinimum, Rmw::FMax, Rmw::FMin},
                   op))
    return op;
  return std::nullopt;
}

static bool isSameValue(const Scalar &a, const Scalar &b) {
  return a.isKnown() && b.isKnown() && a.bits == b.bits;
}

Scalar AtomicLocation::add(const Update &update, const Scalar &current) {
  updates.push_back(update);
  const Update &first = updates.front();
  bool isFloatSum = update.op == Rmw::FAdd || update.op == Rmw::FSub;
  areOfOneThread &= update.thread == first.thread;
  areExchanges &= update.op == Rmw::Xchg;
  areFloatSums &= isFloatSum && update.format == first.format;
  commute &= familyOf(update.op) && familyOf(update.op) == familyOf(first.op) &&
             update.format == first.format;
  // The compiler may turn equal additions into one multiplication.
  areIdentical &=
      !isFloatSum && update.op == first.op &&
      isSameValue(update.operand, first.operand) &&
      update.expected.has_value() == first.expected.has_value() &&
      (!update.expected || isSameValue(*update.expected, *first.expected));
  if (areFloatSums) {
    if (updates.size() == 1)
      sum.add({initial, *update.format});
    Real term(update.operand, *update.format);
    sum.add(
        {withSign(term, term.value.isNegative() != (update.op == Rmw::FSub)),
         *update.format});
  }

  Scalar next = update.apply(current);
  if (!isOverlapped && (areOfOneThread || areIdentical || commute))
    return next;
  if (!isOverlapped && areFloatSums)
    return sum.result(*update.format);
  next = next.weakened({Cause::Order}, update.width);
  if (!isOverlapped && areExchanges && !next.hasObject()) {
    next.note = Note::OneOf;
    next.payload = id;
  }
  return next;
}

Scalar AtomicLocation::resultOf(const Scalar &current) const {
  Scalar result = current.weakened({Cause::Order}, 8 * size);
  if (!result.hasObject() && !result.isPoisonOrUndef()) {
    result.note = Note::AtomicResult;
    result.payload = id << 32 | (updates.size() - 1);
  }
  return result;
}

std::vector<uint64_t> AtomicLocation::outcomes() const {
  std::set<uint64_t> values;
  if (updates.front().expected)
    values.insert(initial.bits);
  for (const Update &update : updates)
    values.insert(update.operand.bits);
  return {values.begin(), values.end()};
}

bool AtomicLocation::hasExactUpdates() const {
  auto isExact = [](const Scalar &value) {
    return value.isKnown() && value.uncertainty.rule == Rule::None;
  };
  return !isOverlapped && isExact(initial) &&
         all_of(updates, [&](const Update &update) {
           return !update.format && isExact(update.operand) &&
                  (!update.expected || isExact(*update.expected));
         });
}

/// Each update leads from the value that it returned to the value that it left.
/// An order is a path from the first value that takes each such step once.
bool AtomicLocation::canReturn(ArrayRef<uint64_t> results) const {
  std::map<uint64_t, std::vector<uint64_t>> steps;
  std::map<uint64_t, int64_t> spareArrivals = {{initial.bits, 1}};
  for (auto [update, result] : zip_equal(updates, results)) {
    uint64_t left = update.apply(Scalar::exact(result)).bits;
    steps[result].push_back(left);
    --spareArrivals[result];
    ++spareArrivals[left];
  }
  if (any_of(spareArrivals, [](auto entry) { return entry.second < 0; }))
    return false;
  for (std::vector<uint64_t> reached = {initial.bits}; !reached.empty();) {
    auto taken = steps.extract(reached.back());
    reached.pop_back();
    if (taken)
      append_range(reached, taken.mapped());
  }
  return steps.empty();
}

} // namespace lanefuzz::kernelref
