// Hands out programs to workers, and records what comes back.

#include "campaign/Campaign.h"

#include "exec/device/DevicePool.h"
#include "support/Error.h"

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
    bool isOfProbe = false, isOfKernels = false;
  };
  struct WorkerSlot {
    explicit WorkerSlot(const CampaignOptions &options) : worker(options) {}

    Worker worker;
    Assignment assignment = {};
    size_t stream = 0;
    Clock::time_point assignedAt;
  };

  void addCursors(bool ofKernels, std::optional<uint64_t> programs);
  Cursor *nextCursor();
  bool mutatesNext(const Cursor &cursor);
  double progressOfBackend(const Cursor &cursor) const;
  Error saveFixed(const Target &target, const WorkReport &report);
  Error openKeptCases();
  Error assign(WorkerSlot &slot, Cursor &cursor);
  Error record(WorkerSlot &slot);
  Error count(const Target &target, const WorkReport &report);

  const CampaignOptions &options;
  CampaignObserver &observer;
  Summary &summary;
  FindingStore &findings;
  std::vector<Cursor> cursors;
  /// Empty unless the campaign is guided.
  std::map<const Target *, KeptCases> kept;
  Clock::time_point start = Clock::now();
  uint64_t assignments = 0;
  /// What the workers have spent on programs in MLIR, and on kernels.
  std::array<Clock::duration, 2> timeByKind = {};
};

} // namespace

/// A campaign that steers by change looks for changed programs in one
/// assignment of this many, and mutates them in the others. It looks in half
/// batches, to get round the targets and pipelines sooner.
static constexpr unsigned assignmentsPerSearch = 3;
static constexpr uint64_t maxFixedCases = 20;
/// They take about as long as a batch of programs in MLIR.
static constexpr uint64_t kernelsPerAssignment = 8;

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
    return options.source->name;
  std::string name = options.source->name +
                     (options.focusedPass   ? " --focus " + *options.focusedPass
                      : options.hasBaseline ? " --baseline"
                                            : " --guided");
  if (Strings seeds = seedsFor(*options.guidance, target); !seeds.empty())
    name += " --seeds " + utohexstr(xxh3_64bits(join(seeds, "")));
  return name;
}

void Scheduler::addCursors(bool ofKernels, std::optional<uint64_t> programs) {
  std::vector<const Target *> targets = options.flags.targetsOrAll();
  erase_if(targets, [&](const Target *target) {
    return ofKernels && !target->backend().usesLlvm;
  });
  for (auto [position, target] : enumerate(targets)) {
    PartialConfig flags = options.flags;
    flags.targets = {target};
    flags.seed = flags.seed.value_or(0);
    Tally &tally = summary.targets[std::string(target->name)];
    uint64_t end = programs
                       ? shareOfPrograms(*programs, position, targets.size())
                       : UINT64_MAX;
    if (!ofKernels) {
      addUncoveredOps(*target, tally.cells);
      if (options.source->size)
        end = std::min(end, options.source->size(*target));
    }
    size_t stream = summary.findStream(ofKernels ? options.kernels->name
                                                 : streamName(options, *target),
                                       flags);
    cursors.push_back({target, stream, 0, end, /*isOfProbe=*/false, ofKernels});
  }
}

Scheduler::Scheduler(const CampaignOptions &options, CampaignObserver &observer,
                     CampaignResult &result)
    : options(options), observer(observer), summary(result.summary),
      findings(result.findings) {
  size_t kinds = options.source.has_value() + options.kernels.has_value();
  auto share = [&](size_t position) {
    return transformOptional(options.programs, [&](uint64_t total) {
      return shareOfPrograms(total, position, kinds);
    });
  };
  if (options.source)
    addCursors(/*ofKernels=*/false, share(0));
  if (options.kernels)
    addCursors(/*ofKernels=*/true, share(kinds - 1));
  for (const auto &[target, cases] : options.probeCrashes)
    cursors.insert(
        cursors.begin(),
        {target,
         summary.findStream("probe " + utohexstr(xxh3_64bits(join(cases, ""))),
                            {{target}}),
         0, cases.size(), /*isOfProbe=*/true});
}

