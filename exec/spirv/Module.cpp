// Reads a binary with SPIRV-Tools, and collects its types and decorations.

#include "exec/spirv/Module.h"

#include "exec/common/Access.h"
#include "exec/spirv/Constants.h"
#include "support/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <spirv-tools/libspirv.hpp>

#include <cstring>

using namespace llvm;

namespace lanefuzz::spvm {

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
  auto found = constants.find(id);
  return found == constants.end() ? std::nullopt : std::optional(found->second);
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
  else if (decoration == SpecId)
    target.specId = operands[1].value;
  else if (decoration == FPRoundingMode)
    target.rounding = spv::FPRoundingMode(operands[1].value);
  else if (decoration == Block)
    target.isBlock = true;
  else if (decoration == NoSignedWrap)
    target.noSignedWrap = true;
  else if (decoration == NoUnsignedWrap)
    target.noUnsignedWrap = true;
  else if (!is_contained({BufferBlock, Invariant, RelaxedPrecision,
                          NoContraction, Restrict, Aliased, Volatile, Coherent,
                          NonWritable, NonReadable, Uniform, NonUniform},
                         decoration))
    target.unknown = operands[0].value;
}

static void decorateMember(MemberDecorations &target,
                           ArrayRef<ParsedOperand> operands) {
  using enum spv::Decoration;
  auto decoration = spv::Decoration(operands[0].value);
  if (decoration == Offset)
    target.offset = operands[1].value;
  else if (decoration == MatrixStride)
    target.matrixStride = operands[1].value;
  else if (decoration == RowMajor)
    target.isRowMajor = true;
}

static void noteAnnotation(Module &module, size_t index) {
  const Statement &statement = module.statements[index];
  ArrayRef<ParsedOperand> operands = statement.operands;
  if (statement.opcode == Op::OpDecorate)
    decorate(module.decorations[operands[0].value], operands.drop_front());
  else if (statement.opcode == Op::OpMemberDecorate)
    decorateMember(
        module.decorations[operands[0].value].members[operands[1].value],
        operands.drop_front(2));
  else if (statement.opcode == Op::OpExecutionMode ||
           statement.opcode == Op::OpExecutionModeId)
    module.executionModes[operands[0].value].push_back(index);
}

namespace {

struct Reader {
  void add(const spv_parsed_instruction_t &parsed);

  Module module;
  bool inFunction = false;
  /// In bytes. The header has five words.
  uint32_t offset = 20;
};

} // namespace

static void readExtended(Statement &statement, spv_ext_inst_type_t set,
                         uint32_t number) {
  if (set == SPV_EXT_INST_TYPE_GLSL_STD_450)
    statement.glslOpcode = number;
  if (set == SPV_EXT_INST_TYPE_NONSEMANTIC_SHADER_DEBUGINFO_100)
    statement.debugOpcode = number;
  statement.isNonSemantic =
      statement.debugOpcode || set == SPV_EXT_INST_TYPE_NONSEMANTIC_UNKNOWN;
}

void Reader::add(const spv_parsed_instruction_t &parsed) {
  Statement statement{Op(parsed.opcode), parsed.type_id, parsed.result_id,
                      !inFunction, offset};
  offset += 4 * parsed.num_words;
  statement.isNonSemantic =
      is_contained({Op::OpLine, Op::OpNoLine}, statement.opcode);
  for (const spv_parsed_operand_t &operand :
       ArrayRef(parsed.operands, parsed.num_operands)) {
    const uint32_t *words = parsed.words + operand.offset;
    if (operand.type == SPV_OPERAND_TYPE_EXTENSION_INSTRUCTION_NUMBER) {
      statement.operands.clear();
      readExtended(statement, parsed.ext_inst_type, words[0]);
    } else if (operand.type == SPV_OPERAND_TYPE_SPEC_CONSTANT_OP_NUMBER) {
      statement.opcode = Op(words[0]);
    } else if (operand.type == SPV_OPERAND_TYPE_LITERAL_STRING) {
      if (statement.opcode == Op::OpString)
        module.strings[statement.result] =
            reinterpret_cast<const char *>(words);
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

static Error readStatements(Reader &reader) {
  ArrayRef<uint32_t> words = reader.module.words;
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

/// Notes the type or the constant that a statement declares.
static void declare(Module &module, Statement &statement,
                    const Specialization &values) {
  if (std::optional<Type> type = makeType(module, statement))
    module.types.emplace(statement.result, std::move(*type));
  if (!statement.isGlobal)
    return;
  const Decorations &decorations = module.decorationsOf(statement.result);
  if (statement.opcode == Op::OpSpecConstant && decorations.specId &&
      values.contains(*decorations.specId))
    statement.operands[0].value = values.at(*decorations.specId);
  if (std::optional<uint64_t> value = foldConstant(module, statement))
    module.constants[statement.result] = *value;
  if (decorations.builtIn == spv::BuiltIn::WorkgroupSize &&
      is_contained({Op::OpConstantComposite, Op::OpSpecConstantComposite},
                   statement.opcode))
    module.workgroupSize = statement.result;
}

Expected<Module> parseModule(StringRef binary) {
  std::vector<uint32_t> words(binary.size() / 4);
  if (words.empty() || binary.size() % 4 != 0)
    return makeError("malformed SPIR-V: not a sequence of words");
  std::memcpy(words.data(), binary.data(), binary.size());
  return parseModule(std::move(words), {});
}

Expected<Module> parseModule(std::vector<uint32_t> words,
                             const Specialization &values) {
  if (!isUIntN(common::siteBits, words.size()))
    return makeError("a SPIR-V module of 64 MiB or more is not supported");
  Reader reader;
  Module &module = reader.module;
  module.words = std::move(words);
  if (Error error = readStatements(reader))
    return error;
  for (const Statement &statement : module.statements) {
    for (auto [isId, value] : statement.operands) {
      if (!isId)
        continue;
      auto definition = module.definitions.find(value);
      if (definition == module.definitions.end())
        return makeError("malformed SPIR-V: %{0} is not defined", value);
      module.statements[definition->second].isUsed |= !statement.isGlobal;
    }
  }
  for (auto [index, statement] : enumerate(module.statements)) {
    noteAnnotation(module, index);
    declare(module, statement, values);
  }
  for (const EntryPoint &entry : module.entryPoints)
    if (module.definition(entry.function).opcode != Op::OpFunction)
      return makeError("malformed SPIR-V: an entry point is not a function");
  return std::move(module);
}

} // namespace lanefuzz::spvm
