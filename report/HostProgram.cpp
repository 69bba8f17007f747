// The program holds the emitted code and loads it as a module, so that the
// vendor's compiler builds the host side alone.

#include "report/HostProgram.h"

#include "lowering/PortLayout.h"
#include "lowering/backends/Descriptor.h"
#include "oracle/Compare.h"
#include "report/Text.h"
#include "support/Error.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

/// More would make a source file that nobody can attach to a report.
static constexpr size_t maxArgumentBytes = 1 << 18;

static constexpr StringLiteral programTemplate = R"cpp(@SUMMARY@//
//   @BUILD@ && ./repro [CODE]
//
@USAGE@
#include <@HEADER@>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <vector>

static const char kernelName[] = "@KERNEL@";
static const unsigned threads = @THREADS@, waveSize = @WAVE_SIZE@;

struct Argument {
  const char *name;
  bool isBuffer;
  size_t elementBytes;
  std::vector<unsigned long long> before, expected;
  // For each element: '=' must match, '?' is disputed, '-' can be anything.
  const char *states;
};

static const std::vector<Argument> arguments = {
@ARGUMENTS@};

@CODE@

static void cannotRun(const char *what, const char *why) {
  std::fprintf(stderr, "%s: %s\n", what, why);
  std::exit(2);
}

typedef std::vector<char> Bytes;

@LAUNCH@
static unsigned countWrong(const Argument &argument, const Bytes &after) {
  unsigned wrong = 0;
  size_t elements = argument.expected.size() / threads;
  for (size_t index = 0; index < argument.expected.size(); ++index) {
    unsigned long long actual = 0;
    std::memcpy(&actual, &after[index * argument.elementBytes],
                argument.elementBytes);
    char state = argument.states[index];
    if (state == '-' || actual == argument.expected[index])
      continue;
    size_t thread = index / elements;
    std::printf("%s", argument.name);
    if (elements > 1)
      std::printf(", element %zu", index % elements);
    std::printf(", wave %zu, lane %zu: expected 0x%llx, actual 0x%llx%s\n",
                thread / waveSize, thread % waveSize, argument.expected[index],
                actual, state == '?' ? " (disputed)" : "");
    wrong += state == '=';
  }
  return wrong;
}

int main(int argc, char **argv) {
  Bytes image(code, code + sizeof code);
  if (argc > 1) {
    std::ifstream file(argv[1], std::ios::binary);
    if (!file)
      cannotRun(argv[1], "cannot open the file");
    image.assign(std::istreambuf_iterator<char>(file),
                 std::istreambuf_iterator<char>());
    image.push_back(0);
  }

  std::vector<Bytes> memory;
  for (const Argument &argument : arguments) {
    Bytes bytes(argument.before.size() * argument.elementBytes);
    for (size_t index = 0; index < argument.before.size(); ++index)
      std::memcpy(&bytes[index * argument.elementBytes],
                  &argument.before[index], argument.elementBytes);
    memory.push_back(bytes);
  }
  if (!launch(image, memory))
    return 1;

  unsigned wrong = 0;
  for (size_t index = 0; index < arguments.size(); ++index) {
    Argument argument = arguments[index];
    if (!argument.isBuffer)
      continue;
    // An input must stay as it was.
    Bytes unchanged(argument.before.size(), '=');
    if (argument.expected.empty()) {
      argument.expected = argument.before;
      argument.states = unchanged.data();
    }
    wrong += countWrong(argument, memory[index]);
  }
  std::printf("wrong values: %u\n", wrong);
  return wrong != 0;
}
)cpp";

static constexpr StringLiteral launchTemplate =
    R"cpp(static const char *nameOf(@RESULT@ result) {
@NAME_OF@
}

