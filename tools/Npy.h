// Reads and writes NumPy's .npy files.

#ifndef LANEFUZZ_TOOLS_NPY_H
#define LANEFUZZ_TOOLS_NPY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace lanefuzz {

/// A number within an element. Only a structured type has several.
struct ElementField {
  /// NumPy's letters. `Bytes` have no meaning as a number.
  enum Kind : char {
    Bool = 'b',
    Signed = 'i',
    Unsigned = 'u',
    Float = 'f',
    Complex = 'c',
    Bytes = 'V',
  };

  Kind kind;
  size_t offset, size;
  /// In the file alone.
  bool isBigEndian = false;
};

struct ArrayType {
  /// The type of an element, as the file spells it: `'<f4'` with its quotes.
  std::string descr;
  /// Padding has no field.
  std::vector<ElementField> fields;
  size_t elementSize = 0;
  std::vector<uint64_t> shape;

  /// Whatever their byte orders are.
  bool hasElementsOf(const ArrayType &other) const;
  /// Such as "f32[4,1024]".
  std::string describe() const;
};

/// Its bytes are little-endian and in row-major order, as a kernel sees them.
struct Array {
  ArrayType type;
  std::vector<uint8_t> bytes;
};

/// An error names the file.
llvm::Expected<Array> readNpy(const std::string &path);
/// The file is in row-major order, and has the byte order of `type`.
llvm::Error writeNpy(const std::string &path, const ArrayType &type,
                     llvm::ArrayRef<uint8_t> bytes);

llvm::Expected<Array> makeZeros(ElementField::Kind kind, size_t size,
                                std::vector<uint64_t> shape);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_NPY_H
