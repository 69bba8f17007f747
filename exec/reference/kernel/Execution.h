// One run of a launch: its memory, its constants and its workgroups.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNEL_EXECUTION_H
#define LANEFUZZ_EXEC_REFERENCE_KERNEL_EXECUTION_H

#include "exec/reference/KernelReference.h"
#include "exec/reference/kernel/Atomics.h"
#include "exec/reference/kernel/FunctionInfo.h"
#include "exec/reference/kernel/Memory.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/ModuleSlotTracker.h"

namespace lanefuzz::kernelref {

/// An object's id, and an offset into it.
using ByteId = std::pair<uint64_t, uint64_t>;

/// The bytes at which the order of accesses is open. That shows only at the
/// later access, so one run finds them and the next uses them.
struct OpenOrders {
  /// Atomics can come in any order.
  llvm::DenseSet<ByteId> contended;
  /// Plain accesses can, as under a lock.
  llvm::DenseSet<ByteId> locked;
};

struct Workgroup {
  unsigned number = 0;
  uint64_t barriersPassed = 0;
  unsigned wavesAtBarrier = 0;

  /// What the waves bring to a barrier.
  struct Barrier {
    Clock released;
    /// When the last wave arrived.
    uint32_t time = 0;
    bool hasWaited = false, hasCompeted = false;
    /// For a barrier that counts the threads with a true predicate.
    unsigned votes = 0;
    Uncertainty uncertainty;
  } next, last;
};

class Execution {
public:
  Execution(const llvm::Function &kernel, const Target &target,
            const Launch &launch, const KernelOptions &options,
            const OpenOrders &known);

  void run();
  /// Once, after `run`.
  KernelEvaluation takeEvaluation();

  /// The first reason stands. It follows the text of `at`, if there is one.
  void stop(KernelEvaluation::Status status, const llvm::Value *at,
            const llvm::Twine &reason);
  bool isStopped() const {
    return evaluation.status != KernelEvaluation::Status::Defined;
  }
  /// Notes that control or an address depends on a value.
  void dependOn(Rule rule) { controlRule = std::max(controlRule, rule); }

  std::string textOf(const llvm::Value &value);
  std::string describeThread(uint32_t wave, unsigned lane) const;
  FunctionInfo &infoOf(const llvm::Function &function);
  /// The same in all lanes.
  Values valuesOf(const llvm::Constant &constant);
  /// Of the kernel.
  Values valuesOf(const llvm::Argument &argument) {
    return constants.at(&argument).values;
  }

  /// The arguments, as AMD's ABI lays them out, with the implicit ones behind.
  Object &argumentSegment();
  /// The packet that launches a kernel on AMD.
  Object &dispatchPacket();
  Object &dynamicSharedMemory();

  AtomicLocation &atomicLocation(const Object &object, uint64_t offset,
                                 unsigned size, const Scalar &current);
  Releases &releasesAt(const Object &object, uint64_t offset) {
    return releases[{object.id, offset}];
  }
  /// After a plain write.
  void forgetAtomicLocations(const Object &object, uint64_t offset,
                             uint64_t size);

  const llvm::Function &kernel;
  const llvm::DataLayout &dataLayout;
  const Target &target;
  const Launch &launch;
  const KernelOptions &options;
  const bool isAmd;
  const unsigned wavesPerGroup;

  const OpenOrders &known;
  OpenOrders found;
  Layouts layouts;
  Memory memory;
  Ordering ordering;
  Workgroup group;
  KernelEvaluation evaluation;
  uint64_t implicitArgumentsOffset = 0, lastToken = 0;
  /// Whether an atomic depends on a branch or an address that is unknown.
  bool hasGuessedAtomics = false;
  bool hasStaticSharedMemory = false, hasSharedOffsets = false;

private:
  struct Stored {
    std::vector<Row> rows;
    Values values;
  };

  void checkLaunch();
  void bindArgument(const llvm::Argument &argument, const Argument &given);
  void runWorkgroup();
  Stored &allocate(const llvm::Value &value);
  void evaluateConstant(const llvm::Constant &constant, Values values);
  Object *objectOf(const llvm::GlobalValue &global);
  void initialize(Object &object, uint64_t offset,
                  const llvm::Constant &contents);
  void place(Object &object, uint64_t offset, Values values);
  void collectOutputs();

  std::unordered_map<const llvm::Value *, Stored> constants;
  llvm::DenseMap<const llvm::Value *, Object *> objects;
  llvm::DenseMap<const llvm::Function *, std::unique_ptr<FunctionInfo>> infos;
  Object *segment = nullptr, *packet = nullptr, *dynamicShared = nullptr;
  std::deque<AtomicLocation> atomicLocations;
  /// The live ones, by the aligned eight bytes in which they start.
  llvm::DenseMap<ByteId, llvm::SmallVector<AtomicLocation *, 1>> liveLocations;
  llvm::DenseMap<ByteId, Releases> releases;
  llvm::ModuleSlotTracker slotTracker;
  Rule controlRule = Rule::None;
};

/// The address spaces on which AMDGPU and NVPTX agree, and AMD's for buffers.
enum AddressSpace : unsigned {
  GenericSpace = 0,
  GlobalSpace = 1,
  SharedSpace = 3,
  ConstantSpace = 4,
  PrivateSpace = 5,
  ResourceSpace = 8,
  ParameterSpace = 101,
};

} // namespace lanefuzz::kernelref

#endif // LANEFUZZ_EXEC_REFERENCE_KERNEL_EXECUTION_H
