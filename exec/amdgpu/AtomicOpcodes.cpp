// Read-modify-writes of global memory, buffers and LDS. The lanes of one
// instruction take effect from the lowest up.

#include "exec/amdgpu/LaneMemory.h"
#include "exec/common/Numbers.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::gcn {

using enum MemoryForm::Addressing;
using Combine = decltype(MemoryForm::combine);

static void updateLanes(Wave &wave, const Operation &operation) {
  const MemoryForm &form = operation.opcode->memory;
  LaneMemory memory(wave, operation, operation.immediate);
  // The second operand has a source of its own in a ds instruction, and follows
  // the data in any other.
  Operand data = operation.sources[dataSource(form.addressing)], second;
  uint8_t dwords = form.bytes / 4;
  if (form.addressing == Ds && operation.sources.size() == 3)
    second = operation.sources[2];
  else if (data.dwords > dwords)
    second = Operand::vector(data.index + dwords, dwords);
  data.dwords = dwords;

  Lanes values = wave.readLanes(data), seconds = wave.readLanes(second), old;
  for (LaneMask left = memory.lanes(); left != 0; left &= left - 1)
    if (unsigned lane = countr_zero(left);
        !memory.update(lane, values[lane], seconds[lane], old[lane]))
      return;
  wave.writeLanes(operation.result, old, memory.lanes());
}

/// `names` follow "global_atomic_" and its like.
static void addVectorMemory(OpcodeTable &table, StringRef names, uint8_t bytes,
                            Combine combine) {
  SmallVector<std::string> returning;
  for (StringRef name : split(names, ' '))
    returning.push_back(name.str() + ":return");
  for (auto [stem, addressing] : {std::pair("global_atomic_", Global),
                                  {"flat_atomic_", Flat},
                                  {"buffer_atomic_", Buffer}}) {
    MemoryForm form{MemoryForm::Kind::Atomic, addressing, bytes};
    form.combine = combine;
    unsigned sources = addressing == Buffer ? 4 : 3;
    addMemoryRow(table, stem, names, form, 0, sources, updateLanes);
    addMemoryRow(table, stem, join(returning, " "), form, 1, sources,
                 updateLanes)
        .traits |= addressing == Buffer ? Opcode::ReturnsInData : 0;
  }
}

/// `names` follow "ds_". The form that returns has "_rtn" before the type.
static void addDs(OpcodeTable &table, StringRef names, uint8_t bytes,
                  Combine combine, unsigned operands = 1,
                  bool alwaysReturns = false) {
  SmallVector<std::string> returning;
  for (StringRef name : split(names, ' ')) {
    auto [operation, type] = name.rsplit('_');
    returning.push_back((operation + "_rtn_" + type).str());
  }
  MemoryForm form{MemoryForm::Kind::Atomic, Ds, bytes};
  form.combine = combine;
  if (!alwaysReturns)
    addMemoryRow(table, "ds_", names, form, 0, 1 + operands, updateLanes);
  addMemoryRow(table, "ds_", join(returning, " "), form, 1, 1 + operands,
               updateLanes);
}

/// Turns a function of the old value, the data and perhaps a second operand
/// into a `Combine`.
template <typename T, typename Lambda>
static Combine on(Lambda) {
  return [](uint64_t old, uint64_t data, uint64_t second) -> uint64_t {
    if constexpr (std::is_invocable_v<Lambda, T, T>)
      return Lambda()(T(old), T(data));
    else
      return Lambda()(T(old), T(data), T(second));
  };
}

