// Enumerates the pipelines of a kernel, and draws its inputs.

#include "ir/KernelCase.h"

#include "ir/Inputs.h"
#include "launch/LaunchCheck.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefuzz {

static constexpr unsigned seededSets = 8;

PartialKernelConfig
PartialKernelConfig::orElse(const PartialKernelConfig &other) const {
  auto either = [](const auto &first, const auto &second) {
    return first ? first : second;
  };
  return {config.orElse(other.config),
          either(runsOpt, other.runsOpt),
          {either(launch.grid, other.launch.grid),
           either(launch.threads, other.launch.threads),
           either(launch.sharedBytes, other.launch.sharedBytes),
           either(launch.arguments, other.launch.arguments)}};
}

std::vector<KernelPipeline>
PartialKernelConfig::expand(const Target &target) const {
  std::vector<KernelPipeline> pipelines;
  for (Selector selector : {Selector::Dag, Selector::Global})
    for (unsigned level : {2, 3, 1, 0})
      for (bool withOpt : {true, false}) {
        KernelPipeline each = {
            config.complete({{&target, level, selector}}).pipeline,
            runsOpt.value_or(withOpt)};
        if (!is_contained(pipelines, each))
          pipelines.push_back(std::move(each));
      }
  return pipelines;
}

std::string KernelCase::describe() const {
  std::string text = config().describe();
  if (grid.count() != 1)
    text += " in a grid of " + formatSize(grid);
  return how.runsOpt ? text : text + " without opt";
}

unsigned KernelCase::countInputSets() const {
  return arguments ? 1 : seededSets;
}

static Type *passedType(const llvm::Argument &parameter) {
  Type *pointee = parameter.getPointeeInMemoryValueType();
  return pointee ? pointee : parameter.getType();
}

/// Generic, global and constant memory have these numbers on both backends.
static bool isBuffer(Type *type) {
  return type->isPointerTy() &&
         is_contained({0U, 1U, 4U}, type->getPointerAddressSpace());
}

KernelSignature signatureOf(const Function &kernel) {
  using Kind = KernelSignature::Parameter::Kind;
  KernelSignature signature{kernel.getName().str()};
  for (const llvm::Argument &parameter : kernel.args()) {
    Type *type = passedType(parameter);
    signature.parameters.push_back(
        {isBuffer(type) ? Kind::Pointer : Kind::Scalar,
         type->isSized() ? unsigned(kernel.getDataLayout()
                                        .getTypeAllocSize(type)
                                        .getKnownMinValue())
                         : 0});
  }
  return signature;
}

namespace {

enum class Style { AnyBits, Small, Floats, Edges, Counting, AnyMagnitude };

} // namespace

static uint64_t drawElement(Random &random, Style style, unsigned bits,
                            uint64_t index) {
  switch (style) {
  case Style::AnyBits:
    return random.next();
  case Style::Small:
    return random.below(index % 4 == 3 ? 64 : 9);
  case Style::Edges:
    return edgeValue(random, bits);
  case Style::Counting:
    return index;
  case Style::AnyMagnitude: {
    uint64_t value = random.next() >> (64 - bits);
    return value >> random.below(bits);
  }
  case Style::Floats:
    break;
  }
  // Eighths from -16 to 16, which every format holds.
  APFloat value(double(random.between(-128, 128)) / 8);
  bool inexact = false;
  value.convert(bits == 64   ? APFloat::IEEEdouble()
                : bits == 32 ? APFloat::IEEEsingle()
                             : APFloat::IEEEhalf(),
                APFloat::rmNearestTiesToEven, &inexact);
  return value.bitcastToAPInt().getZExtValue();
}

static void fill(MutableArrayRef<uint8_t> bytes, Random &random, Style style,
                 unsigned bits) {
  for (size_t at = 0; at < bytes.size(); at += bits / 8) {
    uint64_t value = drawElement(random, style, bits, at * 8 / bits);
    std::memcpy(&bytes[at], &value,
                std::min<size_t>(bits / 8, bytes.size() - at));
  }
}

/// A buffer's elements have no type, so the sets try each width. A scalar is
/// often a size or an index, so most sets keep it small.
static Argument drawArgument(Type *type, size_t size, Random &random,
                             unsigned set) {
  using enum Style;
  static constexpr struct {
    Style buffer;
    unsigned bits;
    Style scalar;
  } sets[seededSets] = {{AnyBits, 32, Small},       {Small, 32, Small},
                        {Floats, 32, Counting},     {Edges, 32, Edges},
                        {Floats, 16, AnyBits},      {Small, 64, Small},
                        {Floats, 64, AnyMagnitude}, {AnyBits, 32, AnyBits}};
  if (isBuffer(type)) {
    Argument buffer{Argument::Kind::Buffer,
                    std::vector<uint8_t>(seededBufferBytes)};
    fill(buffer.bytes, random, sets[set].buffer, sets[set].bits);
    return buffer;
  }

  Argument scalar{Argument::Kind::Scalar, std::vector<uint8_t>(size)};
  // An offset into shared memory.
  if (type->isPointerTy())
    return scalar;
  unsigned width = type->getScalarSizeInBits();
  unsigned bits = width ? std::clamp<unsigned>(PowerOf2Ceil(width), 8, 64) : 32;
  Style style = sets[set].scalar;
  if (type->isFPOrFPVectorTy() && sets[set].buffer != AnyBits && style != Edges)
    style = Floats;
  if (style == Counting && type->isIntegerTy() && size != 0)
    scalar.bytes[0] = 32 + random.below(64);
  else
    fill(scalar.bytes, random, style, bits);
  if (type->isIntegerTy())
    for (size_t bit = width; bit < 8 * size; ++bit)
      scalar.bytes[bit / 8] &= ~(1 << bit % 8);
  return scalar;
}

Launch KernelCase::makeLaunch(const Function &function, unsigned set) const {
  Launch launch{kernel, threads, arguments.value_or(std::vector<Argument>()),
                Random{seed, set}.next()};
  launch.grid = grid;
  launch.dynamicSharedBytes = sharedBytes;
  if (arguments)
    return launch;
  KernelSignature signature = signatureOf(function);
  for (const llvm::Argument &parameter : function.args()) {
    Random random{seed, set, parameter.getArgNo()};
    launch.arguments.push_back(drawArgument(
        passedType(parameter), signature.parameters[parameter.getArgNo()].size,
        random, set));
  }
  return launch;
}

} // namespace lanefuzz
