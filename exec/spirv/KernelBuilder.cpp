// Gives values their slots, and checks operands against a row's signature.

#include "exec/spirv/KernelBuilder.h"

#include "exec/spirv/Opcode.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefuzz::spvm {

/// Bounds the recursion over constants that are made of constants.
static constexpr unsigned maxConstantDepth = 32;

/// Far more than any device has.
static constexpr uint32_t maxBindings = 4096;

void ArgumentList::add(const Module &module, const Statement &statement) {
  if (statement.opcode != Op::OpVariable)
    return;
  hasPushConstants |= spv::StorageClass(statement.operands[0].value) ==
                      spv::StorageClass::PushConstant;
  const Decorations &decorations = module.decorationsOf(statement.result);
  if (decorations.descriptorSet == 0u &&
      decorations.binding.value_or(maxBindings) < maxBindings)
    bindings = std::max(bindings, *decorations.binding + 1);
}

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
  case 'm':
    return type.kind == Type::Matrix;
  case 'p':
  case 'q':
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
    return code == 'a' || code == 'r' || code == '*';
  }
}

namespace {

class KernelBuilder {
public:
  explicit KernelBuilder(const Module &module) : module(module) {}

  Kernel bind(const EntryPoint &entry);

private:
  std::optional<size_t> declareFunction(Id id);
  void bindFunction(ArrayRef<Statement> body);
  Instruction bindStatement(const Statement &statement);
  bool bindResult(Instruction &instruction, char code);
  bool bindOperands(Instruction &instruction, StringRef codes);
  bool bindOperand(Instruction &instruction, ParsedOperand operand, char code);
  bool allocateStorage(Instruction &instruction, const Type *type);
  void placeVariable(Instruction &instruction);
  void resolveChain(Instruction &instruction);
  std::optional<Value> allocate(const Type *type);
  std::optional<Value> slotsOf(Id id);
  std::optional<Value> use(Id id, std::string &unknown);

