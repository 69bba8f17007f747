// Gathers the instruction tables, and finds the row of a statement.

#include "exec/spirv/Opcode.h"

#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace lanefuzz::spvm {

ArrayRef<Opcode> allOpcodes() {
  static const std::vector<Opcode> rows = [] {
    OpcodeTable table;
    addControlOpcodes(table);
    addCompositeOpcodes(table);
    addMemoryOpcodes(table);
    addAtomicOpcodes(table);
    addIntegerOpcodes(table);
    addFloatOpcodes(table);
    addMathOpcodes(table);
    addMatrixOpcodes(table);
    addGroupOpcodes(table);
    addReductionOpcodes(table);
    return std::move(table.rows);
  }();
  return rows;
}

const Opcode *findOpcode(OpcodeKey key) {
  static const auto byKey = [] {
    DenseMap<uint32_t, const Opcode *> index;
    for (const Opcode &row : allOpcodes())
      index[row.key.number] = &row;
    return index;
  }();
  return byKey.lookup(key.number);
}

const Opcode *findOpcode(const Statement &statement) {
  if (statement.glslOpcode)
    return findOpcode(GLSLstd450(*statement.glslOpcode));
  return findOpcode(statement.opcode);
}

} // namespace lanefuzz::spvm