#define MUST(call)                                                             \
  do {                                                                         \
    if (@RESULT@ result = call)                                              \
      cannotRun(#call, nameOf(result));                                        \
  } while (0)

// Runs one workgroup. Returns false if the kernel faults.
static bool launch(const Bytes &image, std::vector<Bytes> &memory) {
@START@
  MUST(@API@ModuleGetFunction(&kernel, module, kernelName));

  std::vector<@POINTER@> buffers(memory.size());
  std::vector<void *> parameters;
  for (size_t index = 0; index < memory.size(); ++index) {
    Bytes &bytes = memory[index];
    if (!arguments[index].isBuffer) {
      parameters.push_back(bytes.data());
      continue;
    }
    MUST(@ALLOCATE@(&buffers[index], bytes.size()));
    MUST(@API@MemcpyHtoD(buffers[index], bytes.data(), bytes.size()));
    parameters.push_back(&buffers[index]);
  }
  MUST(@RUN@(kernel, 1, 1, 1, threads, 1, 1, 0, nullptr,
       parameters.data(), nullptr));
  if (@RESULT@ result = @WAIT@()) {
    std::printf("the kernel faults: %s\n", nameOf(result));
    return false;
  }
  for (size_t index = 0; index < memory.size(); ++index)
    if (arguments[index].isBuffer)
      MUST(@API@MemcpyDtoH(memory[index].data(), buffers[index],
           memory[index].size()));
  return true;
}
)cpp";

