// Gives values their slots, and checks operands against a row's signature.

#include "exec/spirv/KernelBuilder.h"

#include "exec/spirv/Opcode.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefuzz::spvm {

/// Bounds the recursion over constants that are made of constants.
static constexpr unsigned maxConstantDepth = 32;

static bool isPair(const Type &type) {
  return type.kind == Type::Struct && type.length == 2 &&
         type.members[0].type->isNumeric() &&
         type.members[0].type == type.members[1].type;
}

/// `code` is a letter of Opcode::signature.
static bool fits(char code, const Type &type, const Type *result) {
  switch (code) {
  case 's':
    return type.kind == Type::Scalar;
  case 'n':
    return type.isNumeric();
  case 'b':
    return type.kind == Type::Vector && type.length == 4 && type.bits == 32;
  case 'p':
    return type.kind == Type::Pointer;
  case '2':
    return isPair(type);
  case 'h':
    return &type == result->members[0].type;
  case 'v':
    return type.isNumeric() && type.components == result->components;
  case 't':
    return type.bits == result->bits && type.components == result->components;
  default:
    return code == 'a' || code == '*';
  }
}

namespace {

class KernelBuilder {
public:
  explicit KernelBuilder(const Module &module) : module(module) {}

  Kernel bind(const EntryPoint &entry);

private:
  void readExecutionMode(const Statement &statement);
  Instruction bindStatement(const Statement &statement);
  bool bindResult(Instruction &instruction, char code);
  bool bindOperands(Instruction &instruction, StringRef codes);
  bool bindOperand(Instruction &instruction, ParsedOperand operand, char code);
  std::optional<Value> allocate(const Type *type);
  std::optional<Value> slotsOf(Id id);
  std::optional<Value> use(Id id, std::string &unknown);

  const Module &module;
  Kernel kernel;
  std::unordered_map<Id, Value> values;
  std::unordered_map<Id, BlockIndex> blocks;
  /// What is unknown in each global that is in the prologue or was refused.
  std::unordered_map<Id, std::string> globals;
  unsigned depth = 0;
};

} // namespace

std::optional<Value> KernelBuilder::allocate(const Type *type) {
  if (!type || kernel.slots + type->components > maxComponents)
    return std::nullopt;
  Value value{kernel.slots, type};
  kernel.slots += type->components;
  return value;
}

std::optional<Value> KernelBuilder::slotsOf(Id id) {
  if (auto found = values.find(id); found != values.end())
    return found->second;
  std::optional<Value> value =
      allocate(module.findType(module.definition(id).type));
  if (value)
    values[id] = *value;
  return value;
}

/// The first use of a constant or a global variable adds it to the prologue.
std::optional<Value> KernelBuilder::use(Id id, std::string &unknown) {
  const Statement &definition = module.definition(id);
  if (!definition.isGlobal)
    return slotsOf(id);
  if (globals.try_emplace(id, "constants that nest too deeply").second &&
      depth < maxConstantDepth) {
    SaveAndRestore deeper(depth, depth + 1);
    Instruction instruction = bindStatement(definition);
    globals[id] = instruction.unknown;
    if (instruction.opcode)
      kernel.prologue.push_back(std::move(instruction));
  }
  unknown = globals[id];
  return unknown.empty() ? slotsOf(id) : std::nullopt;
}

bool KernelBuilder::bindResult(Instruction &instruction, char code) {
  std::optional<Value> result = slotsOf(instruction.statement->result);
  if (!result || !fits(code, *result->type, nullptr))
    return false;
  instruction.result = *result;

  const Type *stored = nullptr;
  if (instruction.statement->opcode == Op::OpPhi)
    stored = result->type;
  if (instruction.statement->opcode == Op::OpVariable &&
      result->type->storage != spv::StorageClass::StorageBuffer)
    stored = result->type->element;
  std::optional<Value> storage = allocate(stored);
  instruction.storage = storage.value_or(Value());
  return !stored || storage;
}

