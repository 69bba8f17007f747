// The reference for kernels in LLVM IR: what a launch may leave in its buffers.
// It is free of MLIR, and shares its lane semantics with Reference.h.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNELREFERENCE_H
#define LANEFUZZ_EXEC_REFERENCE_KERNELREFERENCE_H

#include "launch/Launch.h"
#include "launch/Target.h"

#include "llvm/ADT/ArrayRef.h"

#include <memory>

namespace llvm {
class Function;
class Instruction;
class raw_ostream;
} // namespace llvm

namespace lanefuzz {

struct KernelOptions {
  /// The most instructions that one wave may run.
  uint64_t instructionBudget = 1'000'000;
  /// Gets each instruction that a wave runs, with its value in each lane.
  llvm::raw_ostream *trace = nullptr;
};

/// What is known of a byte at the end of a launch.
enum class Certainty : uint8_t {
  Exact,
  /// A likely value that the documentation does not promise.
  Disputed,
  /// Part of a float that lies within a bound, or that is any NaN.
  Bounded,
  /// Part of a value that has several outcomes, such as by the order of
  /// atomics.
  OneOfSeveral,
  /// Some or all of its bits can be anything.
  Unconstrained,
};

struct ExpectedBuffer {
  /// One of the right outcomes.
  std::vector<uint8_t> bytes;
  std::vector<Certainty> certainty;
};

struct KernelEvaluation {
  enum class Status { Defined, Undefined, Unsupported };

  Status status = Status::Defined;
  /// Why it is not defined. It names the instruction, or what is unsupported.
  std::string reason;
  /// Whether it is undefined because it ran out of instructions, or because of
  /// a race. With fewer threads there may be no race.
  bool endless = false, races = false;

  /// One for each argument, and empty for one that is no buffer. There are none
  /// unless the status is `Defined`.
  std::vector<ExpectedBuffer> buffers;
  /// Whether the kernel wrote to a buffer at all, and whether it wrote
  /// something that `compare` checks.
  bool writesBuffers = false, hasOutput = false;
  /// Machine code cannot always tell these from plain loads and stores.
  bool usesAtomicLoadsOrStores = false;
  /// Whether some execution may leave a load and a store unordered, although
  /// the reference calls that no race: the store changes nothing, or an atomic
  /// ordered the two by chance or only for other lanes. The code may then race
  /// too.
  bool hasUnorderedAccesses = false;
  /// If a branch or an address depended on a disputed value, the rule's name.
  /// Then all that the kernel does is disputed, a fault or a hang too.
  std::string disputedControl;
  /// The most instructions that any wave ran.
  uint64_t steps = 0;

  /// What `compare` needs. It does not refer to the module.
  struct Outputs;
  std::shared_ptr<const Outputs> outputs;
};

/// Runs `kernel` with the grid, threads, dynamic shared memory and arguments of
/// `launch`. There is one argument for each of the kernel's:
///
/// - A pointer to global, constant or generic memory is a buffer or null.
/// - A pointer to shared memory is a scalar: an offset into the dynamic shared
///   memory of a kernel that has no other.
/// - Anything else is a scalar with the bytes that a store of it would write.
///   So is the pointee of a `byref` or `byval` argument.
KernelEvaluation evaluateKernel(const llvm::Function &kernel,
                                const Target &target, const Launch &launch,
                                const KernelOptions &options = {});

/// One element of a buffer that is not as the reference allows.
struct Difference {
  unsigned argument = 0;
  /// In bytes.
  uint64_t offset = 0;
  unsigned size = 0;

  /// The element's type, and the instruction that stored it last, as IR. Both
  /// are empty if the kernel does not write these bytes.
  std::string type, instruction;
  /// That instruction, for as long as its module lives. It may be null.
  const llvm::Instruction *store = nullptr;
  Index3 workgroup = {}, thread = {};

  /// Such as "0x2a", "1.5 +- 2e-07" or "poison".
  std::string expected, actual;
  /// The name of the rule, if the expected value is disputed.
  std::string rule;

  bool isDisputed() const { return !rule.empty(); }
};

/// Where the arguments after a launch differ from a defined evaluation, by
/// argument and offset.
std::vector<Difference> compare(const KernelEvaluation &expected,
                                llvm::ArrayRef<Argument> actual);

/// Where `after` has an outcome that `before` does not allow. Both must be
/// defined and of the same launch. Poison or undef in the place of a value is a
/// difference. A value that the reference cannot determine in `after` is none.
std::vector<Difference> compareRefinement(const KernelEvaluation &before,
                                          const KernelEvaluation &after);

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_KERNELREFERENCE_H