template <typename T>
static void addIntegers(OpcodeTable &table) {
  using Signed = std::make_signed_t<T>;
  std::string bits = std::to_string(8 * sizeof(T));
  // The names before gfx11 have no type.
  auto both = [&](const std::string &before, const std::string &since,
                  Combine combine) {
    addVectorMemory(table,
                    before + (sizeof(T) == 8 ? "_x2 " : " ") + since + bits,
                    sizeof(T), combine);
  };
  auto all = [&](const std::string &before, const std::string &since,
                 Combine combine) {
    both(before, since, combine);
    addDs(table, since + bits, sizeof(T), combine);
  };
  all("add", "add_u", on<T>([](T old, T data) { return old + data; }));
  all("sub", "sub_u", on<T>([](T old, T data) { return old - data; }));
  all("and", "and_b", on<T>([](T old, T data) { return old & data; }));
  all("or", "or_b", on<T>([](T old, T data) { return old | data; }));
  all("xor", "xor_b", on<T>([](T old, T data) { return old ^ data; }));
  auto least = [](auto old, auto data) { return std::min(old, data); };
  auto greatest = [](auto old, auto data) { return std::max(old, data); };
  all("umin", "min_u", on<T>(least));
  all("umax", "max_u", on<T>(greatest));
  all("smin", "min_i", on<Signed>(least));
  all("smax", "max_i", on<Signed>(greatest));
  all("inc", "inc_u",
      on<T>([](T old, T limit) { return old >= limit ? 0 : old + 1; }));
  all("dec", "dec_u", on<T>([](T old, T limit) {
        return old == 0 || old > limit ? limit : old - 1;
      }));

  Combine swap = on<T>([](T, T data) { return data; });
  Combine swapIfEqual = on<T>(
      [](T old, T data, T expected) { return old == expected ? data : old; });
  both("swap", "swap_b", swap);
  both("cmpswap", "cmpswap_b", swapIfEqual);
  addDs(table, "wrxchg_b" + bits + " storexchg_b" + bits, sizeof(T), swap, 1,
        /*alwaysReturns=*/true);
  addDs(table, "cmpstore_b" + bits, sizeof(T), swapIfEqual, 2);
  // Before gfx11 the expected value comes first.
  addDs(table, "cmpst_b" + bits, sizeof(T),
        on<T>([](T old, T expected, T data) {
          return old == expected ? data : old;
        }),
        2);
  addDs(table, "rsub_u" + bits, sizeof(T),
        on<T>([](T old, T data) { return data - old; }));
  addDs(table, "mskor_b" + bits, sizeof(T),
        on<T>([](T old, T mask, T data) { return (old & ~mask) | data; }), 2);
}

/// Applies `Function` to each element, and rounds to nearest.
template <const fltSemantics &(*Format)(), unsigned Elements,
          APFloat (*Function)(const APFloat &, const APFloat &)>
static uint64_t onFloats(uint64_t old, uint64_t data, uint64_t) {
  unsigned bits = APFloat::getSizeInBits(Format());
  uint64_t result = 0;
  for (unsigned shift = 0; shift < Elements * bits; shift += bits)
    result |= common::toBits(Function(common::toFloat(Format(), old >> shift),
                                      common::toFloat(Format(), data >> shift)))
              << shift;
  return result;
}

static APFloat sum(const APFloat &first, const APFloat &second) {
  return first + second;
}

template <const fltSemantics &(*Format)(), unsigned Bytes>
static void addFloats(OpcodeTable &table) {
  std::string type = "_f" + std::to_string(8 * Bytes);
  addVectorMemory(table, "add" + type, Bytes, onFloats<Format, 1, sum>);
  addDs(table, "add" + type, Bytes, onFloats<Format, 1, sum>);
  for (const auto &[name, combine] :
       {std::pair<std::string, Combine>("min", onFloats<Format, 1, minimumnum>),
        {"max", onFloats<Format, 1, maximumnum>}}) {
    std::string names = llvm::formatv("{0}{1} {0}_num{1}", name, type);
    addVectorMemory(
        table,
        llvm::formatv("{0} f{1}{2}", names, name, Bytes == 8 ? "_x2" : "")
            .str(),
        Bytes, combine);
    addDs(table, names, Bytes, combine);
  }
}

void addAtomicOpcodes(OpcodeTable &table) {
  addIntegers<uint32_t>(table);
  addIntegers<uint64_t>(table);
  addFloats<APFloat::IEEEsingle, 4>(table);
  addFloats<APFloat::IEEEdouble, 8>(table);

  Combine clamped = on<uint32_t>(
      [](uint32_t old, uint32_t data) { return old - std::min(old, data); });
  Combine conditional = on<uint32_t>([](uint32_t old, uint32_t data) {
    return old >= data ? old - data : old;
  });
  for (auto [names, combine] :
       {std::pair<const char *, Combine>("pk_add_f16",
                                         onFloats<APFloat::IEEEhalf, 2, sum>),
        {"pk_add_bf16", onFloats<APFloat::BFloat, 2, sum>},
        {"cond_sub_u32", conditional}}) {
    addVectorMemory(table, names, 4, combine);
    addDs(table, names, 4, combine);
  }
  addVectorMemory(table, "sub_clamp_u32 csub_u32 csub", 4, clamped);
  addDs(table, "sub_clamp_u32", 4, clamped);
}

} // namespace lanefuzz::gcn
