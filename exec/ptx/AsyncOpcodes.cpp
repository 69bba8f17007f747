// Asynchronous copies, and the mbarrier objects that can wait for them.

#include "exec/ptx/MemoryAccess.h"
#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

/// A copy may write at any time from its start to its wait, so the race
/// detector sees the store at both.
static bool storeCopy(Thread &thread, const PendingCopy &copy) {
  return thread.workgroup.store(
      Space::Shared, copy.destination, {copy.bytes.data(), copy.size},
      {Access::Kind::Store, Scope::None, thread.index, copy.site});
}

static MutableArrayRef<Block::PendingWord> wordsOf(Thread &thread,
                                                   const PendingCopy &copy) {
  std::vector<Block::PendingWord> &words = thread.block.pendingWords;
  words.resize(thread.workgroup.sharedSize() / 4);
  return MutableArrayRef(words).slice(copy.destination / 4, copy.size / 4);
}

/// More than shared memory can take from one thread without overwriting itself.
static constexpr size_t maxPendingCopies = 1 << 16;

/// The bytes past `sourceSize` become zeros.
static void startCopy(Thread &thread, const Instruction &op,
                      uint64_t sourceSize) {
  MemoryAccess to(thread, StateSpace::Shared, thread.read(op.sources[0]));
  MemoryAccess from(thread, StateSpace::Global, thread.read(op.sources[1]));
  PendingCopy copy{thread.site(),
                   uint32_t(to.address),
                   uint32_t(thread.read(op.sources[2])),
                   thread.committedGroups,
                   {}};
  if (!is_contained({4U, 8U, 16U}, copy.size) || sourceSize > copy.size)
    return thread.fault("a cp.async of a bad size");
  if (thread.copies.size() == maxPendingCopies)
    return thread.unsupported("too many cp.async without a wait");
  if (sourceSize != 0 && !(from.checkAlignment(copy.size) &&
                           from.load({copy.bytes.data(), sourceSize})))
    return;
  if (!to.checkAlignment(copy.size) || !storeCopy(thread, copy))
    return;
  for (Block::PendingWord &word : wordsOf(thread, copy))
    word = {word.copies + 1, copy.site};
  thread.copies.push_back(copy);
}

/// Completes the copies of the groups before `end`.
static void finishCopies(Thread &thread, uint64_t end) {
  erase_if(thread.copies, [&](const PendingCopy &copy) {
    if (copy.group >= end)
      return false;
    storeCopy(thread, copy);
    for (Block::PendingWord &word : wordsOf(thread, copy))
      --word.copies;
    return true;
  });
}

static void addCopies(OpcodeTable &table) {
  StringRef copy = "cp.async.ca|cg.SHARED.global.L2::cache_hint?.PREFETCH?";
  table.add(copy, "address address u u?",
            [](Thread &thread, const Instruction &op) {
              startCopy(thread, op, thread.read(op.sources.back()));
            });
  table.add(
      copy, "address address u p", [](Thread &thread, const Instruction &op) {
        bool ignoresSource = thread.read(op.sources[3]);
        startCopy(thread, op, ignoresSource ? 0 : thread.read(op.sources[2]));
      });
  table.add(
      "cp.async.commit_group", "",
      [](Thread &thread, const Instruction &) { ++thread.committedGroups; });
  table.add(
      "cp.async.wait_group", "u", [](Thread &thread, const Instruction &op) {
        uint64_t groups = thread.committedGroups;
        finishCopies(thread,
                     groups - std::min(groups, thread.read(op.sources[0])));
      });
  table.add("cp.async.wait_all", "", [](Thread &thread, const Instruction &) {
    finishCopies(thread, ++thread.committedGroups);
  });
}

/// An object's bytes are read or written, so that the checks of memory apply.
static std::optional<uint64_t> touchMbarrier(Thread &thread, const Operand &at,
                                             bool writes) {
  StateSpace space = thread.instruction().space;
  MemoryAccess access(thread,
                      space == StateSpace::Generic ? space : StateSpace::Shared,
                      thread.read(at));
  if (access.space != StateSpace::Shared) {
    thread.fault("an mbarrier outside shared memory");
    return std::nullopt;
  }
  std::array<uint8_t, 8> bytes{};
  if (access.checkAlignment(bytes.size()) &&
      (writes ? access.store(bytes) : access.load(bytes)))
    return access.address;
  return std::nullopt;
}

/// Null after a fault.
static Mbarrier *findMbarrier(Thread &thread, const Operand &at) {
  std::optional<uint64_t> address = touchMbarrier(thread, at, /*writes=*/false);
  if (!address)
    return nullptr;
  auto found = thread.block.mbarriers.find(*address);
  if (found != thread.block.mbarriers.end())
    return &found->second;
  thread.fault("an mbarrier that is not initialized");
  return nullptr;
}

/// Counts arrivals and bytes off, which may complete the phase.
static void signal(Thread &thread, Mbarrier &barrier, int64_t arrivals,
                   int64_t bytes) {
  HappensBefore &order = thread.workgroup.order;
  if (thread.workgroup.launch.checksRaces)
    barrier.released =
        order.join(barrier.released, order.release(thread.index));
  barrier.pendingArrivals -= arrivals;
  barrier.pendingBytes -= bytes;
  if (barrier.pendingArrivals < 0)
    return thread.fault("more arrivals than an mbarrier expects");
  if (barrier.pendingArrivals != 0 || barrier.pendingBytes != 0)
    return;
  ++barrier.phase;
  barrier.pendingArrivals = barrier.expectedArrivals;
  barrier.completed = barrier.released;
}

namespace {

struct Arrival {
  bool drops, expectsBytes;

