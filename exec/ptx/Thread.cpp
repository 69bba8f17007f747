// A thread's stack: frames, calls and returns.

#include "exec/ptx/Thread.h"

#include "exec/ptx/SpecialRegisters.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefuzz::ptx {

MaybeBits Thread::allocate(uint64_t size, uint64_t alignment, Garbage garbage) {
  uint64_t before = local.size(), address = alignTo(before, alignment);
  if (SaturatingAdd(address, size, savedBytes) > maxStackBytes) {
    fault("stack overflow");
    return std::nullopt;
  }
  if (address + size != before) {
    local.resize(address + size);
    garbage.fork(0).fill(MutableArrayRef(local).drop_front(before));
  }
  return address;
}

void Thread::enter(const Function &function, uint64_t *slots, Garbage garbage) {
  garbage.fill(MutableArrayRef(slots, function.slots));
  slots[ZeroSlot] = 0;
  slots[FrameSlot] =
      allocate(function.frameBytes, function.frameAlignment, garbage)
          .value_or(0);
  for (auto [special, slot] : function.specialRegisters)
    slots[slot] = special->value(*this);
  for (auto [variable, slot] : function.sharedVariables)
    slots[slot] = block.program.sharedAddresses[variable];
  registers = slots;
  pc = *function.entry;
}

/// Copies an argument or a result from one call's registers or frame to
/// another's. Returns false if it does not fit.
static bool pass(MutableArrayRef<uint8_t> local, uint64_t size,
                 const uint64_t *fromSlots, const Operand &from,
                 uint64_t *toSlots, const Operand &to) {
  uint64_t value = fromSlots[from.slot] + from.constant;
  auto bytesOf = [&](const Operand &operand, uint64_t address,
                     uint64_t &scalar) -> void * {
    if (operand.slot != FrameSlot)
      return size <= sizeof scalar ? &scalar : nullptr;
    return address + size <= local.size() ? local.data() + address : nullptr;
  };
  void *source = bytesOf(from, value, value);
  void *destination =
      bytesOf(to, toSlots[to.slot] + to.constant, toSlots[to.slot]);
  if (source && destination)
    std::memmove(destination, source, size);
  return size == 0 || (source && destination);
}

static uint64_t savedBytesOf(const Function &function) {
  return sizeof(Thread::Frame) + function.slots * sizeof(uint64_t);
}

static constexpr StringRef badCall =
    "a call that does not match the callee's signature";

void Thread::call(const Instruction &op) {
  const Function *callee = block.program.module.functionAt(read(op.sources[0]));
  if (!callee || callee->signature)
    return fault("a call of an address that is no function");
  if (!callee->entry && callee->name == "__assertfail")
    return fault("an assertion failed");
  if (!callee->entry)
    return unsupported("a call of " + callee->name +
                       ", which the module does not define");
  ArrayRef<Operand> arguments = ArrayRef(op.sources).drop_front();
  if (arguments.size() != callee->parameters.size() ||
      op.results.size() > callee->results.size())
    return fault(badCall);

  savedBytes += savedBytesOf(*callee);
  Frame &frame =
      frames.emplace_back(Frame{callee, std::vector<uint64_t>(callee->slots),
                                registers, pc, local.size()});
  Site caller = site();
  enter(*callee, frame.registers.data(), Garbage(workgroup.undefined()));
  for (auto [argument, parameter] : zip(arguments, callee->parameters))
    if (!pass(local, parameter.size, frame.callerRegisters, argument, registers,
              parameter.place))
      return workgroup.fault(badCall, caller);
}

void Thread::leave() {
  if (frames.empty()) {
    state = State::Exited;
    return;
  }
  Frame &frame = frames.back();
  pc = frame.returnAddress;
  for (auto [wanted, result] :
       zip(instruction().results, frame.callee->results))
    if (!pass(local, result.size, registers, result.place,
              frame.callerRegisters, wanted))
      fault(badCall);
  registers = frame.callerRegisters;
  local.resize(frame.localBytes);
  savedBytes -= savedBytesOf(*frame.callee);
  frames.pop_back();
}

} // namespace lanefuzz::ptx
