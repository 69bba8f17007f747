// LLVM's parser, with messages for users, and the differences between versions.

#include "ir/LlvmText.h"

#include "support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace lanefuzz {

static const fltSemantics *formatNamed(StringRef word) {
  return StringSwitch<const fltSemantics *>(word)
      .Case("half", &APFloat::IEEEhalf())
      .Case("bfloat", &APFloat::BFloat())
      .Case("float", &APFloat::IEEEsingle())
      .Case("double", &APFloat::IEEEdouble())
      .Default(nullptr);
}

static std::optional<APFloat> readFloat(StringRef word,
                                        const fltSemantics &format) {
  unsigned bits = APFloat::getSizeInBits(format);
  uint64_t number = 0;
  if (word.consume_front("f0x"))
    return word.getAsInteger(16, number) || !isUIntN(bits, number)
               ? std::nullopt
               : std::optional(APFloat(format, APInt(bits, number)));
  if (word.drop_front() == "qnan")
    return APFloat::getQNaN(format, word.front() == '-');
  static const Regex literal(
      R"(^([-+](inf|s?nan\(0x[0-9a-fA-F]+\))|[-+]?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?|)"
      R"([-+]?0x[0-9a-fA-F]*\.[0-9a-fA-F]*[pP][-+]?[0-9]+)$)");
  APFloat value(format);
  if (!literal.match(word) ||
      errorToBool(
          value.convertFromString(word.ltrim('+'), APFloat::rmNearestTiesToEven)
              .takeError()))
    return std::nullopt;
  return value;
}

/// A float is spelled with the bits of the double that has its value.
static std::string spellInHex(const APFloat &value) {
  uint64_t bits = value.bitcastToAPInt().getZExtValue();
  const fltSemantics &format = value.getSemantics();
  if (APFloat::getSizeInBits(format) == 16)
    return formatv("0x{0}{1:X-4}", &format == &APFloat::BFloat() ? "R" : "H",
                   bits);
  // A conversion would make a signaling NaN quiet.
  if (&format == &APFloat::IEEEsingle())
    bits = value.isNaN() ? (bits >> 31) << 63 | uint64_t(0x7ff) << 52 |
                               (bits & 0x7fffff) << 29
                         : bit_cast<uint64_t>(double(value.convertToFloat()));
  return formatv("0x{0:X-16}", bits);
}

/// From "preservesign|ieee, float: dynamic" to the two string attributes.
static std::string respellDenormalModes(StringRef modes) {
  std::string attributes;
  for (StringRef mode : split(modes, ',')) {
    mode = mode.trim();
    attributes += mode.consume_front("float:") ? R"( "denormal-fp-math-f32"=")"
                                               : R"( "denormal-fp-math"=")";
    ListSeparator comma(",");
    for (StringRef kind : split(mode.trim(), '|'))
      attributes +=
          (StringRef(comma) + StringSwitch<StringRef>(kind)
                                  .Case("preservesign", "preserve-sign")
                                  .Case("positivezero", "positive-zero")
                                  .Default(kind))
              .str();
    attributes += '"';
  }
  return attributes;
}

std::string respellNewerIr(StringRef text) {
  auto isInWord = [](char letter) {
    return isAlnum(letter) || StringRef("_.$%@!#+-").contains(letter);
  };
  std::string result;
  // A literal has the last float type before it.
  const fltSemantics *format = nullptr;
  while (!text.empty()) {
    StringRef word = text.front() == '"' ? text.substr(0, text.find('"', 1) + 1)
                     : text.front() == ';' ? text.split('\n').first
                                           : text.take_while(isInWord);
    if (word.empty())
      word = text.take_front();
    if (is_contained({"denormal_fpenv", "+nan", "-nan", "+snan", "-snan"},
                     word) &&
        text.drop_front(word.size()).starts_with("(") && text.contains(')'))
      word = text.take_front(text.find(')') + 1);
    text = text.drop_front(word.size());

    if (word == "\n")
      format = nullptr;
    else if (const fltSemantics *named = formatNamed(word))
      format = named;
    if (std::optional<APFloat> value =
            format ? readFloat(word, *format) : std::nullopt)
      result += spellInHex(*value);
    else if (word.consume_front("denormal_fpenv("))
      result += respellDenormalModes(word.drop_back());
    else
      result += word;
  }
  return result;
}

/// Debug information is not upgraded, since that verifies the module and aborts
/// if it is broken.
static Expected<std::unique_ptr<Module>>
parseText(StringRef text, StringRef name, LLVMContext &context,
          const DataLayoutCallbackTy &dataLayout) {
  auto module = std::make_unique<Module>(name, context);
  SMDiagnostic problem;
  std::unique_ptr<MemoryBuffer> copy =
      MemoryBuffer::getMemBufferCopy(text, name);
  SourceMgr sources;
  StringRef contents = copy->getBuffer();
  sources.AddNewSourceBuffer(std::move(copy), SMLoc());
  if (!LLParser(contents, sources, problem, module.get(), nullptr, context)
           .Run(/*UpgradeDebugInfo=*/false, dataLayout))
    return module;
  return makeError(
      "{0}:{1}:{2}: error: {3}\n{4}\nlanefuzz reads the IR of LLVM "
      "{5} and earlier, and most of what later versions write",
      name, problem.getLineNo(), problem.getColumnNo() + 1,
      problem.getMessage(), problem.getLineContents().take_front(200).rtrim(),
      LLVM_VERSION_MAJOR);
}

