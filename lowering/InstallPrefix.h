// The programs in PREFIX/bin: which there are, their versions, and how to run
// them.

#ifndef LANEFUZZ_LOWERING_INSTALLPREFIX_H
#define LANEFUZZ_LOWERING_INSTALLPREFIX_H

#include "lowering/Tool.h"
#include "lowering/Toolchain.h"

#include <set>

namespace lanefuzz {

class Prefix {
public:
  /// An error names a tool that is missing or does not start.
  static llvm::Expected<Prefix> open(llvm::StringRef path, unsigned cpuLimit);

  /// Whether it has the stock tool, or clang in its place.
  bool has(llvm::StringRef tool) const;
  bool hasMlir() const { return has("mlir-opt") || has("mlir-translate"); }

  Command commandFor(Command stock) const;
  /// Of the program that does the work of a stock tool.
  std::string pathOf(llvm::StringRef tool) const;
  ToolRun run(Command stock, llvm::StringRef input = "") const;

  /// The paths of its programs and its shared libraries.
  std::set<std::string> binaries() const;
  /// Changes whenever those do. It reads none of them.
  std::string identity() const;

  std::string path;
  /// The name of the clang that stands in for `opt`, `llc` and `llvm-mc`.
  std::optional<std::string> clang;
  /// `mlirVersion` is empty without MLIR.
  std::string llvmVersion, mlirVersion;
  std::optional<std::string> revision;

private:
  llvm::Error readVersion(llvm::StringRef tool, std::string &version);

  unsigned cpuLimit = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_INSTALLPREFIX_H
