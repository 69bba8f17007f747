// Reads the text of a PTX module.

#ifndef LANEFUZZ_EXEC_PTX_PARSER_H
#define LANEFUZZ_EXEC_PTX_PARSER_H

#include "exec/ptx/Module.h"

#include "llvm/Support/Error.h"

namespace lanefuzz::ptx {

/// An unknown instruction or operand is no error: it fails when it is executed.
llvm::Expected<Module> parseModule(llvm::StringRef text);

/// Reads no further than the header. Such as "sm_90a".
llvm::Expected<std::string> parseArchitecture(llvm::StringRef text);

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_PARSER_H
