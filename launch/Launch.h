// A kernel launch and its result. This is all that an executor knows of a case.

#ifndef LANEFUZZ_LAUNCH_LAUNCH_H
#define LANEFUZZ_LAUNCH_LAUNCH_H

#include "launch/CoverageFeature.h"

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace lanefuzz {

struct Argument {
  /// A buffer lies in global memory, and the kernel gets its address. A null
  /// pointer has no bytes.
  enum class Kind { Buffer, Scalar, Null };

  Kind kind;
  /// Little-endian.
  std::vector<uint8_t> bytes;
};

/// A place in a grid or in a workgroup: x, y and z.
using Index3 = std::array<unsigned, 3>;

/// The size of a grid or of a workgroup.
struct Dim3 {
  // NOLINTNEXTLINE(google-explicit-constructor): a number is a size along x.
  Dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}

  bool operator==(const Dim3 &) const = default;
  unsigned operator[](unsigned axis) const { return Index3{x, y, z}[axis]; }
  uint64_t count() const { return uint64_t(x) * y * z; }
  /// The place with this number. x counts fastest.
  Index3 at(unsigned number) const {
    return {number % x, number / x % y, number / x / y};
  }

  unsigned x, y, z;
};

/// Hardware rules on which the sources are silent or in conflict, by name. For
/// each, an emulator has a default behaviour and a less likely alternative.
using UnverifiedRules = std::set<std::string>;

struct Launch {
  std::string kernel;
  /// Of each workgroup.
  Dim3 threads = 0;
  std::vector<Argument> arguments;

  /// An emulator fills uninitialized registers and memory from this seed, and
  /// draws the order of the waves from it.
  uint64_t garbageSeed = 0;
  /// An emulator gives up after this many instructions in one wave.
  uint64_t instructionBudget = 0;
  /// The rules for which an emulator is to use the alternative behaviour.
  UnverifiedRules alternativeRules;
  /// Whether an emulator is to report the features of what it runs.
  bool traces = false;

  Dim3 grid;
  uint32_t dynamicSharedBytes = 0;

  // The rest is for emulators alone.

  /// A limit on the instructions of all the waves of a workgroup together.
  uint64_t workgroupBudget = UINT64_MAX;
  bool checksRaces = false;
  /// Compilers widen loads, so a read a little past a buffer gives garbage.
  /// With this it faults, if it starts past the end or changes an output.
  bool checksOverreads = false;
  /// How many workgroups may run at the same time, each on a core.
  unsigned jobs = 1;
  /// Gets the number of finished workgroups, on any thread but on one at a
  /// time.
  std::function<void(uint64_t)> onProgress;
};

/// An instruction of a binary.
struct CodeLocation {
  /// As assembly.
  std::string instruction;
  /// Where it is in the binary, such as "scan+0x1c" or "line 80".
  std::string position;
  /// Such as "scan.hip:12". Empty if the binary has no line table.
  std::string source;
};

/// Two accesses to the same bytes, with nothing to order them.
struct Race {
  struct Access {
    CodeLocation location;
    /// "read", "write" or "atomic".
    std::string kind;
    Index3 workgroup, thread;
  };

  /// In the order in which they ran.
  Access first, second;
  /// Such as "shared memory" or "argument 1".
  std::string memory;
  uint64_t offset = 0;
  /// Why they are not ordered, as a sentence without its full stop.
  std::string cause;
};

struct LaunchResult {
  /// Results files store these numbers.
  enum class Status {
    Finished,
    /// The code did what would trap on a GPU, wrote outside its buffers, or has
    /// a barrier that some threads never reach.
    Fault,
    Hang,
    /// The code breaks a rule of the ISA that hardware does not enforce, such
    /// as a required wait.
    Invalid,
    /// The executor does not know an instruction or a feature.
    Unsupported,
    Race,
  };

  Status status = Status::Finished;
  /// What went wrong. It names no thread, register or address, so that it is
  /// the same for all cases of a bug.
  std::string reason;
  /// The launch's arguments, with the final contents of the buffers.
  std::vector<Argument> arguments;
  UnverifiedRules rulesUsed;
  /// In ascending order.
  std::vector<Feature> features;
  /// What `reason` leaves out: the instructions, the thread and the address.
  std::string detail;
  /// One for each pair of instructions, whatever the status is.
  std::vector<Race> races;
};

/// What a kernel asks of its launch.
struct KernelSignature {
  struct Parameter {
    /// PTX need not say whether 64 bits are a pointer.
    enum class Kind { Pointer, Scalar, PointerOrScalar };

    Kind kind;
    /// In bytes. 0 if the binary does not say.
    unsigned size;
  };

  std::string name;
  std::vector<Parameter> parameters;
  std::optional<Dim3> requiredThreads;
  unsigned maxThreads = 1024;
};

/// Runs the kernels of one binary.
class Executor {
public:
  virtual ~Executor() = default;
  virtual LaunchResult run(const Launch &launch) = 0;
  /// Only an emulator reads the binary, and so knows them.
  virtual std::vector<KernelSignature> kernels() const { return {}; }
};

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_LAUNCH_H
