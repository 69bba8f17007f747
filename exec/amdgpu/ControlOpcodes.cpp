// Branches, calls, barriers, the ends of a program, and the
// instructions that affect timing only.

#include "exec/amdgpu/Opcode.h"

namespace lanefuzz::gcn {

using Status = LaunchResult::Status;

static bool always(const Wave &) { return true; }
static bool sccIsSet(const Wave &wave) { return wave.scc; }
static bool anyExec(const Wave &wave) { return wave.exec() != 0; }
static bool anyVcc(const Wave &wave) {
  return wave.readScalar(wave.laneMask(Vcc)) != 0;
}

/// The distance is in dwords, from the next instruction.
template <bool (*Condition)(const Wave &), bool Wanted = true>
static void branch(Wave &wave, const Operation &operation) {
  if (Condition(wave) == Wanted)
    wave.pc += 4 * int64_t(int16_t(operation.sources[0].constant));
}

static void getPc(Wave &wave, const Operation &operation) {
  wave.writeScalar(operation.result, wave.pc);
}

static void setPc(Wave &wave, const Operation &operation) {
  wave.pc = wave.readScalar(operation.sources[0]);
}

static void swapPc(Wave &wave, const Operation &operation) {
  uint64_t callee = wave.readScalar(operation.sources[0]);
  wave.writeScalar(operation.result, std::exchange(wave.pc, callee));
}

static void call(Wave &wave, const Operation &operation) {
  getPc(wave, operation);
  branch<always>(wave, operation);
}

static void addToPc(Wave &wave, const Operation &operation) {
  wave.pc += wave.readScalar(operation.sources[0]);
}

/// The operand's upper byte repeats the previous bits, for a trap handler.
static void setVgprMsb(Wave &wave, const Operation &operation) {
  wave.vgprMsb = operation.sources[0].constant & 0xff;
}

/// Hardware counts waves. Here the threads that EXEC leaves out do not come, so
/// that a barrier in divergent code is found.
static void meetAtBarrier(Wave &wave, const Operation &) {
  unsigned active = std::popcount(
      wave.exec() & llvm::maskTrailingOnes<LaneMask>(wave.threads));
  wave.barrierTicket = wave.workgroup.arriveAtBarrier(
      active != 0 ? active : wave.threads, wave.site);
}

static void checkSignalIsWaitedFor(Wave &wave) {
  if (wave.barrierSignal)
    wave.reportHazard("s_barrier_signal: no s_barrier_wait follows it",
                      *wave.barrierSignal);
}

static bool isWorkgroupBarrier(Wave &wave, const Operation &operation) {
  const Operand &id = operation.sources[0];
  if (id.kind == Operand::Kind::Constant && int16_t(id.constant) == -1)
    return true;
  wave.end(Status::Unsupported, "a barrier other than the workgroup's");
  return false;
}

/// The waves meet at the wait that follows.
static void signalBarrier(Wave &wave, const Operation &operation) {
  checkSignalIsWaitedFor(wave);
  if (isWorkgroupBarrier(wave, operation))
    wave.barrierSignal = wave.site;
}

static void waitForBarrier(Wave &wave, const Operation &operation) {
  if (!isWorkgroupBarrier(wave, operation))
    return;
  if (!std::exchange(wave.barrierSignal, std::nullopt))
    return wave.end(Status::Fault, "the wave has not signalled the barrier");
  meetAtBarrier(wave, operation);
}

static void finish(Wave &wave, const Operation &) {
  checkSignalIsWaitedFor(wave);
  wave.end(Status::Finished);
}

/// A wave that sleeps lets the others run.
static void sleep(Wave &wave, const Operation &) {
  wave.workgroup.isSpinning = true;
}

static void trap(Wave &wave, const Operation &) {
  wave.end(Status::Fault, "the wave trapped");
}

void addControlOpcodes(OpcodeTable &table) {
  table.insert(
      table.end(),
      {
          special("s_branch", 0, 1, branch<always>),
          special("s_cbranch_scc0", 0, 1, branch<sccIsSet, false>),
          special("s_cbranch_scc1", 0, 1, branch<sccIsSet>),
          special("s_cbranch_vccz", 0, 1, branch<anyVcc, false>),
          special("s_cbranch_vccnz", 0, 1, branch<anyVcc>),
          special("s_cbranch_execz", 0, 1, branch<anyExec, false>),
          special("s_cbranch_execnz", 0, 1, branch<anyExec>),
          special("s_getpc_b64 s_get_pc_i64", 1, 0, getPc),
          special("s_setpc_b64 s_set_pc_i64", 0, 1, setPc),
          special("s_swappc_b64 s_swap_pc_i64", 1, 1, swapPc),
          special("s_call_b64 s_call_i64", 1, 1, call),
          special("s_barrier", 0, 0, meetAtBarrier, {}, Opcode::IsBarrier),
          special("s_barrier_signal", 0, 1, signalBarrier, {},
                  Opcode::IsBarrier),
          special("s_barrier_wait", 0, 1, waitForBarrier),
          special("s_sleep s_sleep_var", 0, 1, sleep),
          special("s_set_vgpr_msb", 0, 1, setVgprMsb),
          special("s_endpgm", 0, 0, finish),
          special("s_trap", 0, 1, trap),
          special("s_code_end", 0, 0, trap),
      });
  table.emplace_back(special("s_add_pc_i64", 0, 1, addToPc)).sources = {
      {Type::Kind::Signed, 64}};

  for (auto [names, wait] :
       {std::pair("s_waitcnt", Wait::Shared),
        std::pair("s_wait_loadcnt", Wait::Loads),
        std::pair("s_waitcnt_vscnt s_wait_storecnt", Wait::Stores),
        std::pair("s_wait_dscnt", Wait::Ds),
        std::pair("s_wait_storecnt_dscnt", Wait::StoresAndDs),
        std::pair("s_wait_loadcnt_dscnt", Wait::LoadsAndDs),
        std::pair("s_wait_kmcnt", Wait::ScalarLoads)})
    table.push_back(
        {.names = names, .family = Opcode::Family::Hint, .wait = wait});

  // Waits that no load depends on, and hints to the scheduler and the caches.
  // The only message that a compute kernel sends on its own releases its VGPRs
  // just before it ends.
  for (const char *names :
       {"s_nop v_nop", "s_setprio",
        "s_wait_expcnt s_wait_samplecnt s_wait_bvhcnt",
        "s_waitcnt_depctr s_wait_alu", "s_wait_xcnt",
        "s_wait_asynccnt s_wait_tensorcnt",
        "global_prefetch_b8 s_prefetch_data s_prefetch_inst",
        "buffer_wbl2 global_wb global_wbinv s_dcache_wb s_dcache_wb_vol",
        ("buffer_inv buffer_invl2 buffer_wbinvl1 buffer_wbinvl1_vol "
         "buffer_gl0_inv buffer_gl1_inv global_inv s_gl1_inv s_icache_inv"),
        "s_delay_alu", "s_clause",
        "s_inst_prefetch s_set_inst_prefetch_distance", "s_sendmsg"})
    table.push_back({names, Opcode::Family::Hint});
}

} // namespace lanefuzz::gcn
