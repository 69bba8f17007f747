// The command `eval`.

#include "ir/Context.h"
#include "oracle/KernelOracle.h"
#include "oracle/LaneGrid.h"
#include "support/Error.h"
#include "tools/Toolchains.h"
#include "tools/Trace.h"
#include "tools/UserFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace lanefuzz {

static json::Array valuesOf(const Evaluation::Output &output) {
  json::Array threads;
  unsigned elements = output.port.elements();
  for (ArrayRef rest(output.values); !rest.empty();
       rest = rest.drop_front(elements)) {
    json::Array lanes;
    for (Lane lane : rest.take_front(elements))
      lanes.push_back(lane.isDefined() ? json::Value(lane.bits) : nullptr);
    threads.push_back(isScalarType(output.port.type)
                          ? lanes.front()
                          : json::Value(std::move(lanes)));
  }
  return threads;
}

/// Returns whether the case has a result.
static bool printEvaluation(const Case &program, bool asJson) {
  Evaluation evaluation;
  Verdict verdict = Verdict::Undefined;
  if (Error error = program.checkSupported()) {
    verdict = Verdict::Unsupported;
    evaluation.undefined = toString(std::move(error));
  } else {
    evaluation = evaluate(program, makeInputs(program, 0));
  }

  StringRef name = program.function().getName();
  StringRef target = program.config.pipeline.target->name;
  if (!asJson) {
    outs() << formatv("@{0} on {1}:", name, target);
    if (evaluation.undefined)
      outs() << formatv(" {0}: {1}", verdictName(verdict),
                        *evaluation.undefined);
    outs() << "\n";
    for (const Evaluation::Output &output : evaluation.outputs)
      printOutput(outs(), output);
    return !evaluation.undefined;
  }

  json::Array results, memories;
  for (const Evaluation::Output &output : evaluation.outputs)
    (output.port.kind == Port::Kind::Result ? results : memories)
        .push_back(valuesOf(output));
  json::Object object{{"function", json::fixUTF8(name)},
                      {"target", target},
                      {"memrefs", std::move(memories)}};
  if (evaluation.undefined) {
    object["verdict"] = verdictName(verdict);
    object["reason"] = json::fixUTF8(*evaluation.undefined);
    while (results.size() < program.function().getNumResults())
      results.push_back(std::vector<std::nullptr_t>(program.config.threads));
  }
  object["results"] = std::move(results);
  outs() << json::Value(std::move(object)) << "\n";
  return !evaluation.undefined;
}

/// A defined value of at most eight bytes, or null.
static json::Value valueAt(const ExpectedBuffer &buffer, size_t offset,
                           size_t size) {
  if (offset + size > buffer.bytes.size() ||
      any_of(ArrayRef(buffer.certainty).slice(offset, size),
             [](Certainty each) {
               return each == Certainty::Unconstrained ||
                      each == Certainty::Disputed;
             }))
    return nullptr;
  uint64_t value = 0;
  std::memcpy(&value, &buffer.bytes[offset], size);
  return value;
}

/// For each thread a number, or the elements of a vector, or else words.
static json::Array resultsOf(const Function &kernel,
                             const ExpectedBuffer &buffer, uint64_t threads) {
  Type *type = cast<GetElementPtrInst>(std::prev(kernel.arg_end())->user_back())
                   ->getSourceElementType();
  const DataLayout &layout = kernel.getDataLayout();
  size_t size = layout.getTypeStoreSize(type),
         width = layout.getTypeStoreSize(type->getScalarType());
  if (type->isAggregateType() || width > sizeof(uint64_t))
    width = sizeof(uint32_t);
  json::Array results;
  for (uint64_t thread : seq(threads)) {
    json::Array elements;
    for (size_t at = 0; at < size; at += width)
      elements.push_back(valueAt(buffer,
                                 thread * layout.getTypeAllocSize(type) + at,
                                 std::min(width, size - at)));
    results.push_back(elements.size() == 1 && !type->isVectorTy()
                          ? elements.front()
                          : json::Value(std::move(elements)));
  }
  return results;
}

/// The words from the first that changes to the last. Null if none does.
static json::Value changesOf(size_t index, const Argument &before,
                             const ExpectedBuffer &after) {
  constexpr size_t word = sizeof(uint32_t);
  size_t first = after.bytes.size(), end = 0;
  for (size_t at : seq(after.bytes.size()))
    if (after.bytes[at] != before.bytes[at] ||
        after.certainty[at] != Certainty::Exact) {
      first = std::min(first, alignDown(at, word));
      end = at + 1;
    }
  json::Array words;
  for (size_t at = first; at < end; at += word)
    words.push_back(
        valueAt(after, at, std::min(word, after.bytes.size() - at)));
  if (words.empty())
    return nullptr;
  return json::Object{
      {"argument", index}, {"offset", first}, {"words", std::move(words)}};
}

