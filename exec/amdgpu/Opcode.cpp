// Joins the tables of the instruction families, and dispatches on a family.

#include "exec/amdgpu/Opcode.h"

#include "exec/amdgpu/Alu.h"
#include "support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace lanefuzz::gcn {

Opcode special(std::string names, unsigned results, unsigned sources,
               void (*function)(Wave &, const Operation &), StringRef immediate,
               unsigned traits) {
  Opcode opcode{std::move(names), Opcode::Family::Special, traits};
  if (results != 0)
    opcode.result.emplace();
  opcode.sources.resize(sources);
  opcode.immediate = immediate;
  opcode.function = function;
  return opcode;
}

const OpcodeTable &allOpcodes() {
  static const OpcodeTable table = [] {
    OpcodeTable rows;
    for (auto add :
         {addScalarOpcodes, addVectorOpcodes, addFloatOpcodes,
          addDivisionOpcodes, addTranscendentalOpcodes, addGraphicsOpcodes,
          addDotProductOpcodes, addSmallFloatOpcodes, addIndexingOpcodes,
          addHardwareRegisterOpcodes, addConversionOpcodes, addCompareOpcodes,
          addCrossLaneOpcodes, addMemoryOpcodes, addDsOpcodes, addAtomicOpcodes,
          addScalarMemoryOpcodes, addControlOpcodes, addMatrixOpcodes})
      add(rows);
    return rows;
  }();
  return table;
}

const Opcode *findOpcode(StringRef mnemonic) {
  static const StringMap<const Opcode *> byName = [] {
    StringMap<const Opcode *> map;
    for (const Opcode &opcode : allOpcodes())
      for (StringRef name : split(opcode.names, ' '))
        if (!map.try_emplace(name, &opcode).second)
          internalError(name + " has two rows");
    return map;
  }();
  return byName.lookup(mnemonic);
}

void execute(Wave &wave, const Instruction &instruction) {
  using Status = LaunchResult::Status;
  if (!instruction.illegal.empty())
    return wave.end(Status::Invalid, instruction.illegal);
  if (!instruction.unsupported.empty())
    return wave.end(Status::Unsupported, instruction.unsupported);

  wave.pc += instruction.size;
  const Operation &first = instruction.operations.front();
  switch (first.opcode->family) {
  case Opcode::Family::Scalar:
    return executeScalar(wave, first);
  case Opcode::Family::Vector:
  case Opcode::Family::Packed:
    return executeVector(wave, instruction);
  case Opcode::Family::Special:
    first.opcode->function(wave, first);
    if (wave.workgroup.failure)
      wave.workgroup.failure->reason.insert(0, instruction.mnemonic + ": ");
    return;
  case Opcode::Family::Hint:
    return;
  }
}

} // namespace lanefuzz::gcn
