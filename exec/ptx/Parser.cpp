// The grammar of a module: its header, its variables and its directives.

#include "exec/ptx/Parser.h"

#include "exec/common/Memory.h"
#include "exec/ptx/FunctionParser.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefuzz::ptx {

/// For all .global and .const variables. Each launch has a copy of them.
static constexpr uint64_t maxVariableBytes = 64 * 1024 * 1024;

ModuleContext::ModuleContext(StringRef text)
    : module{std::make_unique<std::string>(text)}, lexer(*module.text) {
  // Cooperative groups keep their scratch space in the shared memory that CUDA
  // reserves. Here that is a variable like any other.
  if (StringRef name = "%reserved_smem_offset_1"; text.contains(name)) {
    globals.declare(lexer, name, SharedSymbol{0});
    module.sharedVariables.push_back({.size = 1024, .alignment = 16});
  }
}

/// Reads `name`, `name+4` or `generic(name)+4`.
static MaybeBits parseAddress(Lexer &lexer, NameScope &scope) {
  bool isGeneric = lexer.accept("generic") && lexer.accept("(");
  if (!isName(lexer.peek()))
    return std::nullopt;
  Symbol *symbol = scope.lookUp(lexer.take());
  if (isGeneric)
    lexer.expect(")");
  uint64_t offset = lexer.accept("+") ? lexer.expectInteger() : 0;
  if (auto *function = std::get_if<FunctionSymbol>(symbol))
    return Module::addressOfFunction(function->index);
  auto *variable = std::get_if<VariableSymbol>(symbol);
  if (!variable || variable->base != ZeroSlot)
    return std::nullopt;
  return variable->offset + offset;
}

/// Reads a number, an address, or a byte of one, such as `0xFF00(name)`.
static MaybeBits parseElement(Lexer &lexer, NameScope &scope, Type type) {
  if (isName(lexer.peek()))
    return parseAddress(lexer, scope);
  std::optional<Term> term = Term::parse(lexer);
  if (!term || term->negated)
    return std::nullopt;
  Literal literal = term->literal;
  if (type.isFloat() && !literal.floatBits)
    literal = {std::bit_cast<uint64_t>(double(int64_t(literal.value))), 64};
  if (literal.floatBits && type.bits < 32)
    return std::nullopt;
  if (!lexer.accept("("))
    return literal.valueAs(type.bits) + term->offset;
  MaybeBits address = parseAddress(lexer, scope);
  if (!address || literal.value == 0 || !lexer.accept(")"))
    return std::nullopt;
  return (*address & literal.value) >> std::countr_zero(literal.value);
}

/// Returns false if it has a form that is not known, such as nested lists.
static bool parseInitializer(Lexer &lexer, NameScope &scope, Type type,
                             std::vector<uint8_t> &bytes) {
  bool isList = lexer.accept("{");
  do {
    MaybeBits element = parseElement(lexer, scope, type);
    if (!element || type.totalBits() > 64)
      return false;
    for (unsigned bit = 0; bit < type.totalBits(); bit += 8)
      bytes.push_back(*element >> bit);
  } while (isList && lexer.accept(","));
  return !isList || lexer.accept("}");
}

/// Returns false if the variable stays undeclared, so that only a use of it is
/// unsupported.
static bool parseVariable(ModuleContext &context, NameScope &scope,
                          Declaration declaration, bool writable) {
  Lexer &lexer = context.lexer;
  std::vector<Variable> &variables = context.module.variables;
  // Its initializer may name it.
  scope.declare(
      lexer, declaration.name,
      VariableSymbol{ZeroSlot, Memory::addressOfRegion(variables.size())});
  Variable &variable = variables.emplace_back(
      Variable{.name = declaration.name, .size = 0, .writable = writable});
  if (lexer.accept("=") &&
      !parseInitializer(lexer, scope, declaration.type, variable.initializer)) {
    scope.symbols.erase(declaration.name);
    variable.initializer.clear();
    return false;
  }
  if (declaration.isUnsized)
    declaration.size = variable.initializer.size();
  if (variable.initializer.size() > declaration.size)
    lexer.fail("too many initializers");
  declaration.allocate(lexer, context.variableBytes, maxVariableBytes);
  variable.size = declaration.size;
  return true;
}

