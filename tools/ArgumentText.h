// Reads the text of one --arg.

#ifndef LANEFUZZ_TOOLS_ARGUMENTTEXT_H
#define LANEFUZZ_TOOLS_ARGUMENTTEXT_H

#include "launch/Launch.h"
#include "tools/Npy.h"

namespace lanefuzz {

struct ParsedArgument {
  Argument argument;
  /// Only a buffer has one.
  std::optional<ArrayType> type;
  /// The file that it was read from, if any.
  std::string file;
};

/// `int:` and `float:` take `parameterSize`, which is 0 if it is not known.
llvm::Expected<ParsedArgument> parseArgument(llvm::StringRef text,
                                             unsigned parameterSize);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_ARGUMENTTEXT_H
