// Reads the size of a workgroup and the float controls.

#include "exec/spirv/ExecutionModes.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefuzz::spvm {

/// Headers from before 2024 lack it.
static constexpr auto maximallyReconverges = spv::ExecutionMode(6023);

/// Each size is a literal or a constant.
static void readSize(const Module &module, ArrayRef<ParsedOperand> operands,
                     ExecutionModes &modes) {
  Index3 sizes = {};
  modes.sizeConstants.clear();
  for (unsigned axis = 0; axis < 3 && axis < operands.size(); ++axis) {
    auto [isId, value] = operands[axis];
    sizes[axis] = isId ? module.constant(value).value_or(0) : value;
    if (isId && module.decorationsOf(value).specId)
      modes.sizeConstants[axis] = *module.decorationsOf(value).specId;
  }
  modes.threads = {sizes[0], sizes[1], sizes[2]};
}

static void readMode(const Module &module, const Statement &statement,
                     ExecutionModes &modes) {
  using enum spv::ExecutionMode;
  auto mode = spv::ExecutionMode(statement.operands[1].value);
  auto operands = ArrayRef(statement.operands).drop_front(2);
  if (mode == LocalSize || mode == LocalSizeId)
    return readSize(module, operands, modes);
  if (mode == DenormFlushToZero || mode == RoundingModeRTZ) {
    for (NumberFormat &format : modes.floats) {
      if (format.bits != operands[0].value)
        continue;
      if (mode == DenormFlushToZero)
        format.flushesSubnormals = true;
      else
        format.rounding = RoundingMode::TowardZero;
    }
    return;
  }
  // The interpreter behaves as these ask anyway.
  if (!is_contained({SubgroupSize, SubgroupUniformControlFlowKHR,
                     maximallyReconverges, ContractionOff, DenormPreserve,
                     SignedZeroInfNanPreserve, RoundingModeRTE},
                    mode))
    modes.unknown = "execution mode " + std::to_string(uint32_t(mode));
}

ExecutionModes readExecutionModes(const Module &module,
                                  const EntryPoint &entry) {
  ExecutionModes modes;
  if (auto indices = module.executionModes.find(entry.function);
      indices != module.executionModes.end())
    for (size_t index : indices->second)
      readMode(module, module.statements[index], modes);
  if (module.workgroupSize)
    readSize(module, module.definition(module.workgroupSize).operands, modes);
  if (modes.threads.count() == 0 && modes.sizeConstants.empty())
    modes.unknown = "an entry point without a workgroup size";
  return modes;
}

} // namespace lanefuzz::spvm
