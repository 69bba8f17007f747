// Guesses which programs keep a batch from compiling. A guess decides only who
// is compiled with whom, and never a verdict.

#ifndef LANEFUZZ_ORACLE_BATCHFAILUREPREDICTOR_H
#define LANEFUZZ_ORACLE_BATCHFAILUREPREDICTOR_H

#include "ir/Case.h"

#include <unordered_map>

namespace lanefuzz {

/// Goes by forms: an operation on a type, for a target and a selector.
class BatchFailurePredictor {
public:
  /// Call it with `compiled` false only for a program that was alone.
  void note(const Case &program, bool compiled);

  /// Whether the program has a form that has never compiled.
  bool isUnproven(const Case &program) const;
  /// Whether such a form was also in a program that failed.
  bool isLikelyToFail(const Case &program) const;

private:
  /// Whether each form that was tried has ever compiled.
  std::unordered_map<size_t, bool> hasCompiled;
};

/// Whether what a tool wrote has the name of a kernel as a whole word.
bool namesKernel(llvm::StringRef log, llvm::StringRef kernel);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_BATCHFAILUREPREDICTOR_H
