// A compiler under test.

#ifndef LANEFUZZ_LOWERING_TOOLCHAIN_H
#define LANEFUZZ_LOWERING_TOOLCHAIN_H

#include "lowering/Kernel.h"
#include "lowering/Recipe.h"

#include "llvm/Config/llvm-config.h"

#include <map>

namespace lanefuzz {

/// CPU seconds, by the name of the tool that spent them.
using CpuTimes = std::map<std::string, double>;

struct CompileFailure {
  enum class Kind { Declined, Crash, InvalidOutput, Hang };

  Kind kind;
  /// The tool, and the pass if one was running.
  std::string tool, pass;
  /// One line, free of addresses and register numbers, so that one bug always
  /// gives the same text.
  std::string reason;
  /// What the tool wrote.
  std::string log;

  /// Whether something else killed the tool, twice in a row.
  bool wasKilled = false;

  /// For a form that the compiler need not take. llc refuses by aborting with a
  /// message.
  bool isRefusal() const {
    return kind == Kind::Declined ||
           llvm::StringRef(log).contains("LLVM ERROR");
  }
};

struct CompileRequest {
  /// Of the kind `from`.
  llvm::StringRef input;
  Pipeline pipeline;
  IrKind from = kinds::kernels;
  IrKind to = kinds::binary;
  /// Whether to run the machine verifier, and to see that the printed assembly
  /// assembles. Builds without assertions let through much that these catch.
  /// Without it, IR need be verified only where it leaves a tool.
  bool verify = false;
  /// Whether IR is printed for another version to read: MLIR in generic form,
  /// and LLVM IR without what `opt` works out anew.
  bool forOtherVersion = false;
};

/// The steps of a request, or an error for the user if there are none.
llvm::Expected<Route> routeOf(const CompileRequest &request,
                              const Recipe &recipe);

struct Compilation {
  std::string output;
  std::optional<CompileFailure> failure;
  CpuTimes cpuSeconds;
  /// The optional passes, run or not, of the last tool that had a limit on
  /// them.
  Strings passes;

  /// Takes over the result of the steps that went on from `output`.
  void continueWith(Compilation next);
};

/// A program of a toolchain, by its name in `bin`, with its arguments.
struct Command {
  std::string program;
  Strings arguments;
};

class Toolchain {
public:
  virtual ~Toolchain() = default;

  /// An error says nothing about the compiler: an option is wrong, or a tool
  /// cannot start.
  virtual llvm::Expected<Compilation>
  compile(const CompileRequest &request) = 0;

  virtual std::string version() const = 0;
  /// The commit that it was built from, if it knows.
  virtual std::optional<std::string> revision() const = 0;
  /// One line for the user.
  virtual std::string describe() const {
    return "MLIR and LLVM " + version() + ", linked";
  }
  /// Changes whenever its tools do. The linked toolchain has none.
  virtual std::optional<std::string> identity() const { return std::nullopt; }
  /// A hash of its programs and libraries. Unlike `identity`, it survives a
  /// copy to another folder or machine.
  virtual std::string hashBinaries() const { return ""; }
  /// The absolute path of its programs. The linked toolchain runs none.
  virtual std::optional<std::string> toolFolder() const { return std::nullopt; }

  /// Whether it has no MLIR, and the linked one takes its place.
  virtual bool borrowsMlir() const { return false; }
  /// Such as "22.1.8". `version` is that of LLVM.
  virtual std::string mlirVersion() const { return version(); }
  unsigned mlirMajorVersion() const {
    std::string text = mlirVersion();
    unsigned major = 0;
    return llvm::StringRef(text).consumeInteger(10, major) ? LLVM_VERSION_MAJOR
                                                           : major;
  }

  virtual MlirSpelling mlirSpelling() { return {}; }
  virtual TargetSpelling spellingOf(const Target &) { return {}; }
  /// What it runs for a command of a stock tool.
  virtual Command commandFor(Command stock) const { return stock; }

  KernelModule wrap(llvm::ArrayRef<const Case *> programs) {
    return wrapInKernels(programs, mlirSpelling());
  }
  Recipe recipeFor(const Pipeline &pipeline, llvm::StringRef kernels = "") {
    return makeRecipe(pipeline, kernels, spellingOf(*pipeline.target));
  }

  /// Fails, with a message that names the target, if it was built without it.
  virtual llvm::Error checkTarget(const Target &) {
    return llvm::Error::success();
  }

  /// Whether it is at least as new as the linked toolchain, and so should
  /// compile what that does.
  bool isAsNewAsLinked() const {
    unsigned major = 0;
    std::string text = version();
    return !llvm::StringRef(text).consumeInteger(10, major) &&
           std::min(major, mlirMajorVersion()) >= LLVM_VERSION_MAJOR;
  }
};

/// The MLIR and LLVM that lanefuzz is built against. They run in a child
/// process, which gets `cpuLimit` seconds for each module. That process calls
/// `afterRequest`, if given, whenever it has compiled one.
std::unique_ptr<Toolchain>
createLinkedToolchain(unsigned cpuLimit = 30, void (*afterRequest)() = nullptr);

/// The tools in `prefix`/bin. An error names one that is missing.
llvm::Expected<std::unique_ptr<Toolchain>>
createExternalToolchain(llvm::StringRef prefix, unsigned cpuLimit = 30);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_TOOLCHAIN_H
