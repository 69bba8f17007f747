// A row of the instruction tables, and the list of all rows.

#ifndef LANEFUZZ_EXEC_AMDGPU_OPCODE_H
#define LANEFUZZ_EXEC_AMDGPU_OPCODE_H

#include "exec/amdgpu/MatrixForm.h"
#include "exec/amdgpu/Wave.h"

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace lanefuzz::gcn {

/// How an ALU instruction interprets an operand.
struct Type {
  /// A flag is SCC to a scalar instruction, and the lane's bit of a mask to a
  /// vector instruction.
  enum class Kind : uint8_t { Unsigned, Signed, Float, Flag, LaneIndex };

  Kind kind = Kind::Unsigned;
  uint8_t bits = 32;
  bool isBFloat = false;
};

constexpr unsigned maxSources = 5;

/// What a lane function may depend on besides its sources.
struct AluContext {
  const Target *target;
  FloatMode mode;
  bool clamp;
  /// Rounds an approximate result toward zero instead of to nearest.
  bool truncate;
};

/// What an ALU instruction computes from, in its first `count` lanes.
struct AluInputs : AluContext {
  /// The dwords of each lane. Only a source of 64 bits has the upper ones.
  struct Source {
    const uint32_t *low, *high;
  };

  unsigned count;
  std::array<Source, maxSources> sources;
};

struct AluOutputs : LaneValues {
  std::array<uint8_t, maxWaveSize> flags;
};

/// The counters that a hint waits on. Shared is vmcnt and lgkmcnt.
enum class Wait : uint8_t {
  None,
  Shared,
  Loads,
  Stores,
  Ds,
  LoadsAndDs,
  StoresAndDs,
  ScalarLoads
};

/// What a memory instruction does for one lane.
struct MemoryForm {
  enum class Kind : uint8_t { None, Load, Store, Atomic };
  enum class Addressing : uint8_t { Global, Flat, Scratch, Buffer, Ds };
  /// Where the data lies in its register.
  enum class Part : uint8_t { Whole, LowHalf, HighHalf };

  Kind kind = Kind::None;
  Addressing addressing = Addressing::Global;
  uint8_t bytes = 0;
  bool isSigned = false;
  Part part = Part::Whole;
  /// With two addresses: the bytes that each unit of an offset stands for.
  uint16_t pairStride = 0;
  /// The new value of an atomic. Few take a second operand.
  uint64_t (*combine)(uint64_t old, uint64_t data, uint64_t second) = nullptr;
};

struct Opcode {
  enum class Family : uint8_t {
    Scalar,
    Vector,
    /// Vector, on both halves of its operands.
    Packed,
    /// Has a function of its own, and plain operands.
    Special,
    /// Affects timing alone, whatever its operands are.
    Hint,
  };

  enum Trait : unsigned {
    /// The result is also the last source.
    ReadsResult = 1 << 0,
    /// The last source is EXEC, which is saved and then takes the result.
    SavesExec = 1 << 1,
    /// Takes neg and abs although its sources are not floats.
    TakesSignModifiers = 1 << 2,
    /// Zeroes the upper half of a 16-bit result on gfx9.
    ZeroesHighHalf = 1 << 3,
    /// op_sel chooses between the dwords of a register pair.
    SelectsDwords = 1 << 4,
    /// DPP moves src1 instead of src0: everywhere, or only before gfx11.
    ReversedSubtract = 1 << 5,
    ReversedShift = 1 << 6,
    // These three follow from the types of a lane function.
    Saturates = 1 << 7,
    Approximates = 1 << 8,
    UsesFloats = 1 << 9,
    /// op_sel_hi says which sources are halves.
    MixesPrecision = 1 << 10,
    /// Its 16-bit operand is the upper half of a register.
    UsesHighHalf = 1 << 11,
    /// Exchanges data between its result and its source.
    Swaps = 1 << 12,
    /// Its second source is the number of a lane.
    SelectsLane = 1 << 13,
    /// With MixesPrecision: the halves are bf16.
    MixesBFloat = 1 << 14,
    /// The assembly leaves its last source out if that is `off`.
    OmitsBase = 1 << 15,
    /// Its result replaces its first source, which the assembly names once.
    ReturnsInData = 1 << 16,
    /// Waves meet here, so the stores so far must have been waited for.
    IsBarrier = 1 << 17,
    ReadsM0 = 1 << 18,
    /// With SavesExec: the result is the new EXEC, and not the old.
    ReturnsNewExec = 1 << 24,
    /// Each of its first two operands is two sources, which are its halves.
    SplitsPairs = 1 << 25,
    // These three hold whatever the float mode is. The first is about sources.
    KeepsDenormals = 1 << 26,
    RoundsToNearest = 1 << 27,
    RoundsTowardZero = 1 << 28,
    // M0 is added to the number of a register. With the third, M0 has a field
    // for the source and another for the result.
    IndexesSource = 1 << 29,
    IndexesResult = 1 << 30,
    IndexesApart = 1U << 31,
  };

  /// Its mnemonics on all chips, separated by spaces. The cache policy of an
  /// atomic that returns adds ":return", and a load to LDS adds ":lds".
  std::string names;
  Family family = Family::Special;
  unsigned traits = 0;
  std::optional<Type> result;
  bool hasFlag = false;
  llvm::SmallVector<Type, maxSources> sources;
  /// The modifier that gives Operation::immediate. To an ALU instruction it is
  /// the last source.
  llvm::StringRef immediate;
  /// The modifiers that it takes and that change nothing here, separated by
  /// spaces.
  llvm::StringRef ignoredModifiers;
  Wait wait = Wait::None;
  MemoryForm memory;
  MatrixForm matrix;

  /// For the three ALU families.
  void (*laneFunction)(const AluInputs &, AluOutputs &) = nullptr;
  /// For the special family.
  void (*function)(Wave &, const Operation &) = nullptr;

  bool has(Trait trait) const { return traits & trait; }
};

using OpcodeTable = std::vector<Opcode>;

void addScalarOpcodes(OpcodeTable &table);
void addVectorOpcodes(OpcodeTable &table);
void addFloatOpcodes(OpcodeTable &table);
void addDivisionOpcodes(OpcodeTable &table);
void addTranscendentalOpcodes(OpcodeTable &table);
void addGraphicsOpcodes(OpcodeTable &table);
void addDotProductOpcodes(OpcodeTable &table);
void addSmallFloatOpcodes(OpcodeTable &table);
void addIndexingOpcodes(OpcodeTable &table);
void addHardwareRegisterOpcodes(OpcodeTable &table);
void addConversionOpcodes(OpcodeTable &table);
void addCompareOpcodes(OpcodeTable &table);
void addCrossLaneOpcodes(OpcodeTable &table);
void addMemoryOpcodes(OpcodeTable &table);
void addDsOpcodes(OpcodeTable &table);
void addAtomicOpcodes(OpcodeTable &table);
void addScalarMemoryOpcodes(OpcodeTable &table);
void addControlOpcodes(OpcodeTable &table);
void addMatrixOpcodes(OpcodeTable &table);

/// A row of the special family, with at most one result.
Opcode special(std::string names, unsigned results, unsigned sources,
               void (*function)(Wave &, const Operation &),
               llvm::StringRef immediate = {}, unsigned traits = 0);

const OpcodeTable &allOpcodes();

/// Null if the mnemonic has no row.
const Opcode *findOpcode(llvm::StringRef mnemonic);

/// Executes the instruction at the wave's program counter. Ends the wave if the
/// instruction is not supported.
void execute(Wave &wave, const Instruction &instruction);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_OPCODE_H