static std::string inHexadecimal(const json::Value &value) {
  if (const json::Array *elements = value.getAsArray())
    return "<" + join(map_range(*elements, inHexadecimal), ",") + ">";
  std::optional<uint64_t> number = value.getAsUINT64();
  return number ? utohexstr(*number, /*LowerCase=*/true) : "-";
}

/// Each row starts with the position of its first value.
static void printRows(const json::Array &values, uint64_t first,
                      uint64_t step) {
  constexpr size_t perRow = 8;
  for (auto [index, value] : enumerate(values)) {
    if (index % perRow == 0)
      outs() << formatv("    {0,6}:", first + index * step);
    outs() << formatv(" {0,8}", inHexadecimal(value));
    if (index % perRow == perRow - 1 || index + 1 == values.size())
      outs() << "\n";
  }
}

static void printAsText(const json::Object &object) {
  outs() << formatv("@{0} on {1}:", object.getString("function").value_or(""),
                    object.getString("target").value_or(""));
  if (std::optional<StringRef> verdict = object.getString("verdict"))
    outs() << formatv(" {0}: {1}", *verdict,
                      object.getString("reason").value_or(""));
  outs() << "\n";
  for (const json::Value &result : *object.getArray("results")) {
    outs() << "  result, by thread, in hexadecimal:\n";
    printRows(*result.getAsArray(), 0, 1);
  }
  for (const json::Value &each : *object.getArray("buffers")) {
    const json::Object &buffer = *each.getAsObject();
    outs() << formatv("  argument {0}, by byte offset, in hexadecimal:\n",
                      *buffer.get("argument"));
    printRows(*buffer.getArray("words"),
              buffer.getInteger("offset").value_or(0), sizeof(uint32_t));
  }
}

/// Takes the first set of inputs on which the kernel is defined.
static json::Object evaluateToJson(const LoadedKernel &loaded,
                                   Toolchain &toolchain, raw_ostream *trace) {
  using Status = KernelEvaluation::Status;
  const KernelCase &program = loaded.program;
  json::Object object{{"function", json::fixUTF8(program.name)},
                      {"target", StringRef(program.target().name)},
                      {"results", json::Array()},
                      {"buffers", json::Array()}};
  auto without = [&](Verdict verdict, StringRef reason) {
    object["verdict"] = verdictName(verdict);
    object["reason"] = json::fixUTF8(reason);
    return std::move(object);
  };
  if (!loaded.unsupported.empty())
    return without(Verdict::Unsupported, loaded.unsupported);

  KernelOracle oracle(program, toolchain);
  unsigned set = firstDefinedSet(program, oracle);
  if (trace)
    printTrace(*trace, program, oracle, set);
  const auto &[launch, evaluation] = oracle.referenceRun(set);
  if (evaluation.status != Status::Defined)
    return without(evaluation.status == Status::Undefined
                       ? Verdict::Undefined
                       : Verdict::Unsupported,
                   evaluation.reason);
  ArrayRef<ExpectedBuffer> buffers = evaluation.buffers;
  if (loaded.hasResultBuffer)
    object.getArray("results")->push_back(resultsOf(
        oracle.kernel(), buffers.consume_back(), program.threads.count()));
  for (auto [index, after] : enumerate(buffers))
    if (json::Value changes = changesOf(index, launch.arguments[index], after);
        !changes.getAsNull())
      object.getArray("buffers")->push_back(std::move(changes));
  return object;
}

CommandResult runEval(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  auto toolchain = openToolchain(options, /*quiet=*/true);
  if (!toolchain)
    return toolchain.takeError();
  Expected<CaseFile> file =
      loadUserFile(options.files.front(), options, **toolchain, *context);
  if (!file)
    return file.takeError();
  raw_ostream *trace = traceStream(options);
  bool anyResult = false;
  for (const LoadedCase &source : file->functions)
    for (const Target *target : source.config.targetsOrAll()) {
      Case program = source.in(source.config.simplest(*target));
      if (trace)
        printTrace(*trace, program, 0);
      anyResult |= printEvaluation(program, options.json);
    }
  for (const LoadedKernel &kernel : file->kernels) {
    json::Object object = evaluateToJson(kernel, **toolchain, trace);
    anyResult |= !object.get("verdict");
    if (options.json)
      outs() << json::Value(std::move(object)) << "\n";
    else
      printAsText(object);
  }
  if (!anyResult)
    return makeError("the reference interpreter could not evaluate any case");
  return ExitNothingFound;
}

} // namespace lanefuzz
