// Draws inputs from a seed, and reads and writes pinned ones.

#include "ir/Inputs.h"

#include "support/Error.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lanefuzz {

static constexpr unsigned seededSets = 8;

static uint64_t lowBits(unsigned bits) {
  return llvm::maskTrailingOnes<uint64_t>(bits);
}

uint64_t edgeValue(Random &random, unsigned bits) {
  uint64_t sign = uint64_t(1) << (bits - 1);
  uint64_t power = uint64_t(1) << random.below(bits);
  return random.pick<uint64_t>({0, 1, 2, UINT64_MAX, UINT64_MAX - 1, sign,
                                sign - 1, power, power - 1, -power}) &
         lowBits(bits);
}

/// A bijection of the index, so that a value from the wrong lane shows.
static void fillDistinct(PortValues &values, Random &random, unsigned bits) {
  uint64_t offset = random.next();
  uint64_t factor = random.next() | 1;
  for (auto [index, value] : llvm::enumerate(values)) {
    value = index + offset;
    for (int round = 0; round < 2; ++round) {
      value = (value * factor) & lowBits(bits);
      value ^= value >> (bits / 2);
    }
  }
}

static void fillBooleans(PortValues &values, Random &random, unsigned style,
                         unsigned waveSize) {
  uint64_t chosen = random.below(std::min<size_t>(waveSize, values.size()));
  for (auto [index, value] : llvm::enumerate(values)) {
    uint64_t lane = index % waveSize;
    const bool styles[seededSets] = {
        random.percent(50),  true,          false,          lane == chosen,
        lane < waveSize / 2, lane % 2 == 1, lane != chosen, random.percent(20)};
    value = styles[style];
  }
}

static void fillIntegers(PortValues &values, Random &random, unsigned set,
                         unsigned bits) {
  enum Style { Distinct, Edges, Small, Same, Counting, AnyMagnitude, Styles };
  // The first two sets treat all arguments alike, and the others mix.
  uint64_t style = set <= Edges ? set : random.below(Styles);
  if (style == Distinct)
    return fillDistinct(values, random, bits);
  uint64_t same = random.percent(50) ? edgeValue(random, bits) : random.next();
  for (auto [index, value] : llvm::enumerate(values)) {
    if (style == Edges) {
      value = edgeValue(random, bits);
    } else if (style == Small) {
      value = random.between(-2, 8);
    } else if (style == AnyMagnitude) {
      value = random.next() & lowBits(bits);
      value >>= random.below(bits);
    } else {
      value = style == Same ? same : index;
    }
    value &= lowBits(bits);
  }
}

static PortValues drawValues(const Port &port, const Config &config,
                             unsigned set, unsigned count) {
  Random random{config.seed, set, port.position};
  PortValues values(count);
  if (port.bits() > 1) {
    fillIntegers(values, random, set, port.bits());
  } else if (port.kind == Port::Kind::Uniform) {
    for (uint64_t &value : values)
      value = set < 2 ? 1 - set : random.below(2);
  } else {
    // Over the sets each argument takes each style, out of step with the other
    // arguments.
    unsigned style = set ? 1 + (set + port.position) % (seededSets - 1) : 0;
    fillBooleans(values, random, style, config.pipeline.target->waveSize);
  }
  return values;
}

static PortValues readValues(DenseElementsAttr pinned) {
  PortValues values;
  if (isa<FloatType>(pinned.getElementType()))
    for (const APFloat &value : pinned.getValues<APFloat>())
      values.push_back(value.bitcastToAPInt().getZExtValue());
  else
    for (const APInt &value : pinned.getValues<APInt>())
      values.push_back(value.getZExtValue());
  return values;
}

static DenseElementsAttr pinnedValues(func::FuncOp function,
                                      unsigned position) {
  return function.getArgAttrOfType<DenseElementsAttr>(position, valuesAttrName);
}

unsigned countInputSets(const Case &program) {
  func::FuncOp function = program.function();
  for (unsigned position : llvm::seq(function.getNumArguments()))
    if (!pinnedValues(function, position))
      return seededSets;
  return 1;
}

