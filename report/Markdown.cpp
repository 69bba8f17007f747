// Chooses fences that the text cannot close.

#include "report/Markdown.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

/// A report has at most nine blocks, and GitHub takes 65,536 characters.
static constexpr size_t maxBlockBytes = 6500;

/// More backticks than `text` has in a row.
static std::string fenceFor(StringRef text, size_t least) {
  std::string fence(least, '`');
  while (text.contains(fence))
    fence += '`';
  return fence;
}

std::string codeSpan(StringRef text) {
  SmallVector<StringRef> words;
  SplitString(text.take_front(200), words);
  std::string line = join(words, " "), fence = fenceFor(line, 1);
  return fence.size() > 1 ? fence + " " + line + " " + fence
                          : fence + line + fence;
}

/// The end of a compiler's log matters most, so the middle is cut.
std::string codeBlock(StringRef text, StringRef language) {
  std::string kept = text.rtrim().str();
  if (kept.size() > maxBlockBytes)
    kept.replace(maxBlockBytes / 2, kept.size() - maxBlockBytes,
                 "\n[... cut here; the finding's folder has all of it ...]\n");
  std::string fence = fenceFor(kept, 3);
  return formatv("{0}{1}\n{2}\n{0}\n\n", fence, language, kept);
}

} // namespace lanefuzz