Error Scheduler::openKeptCases() {
  for (const Target *target : options.flags.targetsOrAll())
    if (Error error = KeptCases::open(
                          formatv("{0}/kept/{1}", options.folder, target->name),
                          seedsFor(*options.guidance, *target))
                          .moveInto(kept[target]))
      return error;
  return Error::success();
}

bool Scheduler::mutatesNext(const Cursor &cursor) {
  return options.steersByChange() && !cursor.isOfKernels &&
         assignments % assignmentsPerSearch != 0 &&
         (kept[cursor.target].countCases() != 0 ||
          !seedsFor(*options.guidance, *cursor.target).empty());
}

/// A patch mostly changes all the chips of one backend, so a backend with few
/// targets gets more than their share.
double Scheduler::progressOfBackend(const Cursor &cursor) const {
  if (!options.steersByChange())
    return 0;
  double programs = 0, targets = 0;
  for (const Cursor &other : cursors)
    if (other.target->backend() == cursor.target->backend() &&
        other.isOfKernels == cursor.isOfKernels) {
      programs += double(other.next);
      ++targets;
    }
  return programs / std::sqrt(targets);
}

/// Of the kind of program that has had less time, the target that is furthest
/// behind, among those with changed programs if it is their turn. Null when the
/// campaign is over.
Scheduler::Cursor *Scheduler::nextCursor() {
  bool isTimeUp = options.time && Clock::now() - start >= *options.time;
  auto rank = [&](const Cursor &cursor) {
    return std::tuple(timeByKind[cursor.isOfKernels], cursor.isOfKernels,
                      !mutatesNext(cursor), progressOfBackend(cursor),
                      cursor.next);
  };
  Cursor *chosen = nullptr;
  for (Cursor &cursor : cursors) {
    cursor.next = summary.streams[cursor.stream].nextGap(cursor.next).first;
    if (cursor.next < cursor.end && (cursor.isOfProbe || !isTimeUp) &&
        (!chosen || rank(cursor) < rank(*chosen)))
      chosen = &cursor;
  }
  return chosen;
}

Error Scheduler::assign(WorkerSlot &slot, Cursor &cursor) {
  bool searches = options.steersByChange() && !mutatesNext(cursor);
  assignments += !cursor.isOfKernels;
  auto [first, end] = summary.streams[cursor.stream].nextGap(cursor.next);
  cursor.next = std::min(
      {end, cursor.end,
       cursor.isOfKernels          ? first + kernelsPerAssignment
       : !options.steersByChange() ? alignTo(first + 1, programsPerPipeline)
       : searches                  ? alignTo(first + 1, programsPerPipeline / 2)
                                   : first + programsPerPipeline});
  slot.assignment = {cursor.target, first, cursor.next};
  slot.assignment.isOfProbe = cursor.isOfProbe;
  slot.assignment.isOfKernels = cursor.isOfKernels;
  slot.assignedAt = Clock::now();
  for (const Finding &finding : make_second_range(findings.all()))
    if (finding.known && finding.reduced && finding.bug)
      slot.assignment.reducedBugs.push_back(finding.bug->name);
  slot.stream = cursor.stream;
  if (options.guidance && !cursor.isOfProbe && !cursor.isOfKernels && !searches)
    if (Error error = kept[cursor.target]
                          .chooseParents(randomForMutants(
                              options.flags, *cursor.target, first))
                          .moveInto(slot.assignment.parents))
      return error;
  slot.worker.assign(slot.assignment);
  return Error::success();
}

/// The findings go to disk ahead of the summary. A run that is killed between
/// the two does those programs again, loses nothing and counts nothing twice.
Error Scheduler::record(WorkerSlot &slot) {
  Expected<WorkReport> report = slot.worker.collect();
  if (!report)
    return report.takeError();
  timeByKind[slot.assignment.isOfKernels] += Clock::now() - slot.assignedAt;
  ++summary.batches;
  for (const Finding &finding : report->findings) {
    Expected<bool> isNew = findings.add(finding, summary.batches);
    if (!isNew)
      return isNew.takeError();
    if (*isNew)
      observer.onNewFinding(finding, findings);
  }
  const Assignment &done = slot.assignment;
  if (!done.isOfProbe)
    if (Error error = count(*done.target, *report))
      return error;
  summary.streams[slot.stream].markDone(done.first, done.end);
  return writeJson(summaryPath(options), toJSON(summary));
}

