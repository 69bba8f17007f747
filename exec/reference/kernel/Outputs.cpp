// Collects what is known of the buffers at the end of a launch, and compares it
// with what code has left in them.

#include "exec/reference/kernel/Outputs.h"

#include "exec/reference/kernel/Execution.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

using namespace kernelref;
using Outputs = KernelEvaluation::Outputs;

static Outputs::Store describeStore(Execution &execution,
                                    const Instruction &instruction) {
  Type *type = instruction.getType();
  if (isa<AtomicCmpXchgInst>(instruction))
    type = instruction.getOperand(1)->getType();
  else if (type->isVoidTy())
    type = instruction.getOperand(0)->getType();
  if (isa<CallBase>(instruction) && (type->isPointerTy() || type->isStructTy()))
    type = Type::getInt8Ty(type->getContext());
  type = type->getScalarType();
  Outputs::Store store = {&instruction, execution.textOf(instruction), "",
                          type->isFloatingPointTy() ? &type->getFltSemantics()
                                                    : nullptr};
  raw_string_ostream stream(store.type);
  type->print(stream, /*IsForDebug=*/false, /*NoDetails=*/true);
  return store;
}

/// The bytes from `offset` on that one lane stored as one value, or else the
/// first of them.
static SmallVector<Byte, 8> elementAt(const Object &object, uint64_t offset) {
  const Cell &first = *object.cells.find(offset);
  SmallVector<Byte, 8> bytes;
  for (unsigned index = 0; index < first.value.size; ++index) {
    const Cell *cell = offset + index < object.size
                           ? object.cells.find(offset + index)
                           : nullptr;
    if (!cell || cell->writer != first.writer ||
        cell->value.position != index || cell->isClobbered != first.isClobbered)
      return {first.value};
    bytes.push_back(cell->value);
  }
  return bytes;
}

static Certainty certaintyOf(const Scalar &value, unsigned byte) {
  bool isKnown = !uint8_t(value.unknown >> 8 * byte);
  if (!isKnown && !value.isBounded() && value.note != Note::OneOf)
    return Certainty::Unconstrained;
  return value.uncertainty.rule != Rule::None ? Certainty::Disputed
         : isKnown                            ? Certainty::Exact
         : value.isBounded()                  ? Certainty::Bounded
                                              : Certainty::OneOfSeveral;
}

static void collectChains(Outputs &outputs,
                          const std::deque<AtomicLocation> &locations) {
  std::map<uint64_t, std::map<uint64_t, size_t>> stored;
  for (auto [index, element] : enumerate(outputs.elements)) {
    if (element.value.note != Note::AtomicResult)
      continue;
    auto [location, update] = updateOf(element.value);
    stored[location].try_emplace(update, index);
  }
  for (auto &[id, results] : stored)
    if (results.size() == locations[id].updates.size() &&
        locations[id].hasExactUpdates())
      outputs.chains.push_back(
          {locations[id], to_vector_of<size_t>(make_second_range(results))});
}

void Execution::collectOutputs() {
  auto outputs = std::make_shared<Outputs>();
  DenseMap<const Instruction *, const Outputs::Store *> stores;
  evaluation.buffers.resize(launch.arguments.size());
  for (auto [argument, buffer] : zip(kernel.args(), evaluation.buffers)) {
    const Object *object = objects.lookup(&argument);
    if (!object || object->space != Object::Space::Global)
      continue;
    bool isClobbered = memory.isClobbered(*object);
    buffer.bytes = object->initial.vec();
    buffer.certainty.assign(object->size, isClobbered ? Certainty::Unconstrained
                                          : controlRule != Rule::None
                                              ? Certainty::Disputed
                                              : Certainty::Exact);
    for (uint64_t offset = 0, size = 1; offset < object->size; offset += size) {
      const Cell *cell = object->cells.find(offset);
      size = 1;
      if (cell && cell->isClobbered)
        buffer.certainty[offset] = Certainty::Unconstrained;
      if (!cell || !cell->writer)
        continue;
      SmallVector<Byte, 8> bytes = elementAt(*object, offset);
      size = bytes.size();
      Scalar value = layouts.join(bytes).weakened(
          {isClobbered || cell->isClobbered ? Cause::Order : Cause::None,
           controlRule},
          8 * size);
      if (value.note == Note::OneOf) {
        const AtomicLocation &location = atomicLocations[value.payload];
        auto [entry, isNew] = outputs->outcomes.try_emplace(value.payload);
        if (isNew && location.hasExactUpdates())
          entry->second = location.outcomes();
        if (entry->second.empty())
          value.note = Note::None;
      }
      for (unsigned index = 0; index < size; ++index) {
        buffer.bytes[offset + index] = bytes[index].bits;
        buffer.certainty[offset + index] = certaintyOf(value, index);
        evaluation.hasOutput |=
            buffer.certainty[offset + index] != Certainty::Unconstrained;
      }
      const Event &event = ordering.eventOf(cell->writer);
      const Outputs::Store *&store = stores[event.instruction];
      if (!store)
        store = &outputs->stores.emplace_back(
            describeStore(*this, *event.instruction));
      outputs->elements.push_back(
          {argument.getArgNo(), offset, unsigned(size), value, store,
           launch.grid.at(event.wave / wavesPerGroup),
           launch.threads.at(event.wave % wavesPerGroup * target.waveSize +
                             cell->writer.lane)});
    }
  }
  // Another execution may make updates that this one does not.
  if (!hasGuessedAtomics)
    collectChains(*outputs, atomicLocations);
  evaluation.writesBuffers = !outputs->elements.empty();
  evaluation.hasOutput |= !outputs->chains.empty();
  evaluation.outputs = std::move(outputs);
}