Expected<std::unique_ptr<Module>>
parseLlvm(MemoryBufferRef buffer, LLVMContext &context, StringRef dataLayout) {
  auto chooseLayout = [&](StringRef, StringRef own) {
    bool isValid = !errorToBool(DataLayout::parse(own).takeError());
    return std::optional(
        (dataLayout.empty() && isValid ? own : dataLayout).str());
  };
  StringRef text = buffer.getBuffer(), name = buffer.getBufferIdentifier();
  if (isBitcode(text.bytes_begin(), text.bytes_end())) {
    auto module =
        parseBitcodeFile(buffer, context, ParserCallbacks(chooseLayout));
    if (module)
      return module;
    return makeError("{0}: error: cannot read the bitcode: {1}; if it is from "
                     "an LLVM newer than {2}, give its text (llvm-dis)",
                     name, toString(module.takeError()), LLVM_VERSION_MAJOR);
  }
  text.consume_front("\xEF\xBB\xBF");
  if (text.take_front(4).contains('\0'))
    return makeError("{0}:1: error: not UTF-8 text (is it UTF-16?)", name);
  if (auto module =
          expectedToOptional(parseText(text, name, context, chooseLayout)))
    return std::move(*module);
  return parseText(respellNewerIr(text), name, context, chooseLayout);
}

std::unique_ptr<Module> parseOwnLlvm(StringRef text, LLVMContext &context) {
  auto module = parseLlvm({text, "case"}, context);
  if (!module)
    internalError(toString(module.takeError()));
  return std::move(*module);
}

Error verifyLlvm(const Module &module) {
  std::string complaint;
  raw_string_ostream stream(complaint);
  bool hasBrokenDebugInfo = false;
  if (!verifyModule(module, &stream, &hasBrokenDebugInfo))
    return Error::success();
  auto [what, rest] = StringRef(complaint).split('\n');
  return makeError("{0}: {1}", what,
                   rest.split('\n').first.trim().take_front(200));
}

std::string printLlvm(const Module &module) {
  std::string text;
  raw_string_ostream(text) << module;
  // The first line names the buffer that it was read from.
  StringRef rest = text;
  return (rest.starts_with("; ModuleID") ? rest.split('\n').second : rest)
      .ltrim()
      .str();
}

/// The attributes that say nothing of what a program computes, with the first
/// version that reads each.
static constexpr std::pair<Attribute::AttrKind, unsigned> newerAttributes[] = {
    {Attribute::Captures, 21},
    {Attribute::DeadOnReturn, 21},
    {Attribute::NoCreateUndefOrPoison, 22},
    {Attribute::Memory, 22}};

static AttributeList withoutNewer(AttributeList list, LLVMContext &context,
                                  unsigned majorVersion) {
  for (auto [kind, since] : newerAttributes)
    for (unsigned index = 0;
         majorVersion < since && list.hasAttrSomewhere(kind, &index);)
      list = list.removeAttributeAtIndex(context, index, kind);
  return list;
}

static void respellCall(CallBase &call, unsigned majorVersion) {
  Module &module = *call.getModule();
  LLVMContext &context = module.getContext();
  call.setAttributes(withoutNewer(call.getAttributes(), context, majorVersion));
  bool isNewBarrier =
      majorVersion < 21 &&
      call.getIntrinsicID() == Intrinsic::nvvm_barrier_cta_sync_aligned_all;
  if (isNewBarrier)
    CallInst::Create(module.getOrInsertFunction("llvm.nvvm.bar.sync",
                                                call.getFunctionType()),
                     call.getArgOperand(0), "", call.getIterator());
  if (isNewBarrier || (majorVersion < 22 && call.isLifetimeStartOrEnd()))
    call.eraseFromParent();
}

void respellFor(Module &module, unsigned majorVersion) {
  module.setDataLayout("");
  for (Function &function : module) {
    function.setAttributes(function.isIntrinsic()
                               ? AttributeList()
                               : withoutNewer(function.getAttributes(),
                                              module.getContext(),
                                              majorVersion));
    for (Instruction &instruction :
         make_early_inc_range(instructions(function))) {
      if (auto *compare = dyn_cast<ICmpInst>(&instruction);
          compare && majorVersion < 20)
        compare->setSameSign(false);
      if (auto *call = dyn_cast<CallBase>(&instruction))
        respellCall(*call, majorVersion);
    }
  }
  for (Function &function : make_early_inc_range(module))
    if (function.isDeclaration() && function.use_empty())
      function.eraseFromParent();
}

void removeUnreachedGlobals(Function &root) {
  SmallPtrSet<const Value *, 32> reached = {&root};
  SmallVector<const User *> worklist = {&root};
  auto visitOperands = [&](const User &user) {
    for (const Value *operand : user.operands())
      if (isa_and_present<Constant>(operand) && reached.insert(operand).second)
        worklist.push_back(cast<Constant>(operand));
  };
  while (!worklist.empty()) {
    const User *user = worklist.pop_back_val();
    visitOperands(*user);
    if (const auto *function = dyn_cast<Function>(user))
      for_each(instructions(*function), visitOperands);
  }

  Module &module = *root.getParent();
  SmallVector<GlobalValue *> unreached;
  for (GlobalValue &global : module.global_values())
    if (!reached.contains(&global))
      unreached.push_back(&global);
  for (GlobalValue *global : unreached)
    if (auto *function = dyn_cast<Function>(global))
      function->dropAllReferences();
  for (GlobalValue *global : unreached) {
    global->replaceAllUsesWith(PoisonValue::get(global->getType()));
    global->eraseFromParent();
  }
}

} // namespace lanefuzz
