// What `opt` and `llc` do, in this process. Like those tools, they write
// diagnostics to standard error, and exit on an error.

#ifndef LANEFUZZ_LOWERING_LLVMTOOLS_H
#define LANEFUZZ_LOWERING_LLVMTOOLS_H

#include "lowering/Recipe.h"

#include <map>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace lanefuzz {

class LlvmTools {
public:
  /// Only one may exist in a process, since it registers options. After a run
  /// with a limit on the optional passes, `onPasses` gets their names.
  explicit LlvmTools(std::function<void(const Strings &)> onPasses);
  ~LlvmTools();

  /// Exits if the module is not valid LLVM IR.
  static void verify(const llvm::Module &module);

  /// Drops what `opt` works out anew and another version may not read: the data
  /// layout, and the attributes of intrinsics.
  static void dropDerivedParts(llvm::Module &module);

  void optimize(llvm::Module &module, const Recipe &recipe,
                const CompileStep &step);

  /// Gives assembly or an object, as `step` asks.
  std::string generate(llvm::Module &module, const Recipe &recipe,
                       const CompileStep &step, bool verify);

  /// What `llvm-mc` does.
  std::string assemble(llvm::StringRef text, const Recipe &recipe);

private:
  llvm::TargetMachine &machineFor(const Recipe &recipe);
  /// Marks `module` as one for the machine.
  llvm::TargetMachine &prepare(llvm::Module &module, const Recipe &recipe);

  std::function<void(const Strings &)> onPasses;
  std::map<std::string, std::unique_ptr<llvm::TargetMachine>> machines;
};

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_LLVMTOOLS_H
