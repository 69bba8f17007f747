// The grammar of PTX: directives, declarations and statements.

#include "exec/ptx/Parser.h"

#include "exec/ptx/InstructionBuilder.h"

#include "llvm/ADT/STLExtras.h"

#include <deque>

using namespace llvm;

namespace lanefuzz::ptx {

/// For a state space of a kernel or of the module. CUDA allows a thread this
/// much local memory.
static constexpr uint64_t maxSpaceBytes = 512 * 1024;

namespace {

/// What follows the state space in `.local .align 8 .b8 depot[16]`.
struct Declaration {
  StringRef name;
  Type type;
  uint64_t alignment = 1;
  uint64_t size = 0;
};

class Parser {
public:
  explicit Parser(StringRef text) : lexer(text) {}

  Expected<Module> parse();
  Expected<std::string> parseArchitecture() {
    parseHeader();
    if (Error error = lexer.takeError())
      return error;
    return module.architecture;
  }

private:
  void parseHeader();
  void parseVariable(bool writable);
  void skipDefinition();
  void parseKernel();
  void parseTuning(Kernel &kernel);
  void parseBody(Kernel &kernel);
  void parseRegisters();
  void parseLabel(StringRef name);
  void parseStatement();
  bool parseOperand(ParsedOperand &operand);
  bool parseTerm(Term &term);
  Declaration parseDeclaration();
  uint64_t allocate(const Declaration &declaration, uint64_t &spaceBytes);
  void declare(StringRef name, Symbol symbol);
  void enterScope() { scope = &scopes.emplace_back(Scope{scope}); }

