// The grammar of a function: its parameters, directives and statements.

#include "exec/ptx/FunctionParser.h"

#include "llvm/ADT/STLExtras.h"

#include <deque>

using namespace llvm;

namespace lanefuzz::ptx {

/// Each look-up of a name walks through the open scopes.
static constexpr size_t maxNesting = 256;

namespace {

class FunctionParser {
public:
  explicit FunctionParser(ModuleContext &context)
      : context(context), lexer(context.lexer), module(context.module),
        scope(&scopes.emplace_back(NameScope{&context.globals})) {}

  void parse(bool isKernel);

private:
  void parseParameters(std::vector<Parameter> &parameters);
  Parameter addKernelParameter(const Declaration &declaration);
  void parseTuning();
  Dim3 parseSize();
  void parseBody();
  void parseRegisters();
  void parseFrameVariables(bool isParameter);
  void parseLabel(StringRef name);
  void parseStatement();
  uint64_t addFrameVariable(const Declaration &declaration);
  unsigned declareFunction();

  ModuleContext &context;
  Lexer &lexer;
  Module &module;
  Function function;
  std::deque<NameScope> scopes;
  NameScope *scope;
  std::vector<Statement> statements;
  SourceLine source;
  /// The end of the frame's variables that are in scope.
  uint64_t frameTop = 0;
  /// The parameters of one call after another share the space above this.
  uint64_t localsEnd = 0;
};

} // namespace

uint64_t FunctionParser::addFrameVariable(const Declaration &declaration) {
  uint64_t offset = declaration.allocate(lexer, frameTop, maxStackBytes);
  function.frameBytes = std::max(function.frameBytes, frameTop);
  function.frameAlignment =
      std::max(function.frameAlignment, declaration.alignment);
  scope->declare(lexer, declaration.name, VariableSymbol{FrameSlot, offset});
  return offset;
}

static constexpr Type addressType{Type::Unsigned, 64};

Parameter FunctionParser::addKernelParameter(const Declaration &declaration) {
  using Kind = KernelSignature::Parameter::Kind;
  uint64_t address =
      kernelParameterBase +
      declaration.allocate(lexer, function.parameterBytes, maxStackBytes);
  scope->declare(lexer, declaration.name, VariableSymbol{ZeroSlot, address});
  Kind kind = declaration.size != 8 || declaration.type.isFloat() ? Kind::Scalar
              : declaration.isPointer ? Kind::Pointer
                                      : Kind::PointerOrScalar;
  // A size of 0 would let an argument of any size in.
  if (declaration.size == 0)
    lexer.fail("'" + declaration.name + "' is empty");
  function.signature->parameters.push_back({kind, unsigned(declaration.size)});
  return {{addressType, ZeroSlot, address}, declaration.size};
}

void FunctionParser::parseParameters(std::vector<Parameter> &parameters) {
  if (!lexer.accept("(") || lexer.accept(")"))
    return;
  do {
    bool isRegister = !function.signature && lexer.accept(".reg");
    if (!isRegister)
      lexer.expect(".param");
    Declaration declared = Declaration::parse(lexer).parseName(lexer);
    if (isRegister && declared.size > 8)
      lexer.fail("'" + declared.name + "' is too wide for a .reg parameter");
    if (lexer.atEnd())
      return;
    if (function.signature) {
      parameters.push_back(addKernelParameter(declared));
    } else if (isRegister) {
      uint32_t slot = function.slots++;
      scope->declare(lexer, declared.name, RegisterSymbol{declared.type, slot});
      parameters.push_back({{declared.type, slot}, declared.size});
    } else {
      parameters.push_back(
          {{addressType, FrameSlot, addFrameVariable(declared)},
           declared.size});
    }
  } while (lexer.accept(","));
  lexer.expect(")");
}

Dim3 FunctionParser::parseSize() {
  Index3 size = {1, 1, 1};
  for (unsigned &extent : size) {
    extent = std::min<uint64_t>(lexer.expectInteger(), UINT16_MAX);
    if (!lexer.accept(","))
      break;
  }
  return {size[0], size[1], size[2]};
}

void FunctionParser::parseTuning() {
  std::optional<KernelSignature> &signature = function.signature;
  while (lexer.peek().starts_with(".")) {
    if (signature && lexer.accept(".reqntid"))
      signature->requiredThreads = parseSize();
    else if (signature && lexer.accept(".maxntid"))
      signature->maxThreads =
          std::min<uint64_t>(parseSize().count(), signature->maxThreads);
    else if (lexer.accept(".reqnctapercluster"))
      function.needsCluster = parseSize().count() != 1;
    else if (lexer.accept(".pragma"))
      lexer.skipPast(";");
    else if (StringRef directive = lexer.take(); is_contained(
                 {".minnctapersm", ".maxnctapersm", ".maxnreg",
                  ".maxclusterrank", ".abi_preserve", ".abi_preserve_control"},
                 directive))
      lexer.expectInteger();
    else if (!is_contained({".noreturn", ".explicitcluster"}, directive))
      lexer.fail("unknown directive '" + directive + "'");
  }
}

void FunctionParser::parseLabel(StringRef name) {
  if (lexer.accept(".callprototype") || lexer.accept(".calltargets"))
    return lexer.skipPast(";");
  if (!lexer.accept(".branchtargets"))
    return scope->declare(lexer, name,
                          LabelSymbol{module.code.size() + statements.size()});
  LabelList list;
  do
    list.labels.push_back(lexer.expectName());
  while (lexer.accept(","));
  lexer.expect(";");
  scope->declare(lexer, name, std::move(list));
}

void FunctionParser::parseStatement() {
  Statement statement{.scope = scope, .source = source};
  const char *start = lexer.peek().data();
  if (lexer.accept("@")) {
    statement.guard = Term::parse(lexer);
    if (!statement.guard)
      return lexer.fail("expected a predicate");
  }
  statement.mnemonic = lexer.expectName();
  if (!statement.guard && lexer.accept(":"))
    return parseLabel(statement.mnemonic);

  auto &operands = statement.operands.emplace();
  bool understood = true;
  for (bool hasMore = lexer.peek() != ";"; hasMore;) {
    std::optional<ParsedOperand> operand = ParsedOperand::parse(lexer);
    understood = operand.has_value();
    if (understood)
      operands.push_back(std::move(*operand));
    hasMore = understood && lexer.accept(",");
  }
  if (!understood || lexer.peek() != ";")
    statement.operands.reset();
  while (!lexer.atEnd() && lexer.peek() != ";")
    lexer.take();
  if (!lexer.atEnd())
    statement.text = StringRef(start, lexer.peek().data() - start);
  lexer.expect(";");
  statements.push_back(std::move(statement));
}

void FunctionParser::parseRegisters() {
  Declaration declaration = Declaration::parse(lexer);
  // Vectors stay undeclared, so that only a use of one is unsupported.
  if (declaration.isVector)
    return lexer.skipPast(";");
  do {
    StringRef name = lexer.expectName();
    if (lexer.accept("<")) {
      scope->ranges[name] = {declaration.type, lexer.expectInteger()};
      lexer.expect(">");
    } else {
      scope->declare(lexer, name, RegisterSymbol{declaration.type});
    }
  } while (lexer.accept(","));
  lexer.expect(";");
}

void FunctionParser::parseFrameVariables(bool isParameter) {
  Declaration declaration = Declaration::parse(lexer);
  if (!isParameter)
    frameTop = function.frameBytes;
  do
    addFrameVariable(declaration.parseName(lexer));
  while (lexer.accept(","));
  if (!isParameter)
    localsEnd = frameTop;
  lexer.expect(";");
}

void FunctionParser::parseBody() {
  // For each open scope, the frame's top at its start.
  SmallVector<uint64_t> open;
  if (lexer.peek() != "{")
    return lexer.fail("expected '{'");
  do {
    if (lexer.atEnd())
      return lexer.fail("unexpected end");
    if (lexer.accept("{")) {
      scope = &scopes.emplace_back(NameScope{scope});
      open.push_back(frameTop);
      if (open.size() > maxNesting)
        lexer.fail("scopes are nested too deeply");
    } else if (lexer.peek() == "}") {
      // A function that reaches its end returns.
      if (open.size() == 1)
        statements.push_back({scope,
                              {},
                              "ret",
                              SmallVector<ParsedOperand, 4>(),
                              lexer.peek(),
                              source});
      lexer.take();
      scope = scope->parent;
      frameTop = std::max(open.pop_back_val(), localsEnd);
    } else if (!lexer.peek().starts_with(".")) {
      if (!lexer.accept(";"))
        parseStatement();
    } else if (lexer.accept(".reg")) {
      parseRegisters();
    } else if (lexer.peek() == ".local" || lexer.peek() == ".param") {
      parseFrameVariables(/*isParameter=*/lexer.take() == ".param");
    } else if (lexer.accept(".loc")) {
      source.file = lexer.expectInteger();
      source.line = lexer.expectInteger();
      lexer.takeLine();
    } else if (lexer.accept(".pragma")) {
      lexer.skipPast(";");
    } else if (bool isExtern = lexer.accept(".extern");
               !context.acceptVariables(*scope, isExtern)) {
      lexer.fail("unexpected '" + lexer.peek() + "'");
    }
  } while (!open.empty());
}

/// Returns the function's index, which an earlier declaration may have chosen.
unsigned FunctionParser::declareFunction() {
  if (auto *earlier =
          std::get_if<FunctionSymbol>(context.globals.lookUp(function.name)))
    return earlier->index;
  unsigned index = module.functions.size();
  module.functions.push_back({function.name});
  context.globals.declare(lexer, function.name, FunctionSymbol{index});
  return index;
}

void FunctionParser::parse(bool isKernel) {
  if (lexer.accept(".attribute"))
    lexer.skipPast(")");
  if (!isKernel)
    parseParameters(function.results);
  function.name = lexer.expectName();
  if (isKernel)
    function.signature = {function.name.str()};
  unsigned index = declareFunction();
  parseParameters(function.parameters);
  parseTuning();
  if (lexer.accept(";"))
    return;
  if (module.functions[index].entry)
    return lexer.fail("'" + function.name + "' is defined twice");

  parseBody();
  if (module.code.size() + statements.size() > (size_t(1) << siteBits))
    lexer.fail("too many instructions");
  if (lexer.hasFailed())
    return;
  function.entry = module.code.size();
  for (const Statement &statement : statements)
    bindStatement(statement, function, context.mnemonics,
                  module.code.emplace_back());
  module.functions[index] = std::move(function);
}

void parseFunction(ModuleContext &context, bool isKernel) {
  FunctionParser(context).parse(isKernel);
}

} // namespace lanefuzz::ptx
