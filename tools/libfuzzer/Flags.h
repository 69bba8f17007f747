// lanefuzz-libfuzzer's own flags. They start with two dashes, so libFuzzer
// ignores them and passes them on to the processes that it starts.

#ifndef LANEFUZZ_TOOLS_LIBFUZZER_FLAGS_H
#define LANEFUZZ_TOOLS_LIBFUZZER_FLAGS_H

#include "ir/Config.h"

namespace lanefuzz {

struct FuzzerFlags {
  PartialConfig config;
  Strings known;
};

llvm::Expected<FuzzerFlags> readFuzzerFlags(llvm::ArrayRef<char *> arguments);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_LIBFUZZER_FLAGS_H
