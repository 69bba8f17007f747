// The rows of what works within one lane.

#include "ir/ArgsAndResults.h"
#include "ir/rows/Rows.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lanefuzz::rows {

using enum Slot;

static bool throughLlvm(const Target &target) { return !vulkan(target); }

static bool integers(const Target &, Type t, Type u) {
  return getElementTypeOrSelf(t).isIntOrIndex() &&
         getElementTypeOrSelf(u).isIntOrIndex();
}

/// SPIR-V has logic on booleans, but no arithmetic.
static bool numbers(const Target &target, Type t, Type u) {
  return integers(target, t, u) &&
         !(vulkan(target) && (elementBits(t) == 1 || elementBits(u) == 1));
}

/// For results that depend on the type's width, which SPIR-V's index lacks.
static bool sizedNumbers(const Target &target, Type t, Type u) {
  return numbers(target, t, u) &&
         !(vulkan(target) && getElementTypeOrSelf(t).isIndex());
}

/// Only the casts that are made for it convert an index.
static bool fixedWidths(Type t, Type u) {
  return !getElementTypeOrSelf(t).isIndex() &&
         !getElementTypeOrSelf(u).isIndex();
}

static bool widens(const Target &target, Type t, Type u) {
  return integers(target, t, u) && fixedWidths(t, u) &&
         elementBits(t) < elementBits(u);
}

static bool narrows(const Target &target, Type t, Type u) {
  return widens(target, u, t);
}

static bool toOrFromIndex(const Target &target, Type t, Type u) {
  return numbers(target, t, u) &&
         getElementTypeOrSelf(t).isIndex() != getElementTypeOrSelf(u).isIndex();
}

static bool sameWidth(const Target &, Type t, Type u) {
  return fixedWidths(t, u) && elementBits(t) == elementBits(u);
}

static void addArithRows(Rows &rows) {
  rows.push_back({"arith.constant", "", Category::Constant});

  auto binary = [&](StringRef name, TypeRule types,
                    Precondition right = Precondition::None,
                    std::vector<Slot> results = {T}) {
    rows.push_back({name,
                    "",
                    Category::Scalar,
                    types,
                    {{T}, {T, right}},
                    std::move(results)});
  };
  for (StringRef name : {"arith.addi", "arith.subi", "arith.muli"})
    binary(name, numbers);
  for (StringRef name : {"arith.andi", "arith.ori", "arith.xori"})
    binary(name, integers);
  for (StringRef name :
       {"arith.minsi", "arith.minui", "arith.maxsi", "arith.maxui"})
    binary(name, numbers);
  for (StringRef name : {"arith.shli", "arith.shrui", "arith.shrsi"})
    binary(name, sizedNumbers, Precondition::ShiftAmount);
  for (StringRef name :
       {"arith.divui", "arith.ceildivui", "arith.remui", "arith.divsi",
        "arith.ceildivsi", "arith.floordivsi", "arith.remsi"}) {
    binary(name, numbers,
           name.ends_with("si") ? Precondition::SignedDivisor
                                : Precondition::Divisor);
    if (name.contains("ceil") || name.contains("floor"))
      rows.back().onTarget = throughLlvm;
  }
  binary("arith.addui_extended", sizedNumbers, Precondition::None, {T, I1});
  binary("arith.mului_extended", sizedNumbers, Precondition::None, {T, T});
  binary("arith.mulsi_extended", sizedNumbers, Precondition::None, {T, T});
  binary("arith.cmpi", numbers, Precondition::None, {I1});
  rows.back().immediates = {{"predicate", asInteger<64>, 0, 9}};

  rows.push_back(
      {"arith.select", "", Category::Scalar, anyType, {{I1}, {T}, {T}}, {T}});

  auto conversion = [&](StringRef name, TypeRule types) {
    rows.push_back({name, "", Category::Scalar, types, {{T}}, {U}});
  };
  conversion("arith.extui", widens);
  conversion("arith.extsi", widens);
  conversion("arith.trunci", narrows);
  conversion("arith.bitcast", sameWidth);
  conversion("arith.index_cast", toOrFromIndex);
  conversion("arith.index_castui", toOrFromIndex);
}

/// Vulkan may drop the sign of a zero, so these are for LLVM alone.
static void addFloatRows(Rows &rows) {
  constexpr OperandRule small = {T, Precondition::Small};
  TypeRule floats = [](const Target &, Type t, Type) {
    return t.isF16() || t.isF32() || t.isF64();
  };
  for (StringRef name :
       {"arith.addf", "arith.subf", "arith.mulf", "arith.minimumf",
        "arith.maximumf", "arith.minnumf", "arith.maxnumf"})
    // For NVIDIA the last two become calls to libdevice.
    rows.push_back({name,
                    "",
                    Category::Scalar,
                    floats,
                    {small, small},
                    {T},
                    {},
                    name.ends_with("numf") ? amd : throughLlvm});
  TypeRule toFloat = [](const Target &, Type t, Type u) {
    return t.isInteger() && elementBits(t) >= 8 && isa<FloatType>(u) &&
           !u.isBF16();
  };
  rows.push_back({"arith.sitofp",
                  "",
                  Category::Scalar,
                  toFloat,
                  {small},
                  {U},
                  {},
                  throughLlvm});
}

static void addLlvmRows(Rows &rows) {
  auto add = [&](StringRef name, unsigned operands,
                 std::vector<Immediate> immediates = {}) {
    rows.push_back({name,
                    "",
                    Category::Scalar,
                    integersOf<8, 16, 32, 64>,
                    std::vector<OperandRule>(operands, {T}),
                    {T},
                    std::move(immediates),
                    throughLlvm});
  };
  for (StringRef name : {"llvm.intr.sadd.sat", "llvm.intr.uadd.sat",
                         "llvm.intr.ssub.sat", "llvm.intr.usub.sat"})
    add(name, 2);
  for (StringRef name : {"llvm.intr.ctpop", "llvm.intr.bitreverse"})
    add(name, 1);
  for (StringRef name : {"llvm.intr.ctlz", "llvm.intr.cttz"})
    add(name, 1, {{"is_zero_poison", asInteger<1>, 0, 0}});
  for (StringRef name : {"llvm.intr.fshl", "llvm.intr.fshr"})
    add(name, 3);

  TypeRule toOrFromVector = [](const Target &, Type t, Type u) {
    return isa<VectorType>(t) != isa<VectorType>(u) &&
           totalBits(t) == totalBits(u) && !t.isIndex() && !u.isIndex();
  };
  rows.push_back({"llvm.bitcast",
                  "",
                  Category::Scalar,
                  toOrFromVector,
                  {{T}},
                  {U},
                  {},
                  throughLlvm});
  rows.push_back({"llvm.mlir.constant", "", Category::Constant});
  rows.back().onTarget = throughLlvm;
}

void addScalarRows(Rows &rows) {
  addArithRows(rows);
  addFloatRows(rows);
  addLlvmRows(rows);
  for (StringRef name : {"memref.load", "memref.store"})
    rows.push_back({name, "", Category::Memory});
  for (StringRef name : {"scf.if", "scf.for", "scf.while"})
    rows.push_back({name, "", Category::Control});
}

} // namespace lanefuzz::rows
