// Prints and reads the new syntax.

#include "ir/TrunkSyntax.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace lanefuzz {

ArrayRef<OpWithClauses> opsWithClauses() {
  static const OpWithClauses all[] = {
      {"amdgpu.dpp",
       {"row_mask", "bank_mask", "bound_ctrl"},
       "amdgpu.dpp %x %x row_mirror row_mask(3) : i32"},
      {"amdgpu.permlane_swap",
       {"fetch_inactive", "bound_ctrl"},
       "amdgpu.permlane_swap %x 16 bound_ctrl(true) : i32"},
      {"nvvm.shfl.sync",
       {"return_value_and_is_valid"},
       "nvvm.shfl.sync up %x, %x, %x, %x return_value_and_is_valid : i32 -> "
       "!llvm.struct<(i32, i1)>"}};
  return all;
}

static const OpWithClauses *findClauses(StringRef name) {
  ArrayRef<OpWithClauses> all = opsWithClauses();
  const auto *found = std::ranges::find(all, name, &OpWithClauses::name);
  return found == all.end() ? nullptr : found;
}

namespace {

/// Prints as another operation. A printer cannot be replaced in an operation
/// that is registered.
class RespelledOp
    : public Op<RespelledOp, OpTrait::ZeroRegions, OpTrait::OneResult,
                OpTrait::ZeroSuccessors, OpTrait::VariadicOperands> {
public:
  using Op::Op;
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RespelledOp)

  static StringRef getOperationName() { return "gpu.respelled"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  /// The text before, between and after the operands.
  static constexpr StringLiteral head = "head", separator = "separator",
                                 tail = "tail";

  // This hides the base class's method, as MLIR expects.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  static OperationName::PrintAssemblyFn getPrintAssemblyFn() {
    return [](Operation *op, OpAsmPrinter &printer, StringRef) {
      auto text = [&](StringRef name) {
        return op->getAttrOfType<StringAttr>(name).getValue();
      };
      printer << text(head) << " ";
      llvm::interleave(op->getOperands(), printer, text(separator));
      printer << text(tail);
    };
  }
};

} // namespace

/// Like MLIR, it leaves out a flag that is off and a mask that is full.
static std::string printClauses(Operation *op) {
  std::string text;
  for (StringRef name : findClauses(op->getName().getStringRef())->clauses) {
    Attribute value = op->getAttr(name);
    if (isa_and_nonnull<UnitAttr>(value))
      text += llvm::formatv(" {0}", name);
    else if (auto flag = dyn_cast_or_null<BoolAttr>(value))
      text += flag.getValue() ? llvm::formatv(" {0}(true)", name).str() : "";
    else if (auto mask = dyn_cast_or_null<IntegerAttr>(value);
             mask && mask.getInt() != 0xf)
      text += llvm::formatv(" {0}({1})", name, mask.getInt());
  }
  return text;
}

static void respell(Operation *op) {
  std::string head = op->getName().getStringRef().str(), separator = " ", tail;
  std::string types = llvm::formatv("{0}", op->getResult(0).getType());
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](amdgpu::DPPOp dpp) {
        tail = " " + stringifyEnum(dpp.getKind()).str();
        if (Attribute argument = dpp.getPermArgumentAttr())
          tail += llvm::formatv("({0})", argument);
      })
      .Case([&](amdgpu::PermlaneSwapOp swap) {
        tail = llvm::formatv(" {0}", swap.getRowLength());
      })
      .Case([&](NVVM::ShflOp shuffle) {
        head += " " + stringifyEnum(shuffle.getKind()).str();
        separator = ", ";
        types = llvm::formatv("{0} -> {1}", shuffle.getVal().getType(), types);
      });

  OpBuilder builder(op);
  OperationState state(op->getLoc(), RespelledOp::getOperationName(),
                       op->getOperands(), op->getResultTypes());
  state.addAttribute(RespelledOp::head, builder.getStringAttr(head));
  state.addAttribute(RespelledOp::separator, builder.getStringAttr(separator));
  state.addAttribute(
      RespelledOp::tail,
      builder.getStringAttr(tail + printClauses(op) + " : " + types));
  op->replaceAllUsesWith(builder.create(state));
  op->erase();
}