Inputs makeInputs(const Case &program, unsigned set) {
  Inputs inputs;
  for (const Port &port : portsOf(program.function())) {
    if (port.kind == Port::Kind::Result)
      break;
    unsigned total = program.config.threads * port.elements();
    unsigned given = port.kind == Port::Kind::Uniform ? port.elements() : total;
    DenseElementsAttr pinned = pinnedValues(program.function(), port.position);
    PortValues values = pinned ? readValues(pinned)
                               : drawValues(port, program.config, set, given);
    values.resize(total);
    for (unsigned index = given; index < total; ++index)
      values[index] = values[index - given];
    inputs.push_back(std::move(values));
  }
  return inputs;
}

/// The thread comes first, then the argument's own shape.
static RankedTensorType pinnedType(Type argument, int64_t threads) {
  SmallVector<int64_t> shape = {threads};
  if (auto shaped = dyn_cast<ShapedType>(argument))
    llvm::append_range(shape, shaped.getShape());
  return RankedTensorType::get(shape, getElementTypeOrSelf(argument));
}

void pinInput(func::FuncOp function, unsigned position,
              const PortValues &values) {
  Port port = portsOf(function)[position];
  size_t threads =
      port.kind == Port::Kind::Uniform ? 1 : values.size() / port.elements();
  RankedTensorType type = pinnedType(port.type, int64_t(threads));
  SmallVector<APInt> elements;
  for (uint64_t value : ArrayRef(values).take_front(type.getNumElements()))
    elements.emplace_back(port.bits(), value);

  Type element = type.getElementType();
  Type asBits = isa<FloatType>(element)
                    ? IntegerType::get(type.getContext(), port.bits())
                    : element;
  function.setArgAttr(
      position, valuesAttrName,
      DenseElementsAttr::get(type.clone(asBits), elements).bitcast(element));
}

/// Returns the number of threads that `values` are for.
static llvm::Expected<unsigned> checkPinned(const Port &port,
                                            Attribute values) {
  auto pinned = dyn_cast<DenseElementsAttr>(values);
  ShapedType type = pinned ? pinned.getType() : nullptr;
  int64_t threads = type && type.getRank() > 0 ? type.getDimSize(0) : 64;
  if (type != pinnedType(port.type, threads))
    return makeError("`{0}` of {1} must be dense<...> of a type such as {2}",
                     valuesAttrName, port.name(),
                     pinnedType(port.type, threads));
  if (threads < 1 || threads > maxThreads)
    return makeError("`{0}` of {1} must be for 1 to {2} threads",
                     valuesAttrName, port.name(), maxThreads);
  if (port.kind == Port::Kind::Uniform) {
    PortValues all = readValues(pinned);
    if (!std::equal(all.begin() + port.elements(), all.end(), all.begin()))
      return makeError("{0} is uniform, but its `{1}` differ", port.name(),
                       valuesAttrName);
  }
  return threads;
}

static llvm::Error checkAttributeNames(func::FuncOp function,
                                       const Port &port) {
  DictionaryAttr attributes = function.getArgAttrDict(port.position);
  if (!attributes)
    return llvm::Error::success();
  for (NamedAttribute attribute : attributes) {
    StringRef name = attribute.getName();
    if (name == uniformAttrName) {
      if (port.kind == Port::Kind::Memory)
        return makeError("{0} is a memref, and cannot be uniform", port.name());
      if (!isa<UnitAttr>(attribute.getValue()))
        return makeError("`{0}` takes no value", name);
    } else if (name.starts_with("lanefuzz.") && name != valuesAttrName) {
      return makeError("{0} has the unknown attribute `{1}`", port.name(),
                       name);
    }
  }
  return llvm::Error::success();
}

llvm::Expected<std::optional<unsigned>>
checkInputAttributes(func::FuncOp function) {
  std::optional<unsigned> threads;
  // Such a case is unsupported whatever its inputs are.
  if (errorToBool(checkPorts(function)))
    return threads;
  for (const Port &port : portsOf(function)) {
    if (port.kind == Port::Kind::Result)
      break;
    if (llvm::Error error = checkAttributeNames(function, port))
      return error;
    Attribute values = function.getArgAttr(port.position, valuesAttrName);
    if (!values)
      continue;
    llvm::Expected<unsigned> count = checkPinned(port, values);
    if (!count)
      return count.takeError();
    if (port.kind == Port::Kind::Uniform)
      continue;
    if (threads && *threads != *count)
      return makeError("{0} has `lanefuzz.values` for {1} threads, but an "
                       "earlier argument has them for {2}",
                       port.name(), *count, *threads);
    threads = *count;
  }
  return threads;
}

} // namespace lanefuzz