bool KernelBuilder::bindOperand(Instruction &instruction, ParsedOperand operand,
                                char code) {
  if (!operand.isId) {
    instruction.literals.push_back(operand.value);
    return code == 'i' || code == '*';
  }
  if (code == 'g')
    return module.constant(operand.value) == uint64_t(spv::Scope::Subgroup);
  if (auto block = blocks.find(operand.value); block != blocks.end()) {
    instruction.labels.push_back(block->second);
    return code == 'l' || code == '*';
  }
  std::optional<Value> value = use(operand.value, instruction.unknown);
  if (!value)
    return false;
  instruction.sources.push_back(*value);
  return fits(code, *value->type, instruction.result.type);
}

bool KernelBuilder::bindOperands(Instruction &instruction, StringRef codes) {
  bool mayEnd = false;
  for (ParsedOperand operand : instruction.statement->operands) {
    mayEnd |= codes.consume_front("?");
    if (codes.empty() || !bindOperand(instruction, operand, codes.front()))
      return false;
    if (codes.front() != '*')
      codes = codes.drop_front();
  }
  return mayEnd || codes.empty() || codes.front() == '?' || codes == "*";
}

Instruction KernelBuilder::bindStatement(const Statement &statement) {
  Instruction instruction{.statement = &statement,
                          .decorations =
                              &module.decorationsOf(statement.result)};
  const Opcode *row = findOpcode(statement);
  if (!row) {
    instruction.unknown = "instruction " + nameOf(statement);
    return instruction;
  }
  auto [result, operands] = row->signature.split('=');
  if (std::optional<uint32_t> decoration = instruction.decorations->unknown)
    instruction.unknown = "decoration " + std::to_string(*decoration);
  else if (!result.empty() && !bindResult(instruction, result.front()))
    instruction.unknown = "result type of " + nameOf(statement);
  else if (bindOperands(instruction, operands))
    instruction.opcode = row;
  else if (instruction.unknown.empty())
    instruction.unknown = "operands of " + nameOf(statement);
  return instruction;
}

void KernelBuilder::readExecutionMode(const Statement &statement) {
  using enum spv::ExecutionMode;
  auto mode = spv::ExecutionMode(statement.operands[1].value);
  if (mode == LocalSize) {
    kernel.threads = statement.operands[2].value;
    if (statement.operands[3].value != 1 || statement.operands[4].value != 1)
      kernel.unknown = "a workgroup that is not along x";
    return;
  }
  // The interpreter behaves as these ask anyway.
  if (!is_contained({SubgroupSize, SubgroupUniformControlFlowKHR,
                     ContractionOff, DenormPreserve, SignedZeroInfNanPreserve,
                     RoundingModeRTE},
                    mode))
    kernel.unknown = "execution mode " + std::to_string(uint32_t(mode));
}

Kernel KernelBuilder::bind(const EntryPoint &entry) {
  if (auto modes = module.executionModes.find(entry.function);
      modes != module.executionModes.end())
    for (size_t index : modes->second)
      readExecutionMode(module.statements[index]);

  ArrayRef<Statement> body =
      ArrayRef(module.statements)
          .drop_front(module.definitions.at(entry.function))
          .take_until([](auto &at) { return at.opcode == Op::OpFunctionEnd; })
          .drop_until([](auto &at) { return at.opcode == Op::OpLabel; });
  for (const Statement &statement : body)
    if (statement.opcode == Op::OpLabel)
      blocks.emplace(statement.result, blocks.size());
  for (const Statement &statement : body) {
    if (statement.opcode == Op::OpLabel)
      kernel.blocks.emplace_back();
    else if (!is_contained({Op::OpLine, Op::OpNoLine}, statement.opcode))
      kernel.blocks.back().push_back(bindStatement(statement));
  }
  if (body.empty())
    kernel.unknown = "an entry point without a body";
  return std::move(kernel);
}

Kernel buildKernel(const Module &module, const EntryPoint &entry) {
  return KernelBuilder(module).bind(entry);
}

} // namespace lanefuzz::spvm