void respellForTrunk(Operation *root, const std::set<std::string> &names) {
  if (names.empty())
    return;
  MLIRContext *context = root->getContext();
  if (!context->isOperationRegistered(RespelledOp::getOperationName()))
    RegisteredOperationName::insert<RespelledOp>(
        *context->getOrLoadDialect("gpu"));
  root->walk([&](Operation *op) {
    if (names.contains(op->getName().getStringRef().str()))
      respell(op);
  });
}

/// The length of the comment or string that `text` starts with, or 0.
static size_t lengthOfFreeText(StringRef text) {
  if (text.starts_with("//"))
    return std::min(text.find('\n'), text.size());
  if (!text.starts_with("\""))
    return 0;
  size_t end = 1;
  while (end < text.size() && text[end] != '"' && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

static bool isInName(char letter) {
  return llvm::isAlnum(letter) || StringRef("_.$%@#^!").contains(letter);
}

/// A name, a comment, a string, or else one character.
static StringRef takeToken(StringRef &text) {
  StringRef token = text.take_while(isInName);
  if (token.empty())
    token = text.take_front(std::max<size_t>(1, lengthOfFreeText(text)));
  text = text.drop_front(token.size());
  return token;
}

/// Moves the clauses in `text`, which follows the name of an operation, into
/// its dictionary. It stops at the dictionary's first entry or at the colon.
static void readClauses(const OpWithClauses &op, StringRef &text,
                        std::string &result) {
  static const llvm::Regex argument("^ *\\( *([-0-9A-Za-z]+) *\\)");
  SmallVector<std::string> entries;
  for (int depth = 0;
       !text.empty() && (depth || !StringRef("{:").contains(text[0]));) {
    StringRef word = takeToken(text);
    depth += (word == "(") - (word == ")");
    SmallVector<StringRef> groups;
    if (!llvm::is_contained(op.clauses, word)) {
      result += word;
    } else if (argument.match(text, &groups)) {
      text = text.drop_front(groups[0].size());
      entries.push_back(
          llvm::formatv("{0} = {1}{2}", word, groups[1],
                        llvm::isAlpha(groups[1][0]) ? "" : " : i32"));
    } else {
      entries.push_back(word.str());
    }
  }
  if (entries.empty())
    return;
  result += "{" + llvm::join(entries, ", ");
  result += !text.consume_front("{")        ? "} "
            : text.ltrim().starts_with("}") ? ""
                                            : ", ";
}

/// Reads the value of an enum, if `word` is the name of one.
static bool readEnum(StringRef word, StringRef &text, std::string &result) {
  static const llvm::StringMap<StringRef> oldStarts = {
      {"#amdgpu.dpp_perm", "#amdgpu<dpp_perm "},
      {"#gpu.all_reduce_op", "#gpu<all_reduce_op "},
      {"#gpu.broadcast", "#gpu<broadcast "},
      {"#gpu.dim", "#gpu<dim "},
      {"#gpu.shuffle_mode", "#gpu<shuffle_mode "},
      {"#nvvm.match_sync_kind", "#nvvm<match_sync_kind "},
      {"#nvvm.reduction_kind", "#nvvm<redux_kind "},
      {"#nvvm.shfl_kind", "#nvvm<shfl_kind "},
      {"#nvvm.vote_sync_kind", "#nvvm<vote_sync_kind "}};
  // This one was renamed some time before the syntax changed.
  if (word == "#nvvm" && text.consume_front("<reduction_kind ")) {
    result += oldStarts.at("#nvvm.reduction_kind");
    return true;
  }
  StringRef start = word.starts_with("#") ? oldStarts.lookup(word) : "";
  if (start.empty() || !text.consume_front("<"))
    return false;
  result += start;
  return true;
}

std::string respellFromTrunk(StringRef text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    StringRef word = takeToken(text);
    if (readEnum(word, text, result))
      continue;
    result += word;
    if (const OpWithClauses *op = findClauses(word))
      readClauses(*op, text, result);
  }
  return result;
}

} // namespace lanefuzz
