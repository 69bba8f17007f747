// Reads the fields from the printed instruction, since that is what a
// maintainer sees. Nothing here affects a verdict.

#include "report/InstructionFields.h"

#include "launch/ChipFeature.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {
namespace {

class FieldReader {
public:
  FieldReader(const ListingLine &line, const Listing &listing,
              const Target &target);

  InstructionFields read();

private:
  template <typename... Args>
  void say(const char *format, Args &&...args) {
    fields.meanings.push_back(
        formatv(/*Validate=*/false, format, std::forward<Args>(args)...));
  }

  /// What follows `name:`. It is empty for a bare `name`.
  std::optional<StringRef> modifier(StringRef name) const;
  /// The operand's value, if it is a constant or a register that holds one.
  std::optional<uint32_t> constant(size_t position) const;
  std::string show(size_t position, bool inHex = false) const;

  void readDppControl();
  void readDpp();
  void readReversedOpcode();
  void readPermlane();
  void readSwizzle();
  void readAmdgpu();
  void readShuffle();
  void readPtx();
  void readSpirv();

  const ListingLine &line;
  const Listing &listing;
  const Target &target;
  StringRef mnemonic;
  /// The operands, from the first destination on, and then the modifiers.
  SmallVector<StringRef> words;
  InstructionFields fields;
};

struct DppControl {
  StringLiteral name;
  /// With the control's number added, if `counts`.
  unsigned base;
  bool counts;
  const char *meaning;
};

} // namespace

static constexpr DppControl dppControls[] = {
    {"row_shl", 0x100, true,
     "lane N reads lane N + {0}, if that is in its row"},
    {"row_shr", 0x110, true,
     "lane N reads lane N - {0}, if that is in its row"},
    {"row_ror", 0x120, true, "lane N reads lane N - {0}, wrapping in its row"},
    {"wave_shl", 0x130, false, "lane N reads lane N + 1, if there is one"},
    {"wave_rol", 0x134, false, "lane N reads lane N + 1, wrapping in the wave"},
    {"wave_shr", 0x138, false, "lane N reads lane N - 1, if there is one"},
    {"wave_ror", 0x13c, false, "lane N reads lane N - 1, wrapping in the wave"},
    {"row_mirror", 0x140, false, "lane N reads lane N ^ 15"},
    {"row_half_mirror", 0x141, false, "lane N reads lane N ^ 7"},
    {"row_bcast:15", 0x142, false,
     "rows 1-3 read the last lane of the row before"},
    {"row_bcast:31", 0x143, false, "rows 2-3 read lane 31"},
    {"row_newbcast", 0x150, true, "each lane reads lane {0} of its row"},
    {"row_share", 0x150, true, "each lane reads lane {0} of its row"},
    {"row_xmask", 0x160, true, "lane N reads lane N ^ {0}"}};

static std::optional<uint32_t> parseNumber(StringRef text) {
  int64_t value = 0;
  if (text.rtrim('U').getAsInteger(0, value))
    return std::nullopt;
  return uint32_t(value);
}

/// Parses text such as "[1,0,3,2]".
static SmallVector<uint32_t> parseList(StringRef text) {
  SmallVector<uint32_t> numbers;
  for (StringRef each : split(text.trim("[]()"), ','))
    numbers.push_back(parseNumber(each).value_or(0));
  return numbers;
}

static std::string commaList(ArrayRef<uint32_t> numbers) {
  return formatv("{0}", make_range(numbers.begin(), numbers.end()));
}

static SmallVector<StringRef> wordsOf(const ListingLine &line) {
  SmallVector<StringRef> words;
  SplitString(StringRef(line.text).split(line.mnemonic).second, words);
  for (StringRef &word : words)
    word = word.rtrim(",;");
  return words;
}

FieldReader::FieldReader(const ListingLine &line, const Listing &listing,
                         const Target &target)
    : line(line), listing(listing), target(target), mnemonic(line.mnemonic),
      words(wordsOf(line)) {}

std::optional<StringRef> FieldReader::modifier(StringRef name) const {
  for (StringRef word : words)
    if (word.consume_front(name) && (word.empty() || word.consume_front(":")))
      return word;
  return std::nullopt;
}

