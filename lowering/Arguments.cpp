// Packs values into kernel arguments, and back.

#include "lowering/Arguments.h"

#include <cstring>

using namespace mlir;

namespace lanefuzz {

static_assert(std::endian::native == std::endian::little);

unsigned storedBits(unsigned bits) {
  return std::max(8U, llvm::bit_ceil(bits));
}

namespace {

struct Layout {
  explicit Layout(const Port &port)
      : elements(port.elements()), elementBytes(storedBits(port.bits()) / 8),
        // LLVM pads a vector to a power of two.
        threadBytes(elementBytes * (isa<VectorType>(port.type)
                                        ? llvm::bit_ceil(elements)
                                        : elements)) {}

  size_t offsetOf(size_t index) const {
    return index / elements * threadBytes + index % elements * elementBytes;
  }

  size_t elements, elementBytes, threadBytes;
};

} // namespace

std::vector<Argument> packArguments(const Case &program, const Inputs &inputs,
                                    uint64_t garbageSeed) {
  Random garbage{garbageSeed};
  std::vector<Argument> arguments;
  for (const Port &port : portsOf(program.function())) {
    bool uniform = port.kind == Port::Kind::Uniform;
    size_t threads = uniform ? 1 : program.config.threads;
    Layout layout(port);
    std::vector<uint8_t> bytes(threads * layout.threadBytes);
    for (size_t index : llvm::seq(threads * layout.elements)) {
      uint64_t value = port.kind == Port::Kind::Result
                           ? garbage.next()
                           : inputs[port.position][index];
      std::memcpy(&bytes[layout.offsetOf(index)], &value, layout.elementBytes);
    }
    arguments.push_back(
        {uniform ? Argument::Kind::Scalar : Argument::Kind::Buffer,
         std::move(bytes)});
  }
  return arguments;
}

PortValues unpackArgument(const Port &port, const Argument &argument) {
  Layout layout(port);
  PortValues values(argument.bytes.size() / layout.threadBytes *
                    layout.elements);
  for (auto [index, value] : llvm::enumerate(values))
    std::memcpy(&value, &argument.bytes[layout.offsetOf(index)],
                layout.elementBytes);
  return values;
}

} // namespace lanefuzz
