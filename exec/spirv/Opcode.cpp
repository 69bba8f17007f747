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
    addIntegerOpcodes(table);
    addFloatOpcodes(table);
    addGroupOpcodes(table);
    addReductionOpcodes(table);
    return std::move(table.rows);
  }();
  return rows;
}

const Opcode *findOpcode(const Statement &statement) {
  static const auto byKey = [] {
    DenseMap<uint32_t, const Opcode *> index;
    for (const Opcode &row : allOpcodes())
      index[row.key.number] = &row;
    return index;
  }();
  OpcodeKey key = statement.opcode;
  if (statement.glslOpcode)
    key = GLSLstd450(*statement.glslOpcode);
  return byKey.lookup(key.number);
}

} // namespace lanefuzz::spvm
