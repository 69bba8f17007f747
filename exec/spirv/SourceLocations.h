// Says where a statement is, for messages.

#ifndef LANEFUZZ_EXEC_SPIRV_SOURCELOCATIONS_H
#define LANEFUZZ_EXEC_SPIRV_SOURCELOCATIONS_H

#include "exec/spirv/Module.h"
#include "launch/Launch.h"

namespace lanefuzz::spvm {

class Locations {
public:
  explicit Locations(const Module &module) : module(module) {}

  /// The statement with this index, as `spirv-dis --offsets` shows it.
  CodeLocation describe(size_t index);

private:
  const Module &module;
  /// Made on the first call.
  std::optional<std::string> disassembly;
};

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_SOURCELOCATIONS_H
