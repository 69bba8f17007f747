// A code object as a loader would put it in memory.

#ifndef LANEFUZZ_EXEC_AMDGPU_IMAGE_H
#define LANEFUZZ_EXEC_AMDGPU_IMAGE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>
#include <vector>

namespace lanefuzz::gcn {

/// Places are offsets from its start, which is at `codeAddress`. The strings
/// refer to the file.
struct Image {
  struct Function {
    uint64_t start, end;
    llvm::StringRef name;
    /// Its section, and its address as the line table has it.
    uint64_t section, address;
  };

  /// Null if the offset is in none.
  const Function *functionAt(uint64_t offset) const;
  /// A symbol that these bytes refer to and that nothing defines, if any.
  llvm::StringRef undefinedSymbolIn(uint64_t offset, uint64_t size) const;

  std::vector<uint8_t> bytes;
  /// With the zeros that follow the bytes.
  uint64_t size = 0;
  uint64_t codeEnd = 0;
  bool hasVariables = false;
  bool hasLineTable = false;
  /// In the order of their places.
  std::vector<Function> functions;
  llvm::StringMap<uint64_t> objects;
  std::map<uint64_t, llvm::StringRef> undefinedSymbols;
  llvm::StringRef metadataNote;
};

/// `file` must be aligned to 8 bytes.
llvm::Expected<Image> loadImage(llvm::StringRef file);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_IMAGE_H
