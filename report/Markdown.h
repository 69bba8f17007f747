// Quotes what a tool or a user has written, so that it can neither format, link
// nor mention anyone.

#ifndef LANEFUZZ_REPORT_MARKDOWN_H
#define LANEFUZZ_REPORT_MARKDOWN_H

#include "llvm/ADT/StringRef.h"

namespace lanefuzz {

/// On one line, and cut after 200 characters.
std::string codeSpan(llvm::StringRef text);
/// With an empty line after it. The middle of a long text is cut.
std::string codeBlock(llvm::StringRef text, llvm::StringRef language);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_MARKDOWN_H