/// Whether `actual` can be a value that `expected` allows. What the reference
/// could not determine of `actual` can be anything.
static bool allows(const Outputs &outputs, const Scalar &expected,
                   const Scalar &actual) {
  bool isConstrained = expected.isBounded() || expected.note == Note::OneOf;
  if (actual.isPoisonOrUndef() &&
      (isConstrained || (actual.unknown & ~expected.unknown)))
    return false;
  if (expected.note == Note::OneOf)
    return !actual.isKnown() ||
           binary_search(outputs.outcomes.at(expected.payload), actual.bits);
  if (!expected.isBounded() && !(actual.isBounded() && expected.isKnown()))
    return !((expected.bits ^ actual.bits) & ~expected.unknown &
             ~actual.unknown);
  const Format &format =
      formatOf((expected.isBounded() ? expected : actual).note);
  Real wanted(expected, format), got(actual, format);
  if (!got.isBounded)
    return true;
  if (wanted.value.isNaN() || got.value.isNaN())
    return wanted.value.isNaN() && got.value.isNaN();
  return got.low <= wanted.high && wanted.low <= got.high;
}

static std::string expectedText(const Outputs &outputs,
                                const Outputs::Element &element) {
  unsigned width = 8 * element.size;
  if (element.value.note != Note::OneOf)
    return textOf(element.value, width, element.store->format);
  ArrayRef<uint64_t> outcomes = outputs.outcomes.at(element.value.payload);
  std::string text = "one of";
  for (uint64_t bits : outcomes.take_front(4))
    text += formatv(" {0:x}", bits);
  if (outcomes.size() > 4)
    text += formatv(" and {0} more", outcomes.size() - 4);
  return text;
}

/// Gives up to eight bytes of a buffer.
using Reader =
    function_ref<Scalar(unsigned argument, uint64_t offset, unsigned size)>;

static uint64_t bitsAt(ArrayRef<uint8_t> bytes, uint64_t offset,
                       unsigned size) {
  uint64_t bits = 0;
  for (unsigned index = 0; index < size && offset + index < bytes.size();
       ++index)
    bits |= uint64_t(bytes[offset + index]) << 8 * index;
  return bits;
}

/// Of the bytes that the kernel leaves alone, in aligned runs of up to four.
static void compareUnwritten(const KernelEvaluation &expected,
                             unsigned argument, uint64_t offset, uint64_t end,
                             Reader read, ArrayRef<uint8_t> actual,
                             std::vector<Difference> &differences) {
  const ExpectedBuffer &buffer = expected.buffers[argument];
  for (unsigned size = 0; offset < end; offset += size) {
    size = std::min(4 - offset % 4, end - offset);
    Scalar wanted = Scalar::exact(bitsAt(buffer.bytes, offset, size));
    if (wanted.bits == bitsAt(actual, offset, size))
      continue;
    for (unsigned index = 0; index < size; ++index)
      if (buffer.certainty[offset + index] == Certainty::Unconstrained)
        wanted.unknown |= uint64_t(0xff) << 8 * index;
    Scalar got = read(argument, offset, size);
    if (!allows(*expected.outputs, wanted, got))
      differences.push_back({.argument = argument,
                             .offset = offset,
                             .size = size,
                             .expected = textOf(wanted, 8 * size, nullptr),
                             .actual = textOf(got, 8 * size, nullptr),
                             .rule = expected.disputedControl});
  }
}

