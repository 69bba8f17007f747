// Loads the cases of a file.

#ifndef LANEFUZZ_IR_LOAD_H
#define LANEFUZZ_IR_LOAD_H

#include "ir/Case.h"

#include "llvm/Support/MemoryBufferRef.h"

namespace lanefuzz {

inline constexpr llvm::StringLiteral expectAttrName = "lanefuzz.expect";

/// A function of a user's file, with what the file and the flags say of its
/// configuration.
struct LoadedCase {
  mlir::OwningOpRef<mlir::func::FuncOp> function;
  PartialConfig config;
  /// The nearest `lanefuzz.expect`, if there is one.
  mlir::Attribute expectation;

  llvm::StringRef name() const { return function.get().getName(); }
  Case in(Config chosen) const {
    return {function.get().clone(), std::move(chosen)};
  }
};

/// Every function with a body is a case, kernels aside. `flags` override what
/// the file records. An error names the file, and the line if there is one.
///
/// The text is tried in a child process first. If it crashes the verifier its
/// cases are loaded all the same, since that may be the very bug they show.
llvm::Expected<std::vector<LoadedCase>> loadCases(llvm::MemoryBufferRef buffer,
                                                  const PartialConfig &flags,
                                                  mlir::MLIRContext &context);

struct CaseText {
  std::string file;
  std::string text;
};

/// Reads as `readFileUpTo` does. A finding's folder stands for the first of
/// `namesInFolder` that it has.
llvm::Expected<CaseText>
readCaseText(llvm::StringRef path,
             llvm::ArrayRef<llvm::StringRef> namesInFolder, size_t maxBytes);

/// The path "-" is standard input. A finding's folder stands for its case.
llvm::Expected<std::vector<LoadedCase>> loadFile(llvm::StringRef path,
                                                 const PartialConfig &flags,
                                                 mlir::MLIRContext &context);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_LOAD_H
