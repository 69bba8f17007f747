// The instruction tables. Each *Opcodes.cpp file adds the rows of one family.

#ifndef LANEFUZZ_EXEC_PTX_OPCODE_H
#define LANEFUZZ_EXEC_PTX_OPCODE_H

#include "exec/ptx/Warp.h"

#include <functional>

namespace lanefuzz::ptx {

using Execute = std::function<void(Thread &, const Instruction &)>;
using Complete =
    std::function<void(Thread &, const Instruction &, const LaneExchange &)>;

struct Opcode {
  /// The mnemonics of the row, such as "add.cc?.u32|s32". Between two dots, `|`
  /// separates choices and a final `?` makes the word optional. INT stands for
  /// the .u and .s types of 16 to 64 bits, BITS for the .b types, and FLOAT for
  /// .f16, .bf16, .f32 and .f64.
  std::string pattern;

  /// The operands, such as "t = t u", with the result before the `=`:
  ///   t, s     the first and the last type of the mnemonic
  ///   T, S     the same, in a register that may be wider
  ///   w, u, p  twice as wide as t, .u32, and a predicate
  ///   t|p      t, and optionally a second result that is a predicate
  ///   vector   as many T as .v2, .v4 or .v8 says
  ///   parts    two or four registers that together are as wide as t
  ///   address, label, labels (the name of a .branchtargets list)
  llvm::StringRef signature;

  Execute execute;
  /// For an instruction that makes its thread wait: what the thread does once
  /// the others have arrived.
  Complete complete;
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

class OpcodeTable {
public:
  void add(const llvm::Twine &pattern, llvm::StringRef signature,
           Execute execute, Complete complete = nullptr) {
    rows.push_back(
        {pattern.str(), signature, std::move(execute), std::move(complete)});
  }

  /// Adds an instruction whose one result is `compute(Inputs)`.
  template <typename Compute>
  void addPerLane(const llvm::Twine &pattern, llvm::StringRef signature,
                  Compute compute) {
    add(pattern, signature, [=](Thread &thread, const Instruction &op) {
      uint64_t sources[4] = {};
      for (size_t index = 0; index < op.sources.size(); ++index)
        sources[index] = thread.read(op.sources[index]);
      auto evaluate = [&](uint64_t a, uint64_t b, uint64_t c) {
        MaybeBits result =
            compute(Inputs{a, b, c, sources[3], op.type, op, thread});
        return result ? *result : thread.run.undefined();
      };
      auto [a, b, c, d] = sources;
      if (op.type.elements == 1)
        return thread.write(op.results[0], evaluate(a, b, c));
      Type half = op.type;
      uint64_t low = evaluate(half.extend(a), half.extend(b), half.extend(c));
      unsigned bits = half.bits;
      uint64_t high = evaluate(half.extend(a >> bits), half.extend(b >> bits),
                               half.extend(c >> bits));
      thread.write(op.results[0], high << bits | lowBits(low, bits));
    });
  }

  std::vector<Opcode> rows;
};

void addControlOpcodes(OpcodeTable &table);
void addCrossLaneOpcodes(OpcodeTable &table);
void addIntegerOpcodes(OpcodeTable &table);
void addBitOpcodes(OpcodeTable &table);
void addFloatOpcodes(OpcodeTable &table);
void addCompareOpcodes(OpcodeTable &table);
void addMemoryOpcodes(OpcodeTable &table);

llvm::ArrayRef<Opcode> allOpcodes();

/// The rows whose pattern matches a mnemonic, which is split at its dots.
llvm::SmallVector<const Opcode *>
findOpcodes(llvm::ArrayRef<llvm::StringRef> words);

/// Applies .sat, .relu and .ftz to a result of the mnemonic's first type. Only
/// .f64 keeps the payload of a NaN.
uint64_t finishFloat(const Instruction &instruction, llvm::APFloat value);

/// Reads a source of `min`, `max` or `redux`, which .abs makes positive.
llvm::APFloat readMinMaxSource(const Instruction &instruction, uint64_t bits);

/// Reads a float, and with .ftz takes a subnormal for a zero of its sign.
llvm::APFloat readFloat(const Instruction &instruction, Type type,
                        uint64_t bits);

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_OPCODE_H
