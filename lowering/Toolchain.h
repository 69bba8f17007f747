// A compiler under test.

#ifndef LANEFUZZ_LOWERING_TOOLCHAIN_H
#define LANEFUZZ_LOWERING_TOOLCHAIN_H

#include "lowering/Recipe.h"

#include "llvm/Config/llvm-config.h"

#include <map>

namespace lanefuzz {

/// CPU seconds, by the name of the stage that spent them.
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

  /// For a form that the compiler need not take. llc refuses by aborting with a
  /// message.
  bool isRefusal() const {
    return kind == Kind::Declined ||
           llvm::StringRef(log).contains("LLVM ERROR");
  }
};

struct CompileRequest {
  /// At the stage `from`, which for the text of a `KernelModule` is `Kernels`.
  llvm::StringRef input;
  Pipeline pipeline;
  Stage from = Stage::Kernels;
  Stage to = Stage::Binary;
  /// Whether to run the machine verifier, and to see that the printed assembly
  /// assembles. Builds without assertions let through much that these catch.
  /// Without it, IR need be verified only where it leaves a tool.
  bool verify = false;
};

struct Compilation {
  std::string output;
  std::optional<CompileFailure> failure;
  CpuTimes cpuSeconds;
  /// The optional passes, run or not, of the last tool that had a limit on
  /// them.
  Strings passes;
};

class Toolchain {
public:
  virtual ~Toolchain() = default;

  /// An error says nothing of the compiler: an option is wrong, or its process
  /// was killed.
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
  /// The absolute path of its programs. The linked toolchain runs none.
  virtual std::optional<std::string> toolFolder() const { return std::nullopt; }

  virtual unsigned mlirVersion() const { return LLVM_VERSION_MAJOR; }
  virtual bool hasGpuBallot() { return false; }
  /// Fails, with a message that names the target, if it was built without it.
  virtual llvm::Error checkTarget(const Target &) {
    return llvm::Error::success();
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
