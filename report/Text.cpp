// Lists, wraps and quotes.

#include "report/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

Numbers bitsOf(uint64_t mask) {
  Numbers bits;
  for (; mask; mask &= mask - 1)
    bits.insert(countr_zero(mask));
  return bits;
}

std::string listOf(StringRef noun, const Numbers &numbers) {
  if (numbers.empty())
    return ("no " + noun).str();
  Strings runs;
  for (unsigned first : numbers) {
    if (numbers.contains(first - 1))
      continue;
    unsigned last = first;
    while (numbers.contains(last + 1))
      ++last;
    runs.push_back(utostr(first) + (last > first ? "-" + utostr(last) : ""));
  }
  return (noun + (numbers.size() > 1 ? "s " : " ") + join(runs, ", ")).str();
}

std::string hexOf(uint64_t value, unsigned bits) {
  return formatv("{0}", format_hex(value, 2 + divideCeil(bits, 4)));
}

std::string paragraph(StringRef text, StringRef prefix) {
  SmallVector<StringRef> words;
  SplitString(text, words);
  std::string filled, line;
  for (StringRef word : words) {
    if (!line.empty() && line.size() + 1 + word.size() > 80)
      filled += std::exchange(line, "") + "\n";
    line.append(line.empty() ? prefix : " ").append(word);
  }
  return line.empty() ? filled : filled + line + "\n";
}

std::string listItem(StringRef text, unsigned indent) {
  return paragraph(text, std::string(indent + 2, ' ')).replace(indent, 1, "-");
}

std::string shellWord(StringRef text) {
  auto isPlain = [](char letter) {
    return isAlnum(letter) || StringRef("+,-./:=_").contains(letter);
  };
  if (!text.empty() && all_of(text, isPlain))
    return text.str();
  return "'" + join(split(text, '\''), R"('"'"')") + "'";
}

std::string
fillIn(StringRef pattern,
       std::initializer_list<std::pair<StringRef, std::string>> values) {
  std::string text;
  while (!pattern.empty()) {
    const auto *hole = find_if(values, [&](const auto &value) {
      return pattern.front() == '@' &&
             pattern.consume_front(("@" + value.first + "@").str());
    });
    if (hole != values.end()) {
      text += hole->second;
    } else {
      text += pattern.front();
      pattern = pattern.drop_front();
    }
  }
  return text;
}

} // namespace lanefuzz
