// What the rows of all dialects have in common.

#ifndef LANEFUZZ_IR_ROWS_ROWS_H
#define LANEFUZZ_IR_ROWS_ROWS_H

#include "ir/ArgsAndResults.h"
#include "ir/OpRow.h"
#include "launch/ChipFeature.h"

#include "mlir/IR/TypeUtilities.h"

namespace lanefuzz::rows {

using Rows = std::vector<OpRow>;

void addAmdRows(Rows &rows);
void addAmdLaneRows(Rows &rows);
void addNvidiaRows(Rows &rows);
void addSpirvRows(Rows &rows);
void addGpuRows(Rows &rows);
void addScalarRows(Rows &rows);

inline bool amd(const Target &target) {
  return target.backend() == amdgpuBackend;
}
inline bool nvidia(const Target &target) {
  return target.backend() == nvptxBackend;
}
inline bool vulkan(const Target &target) {
  return target.backend() == spirvBackend;
}

template <ChipFeature Feature>
bool chipsWith(const Target &target) {
  return target.has(Feature);
}

// When a result may be disputed.

inline bool always(const OpContext &, llvm::ArrayRef<int64_t>) { return true; }
inline bool underDivergence(const OpContext &where, llvm::ArrayRef<int64_t>) {
  return !where.wholeWaveActive;
}

inline bool anyType(const Target &, mlir::Type, mlir::Type) { return true; }

template <unsigned... Widths>
bool integersOf(const Target &, mlir::Type t, mlir::Type) {
  return (t.isInteger(Widths) || ...);
}

// The types that cross-lane operations move, as bits.

inline bool oneRegister(const Target &, mlir::Type t, mlir::Type) {
  return t.isInteger(32) || t.isF32();
}

inline bool movedScalar(const Target &target, mlir::Type t, mlir::Type u) {
  return integersOf<8, 16, 32, 64>(target, t, u) ||
         llvm::isa<mlir::FloatType>(t);
}

/// For an operation that MLIR repacks into words.
inline bool repacked(const Target &target, mlir::Type t, mlir::Type u) {
  return movedScalar(target, mlir::getElementTypeOrSelf(t), u) &&
         totalBits(t) <= 64 && llvm::isPowerOf2_32(elementCount(t));
}

/// What LLVM's own AMDGPU intrinsics take.
inline bool inRegisters(const Target &target, mlir::Type t, mlir::Type u) {
  return repacked(target, t, u) && elementBits(t) > 8;
}

inline int64_t decodeInteger(mlir::Attribute attribute) {
  auto integer = llvm::dyn_cast_or_null<mlir::IntegerAttr>(attribute);
  return integer ? int64_t(integer.getValue().getLimitedValue()) : -1;
}

template <unsigned Bits>
inline constexpr Encoding asInteger = {
    [](mlir::Builder &builder, int64_t value) -> mlir::Attribute {
      return builder.getIntegerAttr(builder.getIntegerType(Bits),
                                    llvm::APInt(Bits, value));
    },
    decodeInteger};

template <unsigned Bits>
Immediate literal(unsigned operand, int64_t min, int64_t max,
                  std::optional<int64_t> usual = {}) {
  return {"", asInteger<Bits>, min, max, usual, operand};
}

/// 1 where the attribute is present.
inline constexpr Encoding asPresence = {
    [](mlir::Builder &builder, int64_t value) -> mlir::Attribute {
      return value ? builder.getUnitAttr() : nullptr;
    },
    [](mlir::Attribute attribute) -> int64_t { return bool(attribute); }};

/// A list of one i64.
inline constexpr Encoding asPosition = {
    [](mlir::Builder &builder, int64_t value) -> mlir::Attribute {
      return builder.getDenseI64ArrayAttr(value);
    },
    [](mlir::Attribute attribute) -> int64_t {
      auto list = llvm::dyn_cast_or_null<mlir::DenseI64ArrayAttr>(attribute);
      return list && list.size() == 1 ? list[0] : -1;
    }};

template <typename EnumAttr>
inline constexpr Encoding asEnum = {
    [](mlir::Builder &builder, int64_t value) -> mlir::Attribute {
      return EnumAttr::get(builder.getContext(),
                           decltype(EnumAttr().getValue())(value));
    },
    [](mlir::Attribute attribute) -> int64_t {
      auto given = llvm::dyn_cast_or_null<EnumAttr>(attribute);
      return given ? int64_t(given.getValue()) : -1;
    }};

/// The attribute that tells a row from the others of its operation.
template <typename EnumAttr>
Immediate fixed(llvm::StringRef attribute, auto value) {
  return {attribute, asEnum<EnumAttr>, int64_t(value), int64_t(value)};
}

} // namespace lanefuzz::rows

#endif // LANEFUZZ_IR_ROWS_ROWS_H
