// A case: the program of one lane, as an MLIR function.
//
// All threads of a workgroup enter the function together. Lanes split at `scf`
// control flow and rejoin at the end of each construct, and an operation
// communicates with exactly the lanes that reach it together.

#ifndef LANEFUZZ_IR_CASE_H
#define LANEFUZZ_IR_CASE_H

#include "ir/Config.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace lanefuzz {

/// A function, and the one configuration to run it in.
class Case {
public:
  Case(mlir::OwningOpRef<mlir::func::FuncOp> function, Config config)
      : config(std::move(config)), owned(std::move(function)) {}

  mlir::func::FuncOp function() const { return owned.get(); }
  Case clone() const { return {function().clone(), config}; }

  /// A module that holds the function and the configuration.
  std::string print() const;

  /// Constants and terminators aside.
  unsigned countOperations() const;

  /// Fails, with the reason, if lanefuzz does not know a type or an operation
  /// of this case on its target. The reference, the inputs and the kernel
  /// wrapper take only cases that pass.
  llvm::Error checkSupported() const;

  Config config;
  /// The major version of MLIR whose documentation gives the case its meaning.
  unsigned mlirVersion = 22;

private:
  mlir::OwningOpRef<mlir::func::FuncOp> owned;
};

/// Prints without running the verifier, which some cases crash.
std::string printUnverified(mlir::Operation *op, bool genericForm = false);

/// "file:line:column: ", or nothing if the location is not in a file.
std::string locationPrefix(mlir::Location location);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_CASE_H
