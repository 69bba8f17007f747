// Packs values into kernel arguments, and back.

#include "lowering/PortLayout.h"

#include <cstring>
#include <span>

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

  /// Calls `visit(index, word)` with each element of `bytes`, as a span of a
  /// size that is known at compile time.
  template <size_t Size = 1, typename Byte>
  void forEachElement(std::span<Byte> bytes, auto visit) const {
    if constexpr (Size < sizeof(uint64_t))
      if (Size < elementBytes)
        return forEachElement<Size * 2>(bytes, visit);
    size_t index = 0;
    for (size_t thread = 0; thread < bytes.size(); thread += threadBytes)
      for (size_t element = 0; element < elements; ++element)
        visit(index++,
              bytes.subspan(thread + element * Size).template first<Size>());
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
    layout.forEachElement(std::span(bytes), [&](size_t index, auto word) {
      uint64_t value = port.kind == Port::Kind::Result
                           ? garbage.next()
                           : inputs[port.position][index];
      std::memcpy(word.data(), &value, word.size());
    });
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
  layout.forEachElement(std::span(argument.bytes),
                        [&](size_t index, auto word) {
                          std::memcpy(&values[index], word.data(), word.size());
                        });
  return values;
}

} // namespace lanefuzz