/// Only a register that the whole listing writes once is followed.
std::optional<uint32_t> FieldReader::constant(size_t position) const {
  if (position >= words.size())
    return std::nullopt;
  StringRef name = words[position];
  if (std::optional<uint32_t> literal = parseNumber(name))
    return literal;

  static const Regex setsConstant("^(mov\\.[bus]32|s_mov_b32|OpConstant)$");
  std::optional<uint32_t> value;
  unsigned writes = 0;
  for (const ListingLine &other : listing.lines) {
    SmallVector<StringRef> operands = wordsOf(other);
    StringRef written = listing.language == Language::Spirv
                            ? getToken(other.text).first
                        : operands.empty() ? ""
                                           : operands.front();
    bool inRange = false;
    if (listing.language == Language::Amdgpu && name.starts_with("s")) {
      // A carry goes to the second operand, and a load to many registers.
      for (StringRef operand : ArrayRef(operands).take_front(
               StringRef(other.mnemonic).contains("_co_") ? 2 : 1)) {
        auto [low, high] = operand.trim("s[]").split(':');
        std::optional<uint32_t> number = parseNumber(name.drop_front());
        inRange |= operand.starts_with("s") && parseNumber(low) <= number &&
                   number <= parseNumber(high.empty() ? low : high);
      }
    }
    if (!inRange && written.split('|').first != name)
      continue;
    ++writes;
    if (setsConstant.match(other.mnemonic))
      value = parseNumber(operands.back());
  }
  return writes == 1 ? value : std::nullopt;
}

std::string FieldReader::show(size_t position, bool inHex) const {
  if (std::optional<uint32_t> value = constant(position))
    return inHex ? hexOf(*value, 1) : itostr(int32_t(*value));
  return position < words.size() ? words[position].str() : "";
}

void FieldReader::readDppControl() {
  if (std::optional<StringRef> list = modifier("quad_perm")) {
    unsigned control = 0;
    for (auto [place, selector] : enumerate(parseList(*list)))
      control |= selector << 2 * place;
    say("dpp_ctrl = {0}, quad_perm: lanes 0, 1, 2, 3 of each quad read its "
        "lanes {1}",
        hexOf(control, 9), commaList(parseList(*list)));
  }
  for (const DppControl &control : dppControls) {
    if (std::optional<StringRef> count = modifier(control.name)) {
      unsigned n = control.counts ? parseNumber(*count).value_or(0) : 0;
      say("dpp_ctrl = {0}, {1}: {2}", hexOf(control.base + n, 9), control.name,
          formatv(/*Validate=*/false, control.meaning, n).str());
    }
  }
}

void FieldReader::readDpp() {
  fields.hasConstantSource = true;
  bool fetchesInactive = modifier("fi") == "1";
  if (std::optional<StringRef> list = modifier("dpp8")) {
    say("dpp8: lanes 0-7 of each group of 8 read its lanes {0}",
        commaList(parseList(*list)));
    say(fetchesInactive ? "fi = 1: an inactive lane is still read"
                        : "fi = 0: an inactive lane reads as 0");
    return readReversedOpcode();
  }

  readDppControl();
  auto mask = [&](StringRef name) {
    return parseNumber(modifier(name).value_or("")).value_or(0xf);
  };
  say("row_mask = {0}: it writes {1}", hexOf(mask("row_mask"), 4),
      listOf("row", bitsOf(mask("row_mask") &
                           maskTrailingOnes<unsigned>(target.waveSize / 16))));
  say("bank_mask = {0}: it writes {1} of a row", hexOf(mask("bank_mask"), 4),
      listOf("bank", bitsOf(mask("bank_mask"))));
  // LLVM prints the modifier only if the bit is set.
  say(modifier("bound_ctrl")
          ? "bound_ctrl = 1: a lane without a valid source reads 0"
          : "bound_ctrl = 0: a lane without a valid source is not written");
  if (target.has(ChipFeature::DppFetchInactive))
    say(fetchesInactive ? "fi = 1: an inactive lane is a valid source"
                        : "fi = 0: an inactive lane is not a valid source");
  readReversedOpcode();
}