static std::vector<Difference> compareWith(const KernelEvaluation &expected,
                                           ArrayRef<ArrayRef<uint8_t>> bytes,
                                           Reader read) {
  std::vector<Difference> differences;
  if (!expected.outputs)
    return differences;
  const Outputs &outputs = *expected.outputs;
  auto readAt = [&](const Outputs::Element &element) {
    return read(element.argument, element.offset, element.size);
  };
  auto report = [&](const Outputs::Element &element, std::string wanted) {
    Scalar got = readAt(element);
    if (const Format *format = element.store->format;
        format && isSupported(*format) &&
        widthOf(*format) == 8 * element.size && !got.isPoisonOrUndef() &&
        Real(got, *format).value.isNaN() &&
        Real(element.value, *format).value.isNaN())
      got.uncertainty.add({Cause::None, Rule::NanBits});
    differences.push_back(
        {element.argument, element.offset, element.size, element.store->type,
         element.store->text, element.store->instruction, element.workgroup,
         element.thread, std::move(wanted),
         textOf(got, 8 * element.size, element.store->format),
         nameOf(std::max(element.value.uncertainty.rule, got.uncertainty.rule))
             .str()});
  };

  auto element = outputs.elements.begin();
  for (auto [argument, buffer] : enumerate(expected.buffers)) {
    ArrayRef<uint8_t> actual =
        argument < bytes.size() ? bytes[argument] : ArrayRef<uint8_t>();
    uint64_t done = 0;
    for (; element != outputs.elements.end() && element->argument == argument;
         ++element) {
      compareUnwritten(expected, argument, done, element->offset, read, actual,
                       differences);
      done = element->offset + element->size;
      if (!allows(outputs, element->value, readAt(*element)))
        report(*element, expectedText(outputs, *element));
    }
    compareUnwritten(expected, argument, done, buffer.bytes.size(), read,
                     actual, differences);
  }

  for (const Outputs::Chain &chain : outputs.chains) {
    std::vector<uint64_t> results;
    for (size_t index : chain.results)
      if (Scalar result = readAt(outputs.elements[index]); result.isKnown())
        results.push_back(result.bits);
    if (results.size() == chain.results.size() &&
        !chain.location.canReturn(results))
      report(
          outputs.elements[chain.results.front()],
          formatv(
              "results that are possible under some order of these {0} atomics",
              results.size()));
  }
  sort(differences, [](const Difference &a, const Difference &b) {
    return std::pair(a.argument, a.offset) < std::pair(b.argument, b.offset);
  });
  return differences;
}

std::vector<Difference> compare(const KernelEvaluation &expected,
                                ArrayRef<Argument> actual) {
  SmallVector<ArrayRef<uint8_t>> bytes;
  for (const Argument &argument : actual)
    bytes.push_back(argument.bytes);
  bytes.resize(expected.buffers.size());
  return compareWith(
      expected, bytes, [&](unsigned argument, uint64_t offset, unsigned size) {
        return Scalar::exact(bitsAt(bytes[argument], offset, size));
      });
}

/// The elements of `after` may be cut at other places than those of `before`.
static Scalar readEvaluation(const KernelEvaluation &after, unsigned argument,
                             uint64_t offset, unsigned size) {
  const ExpectedBuffer &buffer = after.buffers[argument];
  const std::vector<Outputs::Element> &elements = after.outputs->elements;
  Scalar result = Scalar::exact(bitsAt(buffer.bytes, offset, size));
  auto element = partition_point(elements, [&](const Outputs::Element &each) {
    return std::pair(each.argument, each.offset + each.size) <=
           std::pair(argument, offset);
  });
  for (unsigned index = 0; index < size; ++index) {
    if (buffer.certainty[offset + index] == Certainty::Unconstrained) {
      result.unknown |= uint64_t(0xff) << 8 * index;
      result.uncertainty.add({Cause::Order});
    }
  }
  for (; element != elements.end() && element->argument == argument &&
         element->offset < offset + size;
       ++element) {
    if (element->offset == offset && element->size == size)
      return element->value;
    int64_t shift = 8 * int64_t(element->offset - offset);
    uint64_t unknown = element->value.unknown;
    unknown =
        (shift < 0 ? unknown >> -shift : unknown << shift) & maskOf(8 * size);
    result.unknown |= unknown;
    result.uncertainty.add(
        {unknown ? element->value.uncertainty.cause : Cause::None,
         element->value.uncertainty.rule});
  }
  return result;
}

std::vector<Difference> compareRefinement(const KernelEvaluation &before,
                                          const KernelEvaluation &after) {
  SmallVector<ArrayRef<uint8_t>> bytes;
  for (const ExpectedBuffer &buffer : after.buffers)
    bytes.push_back(buffer.bytes);
  if (!after.outputs || after.buffers.size() != before.buffers.size())
    return {};
  return compareWith(before, bytes,
                     [&](unsigned argument, uint64_t offset, unsigned size) {
                       return readEvaluation(after, argument, offset, size);
                     });
}

} // namespace lanefuzz
