// `atom` and `red`.

#include "exec/ptx/Floats.h"
#include "exec/ptx/MemoryAccess.h"
#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {
namespace {

/// One element of a read-modify-write, extended as its type says.
struct Update {
  uint64_t old, value;
  const Instruction &op;
  bool isGlobal;
};

using Combine = uint64_t (*)(const Update &);
/// Gets the memory, the operands after the address, and whether it is global.
using Change = function_ref<void(MutableArrayRef<uint8_t>, const OperandBytes &,
                                 bool isGlobal)>;

} // namespace

static unsigned bytesOf(const Instruction &op) {
  return op.type.totalBits() / 8 * op.vectorSize;
}

static void update(Thread &thread, const Instruction &op, Change change) {
  MemoryAccess access(thread, op.space, thread.read(op.sources[0]));
  OperandBytes operands{}, old{};
  thread.readBytes(ArrayRef(op.sources).drop_front(), operands);
  Scope scope = op.scope == Scope::None ? Scope::Device : op.scope;
  if (op.releases)
    fence(thread, scope);
  // Only `cas` has two values.
  if (op.sources.size() == 3 && op.vectorSize == 1)
    thread.workgroup.noteCompareAndSwap(access.space == StateSpace::Global
                                            ? common::Space::Global
                                            : common::Space::Shared,
                                        access.address, thread.index);
  if (access.checkAlignment(bytesOf(op)) &&
      access.update(
          bytesOf(op),
          op.results.empty() ? Access::Kind::Reduction : Access::Kind::Update,
          scope, [&](MutableArrayRef<uint8_t> memory) {
            copy(memory, old.begin());
            change(memory, operands, access.space == StateSpace::Global);
          }))
    thread.writeBytes(op.results, old);
}

static Execute combineElements(Combine combine) {
  return [=](Thread &thread, const Instruction &op) {
    update(thread, op,
           [&](MutableArrayRef<uint8_t> memory, const OperandBytes &operands,
               bool isGlobal) {
             size_t size = op.type.bits / 8;
             for (size_t at = 0; at < memory.size(); at += size) {
               uint64_t old = 0, value = 0;
               std::memcpy(&old, &memory[at], size);
               std::memcpy(&value, &operands[at], size);
               value = combine(
                   {op.type.extend(old), op.type.extend(value), op, isGlobal});
               std::memcpy(&memory[at], &value, size);
             }
           });
  };
}

/// Only .f32 in global memory flushes subnormals.
static uint64_t addFloats(const Update &in) {
  Type type = in.op.type;
  auto flush = [&](uint64_t bits) {
    return in.isGlobal && type.isSingle() ? flushSubnormal(type, bits) : bits;
  };
  return flush(encodeFloat(type, decodeFloat(type, flush(in.old)) +
                                     decodeFloat(type, flush(in.value))));
}

template <bool wantsMaximum>
static uint64_t choose(const Update &in) {
  Type type = in.op.type;
  if (type.isFloat())
    return encodeFloat(type, chooseExtreme(in.op, wantsMaximum,
                                           decodeFloat(type, in.old),
                                           decodeFloat(type, in.value)));
  bool isLess =
      type.isSigned() ? int64_t(in.old) < int64_t(in.value) : in.old < in.value;
  return isLess == wantsMaximum ? in.value : in.old;
}

static void exchange(Thread &thread, const Instruction &op) {
  update(
      thread, op,
      [](MutableArrayRef<uint8_t> memory, const OperandBytes &operands, bool) {
        copy(ArrayRef(operands).take_front(memory.size()), memory.begin());
      });
}

static void compareAndSwap(Thread &thread, const Instruction &op) {
  update(
      thread, op,
      [](MutableArrayRef<uint8_t> memory, const OperandBytes &operands, bool) {
        if (std::equal(memory.begin(), memory.end(), operands.begin()))
          std::copy_n(&operands[memory.size()], memory.size(), memory.begin());
      });
}

void addAtomicOpcodes(OpcodeTable &table) {
  StringRef qualifiers = ".relaxed|acquire|release|acq_rel?.SCOPE?"
                         ".global|SHARED?.L2::cache_hint?.";
  auto row = [&](const Twine &operation, Combine combine) {
    Accepts fits = [](const Instruction &op) { return bytesOf(op) <= 16; };
    table
        .add("atom" + qualifiers + operation, "vector = address vector",
             combineElements(combine))
        .accepts = fits;
    table
        .add("red" + qualifiers + operation, "address vector",
             combineElements(combine))
        .accepts = fits;
  };
  using Of = const Update &;
  row("and.b32|b64", [](Of in) { return in.old & in.value; });
  row("or.b32|b64", [](Of in) { return in.old | in.value; });
  row("xor.b32|b64", [](Of in) { return in.old ^ in.value; });
  row("add.u32|s32|u64", [](Of in) { return in.old + in.value; });
  row("inc.u32", [](Of in) { return in.old >= in.value ? 0 : in.old + 1; });
  row("dec.u32", [](Of in) {
    return in.old == 0 || in.old > in.value ? in.value : in.old - 1;
  });
  row("add.noftz?.v2|v4|v8?.FLOAT|HALVES", addFloats);
  StringRef ordered = ".noftz?.v2|v4|v8?.u32|s32|u64|s64|f16|bf16|HALVES";
  row("min" + ordered, choose<false>);
  row("max" + ordered, choose<true>);

  table.add("atom" + qualifiers + "exch.b32|b64|b128", "t = address t",
            exchange);
  table.add("atom" + qualifiers + "cas.BITS|b128", "t = address t t",
            compareAndSwap);
}

} // namespace lanefuzz::ptx