  const Module &module;
  Kernel kernel;
  std::unordered_map<Id, Value> values;
  /// Of the function that is being bound.
  std::unordered_map<Id, BlockIndex> blocks;
  std::unordered_map<Id, size_t> functions;
  /// The blocks of each of the kernel's functions.
  std::vector<ArrayRef<Statement>> bodies;
  /// What is unknown in each global that is in the prologue or was refused.
  std::unordered_map<Id, std::string> globals;
  BlockIndex blockCount = 0;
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

bool KernelBuilder::allocateStorage(Instruction &instruction,
                                    const Type *type) {
  std::optional<Value> storage = allocate(type);
  instruction.storage = storage.value_or(Value());
  return storage.has_value();
}

bool KernelBuilder::bindResult(Instruction &instruction, char code) {
  const Statement &statement = *instruction.statement;
  if (code == 'r' && module.definitions.contains(statement.type) &&
      module.definition(statement.type).opcode == Op::OpTypeVoid)
    return true;
  std::optional<Value> result = slotsOf(statement.result);
  if (!result || !fits(code, *result->type, nullptr))
    return false;
  instruction.result = *result;
  if (statement.opcode == Op::OpPhi)
    return allocateStorage(instruction, result->type);
  if (statement.opcode == Op::OpVariable &&
      result->type->layout() == Layout::Slots)
    return allocateStorage(instruction, result->type->element);
  return true;
}

void KernelBuilder::placeVariable(Instruction &instruction) {
  const Statement &statement = *instruction.statement;
  kernel.arguments.add(module, statement);
  if (instruction.result.type->layout() != Layout::Packed)
    return;
  const Type &type = *instruction.result.type->element;
  if (type.isBlock)
    instruction.unknown = "workgroup memory with an explicit layout";
  instruction.offset = alignTo(kernel.sharedBytes, type.packedAlignment);
  kernel.sharedBytes = instruction.offset + type.packedSize;
  // Vulkan allows no initializer there but OpConstantNull.
  if (statement.operands.size() > 1)
    kernel.zeroedShared.emplace_back(instruction.offset, type.packedSize);
}

void KernelBuilder::resolveChain(Instruction &instruction) {
  const Statement &statement = *instruction.statement;
  Value base = instruction.sources[0];
  Layout layout = base.type->layout();
  const Type *type = base.type->element;
  for (auto [index, operand] :
       drop_begin(zip(instruction.sources, statement.operands))) {
    bool isStruct = type->kind == Type::Struct;
    std::optional<Type::Member> member = type->member(
        isStruct ? module.constant(operand.value).value_or(UINT64_MAX) : 0);
    if (!member || index.type->kind != Type::Scalar) {
      instruction.unknown = "operands of " + nameOf(statement);
      return;
    }
    std::optional<uint64_t> offset =
        isStruct ? member->offsetIn(layout) : type->strideIn(layout);
    if (!offset)
      instruction.unknown = noExplicitLayout;
    else if (isStruct)
      instruction.offset += *offset;
    else
      instruction.subscripts.push_back(
          {index, type->length, uint32_t(*offset)});
    type = member->type;
  }
  if (!type->isCopy || layout != Layout::Explicit)
    return;
  // The declared type lacks the strides of the matrix that this points into.
  Type &pointer = kernel.copiedTypes.emplace_back(*instruction.result.type);
  pointer.element = type;
  pointer.isCopy = true;
  instruction.result.type = values[statement.result].type = &pointer;
}

bool KernelBuilder::bindOperand(Instruction &instruction, ParsedOperand operand,
                                char code) {
  if (!operand.isId) {
    instruction.literals.push_back(operand.value);
    return code == 'i' || code == '*';
  }
  if (code == 'g')
    return module.constant(operand.value) == uint64_t(spv::Scope::Subgroup);
  if (code == 'f') {
    std::optional<size_t> callee = declareFunction(operand.value);
    instruction.literals.push_back(callee.value_or(0));
    return callee && !instruction.statement->isGlobal;
  }
  if (auto block = blocks.find(operand.value); block != blocks.end()) {
    instruction.labels.push_back(block->second);
    return code == 'l' || code == '*';
  }
  // The zeros of a variable in workgroup memory need no slots.
  if (instruction.statement->opcode == Op::OpVariable &&
      instruction.result.type->layout() == Layout::Packed)
    return module.definition(operand.value).opcode == Op::OpConstantNull;
  std::optional<Value> value = use(operand.value, instruction.unknown);
  if (!value)
    return false;
  instruction.sources.push_back(*value);
  // A pointer that is passed on would lose its strides.
  if (value->type->isCopy && code != 'p' && code != 'q')
    return false;
  if (code == 'q' && !allocateStorage(instruction, value->type->element))
    return false;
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
  Instruction instruction{
      .statement = &statement,
      .decorations = &module.decorationsOf(statement.result),
      .site = uint32_t(&statement - module.statements.data())};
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
  else if (!bindOperands(instruction, operands)) {
    if (instruction.unknown.empty())
      instruction.unknown = "operands of " + nameOf(statement);
  } else if (statement.opcode == Op::OpVariable)
    placeVariable(instruction);
  else if (statement.opcode == Op::OpAccessChain ||
           statement.opcode == Op::OpInBoundsAccessChain)
    resolveChain(instruction);
  if (instruction.unknown.empty())
    instruction.opcode = row;
  return instruction;
}

/// Gives a function its blocks and parameters. Returns its index, or nothing if
/// it has no body or a parameter of an unknown type.
std::optional<size_t> KernelBuilder::declareFunction(Id id) {
  if (auto known = functions.find(id); known != functions.end())
    return known->second;
  if (module.definition(id).opcode != Op::OpFunction)
    return std::nullopt;
  ArrayRef<Statement> body = ArrayRef(module.statements)
                                 .drop_front(module.definitions.at(id) + 1)
                                 .take_until([](auto &at) {
                                   return at.opcode == Op::OpFunctionEnd ||
                                          at.opcode == Op::OpFunction;
                                 });
  Function function{blockCount};
  for (; !body.empty() && body.front().opcode != Op::OpLabel;
       body = body.drop_front()) {
    if (body.front().opcode != Op::OpFunctionParameter)
      continue;
    std::optional<Value> parameter = slotsOf(body.front().result);
    if (!parameter)
      return std::nullopt;
    function.parameters.push_back(*parameter);
  }
  if (body.empty())
    return std::nullopt;
  blockCount +=
      count_if(body, [](auto &at) { return at.opcode == Op::OpLabel; });
  bodies.push_back(body);
  kernel.functions.push_back(std::move(function));
  return functions[id] = bodies.size() - 1;
}

void KernelBuilder::bindFunction(ArrayRef<Statement> body) {
  blocks.clear();
  for (const Statement &statement : body)
    if (statement.opcode == Op::OpLabel)
      blocks.emplace(statement.result, kernel.blocks.size() + blocks.size());
  for (const Statement &statement : body) {
    if (statement.opcode == Op::OpLabel)
      kernel.blocks.emplace_back();
    else if (!statement.isNonSemantic)
      kernel.blocks.back().push_back(bindStatement(statement));
  }
}

Kernel KernelBuilder::bind(const EntryPoint &entry) {
  kernel.modes = readExecutionModes(module, entry);
  if (!declareFunction(entry.function))
    kernel.modes.unknown = "an entry point without a body";
  // Each call of a new function adds a body.
  for (size_t index = 0; index < bodies.size(); ++index)
    bindFunction(bodies[index]);
  return std::move(kernel);
}

Kernel buildKernel(const Module &module, const EntryPoint &entry) {
  return KernelBuilder(module).bind(entry);
}

} // namespace lanefuzz::spvm
