// The instruction tables. Each *Opcodes.cpp file adds the rows of one family.

#ifndef LANEFUZZ_EXEC_PTX_OPCODE_H
#define LANEFUZZ_EXEC_PTX_OPCODE_H

#include "exec/ptx/Thread.h"

#include <functional>

namespace lanefuzz::ptx {

/// The threads that complete a cross-lane instruction together.
struct LaneExchange {
  LaneMask present;
  /// Lanes of the member mask that exited instead.
  LaneMask exited;
  /// The first source of each lane that is present.
  std::array<uint64_t, warpSize> values;
};

/// All 32 threads of a warp.
using WholeWarp = llvm::MutableArrayRef<Thread>;

using Execute = std::function<void(Thread &, const Instruction &)>;
using Complete =
    std::function<void(Thread &, const Instruction &, const LaneExchange &)>;
using ExecuteWarp = std::function<void(WholeWarp, const Instruction &)>;
using Accepts = std::function<bool(const Instruction &)>;

struct Opcode {
  /// The mnemonics of the row, such as "add.cc?.u32|s32". Between two dots, `|`
  /// separates choices and a final `?` makes the word optional. Opcode.cpp
  /// lists what the choices in capitals stand for. After the first word, only
  /// types and layouts must come in this order.
  std::string pattern;

  /// The operands, such as "t = t u", with the result before the `=`:
  ///   t, s      the first and the last type of the mnemonic
  ///   T, S      the same, in a register that may be wider
  ///   w         twice as wide as t
  ///   u, d, f   .u32, .u64 and .f32
  ///   p         a predicate
  ///   t|p       t, and optionally a second result that is a predicate
  ///   u?        optional, in one place at most
  ///   vector    as many T as .v2, .v4 or .v8 says
  ///   parts     two or four registers that together are as wide as t
  ///   fragment  any number of registers of 32 bits, or of 64 if t has 64
  ///   address, label, labels (the name of a .branchtargets list), clock
  ///   call      all the operands of a call
  /// The cache policy that .L2::cache_hint adds is dropped.
  llvm::StringRef signature;

  Execute execute;
  /// For an instruction that makes its thread wait: what the thread does once
  /// the others have arrived.
  Complete complete;
  /// In its place, for one that the whole warp carries out together.
  ExecuteWarp executeWarp;
  /// Checks what the pattern and the signature cannot say.
  Accepts accepts;
  /// Whether the threads that meet at it see each other's accesses.
  bool ordersMemory = false;
};

/// The sources of one thread, or of one half of a packed type, extended to 64
/// bits as their types say.
struct Inputs {
  uint64_t a, b, c, d;
  /// The first type of the mnemonic.
  Type type;
  const Instruction &instruction;
  Thread &thread;
};

using In = const Inputs &;

class OpcodeTable {
public:
  Opcode &add(const llvm::Twine &pattern, llvm::StringRef signature,
              Execute execute, Complete complete = nullptr);

  /// Adds an instruction that changes nothing that the interpreter models.
  void addWithoutEffect(const llvm::Twine &pattern, llvm::StringRef signature);

  /// Adds an instruction that all threads of a warp must execute together.
  Opcode &addPerWarp(const llvm::Twine &pattern, llvm::StringRef signature,
                     Accepts accepts, ExecuteWarp execute);

  /// Adds an instruction whose one result is `compute(Inputs)`.
  template <typename Compute>
  void addPerLane(const llvm::Twine &pattern, llvm::StringRef signature,
                  Compute compute) {
    add(pattern, signature, [=](Thread &thread, const Instruction &op) {
      auto source = [&](size_t index) {
        return index < op.sources.size() ? thread.read(op.sources[index]) : 0;
      };
      MaybeBits result = compute(Inputs{source(0), source(1), source(2),
                                        source(3), op.type, op, thread});
      thread.write(op.results[0],
                   result ? *result : thread.workgroup.undefined());
    });
  }

  /// The same, but a packed type is computed one half after the other.
  template <typename Compute>
  void addPerElement(const llvm::Twine &pattern, llvm::StringRef signature,
                     Compute compute) {
    addPerLane(pattern, signature, [=](In in) -> uint64_t {
      return in.type.elements == 1 ? compute(in) : computeHalves(in, compute);
    });
  }

  std::vector<Opcode> rows;

private:
  static uint64_t computeHalves(In in,
                                llvm::function_ref<uint64_t(In)> compute);
};

void addAsyncOpcodes(OpcodeTable &table);
void addAtomicOpcodes(OpcodeTable &table);
void addBitOpcodes(OpcodeTable &table);
void addCompareOpcodes(OpcodeTable &table);
void addControlOpcodes(OpcodeTable &table);
void addConvertOpcodes(OpcodeTable &table);
void addCrossLaneOpcodes(OpcodeTable &table);
void addFloatOpcodes(OpcodeTable &table);
void addIntegerOpcodes(OpcodeTable &table);
void addMatrixOpcodes(OpcodeTable &table);
void addMemoryOpcodes(OpcodeTable &table);
void addVideoOpcodes(OpcodeTable &table);
void addWarpgroupOpcodes(OpcodeTable &table);

llvm::ArrayRef<Opcode> allOpcodes();

/// The rows whose pattern matches a mnemonic, which is split at its dots.
llvm::SmallVector<const Opcode *>
findOpcodes(llvm::ArrayRef<llvm::StringRef> words);

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_OPCODE_H
