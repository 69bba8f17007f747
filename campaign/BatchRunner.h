// What a worker does with an assignment: it draws the programs, judges them and
// triages those that fail.

#ifndef LANEFUZZ_CAMPAIGN_BATCHRUNNER_H
#define LANEFUZZ_CAMPAIGN_BATCHRUNNER_H

#include "campaign/Options.h"
#include "campaign/Tally.h"
#include "guidance/KeptCases.h"
#include "triage/Triager.h"

namespace lanefuzz {

/// A run of numbers in the stream of one target.
struct Assignment {
  const Target *target;
  uint64_t first, end;
  /// The cases to mutate, if the campaign is guided.
  Strings parents;
  /// Whether the numbers are those of `CampaignOptions::probeCrashes`.
  bool isOfProbe = false;
  /// The known bugs to which the campaign has reduced a failure.
  Strings reducedBugs;
  /// Whether the numbers are those of `CampaignOptions::kernels`.
  bool isOfKernels = false;
};

struct WorkReport {
  Tally tally;
  /// One for each program that failed.
  std::vector<Finding> findings;
  /// The programs that passed with a feature that this worker had not seen.
  std::vector<Candidate> candidates;
  /// The programs that the patch fixes, by the name of a file.
  std::map<std::string, std::string> fixed;
};

/// Counts a program that the patch fixes, or that only the baseline can check.
void noteDifference(const Outcome &outcome, const Outcome &onBaseline,
                    const std::string &fileName,
                    llvm::function_ref<std::string()> print,
                    WorkReport &report);

class BatchRunner {
public:
  explicit BatchRunner(const CampaignOptions &options);

  /// The programs of the last assignment must be gone by now.
  std::vector<Case> draw(const Assignment &assignment);
  /// `programs` are those that have just been drawn.
  llvm::Expected<WorkReport> check(const Assignment &assignment,
                                   llvm::ArrayRef<Case> programs);

  /// The CPU time of this process and of the toolchain's.
  double secondsSpent() const;

private:
  llvm::Error checkAll(llvm::ArrayRef<Case> programs, bool verify,
                       WorkReport &report);
  llvm::Error checkChanged(llvm::ArrayRef<Case> programs, bool verify,
                           WorkReport &report);
  llvm::Expected<bool> isOldFailure(const Case &program,
                                    const Outcome &outcome);
  void offerAsParent(const Case &program, llvm::ArrayRef<Feature> features,
                     WorkReport &report);
  std::vector<Case> loadProbeCrashes(const Assignment &assignment);
  bool needsConfirming(const Case &program, const Outcome &outcome);
  llvm::Error confirm(llvm::ArrayRef<Case> batch, size_t index,
                      Outcome &outcome, std::vector<Outcome> &inBatch);
  llvm::Error finishProgram(llvm::ArrayRef<Case> batch, size_t index,
                            Outcome &outcome, std::vector<Outcome> &inBatch,
                            WorkReport &report);

  const CampaignOptions &options;
  std::unique_ptr<Toolchain> toolchain;
  llvm::SmallVector<std::unique_ptr<Toolchain>> others;
  Oracle oracle;
  std::optional<Oracle> baseline;
  Triager triager;
  std::unique_ptr<mlir::MLIRContext> context;
  unsigned assignments = 0;
  /// What `draw` has to add to the report.
  Tally drawing;
  std::map<const Target *, FeatureSet> seen;
  /// The fewest operations of a confirmed failure, by unreduced signature.
  std::map<std::string, unsigned> smallest;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_BATCHRUNNER_H
