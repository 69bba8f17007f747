// Scheduling, resuming and the output folder.

#include "campaign/Campaign.h"
#include "tests/support/Cases.h"
#include "tests/support/TempFolder.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

namespace {

/// Fails in the same way on each module that names a certain program.
class FailsOnProgram : public Toolchain {
public:
  FailsOnProgram(std::string victim, CompileFailure::Kind kind)
      : victim(std::move(victim)), kind(kind) {}

  llvm::Expected<Compilation> compile(const CompileRequest &request) override {
    if (request.input.contains(victim))
      return Compilation{"", CompileFailure{kind, "llc", "", "planted"}};
    return sound->compile(request);
  }
  std::string version() const override { return "1"; }
  std::optional<std::string> revision() const override { return victim; }

private:
  std::string victim;
  CompileFailure::Kind kind;
  std::unique_ptr<Toolchain> sound = createLinkedToolchain();
};

class Campaign : public Test {
protected:
  llvm::Expected<CampaignResult> run(uint64_t programs,
                                     const std::string &victim = "program3(") {
    CampaignOptions options = {folder.path()};
    options.flags.targets = {&target("gfx942"), &target("gfx1201")};
    options.programs = programs;
    options.source = generatedPrograms(options.flags);
    options.jobs = 2;
    options.reduces = false;
    options.createToolchain = [&] {
      return std::make_unique<FailsOnProgram>(victim,
                                              CompileFailure::Kind::Hang);
    };
    CampaignObserver observer;
    return runCampaign(options, observer);
  }

  TempFolder folder;
};

} // namespace

TEST_F(Campaign, AHangCostsOneProgramAndResumingRepeatsNone) {
  EXPECT_EQ(orDie(run(9)).summary.total().programs, 9U);
  CampaignResult result = orDie(run(41));
  EXPECT_EQ(result.summary.targets["gfx942"].programs, 21U);
  EXPECT_EQ(result.summary.targets["gfx1201"].programs, 20U);
  EXPECT_EQ(result.summary.total().count(Verdict::Hang), 2U);
  EXPECT_THAT(result.findings.all(), Contains(Pair(StartsWith("hang-llc-"),
                                                   Field(&Finding::hits, 2))));
}

TEST_F(Campaign, CountsNoHitTwiceIfTheSummaryWasNotSaved) {
  std::string path = folder.path() + "/summary.json";
  orDie(run(2));
  llvm::json::Value early = orDie(readVersionedJson(path, summaryFormat));
  // Only the batch of gfx942 gets as far as the fourth program.
  orDie(run(7));
  llvm::cantFail(writeJson(path, early));
  EXPECT_THAT(
      orDie(run(7)).findings.all(),
      Contains(Pair(StartsWith("hang-llc-"), Field(&Finding::hits, 1))));
}

TEST_F(Campaign, DoesNotMixTwoCompilersInOneFolder) {
  orDie(run(1));
  EXPECT_THAT(errorOf(run(2, "another")), HasSubstr("another build of LLVM"));
}

TEST_F(Campaign, LeavesASummaryThatItCannotReadAsItIs) {
  std::string path = folder.path() + "/summary.json";
  llvm::cantFail(writeFile(path, R"({"format": 99})"));
  EXPECT_THAT(errorOf(run(1)), HasSubstr("not format 1"));
  EXPECT_EQ(errorOf(readVersionedJson(path, 99)), "");
}

TEST_F(Campaign, KeepsOtherProcessesOutOfItsFolder) {
  FindingStore held = orDie(FindingStore::open(folder.path()));
  Child other([&](const Channel &parent) {
    parent.send(errorOf(FindingStore::open(folder.path())));
  });
  EXPECT_THAT(other.channel().receive(),
              Optional(HasSubstr("another lanefuzz")));
}

TEST(ProgramSequence, RemembersRunsThatFinishOutOfOrder) {
  ProgramSequence stream;
  stream.markDone(32, 48);
  stream.markDone(0, 16);
  EXPECT_THAT(stream.nextGap(0), Pair(16, 32));
  stream.markDone(16, 32);
  EXPECT_THAT(stream.done, ElementsAre(Pair(0, 48)));
  EXPECT_THAT(stream.nextGap(0), Pair(48, UINT64_MAX));
}
