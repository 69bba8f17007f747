// Tries programs against each planted fault in turn. Until a program detects a
// fault, a campaign runs the same with the fault as without it. So one campaign
// can measure all faults of its target.

#ifndef LANEFUZZ_BENCH_FAULTINJECTOR_H
#define LANEFUZZ_BENCH_FAULTINJECTOR_H

#include "bench/Faults.h"
#include "oracle/Oracle.h"

#include <list>
#include <regex>

namespace lanefuzz::bench {

class FaultInjector : private Toolchain {
public:
  explicit FaultInjector(const Target &target);

  /// Returns each fault that these programs are the first to detect, with the
  /// verdict. A program detects a fault if it agrees without the fault, and is
  /// a finding with it, both in a batch and alone.
  std::vector<std::pair<const Fault *, Verdict>>
  tryFaults(llvm::ArrayRef<Case> programs);

  size_t countUndetected() const { return undetected.size(); }

private:
  struct PlantedFault {
    const Fault *fault;
    std::regex pattern;
  };

  llvm::Expected<Compilation> compile(const CompileRequest &request) override;
  std::string version() const override { return linked->version(); }
  std::optional<std::string> revision() const override { return std::nullopt; }

  std::vector<Outcome> judge(llvm::ArrayRef<Case> programs,
                             const PlantedFault *with);
  std::optional<Verdict> tryFault(const PlantedFault &planted,
                                  llvm::ArrayRef<Case> programs,
                                  llvm::ArrayRef<Outcome> without);

  std::unique_ptr<Toolchain> linked = createLinkedToolchain();
  Oracle oracle{*this};
  std::list<PlantedFault> undetected;
  const PlantedFault *active = nullptr;
  /// The assembly of each module of the present batch.
  llvm::StringMap<Compilation> assemblies;
  /// The lines of those that a fault might match.
  std::string code;
};

} // namespace lanefuzz::bench

#endif // LANEFUZZ_BENCH_FAULTINJECTOR_H
