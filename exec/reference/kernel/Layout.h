// How a value of an LLVM type is cut into scalars, and how those lie in memory.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNEL_LAYOUT_H
#define LANEFUZZ_EXEC_REFERENCE_KERNEL_LAYOUT_H

#include "exec/reference/kernel/Scalar.h"

#include "llvm/ADT/APInt.h"
#include "llvm/IR/DataLayout.h"

#include <deque>

namespace lanefuzz::kernelref {

/// An element of up to 64 bits is one part, and a wider one is several.
struct Layout {
  struct Part {
    unsigned width;
    uint64_t bitOffset;
  };

  llvm::SmallVector<Part, 1> parts;
  /// In bytes.
  uint64_t storeSize = 0;
  /// These three are for a scalar or a vector.
  unsigned elements = 1, elementWidth = 0, partsPerElement = 1;
  bool isSupported = true;
};

/// An element of any width.
struct Integer {
  llvm::APInt bits, unknown;
  Uncertainty uncertainty;
};

/// A value in each lane of a wave, with a row for each part.
struct Values {
  Row &operator[](unsigned part) const { return rows[part]; }
  unsigned parts() const { return layout->parts.size(); }
  unsigned width(unsigned part = 0) const { return layout->parts[part].width; }
  unsigned elements() const { return layout->elements; }

  /// A scalar serves every element of a vector operation.
  Scalar &at(unsigned element, unsigned lane) const {
    return rows[elements() == 1 ? 0 : element * layout->partsPerElement][lane];
  }
  Integer integerAt(unsigned element, unsigned lane) const;
  void setInteger(unsigned element, unsigned lane, const Integer &value) const;

  Row *rows = nullptr;
  const Layout *layout = nullptr;
};

class Layouts {
public:
  explicit Layouts(const llvm::DataLayout &dataLayout)
      : dataLayout(dataLayout) {}

  const Layout &of(llvm::Type *type);

  /// Padding becomes undef.
  void pack(Values values, unsigned lane, llvm::MutableArrayRef<Byte> bytes);
  void unpack(llvm::ArrayRef<Byte> bytes, Values values, unsigned lane);

  /// For up to eight bytes. Notes survive the way there and back.
  void split(const Scalar &value, llvm::MutableArrayRef<Byte> bytes) const;
  Scalar join(llvm::ArrayRef<Byte> bytes);

private:
  void addParts(llvm::Type *type, uint64_t bitOffset, Layout &layout) const;

  const llvm::DataLayout &dataLayout;
  llvm::DenseMap<llvm::Type *, std::unique_ptr<Layout>> layouts;
  /// By the payload of a `Note::Packed`.
  std::deque<std::array<Byte, 8>> packed;
};

} // namespace lanefuzz::kernelref

#endif // LANEFUZZ_EXEC_REFERENCE_KERNEL_LAYOUT_H
