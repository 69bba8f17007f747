// Compiles cases, and packs them with inputs and expected results for a device
// that is judged without the reference.

#ifndef LANEFUZZ_ORACLE_PACKER_H
#define LANEFUZZ_ORACLE_PACKER_H

#include "launch/Bundle.h"
#include "oracle/Outcome.h"

namespace lanefuzz {

class Packer {
public:
  using Sink = std::function<void(PackedModule)>;

  /// A program gets its first `inputSets` sets of inputs that have a defined
  /// result, and the one on which it fails on the emulator, if any. If all of
  /// those diverge, SPIR-V also gets one that does not.
  Packer(Toolchain &toolchain, std::optional<unsigned> inputSets, Sink sink)
      : toolchain(toolchain), inputSets(inputSets), sink(std::move(sink)) {}

  /// Puts up to `kernelsPerModule` programs of one pipeline in each module.
  llvm::Error pack(llvm::ArrayRef<Case> programs, size_t kernelsPerModule);

  uint64_t packed = 0;
  /// Of those, how many fail on the emulator.
  uint64_t failing = 0;
  /// A count for each reason.
  std::map<std::string, uint64_t> leftOut;

private:
  llvm::Error packBatch(llvm::ArrayRef<const Case *> batch);
  void packProgram(const Case &program, llvm::StringRef kernel,
                   Executor &emulator, PackedModule &module);

  Toolchain &toolchain;
  std::optional<unsigned> inputSets;
  Sink sink;
};

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_PACKER_H