void FieldReader::readReversedOpcode() {
  static const Regex subtracts("^v_subb?rev_[a-z_]*[iu]32"),
      shifts("^v_(lshl|lshr|ashr)rev_[bi]32");
  if (!subtracts.match(mnemonic) &&
      !(shifts.match(mnemonic) &&
        target.has(ChipFeature::DppMovesShiftedValue)))
    return;
  say("In a *rev opcode DPP permutes src1, although the manuals say src0. "
      "Published runs on a real {0} show this{1}",
      subtracts.match(mnemonic) ? "gfx1036 and gfx1201" : "gfx1036",
      !target.has(ChipFeature::DppReversalCaptured)
          ? ". For this generation there are no recorded results, only a "
            "statement by LLVM's developers"
          : "");
}

void FieldReader::readPermlane() {
  StringRef row = mnemonic.contains("lanex")
                      ? "the other row of 16 lanes in its group of 32"
                      : "its own row of 16 lanes";
  std::optional<uint32_t> low = constant(2), high = constant(3);
  if (mnemonic.contains("_var")) {
    say("each lane reads from {0}, and its value of {1} selects the source "
        "lane there",
        row, show(2));
  } else if (low && high) {
    SmallVector<uint32_t> selectors;
    for (unsigned place : seq(16))
      selectors.push_back(Make_64(*high, *low) >> 4 * place & 15);
    say("each lane reads from {0}: lanes 0-15 read lanes {1} there", row,
        commaList(selectors));
    fields.hasConstantSource = true;
  } else {
    say("each lane reads from {2}. {0} holds the 4-bit source lanes for lanes "
        "0-7 of a row, and {1} those for lanes 8-15",
        show(2, true), show(3, true), row);
  }
  SmallVector<uint32_t> flags = parseList(modifier("op_sel").value_or(""));
  flags.resize(2);
  say("fi = {0}, bound_ctrl = {1}: a lane whose source is inactive {2}",
      flags[0], flags[1],
      flags[0]   ? "still reads it"
      : flags[1] ? "reads 0"
                 : "is not written");
}

void FieldReader::readSwizzle() {
  StringRef offset = modifier("offset").value_or("");
  if (!offset.consume_front("swizzle("))
    return;
  auto [mode, rest] = offset.rtrim(')').split(',');
  SmallVector<uint32_t> numbers = parseList(rest);
  fields.hasConstantSource = true;
  if (mode == "QUAD_PERM")
    say("lanes 0, 1, 2, 3 of each quad read its lanes {0}", commaList(numbers));
  else if (mode == "SWAP" || mode == "REVERSE")
    say("lane N reads lane N ^ {0}", numbers[0] - (mode == "REVERSE"));
  else if (mode == "BROADCAST")
    say("each group of {0} lanes reads its lane {1}", numbers[0],
        numbers.back());
  else if (mode == "BITMASK_PERM")
    say("{0} makes the source from bits 4 to 0 of the lane's number: p keeps "
        "a bit, i inverts it, and 0 or 1 replaces it",
        rest);
  else if (mode == "ROTATE")
    say("lane N reads lane N {0} {1}, wrapping in 32 lanes",
        numbers[0] ? "-" : "+", numbers.back());
  say("an inactive lane reads as 0");
}

void FieldReader::readAmdgpu() {
  if (mnemonic.ends_with("_dpp")) {
    readDpp();
  } else if (mnemonic.contains("_swap")) {
    say("in each group of {1} lanes, the upper {0} lanes of {2} are swapped "
        "with the lower {0} lanes of {3}",
        mnemonic.contains("16") ? 16 : 32, mnemonic.contains("16") ? 32 : 64,
        show(0), show(1));
  } else if (mnemonic.starts_with("v_permlane64")) {
    say("lane N reads lane N ^ 32, active or not");
  } else if (mnemonic.starts_with("v_permlane")) {
    readPermlane();
  } else if (mnemonic.starts_with("ds_swizzle")) {
    readSwizzle();
  } else if (mnemonic.starts_with("ds_")) {
    say("each lane {0} lane ({1} + {2}) / 4{3}",
        mnemonic.contains("bperm") ? "reads" : "sends to", show(1),
        modifier("offset").value_or("0"),
        target.waveSize == 64 && target.has(ChipFeature::HalfWavePermute)
            ? " of its own half of the wave"
            : "");
  } else if (mnemonic.starts_with("v_readfirst")) {
    say("it reads the first active lane");
  } else {
    say("it {0} lane {1}, active or not",
        mnemonic.starts_with("v_read") ? "reads" : "writes", show(2));
  }
}

