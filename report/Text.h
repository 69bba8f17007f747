// Formats numbers and external text for sentences, comments and commands.

#ifndef LANEFUZZ_REPORT_TEXT_H
#define LANEFUZZ_REPORT_TEXT_H

#include "ir/Config.h"

#include <set>

namespace lanefuzz {

using Numbers = std::set<unsigned>;

Numbers bitsOf(uint64_t mask);

/// Such as "lane 3", "lanes 0-15, 20" or "no lane".
std::string listOf(llvm::StringRef noun, const Numbers &numbers);

/// With 0x, and all the digits of a number of this width.
std::string hexOf(uint64_t value, unsigned bits);

/// Fills lines of 80 columns. The text's own line breaks count as spaces, so
/// none of it gets out of a comment that `prefix` starts.
std::string paragraph(llvm::StringRef text, llvm::StringRef prefix = "");

/// A paragraph that starts with a dash, after `indent` spaces.
std::string listItem(llvm::StringRef text, unsigned indent = 2);

/// One word for a POSIX shell, or for lit's.
std::string shellWord(llvm::StringRef text);

/// Replaces each `@NAME@` of a template. Placeholders inside the values are not
/// replaced.
std::string
fillIn(llvm::StringRef pattern,
       std::initializer_list<std::pair<llvm::StringRef, std::string>> values);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_TEXT_H
