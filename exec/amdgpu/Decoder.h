// Decodes machine code with the help of LLVM's disassembler.

#ifndef LANEFUZZ_EXEC_AMDGPU_DECODER_H
#define LANEFUZZ_EXEC_AMDGPU_DECODER_H

#include "exec/amdgpu/Instruction.h"
#include "launch/Target.h"

#include "llvm/ADT/ArrayRef.h"

#include <memory>

namespace lanefuzz::gcn {

class Decoder {
public:
  explicit Decoder(const Target &target);
  ~Decoder();

  /// Decodes the first instruction. Whatever cannot be decoded or executed
  /// becomes an instruction that says so.
  Instruction decode(llvm::ArrayRef<uint8_t> code) const;
  /// The first instruction as assembly.
  std::string print(llvm::ArrayRef<uint8_t> code) const;

private:
  struct Disassembler;

  struct Disassembly;

  Disassembly disassemble(llvm::ArrayRef<uint8_t> code) const;
  /// Says what is wrong with dwords that the disassembler rejects.
  Instruction diagnose(llvm::ArrayRef<uint32_t> words) const;

  Target target;
  std::unique_ptr<Disassembler> disassembler;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_DECODER_H