Error Scheduler::saveFixed(const Target &target, const WorkReport &report) {
  if (report.fixed.empty())
    return Error::success();
  std::string folder = options.folder + "/fixed";
  if (Error error = createFolder(folder))
    return error;
  Tally total = summary.total();
  uint64_t saved = sum_of(make_second_range(total.fixed));
  for (const auto &[name, text] : report.fixed)
    if (saved++ < maxFixedCases)
      if (Error error = writeFile(
              formatv("{0}/{1}-{2}", folder, target.name, name).str(), text))
        return error;
  return Error::success();
}

Error Scheduler::count(const Target &target, const WorkReport &report) {
  if (Error error = saveFixed(target, report))
    return error;
  Tally &tally = summary.targets[std::string(target.name)];
  tally += report.tally;
  if (!options.guidance)
    return Error::success();
  KeptCases &cases = kept[&target];
  for (const Candidate &candidate : report.candidates)
    if (Error error = cases.offer(candidate))
      return error;
  if (!options.steersByChange())
    tally.guidance.features = cases.countFeatures();
  tally.guidance.keptCases = cases.countCases();
  return Error::success();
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

static Expected<Summary> openSummary(const CampaignOptions &options,
                                     const Toolchain &toolchain) {
  Summary fresh = {toolchain.version(), toolchain.revision(),
                   toolchain.hashBinaries()};
  if (options.hasBaseline)
    fresh.baselineBinaries = options.otherToolchains.front()()->hashBinaries();
  std::string path = summaryPath(options);
  if (!sys::fs::exists(path))
    return fresh;
  Expected<Summary> saved = readJson<Summary>(path, summaryFormat);
  if (!saved)
    return saved;
  // The first release recorded no hash.
  if (!saved->toolchainBinaries)
    saved->toolchainBinaries = fresh.toolchainBinaries;
  if (saved->toolchainVersion != fresh.toolchainVersion ||
      saved->toolchainRevision != fresh.toolchainRevision ||
      saved->toolchainBinaries != fresh.toolchainBinaries)
    return makeError("'{0}' holds a campaign on another build of LLVM ({1}), "
                     "whose binaries differ from those of {2}; give the same "
                     "--toolchain as before, or choose a new folder",
                     options.folder, saved->toolchainVersion,
                     toolchain.describe());
  if (saved->baselineBinaries != fresh.baselineBinaries)
    return makeError(
        "'{0}' holds a campaign with {1}; give the same --baseline "
        "as before, or choose a new folder",
        options.folder,
        !saved->baselineBinaries ? "no baseline"
        : options.hasBaseline    ? "another baseline"
                                 : "a baseline");
  return saved;
}

/// The known bugs may have changed since the findings were saved.
static Error recognizeSaved(FindingStore &findings,
                            const CampaignOptions &options,
                            Toolchain &toolchain) {
  if (findings.all().empty() || options.hasBaseline)
    return Error::success();
  auto others =
      map_to_vector(options.otherToolchains,
                    [](const ToolchainFactory &create) { return create(); });
  Oracle oracle(toolchain, options.devices);
  Triager triager(oracle, toolchain,
                  {.known = options.known, .others = others});
  return findings.update([&](Finding &finding, StringRef folder) {
    return triager.recognizeSaved(finding, folder);
  });
}

Expected<CampaignResult> runCampaign(const CampaignOptions &options,
                                     CampaignObserver &observer) {
  Expected<FindingStore> findings = FindingStore::open(options.folder);
  if (!findings)
    return findings.takeError();
  std::unique_ptr<Toolchain> toolchain = options.createToolchain();
  Expected<Summary> summary = openSummary(options, *toolchain);
  if (!summary)
    return summary.takeError();
  if (Error error = findings->forgetHitsAfter(summary->batches))
    return error;
  if (Error error = recognizeSaved(*findings, options, *toolchain))
    return error;
  toolchain.reset();
  // Once for all workers, each of which then starts runners of its own.
  if (options.devices) {
    for (const Target *target : options.flags.targetsOrAll())
      if (observer.onProgress(*summary, *findings))
        options.devices->scan(*target);
    options.devices->stopAll();
  }
  CampaignResult result = {std::move(*summary), std::move(*findings)};
  if (Error error = Scheduler(options, observer, result).run())
    return error;
  return result;
}

} // namespace lanefuzz
