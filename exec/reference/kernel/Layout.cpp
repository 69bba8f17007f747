// Cuts values into parts and into bytes, and puts them together again.

#include "exec/reference/kernel/Layout.h"

#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace lanefuzz::kernelref {

static constexpr unsigned maxParts = 4096;

Integer Values::integerAt(unsigned element, unsigned lane) const {
  unsigned width = layout->elementWidth, count = layout->partsPerElement;
  if (count == 1) {
    const Scalar &value = at(element, lane);
    return {APInt(width, value.bits), APInt(width, value.unknown),
            value.uncertainty};
  }
  Integer value = {APInt(width, 0), APInt(width, 0)};
  for (unsigned index = 0; index < count; ++index) {
    unsigned part = (elements() == 1 ? 0 : element * count) + index;
    const Scalar &piece = rows[part][lane];
    value.bits.insertBits(piece.bits, index * 64, this->width(part));
    value.unknown.insertBits(piece.unknown, index * 64, this->width(part));
    value.uncertainty.add(piece.uncertainty);
  }
  return value;
}

void Values::setInteger(unsigned element, unsigned lane,
                        const Integer &value) const {
  unsigned count = layout->partsPerElement;
  for (unsigned index = 0; index < count; ++index) {
    unsigned part = element * count + index;
    Scalar piece = {value.bits.getRawData()[index],
                    value.unknown.getRawData()[index], 0, value.uncertainty};
    if (piece.isPoison())
      piece.unknown = maskOf(width(part));
    else if (!piece.unknown)
      piece.uncertainty.cause = Cause::None;
    rows[part][lane] = piece;
  }
}

void Layouts::addParts(Type *type, uint64_t bitOffset, Layout &layout) const {
  if (layout.parts.size() > maxParts)
    layout.isSupported = false;
  if (!layout.isSupported)
    return;
  if (auto *structure = dyn_cast<StructType>(type)) {
    const StructLayout *fields = dataLayout.getStructLayout(structure);
    for (auto [index, field] : enumerate(structure->elements()))
      addParts(field, bitOffset + fields->getElementOffsetInBits(index),
               layout);
  } else if (auto *array = dyn_cast<ArrayType>(type)) {
    Type *element = array->getElementType();
    uint64_t stride = dataLayout.getTypeAllocSizeInBits(element);
    for (uint64_t index = 0;
         stride && layout.isSupported && index < array->getNumElements();
         ++index)
      addParts(element, bitOffset + index * stride, layout);
  } else if (auto *vector = dyn_cast<FixedVectorType>(type)) {
    Type *element = vector->getElementType();
    uint64_t stride = dataLayout.getTypeSizeInBits(element);
    for (unsigned index = 0; index < vector->getNumElements(); ++index)
      addParts(element, bitOffset + index * stride, layout);
  } else if (type->isIntOrPtrTy() || type->isFloatingPointTy()) {
    unsigned width = dataLayout.getTypeSizeInBits(type);
    for (unsigned done = 0; done < width; done += 64)
      layout.parts.push_back({std::min(64u, width - done), bitOffset + done});
  } else {
    layout.isSupported = false;
  }
}

const Layout &Layouts::of(Type *type) {
  std::unique_ptr<Layout> &layout = layouts[type];
  if (layout)
    return *layout;
  layout = std::make_unique<Layout>();
  if (type->isTokenTy()) {
    layout->parts.push_back({64, 0});
  } else if (type->isScalableTy() ||
             (type->isTargetExtTy() && !type->isSized())) {
    layout->isSupported = false;
  } else if (type->isSized()) {
    addParts(type, 0, *layout);
    layout->storeSize = dataLayout.getTypeStoreSize(type);
    if (auto *vector = dyn_cast<FixedVectorType>(type))
      layout->elements = vector->getNumElements();
    if (!type->isAggregateType()) {
      layout->elementWidth =
          dataLayout.getTypeSizeInBits(type->getScalarType());
      layout->partsPerElement = divideCeil(layout->elementWidth, 64);
    }
  }
  return *layout;
}

