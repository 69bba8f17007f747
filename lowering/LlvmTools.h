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
  /// with a limit on the optional passes, `onPasses` hears their names.
  explicit LlvmTools(std::function<void(const Strings &)> onPasses);
  ~LlvmTools();

  /// Exits if the module is not valid LLVM IR.
  static void verify(const llvm::Module &module);

  void optimize(llvm::Module &module, const Recipe &recipe);

  /// `stage` is assembly or a binary.
  std::string emit(llvm::Module &module, const Recipe &recipe, Stage stage,
                   bool verify);

  /// What `llvm-mc` does. PTX is checked and stays as it is.
  std::string assemble(llvm::StringRef text, const Recipe &recipe);

private:
  std::string generate(llvm::Module &module, const Recipe &recipe, Stage stage,
                       bool verify);
  llvm::TargetMachine &machineFor(const Recipe &recipe);
  /// Marks `module` as one for the machine.
  llvm::TargetMachine &prepare(llvm::Module &module, const Recipe &recipe);

  std::function<void(const Strings &)> onPasses;
  std::map<std::string, std::unique_ptr<llvm::TargetMachine>> machines;
};

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_LLVMTOOLS_H
