// Reads a binary with SPIRV-Tools, and collects its types and decorations.

#include "exec/spirv/Module.h"

#include "support/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <spirv-tools/libspirv.hpp>

#include <cstring>

using namespace llvm;

namespace lanefuzz::spvm {

/// Bounds the recursion over a type.
static constexpr unsigned maxTypeDepth = 16;

std::optional<Type::Member> Type::member(uint64_t index) const {
  if (index >= length)
    return std::nullopt;
  if (kind == Struct)
    return members[index];
  Member result{element, uint32_t(index * element->components)};
  if (stride)
    result.offset = index * *stride;
  return result;
}

const Type *Module::findType(Id id) const {
  auto found = types.find(id);
  return found == types.end() ? nullptr : &found->second;
}

const Decorations &Module::decorationsOf(Id id) const {
  static const Decorations none;
  auto found = decorations.find(id);
  return found == decorations.end() ? none : found->second;
}

std::optional<uint64_t> Module::constant(Id id) const {
  const Statement &statement = definition(id);
  if (statement.opcode != Op::OpConstant &&
      statement.opcode != Op::OpSpecConstant)
    return std::nullopt;
  return statement.operands[0].value;
}

std::string nameOf(const Statement &statement) {
  if (statement.glslOpcode)
    return "GLSL.std.450 " + std::to_string(*statement.glslOpcode);
  return std::string("Op") + spvOpcodeString(uint32_t(statement.opcode));
}

/// The grammar has checked that each decoration has its operands.
static void decorate(Decorations &target, ArrayRef<ParsedOperand> operands) {
  using enum spv::Decoration;
  auto decoration = spv::Decoration(operands[0].value);
  if (decoration == DescriptorSet)
    target.descriptorSet = operands[1].value;
  else if (decoration == Binding)
    target.binding = operands[1].value;
  else if (decoration == ArrayStride)
    target.arrayStride = operands[1].value;
  else if (decoration == BuiltIn)
    target.builtIn = spv::BuiltIn(operands[1].value);
  else if (decoration == NoSignedWrap)
    target.noSignedWrap = true;
  else if (decoration == NoUnsignedWrap)
    target.noUnsignedWrap = true;
  else if (!is_contained({Block, SpecId, RelaxedPrecision, NoContraction,
                          Restrict, Aliased, Volatile, Coherent, NonWritable,
                          NonReadable, Uniform, NonUniform},
                         decoration))
    target.unknown = operands[0].value;
}

static uint32_t capComponents(uint64_t count) {
  return std::min<uint64_t>(count, maxComponents + 1);
}

static std::optional<Type> makeScalar(const Statement &statement) {
  if (statement.opcode == Op::OpTypeBool)
    return Type{Type::Scalar, 1};
  unsigned bits = statement.operands[0].value;
  if (is_contained({16u, 32u, 64u}, bits) ||
      (bits == 8 && statement.opcode == Op::OpTypeInt))
    return Type{Type::Scalar, bits, statement.opcode == Op::OpTypeFloat};
  return std::nullopt;
}

static std::optional<Type> makeSequence(const Module &module,
                                        const Statement &statement) {
  const Type *element = module.findType(statement.operands[0].value);
  if (!element)
    return std::nullopt;
  Type type{.kind = Type::Array,
            .depth = element->depth + 1,
            .element = element,
            .length = UINT32_MAX,
            .stride = module.decorationsOf(statement.result).arrayStride};
  if (statement.opcode == Op::OpTypeArray) {
    type.length = module.constant(statement.operands[1].value).value_or(0);
  } else if (statement.opcode == Op::OpTypeVector) {
    if (element->kind != Type::Scalar)
      return std::nullopt;
    type.kind = Type::Vector;
    type.bits = element->bits;
    type.isFloat = element->isFloat;
    type.length = statement.operands[1].value;
    type.stride = element->bits / 8;
  }
  type.components = capComponents(uint64_t(type.length) * element->components);
  return type;
}

static std::optional<Type> makeStruct(const Module &module,
                                      const Statement &statement) {
  const auto &offsets = module.decorationsOf(statement.result).memberOffsets;
  Type type{.kind = Type::Struct, .components = 0};
  for (const ParsedOperand &operand : statement.operands) {
    const Type *member = module.findType(operand.value);
    if (!member)
      return std::nullopt;
    type.members.push_back({member, type.components});
    if (auto offset = offsets.find(type.length++); offset != offsets.end())
      type.members.back().offset = offset->second;
    type.components = capComponents(type.components + member->components);
    type.depth = std::max(type.depth, member->depth + 1);
  }
  return type;
}

static std::optional<Type> makeType(const Module &module,
                                    const Statement &statement) {
  switch (statement.opcode) {
  case Op::OpTypeBool:
  case Op::OpTypeInt:
  case Op::OpTypeFloat:
    return makeScalar(statement);
  case Op::OpTypeVector:
  case Op::OpTypeArray:
  case Op::OpTypeRuntimeArray:
    return makeSequence(module, statement);
  case Op::OpTypeStruct:
    return makeStruct(module, statement);
  case Op::OpTypePointer:
    if (const Type *pointee = module.findType(statement.operands[1].value))
      return Type{.kind = Type::Pointer,
                  .bits = 64,
                  .element = pointee,
                  .storage = spv::StorageClass(statement.operands[0].value)};
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

static void noteAnnotation(Module &module, size_t index) {
  const Statement &statement = module.statements[index];
  ArrayRef<ParsedOperand> operands = statement.operands;
  if (statement.opcode == Op::OpDecorate)
    decorate(module.decorations[operands[0].value], operands.drop_front());
  else if (statement.opcode == Op::OpMemberDecorate &&
           spv::Decoration(operands[2].value) == spv::Decoration::Offset)
    module.decorations[operands[0].value].memberOffsets[operands[1].value] =
        operands[3].value;
  else if (statement.opcode == Op::OpExecutionMode ||
           statement.opcode == Op::OpExecutionModeId)
    module.executionModes[operands[0].value].push_back(index);
}

namespace {

struct Reader {
  void add(const spv_parsed_instruction_t &parsed);

  Module module;
  bool inFunction = false;
};

} // namespace

void Reader::add(const spv_parsed_instruction_t &parsed) {
  Statement statement{Op(parsed.opcode), parsed.type_id, parsed.result_id,
                      !inFunction};
  for (const spv_parsed_operand_t &operand :
       ArrayRef(parsed.operands, parsed.num_operands)) {
    const uint32_t *words = parsed.words + operand.offset;
    if (operand.type == SPV_OPERAND_TYPE_EXTENSION_INSTRUCTION_NUMBER) {
      statement.operands.clear();
      if (parsed.ext_inst_type == SPV_EXT_INST_TYPE_GLSL_STD_450)
        statement.glslOpcode = words[0];
    } else if (operand.type == SPV_OPERAND_TYPE_LITERAL_STRING) {
      if (statement.opcode == Op::OpEntryPoint &&
          spv::ExecutionModel(parsed.words[1]) ==
              spv::ExecutionModel::GLCompute)
        module.entryPoints.push_back(
            {reinterpret_cast<const char *>(words), parsed.words[2]});
    } else if (operand.type != SPV_OPERAND_TYPE_TYPE_ID &&
               operand.type != SPV_OPERAND_TYPE_RESULT_ID) {
      statement.operands.push_back(
          {is_contained({SPV_OPERAND_TYPE_ID, SPV_OPERAND_TYPE_SCOPE_ID,
                         SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID},
                        operand.type),
           Make_64(operand.num_words > 1 ? words[1] : 0, words[0])});
    }
  }
  if (statement.opcode == Op::OpFunction ||
      statement.opcode == Op::OpFunctionEnd)
    inFunction = statement.opcode == Op::OpFunction;
  if (statement.result)
    module.definitions[statement.result] = module.statements.size();
  module.statements.push_back(std::move(statement));
}

static Error readStatements(StringRef binary, Reader &reader) {
  std::vector<uint32_t> words(binary.size() / 4);
  if (words.empty() || binary.size() % 4 != 0)
    return makeError("malformed SPIR-V: not a sequence of words");
  std::memcpy(words.data(), binary.data(), binary.size());
  if (words[0] != spv::MagicNumber)
    return makeError("malformed SPIR-V: wrong magic number");

  spvtools::Context context(SPV_ENV_UNIVERSAL_1_6);
  std::string problem;
  context.SetMessageConsumer([&](spv_message_level_t, const char *,
                                 const spv_position_t &,
                                 const char *message) { problem = message; });
  auto add = [](void *reader, const spv_parsed_instruction_t *parsed) {
    static_cast<Reader *>(reader)->add(*parsed);
    return SPV_SUCCESS;
  };
  if (spvBinaryParse(context.CContext(), &reader, words.data(), words.size(),
                     nullptr, add, nullptr) != SPV_SUCCESS)
    return makeError("malformed SPIR-V: {0}", problem);
  if (reader.inFunction)
    return makeError("malformed SPIR-V: a function has no end");
  return Error::success();
}

Expected<Module> parseModule(StringRef binary) {
  Reader reader;
  if (Error error = readStatements(binary, reader))
    return error;
  Module &module = reader.module;
  for (auto [index, statement] : enumerate(module.statements)) {
    for (auto [isId, value] : statement.operands)
      if (isId && !module.definitions.contains(value))
        return makeError("malformed SPIR-V: %{0} is not defined", value);
    noteAnnotation(module, index);
    std::optional<Type> type = makeType(module, statement);
    if (type && type->components != 0 && type->depth <= maxTypeDepth)
      module.types.emplace(statement.result, std::move(*type));
  }
  for (const EntryPoint &entry : module.entryPoints)
    if (module.definition(entry.function).opcode != Op::OpFunction)
      return makeError("malformed SPIR-V: an entry point is not a function");
  return std::move(module);
}

} // namespace lanefuzz::spvm