bool ModuleContext::acceptVariables(NameScope &scope, bool isExtern) {
  if (!is_contained({".global", ".const", ".shared"}, lexer.peek()))
    return false;
  StringRef space = lexer.take();
  // Textures and the variables of other modules stay undeclared.
  if (lexer.peek().ends_with("ref") || (isExtern && space != ".shared")) {
    lexer.skipPast(";");
    return true;
  }
  Declaration common = Declaration::parse(lexer);
  do {
    Declaration declaration = common.parseName(lexer);
    if (space == ".shared") {
      uint64_t bytes = 0;
      declaration.allocate(lexer, bytes, maxVariableBytes);
      scope.declare(lexer, declaration.name,
                    SharedSymbol{unsigned(module.sharedVariables.size())});
      module.sharedVariables.push_back(
          {bytes, declaration.alignment, isExtern});
    } else if (!parseVariable(*this, scope, declaration, space == ".global")) {
      lexer.skipPast(";");
      return true;
    }
  } while (lexer.accept(","));
  lexer.expect(";");
  return true;
}

/// Returns the architecture.
static StringRef parseHeader(Lexer &lexer) {
  lexer.expect(".version");
  lexer.take();
  lexer.expect(".target");
  StringRef architecture = lexer.take();
  if (!architecture.starts_with("sm_"))
    lexer.fail("expected a target such as sm_90");
  while (lexer.accept(","))
    lexer.expectName();
  lexer.expect(".address_size");
  lexer.expect("64");
  return architecture;
}

/// The name is the last string, after the directory if there is one.
static void parseFile(ModuleContext &context) {
  uint32_t number = context.lexer.expectInteger();
  context.module.files[number] =
      context.lexer.takeLine().rsplit('"').first.rsplit('"').second;
}

static void parseAlias(ModuleContext &context) {
  Lexer &lexer = context.lexer;
  StringRef alias = lexer.expectName();
  lexer.expect(",");
  if (auto *function = std::get_if<FunctionSymbol>(
          context.globals.lookUp(lexer.expectName())))
    context.globals.symbols[alias] = FunctionSymbol(*function);
  lexer.expect(";");
}

static void parseDefinition(ModuleContext &context) {
  Lexer &lexer = context.lexer;
  if (lexer.accept(".visible") || lexer.accept(".weak") ||
      lexer.accept(".common") || lexer.accept(";"))
    return;
  bool isExtern = lexer.accept(".extern");
  if (lexer.peek() == ".entry" || lexer.peek() == ".func")
    parseFunction(context, /*isKernel=*/lexer.take() == ".entry");
  else if (lexer.accept(".file"))
    parseFile(context);
  else if (lexer.accept(".alias"))
    parseAlias(context);
  else if (lexer.accept(".section"))
    lexer.skipPast("}");
  else if (lexer.accept(".pragma"))
    lexer.skipPast(";");
  else if (!context.acceptVariables(context.globals, isExtern))
    lexer.fail("unexpected '" + lexer.peek() + "'");
}

Expected<Module> parseModule(StringRef text) {
  ModuleContext context(text);
  context.module.architecture = parseHeader(context.lexer);
  while (!context.lexer.atEnd())
    parseDefinition(context);
  if (Error error = context.lexer.takeError())
    return error;
  return std::move(context.module);
}

Expected<std::string> parseArchitecture(StringRef text) {
  Lexer lexer(text);
  StringRef architecture = parseHeader(lexer);
  if (Error error = lexer.takeError())
    return error;
  return architecture.str();
}

} // namespace lanefuzz::ptx
