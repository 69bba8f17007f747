// Hands out programs to workers, and records what comes back.

#include "campaign/Campaign.h"

#include "exec/device/DevicePool.h"
#include "support/Error.h"
#include "support/Random.h"
#include "triage/Known.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

#include <list>

#include <poll.h>

using namespace llvm;

namespace lanefuzz {
namespace {

using Clock = std::chrono::steady_clock;

class Scheduler {
public:
  Scheduler(const CampaignOptions &options, CampaignObserver &observer,
            CampaignResult &result);

  Error run();

private:
  /// How far the stream of one target has been handed out.
  struct Cursor {
    const Target *target;
    size_t stream;
    uint64_t next, end;
  };
  struct WorkerSlot {
    explicit WorkerSlot(const CampaignOptions &options) : worker(options) {}

    Worker worker;
    Assignment assignment = {};
    size_t stream = 0;
  };

  Cursor *nextCursor();
  Error openKeptCases();
  Error assign(WorkerSlot &slot, Cursor &cursor);
  Error record(WorkerSlot &slot);

  const CampaignOptions &options;
  CampaignObserver &observer;
  Summary &summary;
  FindingStore &findings;
  std::vector<Cursor> cursors;
  /// Empty unless the campaign is guided.
  std::map<const Target *, KeptCases> kept;
  Clock::time_point start = Clock::now();
};

} // namespace

/// Another program for the same number. It keeps the pipeline, so that it can
/// still be compiled with its neighbours.
static PartialConfig flagsToRedraw(PartialConfig flags,
                                   const Pipeline &pipeline, unsigned attempt) {
  flags.seed = Random{flags.seed.value_or(0), attempt}.below(UINT64_MAX);
  flags.opt = pipeline.opt;
  flags.selector = pipeline.selector;
  flags.passes = pipeline.passes;
  flags.nativeReductions = pipeline.nativeReductions;
  return flags;
}

ProgramSource generatedPrograms(const PartialConfig &flags,
                                const SupportedOpsSource &supportedOps,
                                const KnownFindings *known) {
  constexpr unsigned maxAttempts = 64;
  return {
      "fuzz",
      [=](mlir::MLIRContext &context, const Target &target, uint64_t number) {
        Case program =
            generateCase(context, flags, target, number, supportedOps);
        StringRef name = program.function().getName();
        for (unsigned attempt = 1;
             known && attempt < maxAttempts &&
             (attempt == 1 ? known->avoids(program) : known->matches(program));
             ++attempt) {
          program = generateCase(
              context, flagsToRedraw(flags, program.config.pipeline, attempt),
              target, number, supportedOps);
          program.function().setName(name);
        }
        return program;
      }};
}

static std::string summaryPath(const CampaignOptions &options) {
  return options.folder + "/summary.json";
}

static Strings seedsFor(const Guidance &guidance, const Target &target) {
  auto found = guidance.seeds.find(&target);
  return found == guidance.seeds.end() ? Strings() : found->second;
}

/// With guidance, and again with other seeds, a number gives another program.
static std::string streamName(const CampaignOptions &options,
                              const Target &target) {
  if (!options.guidance)
    return options.source.name;
  std::string name = options.source.name + " --guided";
  if (Strings seeds = seedsFor(*options.guidance, target); !seeds.empty())
    name += " --seeds " + utohexstr(xxh3_64bits(join(seeds, "")));
  return name;
}

Scheduler::Scheduler(const CampaignOptions &options, CampaignObserver &observer,
                     CampaignResult &result)
    : options(options), observer(observer), summary(result.summary),
      findings(result.findings) {
  std::vector<const Target *> targets = options.flags.targetsOrAll();
  for (auto [position, target] : enumerate(targets)) {
    PartialConfig flags = options.flags;
    flags.targets = {target};
    flags.seed = flags.seed.value_or(0);
    listCells(*target, summary.targets[std::string(target->name)].cells);
    uint64_t end =
        options.source.size ? options.source.size(*target) : UINT64_MAX;
    if (options.programs)
      end = std::min(
          end, shareOfPrograms(*options.programs, position, targets.size()));
    cursors.push_back({target,
                       summary.findStream(streamName(options, *target), flags),
                       0, end});
  }
}

Error Scheduler::openKeptCases() {
  for (const Cursor &cursor : cursors)
    if (Error error =
            KeptCases::open(
                formatv("{0}/kept/{1}", options.folder, cursor.target->name),
                seedsFor(*options.guidance, *cursor.target))
                .moveInto(kept[cursor.target]))
      return error;
  return Error::success();
}

/// The target that is furthest behind. Null when the campaign is over.
Scheduler::Cursor *Scheduler::nextCursor() {
  if (options.time && Clock::now() - start >= *options.time)
    return nullptr;
  Cursor *chosen = nullptr;
  for (Cursor &cursor : cursors) {
    cursor.next = summary.streams[cursor.stream].nextGap(cursor.next).first;
    if (cursor.next < cursor.end && (!chosen || cursor.next < chosen->next))
      chosen = &cursor;
  }
  return chosen;
}

Error Scheduler::assign(WorkerSlot &slot, Cursor &cursor) {
  auto [first, end] = summary.streams[cursor.stream].nextGap(cursor.next);
  cursor.next =
      std::min({end, cursor.end, alignTo(first + 1, programsPerPipeline)});
  slot.assignment = {cursor.target, first, cursor.next};
  slot.stream = cursor.stream;
  if (options.guidance)
    if (Error error = kept[cursor.target]
                          .chooseParents(randomForMutants(
                              options.flags, *cursor.target, first))
                          .moveInto(slot.assignment.parents))
      return error;
  slot.worker.assign(slot.assignment);
  return Error::success();
}

/// The findings go to disk ahead of the summary. A run that is killed between
/// the two does those programs again, and loses nothing.
Error Scheduler::record(WorkerSlot &slot) {
  Expected<WorkReport> report = slot.worker.collect();
  if (!report)
    return report.takeError();
  for (const Finding &finding : report->findings) {
    Expected<bool> isNew = findings.add(finding);
    if (!isNew)
      return isNew.takeError();
    if (*isNew)
      observer.onNewFinding(finding, findings);
  }
  const Assignment &done = slot.assignment;
  Tally &tally = summary.targets[std::string(done.target->name)];
  tally += report->tally;
  if (options.guidance) {
    KeptCases &cases = kept[done.target];
    for (const Candidate &candidate : report->candidates)
      if (Error error = cases.offer(candidate))
        return error;
    tally.guidance.features = cases.countFeatures();
    tally.guidance.keptCases = cases.countCases();
  }
  summary.streams[slot.stream].markDone(done.first, done.end);
  return writeJson(summaryPath(options), toJSON(summary));
}

Error Scheduler::run() {
  if (options.guidance)
    if (Error error = openKeptCases())
      return error;
  std::list<WorkerSlot> slots;
  for (Cursor *cursor; slots.size() < options.jobs && (cursor = nextCursor());)
    if (Error error = assign(slots.emplace_back(options), *cursor))
      return error;

  while (!slots.empty() && observer.onProgress(summary, findings)) {
    std::vector<pollfd> waits;
    for (const WorkerSlot &slot : slots)
      waits.push_back({slot.worker.descriptor(), POLLIN, 0});
    poll(waits.data(), waits.size(), /*timeout=*/200);

    auto next = slots.begin();
    for (const pollfd &wait : waits) {
      auto slot = next++;
      if (!wait.revents)
        continue;
      if (Error error = record(*slot))
        return error;
      Cursor *cursor = nextCursor();
      if (!cursor)
        slots.erase(slot);
      else if (Error error = assign(*slot, *cursor))
        return error;
    }
  }
  return writeJson(summaryPath(options), toJSON(summary));
}

static Expected<Summary> openSummary(const CampaignOptions &options) {
  std::unique_ptr<Toolchain> toolchain = options.createToolchain();
  Summary fresh = {toolchain->version(), toolchain->revision()};
  std::string path = summaryPath(options);
  if (!sys::fs::exists(path))
    return fresh;
  Expected<Summary> saved = readJson<Summary>(path, summaryFormat);
  if (saved && (saved->toolchainVersion != fresh.toolchainVersion ||
                saved->toolchainRevision != fresh.toolchainRevision))
    return makeError("'{0}' holds a campaign on another build of LLVM ({1}); "
                     "choose a new folder",
                     options.folder, saved->toolchainVersion);
  return saved;
}

Expected<CampaignResult> runCampaign(const CampaignOptions &options,
                                     CampaignObserver &observer) {
  Expected<FindingStore> findings = FindingStore::open(options.folder);
  if (!findings)
    return findings.takeError();
  if (Error error = findings->markKnown(options.known))
    return error;
  Expected<Summary> summary = openSummary(options);
  if (!summary)
    return summary.takeError();
  // Once for all workers, each of which then starts runners of its own.
  if (options.devices) {
    for (const Target *target : options.flags.targetsOrAll())
      if (observer.onProgress(*summary, *findings))
        options.devices->survey(*target);
    options.devices->stopAll();
  }
  CampaignResult result = {std::move(*summary), std::move(*findings)};
  if (Error error = Scheduler(options, observer, result).run())
    return error;
  return result;
}

} // namespace lanefuzz