void Layouts::split(const Scalar &value, MutableArrayRef<Byte> bytes) const {
  for (auto [index, byte] : enumerate(bytes)) {
    if (value.note == Note::Packed) {
      byte = packed[value.payload][index];
      byte.uncertainty.add({Cause::None, value.uncertainty.rule});
      // Poison in one byte has spread to all.
      if (!value.isPoison())
        continue;
    }
    auto unknown = uint8_t(value.unknown >> 8 * index);
    byte = {uint8_t(value.bits >> 8 * index),
            unknown,
            {unknown ? value.uncertainty.cause : Cause::None,
             value.uncertainty.rule},
            value.isPoison() ? Note::None : value.note,
            uint8_t(index),
            uint8_t(bytes.size()),
            value.payload};
  }
}

Scalar Layouts::join(ArrayRef<Byte> bytes) {
  Scalar value;
  bool hasNotes = false, isWhole = true;
  for (auto [index, byte] : enumerate(bytes)) {
    value.bits |= uint64_t(byte.bits) << 8 * index;
    value.unknown |= uint64_t(byte.unknown) << 8 * index;
    value.uncertainty.add(byte.uncertainty);
    hasNotes |= byte.note != Note::None;
    isWhole &= byte.note == bytes[0].note && byte.payload == bytes[0].payload &&
               byte.position == index && byte.size == bytes.size();
  }
  if (value.isPoison()) {
    value.unknown = maskOf(8 * bytes.size());
  } else if (hasNotes && isWhole) {
    value.note = bytes[0].note;
    value.payload = bytes[0].payload;
  } else if (hasNotes) {
    value.note = Note::Packed;
    value.payload = packed.size();
    copy(bytes, packed.emplace_back().begin());
  }
  return value;
}

static bool fillsBytes(Layout::Part part) {
  return part.width % 8 == 0 && part.bitOffset % 8 == 0;
}

void Layouts::pack(Values values, unsigned lane, MutableArrayRef<Byte> bytes) {
  fill(bytes, Byte::anything(Cause::Undef));
  for (auto [index, part] : enumerate(values.layout->parts)) {
    const Scalar &value = values[index][lane];
    if (fillsBytes(part)) {
      split(value, bytes.slice(part.bitOffset / 8, part.width / 8));
      continue;
    }
    for (unsigned bit = 0; bit < part.width; ++bit) {
      Byte &byte = bytes[(part.bitOffset + bit) / 8];
      unsigned place = (part.bitOffset + bit) % 8;
      // The language reference leaves the bits beyond an `i1` open.
      if (place == 0)
        byte = Byte::anything(Cause::Choice);
      byte.bits |= (value.bits >> bit & 1) << place;
      byte.unknown &= ~((~value.unknown >> bit & 1) << place);
      byte.uncertainty.add(value.uncertainty);
      if (!byte.unknown)
        byte.uncertainty.cause = Cause::None;
    }
  }
}

void Layouts::unpack(ArrayRef<Byte> bytes, Values values, unsigned lane) {
  for (auto [index, part] : enumerate(values.layout->parts)) {
    Scalar &value = values[index][lane];
    if (fillsBytes(part)) {
      value = join(bytes.slice(part.bitOffset / 8, part.width / 8));
      continue;
    }
    value = {};
    for (unsigned bit = 0; bit < part.width; ++bit) {
      const Byte &byte = bytes[(part.bitOffset + bit) / 8];
      unsigned place = (part.bitOffset + bit) % 8;
      value.bits |= uint64_t(byte.bits >> place & 1) << bit;
      value.unknown |= uint64_t(byte.unknown >> place & 1) << bit;
      value.uncertainty.add(byte.uncertainty);
    }
    if (value.isPoison())
      value.unknown = maskOf(part.width);
    else if (!value.unknown)
      value.uncertainty.cause = Cause::None;
  }
}

} // namespace lanefuzz::kernelref
