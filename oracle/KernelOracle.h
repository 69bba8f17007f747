// Lower, run, compare: from a whole kernel to its verdicts.

#ifndef LANEFUZZ_ORACLE_KERNELORACLE_H
#define LANEFUZZ_ORACLE_KERNELORACLE_H

#include "exec/reference/KernelReference.h"
#include "ir/KernelCase.h"
#include "oracle/Outcome.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// What an `Outcome` has no place for.
struct KernelEvidence {
  /// The first few, and how many there are.
  std::vector<Difference> differences;
  size_t differenceCount = 0;
  std::vector<Race> races;
  /// The instruction and the thread of a fault, a hang or a hazard.
  std::string detail;
  /// Whether the reference cannot read the kernel, so that its configurations
  /// were compared with each other.
  bool comparedConfigurations = false;
};

struct KernelOutcome : Outcome {
  KernelEvidence evidence;
};

inline constexpr uint32_t allSets = ~0U;

struct KernelJudgeOptions {
  /// Whether the compiler's output is verified.
  bool verify = true;
  /// Without it every set of inputs is tried.
  std::optional<unsigned> inputSet;
  /// A bit for each set of inputs that is left out.
  uint32_t skippedSets = 0;
};

/// Judges one kernel in any pipelines. The reference runs once for each set of
/// inputs. The case must outlive it.
class KernelOracle {
public:
  KernelOracle(const KernelCase &program, Toolchain &toolchain);

  llvm::Expected<std::vector<KernelOutcome>>
  judge(llvm::ArrayRef<KernelPipeline> pipelines,
        KernelJudgeOptions options = {});
  llvm::Expected<KernelOutcome> judgeOne(const KernelPipeline &pipeline,
                                         KernelJudgeOptions options = {});

  struct ReferenceRun {
    Launch launch;
    KernelEvaluation evaluation;
  };
  const ReferenceRun &referenceRun(unsigned set);
  const llvm::Function &kernel() const { return *function; }
  /// The limit on the reference's instructions.
  KernelOptions referenceOptions() const;

  /// Whether a pipeline gives the same code here as on another toolchain.
  llvm::Expected<bool> compilesAlike(const KernelPipeline &pipeline,
                                     KernelOracle &other);

  /// Lowers the limit on the reference's instructions for one wave.
  uint64_t instructionBudget = UINT64_MAX;
  /// By stage, since it was made.
  CpuTimes cpuTimes;

  /// A pipeline's code, or the outcome of not getting any.
  struct Compiled {
    KernelOutcome outcome;
    std::string binary;
    std::shared_ptr<Executor> emulator;
  };

private:
  llvm::Expected<Compiled> compile(const KernelPipeline &pipeline, bool verify);
  void excuseRefusals(llvm::MutableArrayRef<Compiled> all) const;
  KernelOutcome runAndCompare(Executor &emulator,
                              llvm::ArrayRef<unsigned> sets);
  llvm::Error compareConfigurations(std::vector<Compiled> &all,
                                    llvm::ArrayRef<unsigned> sets,
                                    llvm::StringRef reason);

  const KernelCase &program;
  Toolchain &toolchain;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
  const llvm::Function *function;
  std::map<unsigned, ReferenceRun> referenceRuns;
};

/// Whether any function of the module has inline assembly that is not empty.
bool hasInlineAssembly(const llvm::Module &module);

/// The evidence as lines of text, each indented by two spaces.
void printEvidence(llvm::raw_ostream &stream, const KernelEvidence &evidence);
/// One line, such as "argument 0 at byte 12: expected 0x2a, got 0x7".
std::string describeDifference(const Difference &difference);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_KERNELORACLE_H