  Lexer lexer;
  Module module;
  uint64_t variableBytes = 0;
  std::deque<Scope> scopes;
  Scope *scope = nullptr;
  std::vector<Statement> statements;
};

} // namespace

void Parser::declare(StringRef name, Symbol symbol) {
  if (!scope->symbols.try_emplace(name, std::move(symbol)).second)
    lexer.fail("'" + name + "' is declared twice");
}

Declaration Parser::parseDeclaration() {
  Declaration declaration;
  bool isPointer = false;
  while (lexer.peek().starts_with(".")) {
    StringRef word = lexer.take().drop_front();
    if (std::optional<Type> type = Type::parse(word)) {
      declaration.type = *type;
      declaration.size = divideCeil(type->totalBits(), 8);
      declaration.alignment = std::max(declaration.alignment, declaration.size);
    } else if (word == "align") {
      // After .ptr it describes what the parameter points to.
      uint64_t alignment = lexer.expectInteger();
      if (!isPowerOf2_64(alignment) || alignment > maxSpaceBytes)
        lexer.fail("bad alignment");
      else if (!isPointer)
        declaration.alignment = std::max(declaration.alignment, alignment);
    } else if (word == "ptr") {
      isPointer = true;
    } else if (!isPointer) {
      lexer.fail("unknown attribute '." + word + "'");
    }
  }
  if (declaration.size == 0)
    lexer.fail("expected a type");
  declaration.name = lexer.expectName();
  while (lexer.accept("[")) {
    declaration.size =
        SaturatingMultiply(declaration.size, lexer.expectInteger());
    lexer.expect("]");
  }
  return declaration;
}

/// Returns the declaration's offset in a state space, which grows by it.
uint64_t Parser::allocate(const Declaration &declaration,
                          uint64_t &spaceBytes) {
  uint64_t offset = alignTo(spaceBytes, declaration.alignment);
  if (SaturatingAdd(offset, declaration.size) > maxSpaceBytes)
    lexer.fail("'" + declaration.name + "' is too large");
  else
    spaceBytes = offset + declaration.size;
  return offset;
}

void Parser::parseVariable(bool writable) {
  Declaration declaration = parseDeclaration();
  allocate(declaration, variableBytes);
  if (lexer.atEnd())
    return;
  std::vector<uint8_t> bytes;
  if (lexer.accept("=")) {
    bool isList = lexer.accept("{");
    do {
      // A variable that holds an address stays undeclared, so that only a use
      // of it is unsupported.
      Term term;
      if (!parseTerm(term) || !term.name.empty())
        return lexer.skipPast(";");
      for (unsigned bit = 0; bit < declaration.type.totalBits(); bit += 8)
        bytes.push_back(term.literal.value >> bit);
    } while (isList && lexer.accept(","));
    if (isList)
      lexer.expect("}");
  }
  if (bytes.size() > declaration.size)
    lexer.fail("too many initializers");
  lexer.expect(";");
  bytes.resize(declaration.size);
  declare(declaration.name,
          VariableSymbol{Memory::addressOfRegion(module.variables.size())});
  module.variables.push_back({std::move(bytes), writable});
}

/// Skips to the end of a declaration, or of a definition in braces.
void Parser::skipDefinition() {
  unsigned depth = 0;
  while (!lexer.atEnd()) {
    StringRef token = lexer.take();
    if (token == "{")
      ++depth;
    else if (depth == 0 ? token == ";" : token == "}" && --depth == 0)
      return;
  }
  lexer.fail("unexpected end");
}

bool Parser::parseTerm(Term &term) {
  term.negated = lexer.accept("!");
  if (isName(lexer.peek())) {
    term.name = lexer.take();
    return true;
  }
  bool negative = lexer.accept("-");
  std::optional<Literal> literal = Literal::parse(lexer.peek());
  if (!literal || (negative && literal->floatBits))
    return false;
  lexer.take();
  term.literal = {negative ? -literal->value : literal->value,
                  literal->floatBits};
  return true;
}

bool Parser::parseOperand(ParsedOperand &operand) {
  auto addTerm = [&] { return parseTerm(operand.terms.emplace_back()); };
  if (lexer.accept("{")) {
    operand.shape = ParsedOperand::Vector;
    do {
      if (!addTerm())
        return false;
    } while (lexer.accept(","));
    return lexer.accept("}");
  }
  if (lexer.accept("[")) {
    operand.shape = ParsedOperand::Address;
    if (!addTerm())
      return false;
    if (lexer.accept("+"))
      return addTerm() && lexer.accept("]");
    operand.terms.emplace_back();
    return lexer.accept("]");
  }
  if (!addTerm())
    return false;
  if (!lexer.accept("|"))
    return true;
  operand.shape = ParsedOperand::Pair;
  return addTerm();
}

void Parser::parseLabel(StringRef name) {
  if (lexer.accept(".callprototype"))
    return lexer.skipPast(";");
  if (!lexer.accept(".branchtargets"))
    return declare(name, LabelSymbol{statements.size()});
  LabelList list;
  do
    list.labels.push_back(lexer.expectName());
  while (lexer.accept(","));
  lexer.expect(";");
  declare(name, std::move(list));
}

void Parser::parseStatement() {
  Statement statement{scope};
  if (lexer.accept("@") && !parseTerm(statement.guard.emplace()))
    return lexer.fail("expected a predicate");
  statement.mnemonic = lexer.expectName();
  if (!statement.guard && lexer.accept(":"))
    return parseLabel(statement.mnemonic);

  SmallVector<ParsedOperand, 4> operands;
  bool understood = true;
  if (lexer.peek() != ";") {
    do
      understood = parseOperand(operands.emplace_back());
    while (understood && lexer.accept(","));
  }
  if (understood && lexer.peek() == ";")
    statement.operands = std::move(operands);
  lexer.skipPast(";");
  statements.push_back(std::move(statement));
}

void Parser::parseRegisters() {
  std::optional<Type> type = Type::parse(lexer.take().substr(1));
  // Registers of other types, such as .b128, stay undeclared.
  if (!type)
    return lexer.skipPast(";");
  do {
    StringRef name = lexer.expectName();
    if (lexer.accept("<")) {
      scope->ranges[name] = {*type, lexer.expectInteger()};
      lexer.expect(">");
    } else {
      declare(name, RegisterSymbol{*type});
    }
  } while (lexer.accept(","));
  lexer.expect(";");
}

void Parser::parseBody(Kernel &kernel) {
  Scope *outside = scope;
  lexer.expect("{");
  enterScope();
  while (scope != outside) {
    if (lexer.atEnd())
      return lexer.fail("unexpected end");
    if (lexer.accept("{")) {
      enterScope();
    } else if (lexer.accept("}")) {
      scope = scope->parent;
    } else if (lexer.accept(".reg")) {
      parseRegisters();
    } else if (lexer.accept(".local")) {
      Declaration local = parseDeclaration();
      declare(local.name, VariableSymbol{allocate(local, kernel.localBytes)});
      lexer.expect(";");
    } else if (lexer.peek() == ".loc") {
      lexer.skipLine();
    } else if (is_contained({".pragma", ".param", ".shared"}, lexer.peek())) {
      lexer.skipPast(";");
    } else {
      parseStatement();
    }
  }
}

void Parser::parseTuning(Kernel &kernel) {
  while (lexer.peek().starts_with(".")) {
    StringRef directive = lexer.take();
    if (!is_contained({".maxntid", ".reqntid", ".minnctapersm", ".maxnreg"},
                      directive))
      return lexer.fail("unknown directive '" + directive + "'");
    uint64_t product = 1;
    do
      product = SaturatingMultiply(product, lexer.expectInteger());
    while (lexer.accept(","));
    if (directive == ".reqntid")
      kernel.minThreads = product;
    if (directive.ends_with("ntid"))
      kernel.maxThreads = product;
  }
}

void Parser::parseKernel() {
  auto [entry, isNew] = module.kernels.try_emplace(lexer.expectName());
  if (!isNew)
    return lexer.fail("'" + entry->first() + "' is defined twice");
  Kernel &kernel = entry->second;
  enterScope();
  if (lexer.accept("(") && !lexer.accept(")")) {
    do {
      lexer.expect(".param");
      Declaration parameter = parseDeclaration();
      uint64_t offset = allocate(parameter, kernel.parameterBytes);
      declare(parameter.name, VariableSymbol{offset});
      kernel.parameters.push_back({offset, parameter.size});
    } while (lexer.accept(","));
    lexer.expect(")");
  }
  parseTuning(kernel);
  statements.clear();
  parseBody(kernel);
  scope = &scopes.front();

  kernel.code.reserve(statements.size());
  for (const Statement &statement : statements)
    kernel.code.push_back(bindStatement(statement, kernel));
}

void Parser::parseHeader() {
  lexer.expect(".version");
  lexer.take();
  lexer.expect(".target");
  module.architecture = lexer.take();
  if (!module.architecture.starts_with("sm_"))
    lexer.fail("expected a target such as sm_90");
  while (lexer.accept(","))
    lexer.expectName();
  lexer.expect(".address_size");
  lexer.expect("64");
}

Expected<Module> Parser::parse() {
  enterScope();
  parseHeader();
  while (!lexer.atEnd()) {
    if (lexer.accept(".visible") || lexer.accept(".weak") || lexer.accept(";"))
      continue;
    if (lexer.accept(".entry"))
      parseKernel();
    else if (lexer.accept(".global"))
      parseVariable(/*writable=*/true);
    else if (lexer.accept(".const"))
      parseVariable(/*writable=*/false);
    else if (lexer.peek() == ".file")
      lexer.skipLine();
    else if (is_contained(
                 {".func", ".extern", ".shared", ".section", ".pragma"},
                 lexer.peek()))
      skipDefinition();
    else
      lexer.fail("unexpected '" + lexer.peek() + "'");
  }
  if (Error error = lexer.takeError())
    return error;
  return std::move(module);
}

Expected<Module> parseModule(StringRef text) { return Parser(text).parse(); }

Expected<std::string> parseArchitecture(StringRef text) {
  return Parser(text).parseArchitecture();
}

} // namespace lanefuzz::ptx
