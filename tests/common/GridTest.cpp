// The scheduler and the race detector, on kernels that are lists of steps.

#include "exec/common/Scheduler.h"

#include <gmock/gmock.h>

using namespace llvm;
using testing::HasSubstr;

namespace lanefuzz::common {
namespace {

using Status = LaunchResult::Status;
using Kind = Access::Kind;

/// The one thread of a wave. Its accesses have the number of their step as
/// their site. The global address 0 stands for the start of argument 0.
struct Thread {
  Access access(Kind kind, Scope scope) const {
    return {kind, scope, uint16_t(id), step};
  }
  uint64_t at(Space space, uint64_t offset) const {
    return offset + (space == Space::Global ? Memory::addressOfRegion(0) : 0);
  }
  uint32_t load(Space space, uint64_t offset, Scope scope = Scope::None,
                unsigned size = 4) {
    uint32_t value = 0;
    workgroup.load(space, at(space, offset),
                   {reinterpret_cast<uint8_t *>(&value), size},
                   access(Kind::Load, scope));
    return value;
  }
  void store(Space space, uint64_t offset, uint32_t value,
             Scope scope = Scope::None, unsigned size = 4) {
    workgroup.store(space, at(space, offset),
                    {reinterpret_cast<uint8_t *>(&value), size},
                    access(Kind::Store, scope));
  }
  uint8_t increment(uint64_t offset, Scope scope = Scope::Device) {
    uint8_t old = 0;
    workgroup.update(Space::Global, at(Space::Global, offset), 1,
                     access(Kind::Update, scope),
                     [&](MutableArrayRef<uint8_t> bytes) { old = bytes[0]++; });
    return old;
  }

  Workgroup &workgroup;
  unsigned id;
  Site step = 0;
  std::optional<uint64_t> ticket;
  /// A step sets this to run again.
  bool repeats = false;
};

using Step = std::function<void(Thread &)>;

struct StepKernel : LoadedKernel {
  struct Threads : Waves {
    Turn run(unsigned wave, uint64_t) override {
      Thread &thread = threads[wave];
      if (thread.ticket && !thread.workgroup.hasPassed(*thread.ticket))
        return {0, false};
      if (thread.step == steps.size())
        return {0, true};
      steps[thread.step](thread);
      thread.step += !std::exchange(thread.repeats, false);
      return {1, false};
    }
    Site siteOf(unsigned wave) const override { return threads[wave].step; }

    ArrayRef<Step> steps;
    std::vector<Thread> threads;
  };

  std::unique_ptr<Waves> start(Workgroup &workgroup) override {
    auto waves = std::make_unique<Threads>();
    waves->steps = steps;
    for (unsigned id = 0; id < workgroup.threads; ++id)
      waves->threads.push_back({workgroup, id});
    return waves;
  }
  CodeLocation describe(Site site) override {
    return {"step", std::to_string(site)};
  }