/// Follows section 9.7.9.6 of the PTX ISA.
void FieldReader::readShuffle() {
  StringRef mode = mnemonic.split("sync.").second.split('.').first;
  say("b = {0}: lane N reads {1}", show(2),
      mode == "up"     ? "lane N - (b & 31)"
      : mode == "down" ? "lane N + (b & 31)"
      : mode == "bfly" ? "lane N ^ (b & 31)"
                       : "lane b & 31 of its segment");
  std::optional<uint32_t> b = constant(2), c = constant(3);
  if (!c)
    return say("c = {0}: the clamp and the segment mask", show(3));
  int clamp = int(*c & 31), segment = int(*c >> 8 & 31);
  say("c = {0}: the clamp is {1} and the segment mask {2}, so the source must "
      "be at {3} lane {4}",
      hexOf(*c, 1), clamp, hexOf(segment, 1), mode == "up" ? "least" : "most",
      segment ? formatv("(N & {0}) + {1}", segment, clamp & ~segment).str()
              : itostr(clamp));
  if (!b)
    return;
  fields.hasConstantSource = true;
  int offset = int(*b & 31);
  for (int lane : seq(32)) {
    int limit = (lane & segment) | (clamp & ~segment);
    int source = mode == "up"     ? lane - offset
                 : mode == "down" ? lane + offset
                 : mode == "bfly" ? lane ^ offset
                                  : (lane & segment) | (offset & ~segment);
    if (mode == "up" ? source < limit : source > limit)
      fields.outOfRange.insert(lane);
  }
  say("the source is out of range in {0}{1}", listOf("lane", fields.outOfRange),
      fields.outOfRange.empty() ? "" : ". Such a lane keeps its own value");
}

void FieldReader::readPtx() {
  if (!mnemonic.contains(".sync"))
    return;
  if (mnemonic.starts_with("shfl"))
    readShuffle();
  std::optional<uint32_t> members = constant(words.size() - 1);
  say("membermask = {0}{1}", show(words.size() - 1, true),
      members ? ": " + listOf("lane", bitsOf(*members)) : "");
}

/// The words are the result's type, the scope, and then the operands.
void FieldReader::readSpirv() {
  StringRef name = mnemonic;
  if (!name.consume_front("OpGroupNonUniform"))
    return;
  say("Execution = {0}{1}", show(1), constant(1) == 3U ? ": the subgroup" : "");
  constexpr std::pair<StringLiteral, const char *> moves[] = {
      {"Shuffle", "Id = {0}: each lane reads lane Id"},
      {"Broadcast", "Id = {0}: all lanes read lane Id"},
      {"ShuffleXor", "Mask = {0}: lane N reads lane N ^ Mask"},
      {"ShuffleUp", "Delta = {0}: lane N reads lane N - Delta"},
      {"ShuffleDown", "Delta = {0}: lane N reads lane N + Delta"},
      {"RotateKHR", "Delta = {0}: lane N reads lane N + Delta, wrapping in "
                    "its cluster"}};
  for (auto [move, meaning] : moves) {
    if (name == move) {
      say(meaning, show(3));
      fields.hasConstantSource = constant(3).has_value();
    }
  }
  if (name == "Ballot")
    say("word w of the result has the bits of lanes 32 * w to 32 * w + 31");
  if (words.size() > 2 && !words[2].starts_with("%"))
    say("Operation = {0}", words[2]);
  if (words.size() > 4)
    say("ClusterSize = {0}", show(4));
}

InstructionFields FieldReader::read() {
  if (line.role != Role::CrossLane)
    return {};
  if (listing.language == Language::Amdgpu)
    readAmdgpu();
  else if (listing.language == Language::Ptx)
    readPtx();
  else if (listing.language == Language::Spirv)
    readSpirv();
  return std::move(fields);
}

InstructionFields decodeFields(const ListingLine &line, const Listing &listing,
                               const Target &target) {
  return FieldReader(line, listing, target).read();
}

} // namespace lanefuzz
