// Gathers the instruction tables, and matches mnemonics with their patterns.

#include "exec/ptx/Opcode.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz::ptx {

ArrayRef<Opcode> allOpcodes() {
  static const std::vector<Opcode> rows = [] {
    OpcodeTable table;
    addControlOpcodes(table);
    addCrossLaneOpcodes(table);
    addIntegerOpcodes(table);
    addBitOpcodes(table);
    addFloatOpcodes(table);
    addCompareOpcodes(table);
    addMemoryOpcodes(table);
    return std::move(table.rows);
  }();
  return rows;
}

static bool matchesChoice(StringRef choice, StringRef word) {
  if (choice == "INT")
    return is_contained({"u16", "u32", "u64", "s16", "s32", "s64"}, word);
  if (choice == "BITS")
    return is_contained({"b16", "b32", "b64"}, word);
  if (choice == "FLOAT")
    return is_contained({"f16", "bf16", "f32", "f64"}, word);
  return choice == word;
}

static bool matches(StringRef pattern, ArrayRef<StringRef> words) {
  for (StringRef choices : split(pattern, '.')) {
    bool isOptional = choices.consume_back("?");
    if (!words.empty() && any_of(split(choices, '|'), [&](StringRef choice) {
          return matchesChoice(choice, words.front());
        }))
      words = words.drop_front();
    else if (!isOptional)
      return false;
  }
  return words.empty();
}

SmallVector<const Opcode *> findOpcodes(ArrayRef<StringRef> words) {
  static const auto byFirstWord = [] {
    StringMap<std::vector<const Opcode *>> index;
    for (const Opcode &row : allOpcodes())
      for (StringRef name : split(StringRef(row.pattern).split('.').first, '|'))
        index[name].push_back(&row);
    return index;
  }();

  SmallVector<const Opcode *> found;
  if (auto rows = byFirstWord.find(words.front()); rows != byFirstWord.end())
    for (const Opcode *row : rows->second)
      if (matches(row->pattern, words))
        found.push_back(row);
  return found;
}

} // namespace lanefuzz::ptx