  ArrayRef<Step> steps;
};

constexpr Space shared = Space::Shared, global = Space::Global;

} // namespace

static void barrier(Thread &thread) {
  thread.ticket = thread.workgroup.arriveAtBarrier(1, thread.step);
}

static LaunchResult run(unsigned workgroups, unsigned threads,
                        const std::vector<Step> &steps, uint64_t seed = 0,
                        unsigned jobs = 1) {
  Launch launch{"k",
                threads,
                {{Argument::Kind::Buffer, std::vector<uint8_t>(1024)}},
                seed};
  launch.grid = workgroups;
  launch.workgroupBudget = 10'000;
  launch.checksRaces = launch.checksOverreads = true;
  launch.jobs = jobs;
  KernelSignature signature{"k",
                            {{KernelSignature::Parameter::Kind::Pointer, 8}}};
  return runGrid(launch, signature, {{1, false}, 256, 256},
                 [&](LaunchState &state) {
                   state.mapArgument(0);
                   auto kernel = std::make_unique<StepKernel>();
                   kernel->steps = steps;
                   return kernel;
                 });
}

/// The pairs of steps that race, such as "0-2". It is the same in every order
/// of the waves, and on any number of cores.
static std::string racesOf(unsigned workgroups, unsigned threads,
                           const std::vector<Step> &steps) {
  std::set<std::string> outcomes;
  for (uint64_t seed = 0; seed < 8; ++seed) {
    LaunchResult result = run(workgroups, threads, steps, seed, 1 + seed % 2);
    EXPECT_EQ(result.status,
              result.races.empty() ? Status::Finished : Status::Race)
        << result.reason;
    std::string pairs;
    for (const Race &race : result.races) {
      auto [low, high] = std::minmax(race.first.location.position,
                                     race.second.location.position);
      pairs.append(pairs.empty() ? "" : " ")
          .append(low)
          .append("-")
          .append(high);
    }
    outcomes.insert(pairs);
  }
  EXPECT_EQ(outcomes.size(), 1U);
  return *outcomes.begin();
}

TEST(Races, ABarrierOrdersAWorkgroup) {
  for (Space space : {shared, global}) {
    Step write = [=](Thread &t) { t.store(space, 4 * t.id, t.step + 1); };
    Step read = [=](Thread &t) { t.load(space, 4 * (t.id ^ 1)); };
    EXPECT_EQ(racesOf(1, 8, {write, barrier, read, barrier, write}), "");
    EXPECT_EQ(racesOf(1, 8, {write, read, barrier, write}), "0-1");
    EXPECT_EQ(racesOf(1, 8, {write, barrier, read, write}), "2-3");
  }
}

TEST(Races, AWriteRacesWithAnyOfManyReads) {
  Step read = [](Thread &t) { t.load(shared, 0); };
  for (unsigned writer = 0; writer < 8; ++writer)
    EXPECT_EQ(racesOf(1, 8,
                      {read,
                       [=](Thread &t) {
                         if (t.id == writer)
                           t.store(shared, 0, 1);
                       }}),
              "0-1");
}

TEST(Races, WorkgroupsShareOnlyGlobalMemory) {
  auto writeThenRead = [](Space space) {
    return racesOf(
        4, 1,
        {[=](Thread &t) { t.store(space, 4 * t.workgroup.number, 1); }, barrier,
         [=](Thread &t) { t.load(space, 4 * (t.workgroup.number ^ 1)); }});
  };
  EXPECT_EQ(writeThenRead(shared), "");
  EXPECT_EQ(writeThenRead(global), "0-2");
}

TEST(Races, AReadBeforeTheBuffersFirstWriteCounts) {
  EXPECT_EQ(racesOf(3, 1,
                    {[](Thread &t) {
                       if (t.workgroup.number == 0)
                         t.load(global, 0);
                     },
                     [](Thread &t) {
                       if (t.workgroup.number == 2)
                         t.store(global, 0, 1);
                     }}),
            "0-1");
}

TEST(Races, StoresOfOneValueAreNone) {
  EXPECT_EQ(racesOf(4, 8, {[](Thread &t) { t.store(global, 0, 7); }}), "");
  EXPECT_EQ(racesOf(1, 8, {[](Thread &t) { t.store(global, 0, t.id); }}),
            "0-0");
  EXPECT_EQ(racesOf(1, 8,
                    {[](Thread &t) { t.store(shared, 0, 7); },
                     [](Thread &t) { t.load(shared, 0); }}),
            "");
}

TEST(Races, BytesOfOneWordAreApart) {
  Step write = [](Thread &t) { t.store(shared, t.id, 1, Scope::None, 1); };
  auto read = [](unsigned flip) {
    return [=](Thread &t) { t.load(shared, t.id ^ flip, Scope::None, 1); };
  };
  EXPECT_EQ(racesOf(1, 4, {write, read(0)}), "");
  EXPECT_EQ(racesOf(1, 4, {write, read(3)}), "0-1");
}

TEST(Races, AtomicsNeedAScopeThatHoldsBoth) {
  Step narrow = [](Thread &t) { t.increment(0, Scope::Workgroup); };
  Step wide = [](Thread &t) { t.increment(0); };
  EXPECT_EQ(racesOf(1, 8, {narrow}), "");
  EXPECT_EQ(racesOf(2, 1, {narrow}), "0-0");
  EXPECT_EQ(racesOf(4, 8, {wide}), "");
  EXPECT_EQ(racesOf(1, 8, {wide, [](Thread &t) { t.load(global, 0); }}), "0-1");
  EXPECT_EQ(run(25, 8, {wide}, 0, 2).arguments[0].bytes[0], 200);
}

TEST(Races, AReleaseOrdersWhatCameBeforeIt) {
  // The workgroup that counts last reads what all have written.
  auto lastReadsAll = [](std::optional<Scope> fence) {
    return racesOf(8, 2,
                   {[](Thread &t) {
                      if (t.id == 1)
                        t.store(global, 4 + 4 * t.workgroup.number, 1);
                    },
                    barrier,
                    [=](Thread &t) {
                      if (t.id != 0)
                        return;
                      if (fence)
                        t.workgroup.order.fence(0, *fence);
                      t.store(shared, 0, t.increment(0));
                    },
                    barrier,
                    [](Thread &t) {
                      for (unsigned other = 0;
                           other < 8 && t.load(shared, 0) == 7; ++other)
                        t.load(global, 4 + 4 * other);
                    }});
  };
  EXPECT_EQ(lastReadsAll(Scope::Device), "");
  EXPECT_EQ(lastReadsAll(Scope::Workgroup), "0-4");
  EXPECT_EQ(lastReadsAll(std::nullopt), "0-4");
}

TEST(Races, NameTheirThreadsAndAddress) {
  LaunchResult result =
      run(2, 1, {[](Thread &t) { t.store(global, 12, t.workgroup.number); }});
  ASSERT_EQ(result.races.size(), 1U);
  const Race &race = result.races.front();
  EXPECT_EQ(race.memory, "argument 0");
  EXPECT_EQ(race.offset, 12U);
  EXPECT_EQ(race.first.workgroup, (Index3{0, 0, 0}));
  EXPECT_EQ(race.second.workgroup, (Index3{1, 0, 0}));
}

TEST(Grids, AWorkgroupCanWaitForALaterOne) {
  EXPECT_EQ(racesOf(6, 1,
                    {[](Thread &t) { t.increment(0); },
                     [](Thread &t) {
                       t.repeats = t.load(global, 0, Scope::Device, 1) != 6;
                     }}),
            "");
}

TEST(Grids, EndlessLoopsHang) {
  EXPECT_EQ(run(1000, 4, {[](Thread &t) { t.repeats = true; }}).status,
            Status::Hang);
  EXPECT_EQ(run(1000, 4, {[](Thread &t) {
                  t.repeats = t.load(global, 0, Scope::Device) == 0;
                }})
                .status,
            Status::Hang);
}

TEST(Grids, AFaultCountsForMoreThanARace) {
  LaunchResult result =
      run(4, 2,
          {[](Thread &t) { t.store(shared, 0, t.id); },
           [](Thread &t) { t.store(global, 400 * t.workgroup.number, 1); }});
  EXPECT_EQ(result.status, Status::Fault);
  EXPECT_THAT(result.detail,
              HasSubstr("of workgroup 3 writes 4 bytes at offset 1200 of "
                        "argument 0, which has 1024 bytes"));
  EXPECT_EQ(result.races.size(), 1U);
}

TEST(Grids, AReadPastTheEndFaultsIfItMatters) {
  auto copy = [](uint64_t from, uint32_t mask) {
    return run(1, 1, {[=](Thread &t) {
                 t.store(global, 0, t.load(global, from) & mask);
               }})
        .status;
  };
  EXPECT_EQ(copy(1022, 0xffff), Status::Finished);
  EXPECT_EQ(copy(1022, 0x1ffff), Status::Fault);
  EXPECT_EQ(copy(1024, 0), Status::Fault);
}

} // namespace lanefuzz::common