  /// The result holds the phase, and above it the arrivals that were pending.
  void operator()(Thread &thread, const Instruction &op) const {
    Mbarrier *barrier = findMbarrier(thread, op.sources[0]);
    if (!barrier)
      return;
    int64_t operand = op.sources.size() == 2 ? thread.read(op.sources[1]) : 1;
    int64_t count = expectsBytes ? 1 : operand;
    thread.write(op.results[0],
                 barrier->pendingArrivals << 32 | barrier->phase);
    barrier->expectedArrivals -= drops ? count : 0;
    signal(thread, *barrier, count, expectsBytes ? -operand : 0);
  }
};

} // namespace

/// A phase and its parity have the same lowest bit.
static void testPhase(Thread &thread, const Instruction &op) {
  Mbarrier *barrier = findMbarrier(thread, op.sources[0]);
  if (!barrier)
    return;
  bool isComplete = (barrier->phase ^ thread.read(op.sources[1])) & 1;
  thread.write(op.results[0], isComplete);
  if (isComplete)
    thread.workgroup.order.acquire(thread.index, barrier->completed);
  else
    thread.workgroup.isSpinning = true;
}

static void addMbarriers(OpcodeTable &table) {
  table.add("mbarrier.init.SHARED?.b64", "address u",
            [](Thread &thread, const Instruction &op) {
              int64_t count = thread.read(op.sources[1]);
              if (count == 0 || !isUInt<20>(count))
                return thread.fault("an mbarrier's count is out of range");
              if (auto at =
                      touchMbarrier(thread, op.sources[0], /*writes=*/true))
                thread.block.mbarriers[*at] = {count, count};
            });
  table.add("mbarrier.inval.SHARED?.b64", "address",
            [](Thread &thread, const Instruction &op) {
              if (auto at =
                      touchMbarrier(thread, op.sources[0], /*writes=*/true))
                thread.block.mbarriers.erase(*at);
            });

  StringRef rest = ".relaxed|release|acquire?.cta|cluster?.SHARED?.b64";
  for (bool drops : {false, true}) {
    StringRef start = drops ? "mbarrier.arrive_drop" : "mbarrier.arrive";
    table.add(start + ".noComplete?" + rest, "t = address u?",
              Arrival{drops, /*expectsBytes=*/false});
    table.add(start + ".expect_tx" + rest, "t = address u",
              Arrival{drops, /*expectsBytes=*/true});
  }
  for (int64_t sign : {-1, 1})
    table.add((sign < 0 ? "mbarrier.expect_tx" : "mbarrier.complete_tx") + rest,
              "address u", [=](Thread &thread, const Instruction &op) {
                if (Mbarrier *barrier = findMbarrier(thread, op.sources[0]))
                  signal(thread, *barrier, 0,
                         sign * int64_t(thread.read(op.sources[1])));
              });
  table.add("mbarrier.test_wait|try_wait" + rest, "p = address t u?",
            testPhase);
  table.add("mbarrier.test_wait|try_wait.parity" + rest, "p = address u u?",
            testPhase);
  table.addPerLane("mbarrier.pending_count.b64", "u = t",
                   [](In in) { return in.a >> 32; });

  // Without .noinc it adds the arrival that it then makes.
  for (int arrivals : {0, 1})
    table.add("cp.async.mbarrier.arrive" + Twine(arrivals ? ".noinc" : "") +
                  ".SHARED?.b64",
              "address", [=](Thread &thread, const Instruction &op) {
                finishCopies(thread, UINT64_MAX);
                if (Mbarrier *barrier = findMbarrier(thread, op.sources[0]))
                  signal(thread, *barrier, arrivals, 0);
              });
}

/// Completes at once. A thread that has not waited for it races with it.
static void copyBulk(Thread &thread, const Instruction &op, StateSpace source) {
  std::array<uint8_t, 16> bytes;
  uint64_t size = thread.read(op.sources[2]);
  if (size % bytes.size() != 0)
    return thread.fault("a cp.async of a bad size");
  StateSpace destination =
      source == StateSpace::Global ? StateSpace::Shared : StateSpace::Global;
  for (uint64_t done = 0; done < size; done += bytes.size()) {
    MemoryAccess to(thread, destination, thread.read(op.sources[0]) + done);
    MemoryAccess from(thread, source, thread.read(op.sources[1]) + done);
    if (!from.checkAlignment(bytes.size()) ||
        !to.checkAlignment(bytes.size()) || !from.load(bytes) ||
        !to.store(bytes))
      return;
  }
}

static void addBulkCopies(OpcodeTable &table) {
  table.add("cp.async.bulk.SHARED.global.mbarrier::complete_tx::bytes"
            ".L2::cache_hint?",
            "address address u address",
            [](Thread &thread, const Instruction &op) {
              copyBulk(thread, op, StateSpace::Global);
              if (Mbarrier *barrier = findMbarrier(thread, op.sources[3]))
                signal(thread, *barrier, 0, thread.read(op.sources[2]));
            });
  table.add("cp.async.bulk.global.SHARED.bulk_group.L2::cache_hint?",
            "address address u", [](Thread &thread, const Instruction &op) {
              copyBulk(thread, op, StateSpace::Shared);
            });
  table.addWithoutEffect("cp.async.bulk.commit_group", "");
  table.addWithoutEffect("cp.async.bulk.wait_group.read?", "u");
  table.addWithoutEffect("cp.async.bulk.prefetch.L2.global.L2::cache_hint?",
                         "address u");
}

void addAsyncOpcodes(OpcodeTable &table) {
  addCopies(table);
  addMbarriers(table);
  addBulkCopies(table);
}

} // namespace lanefuzz::ptx