static std::string launchOnCuda() {
  return fillIn(launchTemplate, {{"API", "cu"},
                                 {"RESULT", "CUresult"},
                                 {"POINTER", "CUdeviceptr"},
                                 {"ALLOCATE", "cuMemAlloc"},
                                 {"RUN", "cuLaunchKernel"},
                                 {"WAIT", "cuCtxSynchronize"},
                                 {"NAME_OF", R"(  const char *name = nullptr;
  cuGetErrorName(result, &name);
  return name ? name : "an unknown error";)"},
                                 {"START", R"(  CUdevice device;
  CUcontext context;
  CUmodule module;
  CUfunction kernel;
  MUST(cuInit(0));
  MUST(cuDeviceGet(&device, 0));
  MUST(cuDevicePrimaryCtxRetain(&context, device));
  MUST(cuCtxSetCurrent(context));
  MUST(cuModuleLoadDataEx(&module, image.data(), 0, nullptr, nullptr));)"}});
}

static std::string launchOnHip() {
  return fillIn(launchTemplate,
                {{"API", "hip"},
                 {"RESULT", "hipError_t"},
                 {"POINTER", "void *"},
                 {"ALLOCATE", "hipMalloc"},
                 {"RUN", "hipModuleLaunchKernel"},
                 {"WAIT", "hipDeviceSynchronize"},
                 {"NAME_OF", "  return hipGetErrorName(result);"},
                 {"START", R"(  hipModule_t module;
  hipFunction_t kernel;
  MUST(hipInit(0));
  MUST(hipModuleLoadData(&module, image.data()));)"}});
}

// These two make a binary into a C++ array named `code`.

static std::string embedText(StringRef code) {
  return ("static const char code[] = R\"ptx(" + code + ")ptx\";").str();
}

static std::string embedBytes(StringRef code) {
  std::string bytes;
  for (uint8_t byte : code)
    bytes += utostr(byte) + ", ";
  return "// kernel.s, assembled and linked.\n"
         "static const unsigned char code[] = {\n" +
         paragraph(bytes, "  ") + "};";
}

namespace {

/// How a program for one driver API is written and built.
struct HostApi {
  DriverApi api;
  const char *file, *buildCommand, *header;
  /// Which other chips run the code, and which file a user may pass instead of
  /// the embedded code.
  const char *otherChips, *otherCode;
  std::string (*launch)();
  std::string (*embed)(StringRef code);
};

} // namespace

static constexpr HostApi hostApis[] = {
    {DriverApi::Cuda, "repro.cu", "nvcc repro.cu -o repro -lcuda", "cuda.h",
     " or later", "its PTX file", launchOnCuda, embedText},
    {DriverApi::Hip, "repro.hip", "hipcc repro.hip -o repro",
     "hip/hip_runtime.h", "",
     "the object of `llc -filetype=obj`, linked by `ld.lld -shared`",
     launchOnHip, embedBytes}};

/// Null if there are no host programs for the backend.
static const HostApi *hostApiOf(const StepOutputs &outputs) {
  const HostApi *found = std::ranges::find(
      hostApis, outputs.target().backend().driverApi, &HostApi::api);
  return found == std::end(hostApis) ? nullptr : found;
}

std::optional<std::string> hostProgramName(const StepOutputs &outputs) {
  if (!hostApiOf(outputs) || !outputs.outcome.inputSet)
    return std::nullopt;
  return hostApiOf(outputs)->file;
}

std::string hostBuildCommand(const StepOutputs &outputs) {
  return hostApiOf(outputs)->buildCommand;
}

static std::string listNumbers(ArrayRef<uint64_t> numbers, unsigned bits) {
  std::string text;
  for (uint64_t number : numbers)
    text += hexOf(number, bits) + ", ";
  return numbers.empty() ? "{}" : "{\n" + paragraph(text, "      ") + "    }";
}

/// `expected` is null for an input. The lists have the padding of a vector too.
static std::string describeArgument(const Port &port, const Argument &argument,
                                    const ThreadValues *expected) {
  unsigned bits = storedBits(port.bits());
  std::vector<uint64_t> before(argument.bytes.size() * 8 / bits), after;
  for (auto [index, value] : enumerate(before))
    std::memcpy(&value, &argument.bytes[index * bits / 8], bits / 8);

  std::string states;
  size_t elements = port.elements();
  size_t stride = expected ? before.size() * elements / expected->size() : 0;
  for (size_t index : seq(expected ? before.size() : 0)) {
    Lane lane;
    if (index % stride < elements)
      lane = (*expected)[index / stride * elements + index % stride];
    after.push_back(lane.state == State::Unspecified ? 0 : lane.bits);
    if (index && index % 64 == 0)
      states += "\"\n    \"";
    // With a backslash no two question marks start a trigraph.
    states += lane.isDefined()                ? "="
              : lane.state == State::Disputed ? "\\?"
                                              : "-";
  }
  return formatv("  {{\"{0}\", {1}, {2}, {3}, {4},\n    \"{5}\"},\n",
                 port.name(), argument.kind == Argument::Kind::Buffer, bits / 8,
                 listNumbers(before, bits), listNumbers(after, bits), states);
}

static Expected<std::string> describeArguments(const StepOutputs &outputs) {
  const Case &program = outputs.program;
  unsigned set = *outputs.outcome.inputSet;
  Inputs inputs = makeInputs(program, set);
  Evaluation expected = evaluate(program, inputs);
  Launch launch = makeLaunch(program, outputs.kernel(), set, inputs, expected);

  std::string text;
  size_t bytes = 0;
  const Evaluation::Output *output = expected.outputs.data();
  for (auto [port, argument] :
       zip_equal(portsOf(program.function()), launch.arguments)) {
    bytes += argument.bytes.size();
    if (bytes > maxArgumentBytes)
      return makeError("the arguments take more than {0} bytes",
                       maxArgumentBytes);
    text += describeArgument(port, argument,
                             port.isOutput() ? &output++->values : nullptr);
  }
  return text;
}

static Expected<std::string> describeCode(StepOutputs &outputs) {
  Expected<StringRef> binary = outputs.output(kinds::binary);
  if (!binary)
    return binary.takeError();
  Expected<std::string> linked =
      descriptorOf(outputs.target()).linkForDevice(*binary);
  if (!linked)
    return linked.takeError();
  return hostApiOf(outputs)->embed(*linked);
}

Expected<std::string> writeHostProgram(StepOutputs &outputs) {
  Expected<std::string> arguments = describeArguments(outputs);
  if (!arguments)
    return arguments.takeError();
  Expected<std::string> code = describeCode(outputs);
  if (!code)
    return code.takeError();

  const Target &target = outputs.target();
  const HostApi &api = *hostApiOf(outputs);
  // A backslash at the end of a line would continue the comment on the next
  // line.
  std::string summary = outputs.summary();
  std::ranges::replace(summary, '\\', '/');
  if (outputs.outcome.verdict == Verdict::Hang)
    summary += " WARNING: this program can hang the GPU.";
  std::string usage = formatv(
      "It runs the emitted code on the first GPU, which must be {0}{1}, and "
      "prints each wrong lane. The exit status is 1 if a lane is wrong or the "
      "kernel faults, and 2 if it cannot run. To try another compiler's "
      "output, pass {2} as CODE.",
      target.chip.name, api.otherChips, api.otherCode);
  return fillIn(programTemplate,
                {{"SUMMARY", paragraph(summary, "// ")},
                 {"BUILD", hostBuildCommand(outputs)},
                 {"USAGE", paragraph(usage, "// ")},
                 {"HEADER", api.header},
                 {"KERNEL", outputs.kernel()},
                 {"THREADS", utostr(outputs.program.config.threads)},
                 {"WAVE_SIZE", utostr(target.waveSize)},
                 {"ARGUMENTS", *arguments},
                 {"CODE", *code},
                 {"LAUNCH", api.launch()}});
}

} // namespace lanefuzz
