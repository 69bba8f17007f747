// The instruction tables. Each *Opcodes.cpp file adds the rows of one family.

#ifndef LANEFUZZ_EXEC_SPIRV_OPCODE_H
#define LANEFUZZ_EXEC_SPIRV_OPCODE_H

#include "exec/spirv/Subgroup.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <functional>

namespace lanefuzz::spvm {

/// A core opcode, or one of GLSL.std.450.
struct OpcodeKey {
  OpcodeKey(Op opcode) : number(uint32_t(opcode)) {}
  OpcodeKey(GLSLstd450 opcode) : number(firstGlsl + opcode) {}

  static constexpr uint32_t firstGlsl = 1 << 16;
  uint32_t number;
};

/// One component of each source in one lane, zero-extended.
struct Inputs {
  uint64_t a, b, c, d;
  /// The width of the first source.
  unsigned bits;
  const Instruction &instruction;
  /// Null while a constant is folded.
  Subgroup *group;

  int64_t signedA() const { return llvm::SignExtend64(a, bits); }
  int64_t signedB() const { return llvm::SignExtend64(b, bits); }
  int64_t signedC() const { return llvm::SignExtend64(c, bits); }
  /// A source as a float of that width.
  Real real(uint64_t source) const {
    return {group->formatOf(instruction.sources[0]), source};
  }
};

using Execute = std::function<void(Subgroup &, const Instruction &)>;

struct Opcode {
  OpcodeKey key;

  /// A letter for each operand, such as "n=vv", with the result before the `=`:
  ///   s, n, a  a scalar, a scalar or vector, a value of any type
  ///   m, p, b  a matrix, a pointer, a ballot (four words)
  ///   q        a pointer, with `Instruction::storage` for what it points to
  ///   f, r     a function, and its result, which may be void
  ///   t        a value like the result
  ///   v        a scalar or vector with as many components as the result
  ///   2, h     a struct of two like members, and a value like one of them
  ///   g, i, l  the scope Subgroup, a literal, a label
  ///   ?, *     the rest is optional; any number of operands of any kind
  llvm::StringRef signature;

  /// Runs it in all active lanes.
  Execute execute;
  /// Its result depends on which lanes are active.
  bool isCrossLane = false;
  /// One component of the result, for an instruction that needs no subgroup.
  std::function<MaybeBits(const Inputs &)> fold;
};

class OpcodeTable {
public:
  void add(OpcodeKey key, llvm::StringRef signature, Execute execute) {
    rows.push_back({key, signature, std::move(execute)});
  }

  void addGroup(OpcodeKey key, llvm::StringRef signature, Execute execute) {
    rows.push_back({key, signature, std::move(execute), /*isCrossLane=*/true});
  }

  /// Adds an instruction that gives `compute(Inputs)` for each component. A
  /// scalar source serves all components.
  template <typename Compute>
  void addPerLane(OpcodeKey key, llvm::StringRef signature, Compute compute) {
    add(key, signature, [=](Subgroup &group, const Instruction &op) {
      unsigned bits = op.sources[0].bits();
      for (unsigned part = 0; part < op.result.components(); ++part) {
        // Sources that the instruction lacks repeat its last.
        Value in[4];
        for (size_t index = 0; index < 4; ++index) {
          in[index] = op.sources[std::min(index, op.sources.size() - 1)];
          in[index].slot += in[index].components() == 1 ? 0 : part;
        }
        for (unsigned lane : group.lanes)
          group.write(
              op.result, lane, part,
              compute(Inputs{group.read(in[0], lane), group.read(in[1], lane),
                             group.read(in[2], lane), group.read(in[3], lane),
                             bits, op, &group}));
      }
    });
  }

  /// The same for an instruction that OpSpecConstantOp may use.
  template <typename Compute>
  void addFoldable(OpcodeKey key, llvm::StringRef signature, Compute compute) {
    addPerLane(key, signature, compute);
    rows.back().fold = compute;
  }

  std::vector<Opcode> rows;
};

void addControlOpcodes(OpcodeTable &table);
void addCompositeOpcodes(OpcodeTable &table);
void addMemoryOpcodes(OpcodeTable &table);
void addAtomicOpcodes(OpcodeTable &table);
void addIntegerOpcodes(OpcodeTable &table);
void addFloatOpcodes(OpcodeTable &table);
void addMathOpcodes(OpcodeTable &table);
void addMatrixOpcodes(OpcodeTable &table);
void addGroupOpcodes(OpcodeTable &table);
void addReductionOpcodes(OpcodeTable &table);

llvm::ArrayRef<Opcode> allOpcodes();

/// Null if there is no row.
const Opcode *findOpcode(OpcodeKey key);
const Opcode *findOpcode(const Statement &statement);

/// Lower components hold lower bits.
void bitcast(Subgroup &group, const Instruction &op);

/// The ClusterSize that is source `index`, or without one the subgroup's size.
/// Faults unless it is a power of two that fits the subgroup.
unsigned readClusterSize(Subgroup &group, const Instruction &instruction,
                         size_t index);

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_OPCODE_H
