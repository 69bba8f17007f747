// Gathers the instruction tables, and matches mnemonics with their patterns.

#include "exec/ptx/Opcode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefuzz::ptx {

Opcode &OpcodeTable::add(const Twine &pattern, StringRef signature,
                         Execute execute, Complete complete) {
  return rows.emplace_back(Opcode{pattern.str(), signature, std::move(execute),
                                  std::move(complete)});
}

void OpcodeTable::addWithoutEffect(const Twine &pattern, StringRef signature) {
  add(pattern, signature, [](Thread &, const Instruction &) {});
}

Opcode &OpcodeTable::addPerWarp(const Twine &pattern, StringRef signature,
                                Accepts accepts, ExecuteWarp execute) {
  Opcode &row =
      add(pattern, signature, [](Thread &thread, const Instruction &) {
        thread.memberMask = allLanes;
        thread.state = Thread::State::Synchronizing;
      });
  row.accepts = std::move(accepts);
  row.executeWarp = std::move(execute);
  return row;
}

uint64_t OpcodeTable::computeHalves(In in, function_ref<uint64_t(In)> compute) {
  Type type = in.type;
  auto half = [&](unsigned shift) {
    uint64_t result = compute(
        {type.extend(in.a >> shift), type.extend(in.b >> shift),
         type.extend(in.c >> shift), 0, type, in.instruction, in.thread});
    return lowBits(result, type.bits) << shift;
  };
  uint64_t low = half(0);
  return half(type.bits) | low;
}

ArrayRef<Opcode> allOpcodes() {
  static const std::vector<Opcode> rows = [] {
    OpcodeTable table;
    for (auto addFamily :
         {addAsyncOpcodes, addAtomicOpcodes, addBitOpcodes, addCompareOpcodes,
          addControlOpcodes, addConvertOpcodes, addCrossLaneOpcodes,
          addFloatOpcodes, addIntegerOpcodes, addMatrixOpcodes,
          addMemoryOpcodes, addVideoOpcodes, addWarpgroupOpcodes})
      addFamily(table);
    return std::move(table.rows);
  }();
  return rows;
}

/// Empty for a choice that stands for itself.
static StringRef expand(StringRef choice) {
  return StringSwitch<StringRef>(choice)
      .Case("INT", "u16|u32|u64|s16|s32|s64")
      .Case("BITS", "b16|b32|b64")
      .Case("FLOAT", "f16|bf16|f32|f64")
      .Case("HALVES", "f16x2|bf16x2")
      .Case("ROUND", "rn|rz|rm|rp")
      .Case("SCOPE", "cta|cluster|gpu|sys")
      .Case("SHARED", "shared|shared::cta|shared::cluster")
      .Case("PARAM", "param|param::entry|param::func")
      .Case("EVICT1", "L1::evict_normal|L1::evict_unchanged|L1::evict_first|"
                      "L1::evict_last|L1::no_allocate")
      .Case("EVICT2", "L2::evict_normal|L2::evict_unchanged|L2::evict_first|"
                      "L2::evict_last")
      .Case("PREFETCH", "L2::64B|L2::128B|L2::256B")
      .Default("");
}

static bool isAmong(StringRef choices, StringRef word) {
  return any_of(split(choices, '|'), [&](StringRef choice) {
    if (choice.empty() || !isUpper(choice[0]))
      return choice == word;
    if (choice == "SHAPE")
      return MatrixShape::parse(word).has_value();
    StringRef expanded = expand(choice);
    return expanded.empty() ? choice == word : isAmong(expanded, word);
  });
}

namespace {

/// The words after the first.
struct Words {
  /// Types and layouts.
  SmallVector<StringRef, 6> ordered;
  SmallVector<StringRef, 6> unordered;
};

} // namespace

static bool matches(StringRef pattern, Words words) {
  ArrayRef<StringRef> ordered = words.ordered;
  for (StringRef choices : drop_begin(split(pattern, '.'))) {
    bool isOptional = choices.consume_back("?");
    auto isChoice = [&](StringRef word) { return isAmong(choices, word); };
    if (auto *word = find_if(words.unordered, isChoice);
        word != words.unordered.end())
      words.unordered.erase(word);
    else if (!ordered.empty() && isChoice(ordered.front()))
      ordered = ordered.drop_front();
    else if (!isOptional)
      return false;
  }
  return ordered.empty() && words.unordered.empty();
}

SmallVector<const Opcode *> findOpcodes(ArrayRef<StringRef> words) {
  static const auto byFirstWord = [] {
    StringMap<std::vector<const Opcode *>> index;
    for (const Opcode &row : allOpcodes())
      for (StringRef name : split(StringRef(row.pattern).split('.').first, '|'))
        index[name].push_back(&row);
    return index;
  }();

  Words rest;
  for (StringRef word : words.drop_front())
    (Type::parse(word) || word == "row" || word == "col" ? rest.ordered
                                                         : rest.unordered)
        .push_back(word);
  SmallVector<const Opcode *> found;
  if (auto rows = byFirstWord.find(words.front()); rows != byFirstWord.end())
    for (const Opcode *row : rows->second)
      if (matches(row->pattern, rest))
        found.push_back(row);
  return found;
}

} // namespace lanefuzz::ptx
