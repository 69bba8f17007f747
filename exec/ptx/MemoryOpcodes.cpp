// Loads, stores, and conversions between the addresses of state spaces.

#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

/// The generic addresses of a thread's local memory. Global addresses are
/// generic addresses as they are.
static constexpr uint64_t localWindow = uint64_t(0x7f) << 56;
static constexpr uint64_t localWindowSize = uint64_t(1) << 32;

namespace {

/// The elements that one load or store reaches.
class Access {
public:
  Access(Thread &thread, const Instruction &op)
      : run(thread.run), size(op.type.bits / 8),
        address(thread.read(op.sources[0]) + thread.read(op.sources[1])) {
    Space space = op.space;
    if (space == Space::Generic && address - localWindow < localWindowSize) {
      space = Space::Local;
      address -= localWindow;
    }
    if (address % (size * op.vectorSize) != 0)
      run.fault("misaligned access");
    if (space != Space::Local && space != Space::Param)
      return;
    MutableArrayRef<uint8_t> bytes =
        space == Space::Local ? thread.local : thread.parameters;
    if (address < bytes.size() &&
        bytes.size() - address >= size * op.vectorSize)
      direct = &bytes[address];
    else
      run.fault(space == Space::Local ? "access outside local memory"
                                      : "read outside the parameters");
  }

  uint64_t load(unsigned element) {
    uint64_t value = 0;
    if (!direct)
      run.load(common::Space::Global, address + element * size,
               {reinterpret_cast<uint8_t *>(&value), size},
               {common::Access::Kind::Load});
    else
      std::memcpy(&value, direct + element * size, size);
    return value;
  }

  void store(unsigned element, uint64_t value) {
    if (direct)
      std::memcpy(direct + element * size, &value, size);
    else
      run.store(common::Space::Global, address + element * size,
                {reinterpret_cast<uint8_t *>(&value), size},
                {common::Access::Kind::Store});
  }

private:
  Workgroup &run;
  unsigned size;
  uint64_t address;
  /// Null in global memory.
  uint8_t *direct = nullptr;
};

} // namespace

static void load(Thread &thread, const Instruction &op) {
  Access access(thread, op);
  for (unsigned index = 0; index < op.vectorSize; ++index)
    thread.write(op.results[index], access.load(index));
}

static void store(Thread &thread, const Instruction &op) {
  Access access(thread, op);
  for (unsigned index = 0; index < op.vectorSize && !thread.run.stopped();
       ++index)
    access.store(index, thread.read(op.sources[2 + index]));
}

void addMemoryOpcodes(OpcodeTable &table) {
  StringRef data = ".v2|v4|v8?.b8|u8|s8|BITS|INT|f32|f64";
  table.add("ld|ldu.volatile?.global|const|local|param?.nc?" + data,
            "vector = address", load);
  table.add("st.volatile?.global|local?" + data, "address vector", store);

  table.addPerLane("cvta.to?.global|const.u64", "t = t",
                   [](const Inputs &in) { return in.a; });
  table.addPerLane("cvta.local.u64", "t = t",
                   [](const Inputs &in) { return in.a + localWindow; });
  table.addPerLane("cvta.to.local.u64", "t = t",
                   [](const Inputs &in) { return in.a - localWindow; });
}

} // namespace lanefuzz::ptx
