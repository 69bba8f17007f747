// The text of the self-test.

#include "oracle/SelfTest.h"

#include "ir/Context.h"
#include "ir/Load.h"
#include "launch/ChipFeature.h"
#include "oracle/Packer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

/// {0} is the size of a wave, {1} a far lane and {2} the type of a ballot.
/// Over two waves, the first kernel shows the true size of a wave and which
/// thread is which lane. It also takes each kind of argument.
static constexpr const char *kernels = R"mlir(
func.func @lane_numbers(%x: i32, %u: i32 {{lanefuzz.uniform}, %m: memref<2xi32>)
    -> i32 {{
  %second = arith.constant 1 : index
  %mixed = arith.xori %x, %u : i32
  memref.store %mixed, %m[%second] : memref<2xi32>
  %lane = gpu.lane_id
  %number = arith.index_cast %lane : index to i32
  return %number : i32
}

func.func @shuffles(%x: i32) -> (i32, i32) {{
  %one = arith.constant 1 : i32
  %mask = arith.constant {1} : i32
  %width = arith.constant {0} : i32
  %near, %a = gpu.shuffle xor %x, %one, %width : i32
  %far, %b = gpu.shuffle xor %x, %mask, %width : i32
  return %near, %far : i32, i32
}

func.func @ballots(%x: i32, %y: i32) -> {2} {{
  %less = arith.cmpi ult, %x, %y : i32
  %votes = gpu.ballot %less : {2}
  return %votes : {2}
}
)mlir";

Expected<std::vector<Case>> selfTestCases(mlir::MLIRContext &context,
                                          const Target &target,
                                          const PartialConfig &flags) {
  unsigned lanes = target.waveSize;
  // On some chips LLVM's shuffle cannot cross the halves of a wave64.
  unsigned far = target.has(ChipFeature::HalfWavePermute) ? 31 : lanes - 1;
  std::string text = formatv(kernels, lanes, far, lanes > 32 ? "i64" : "i32");
  auto sources = loadCases({text, "self-test"}, flags, context);
  if (!sources)
    return sources.takeError();
  Config config = flags.simplest(target);
  config.threads = 2 * lanes;
  std::vector<Case> programs;
  for (const LoadedCase &source : *sources)
    programs.push_back(source.in(config));
  return programs;
}

/// Whether a feature of -mattr must match the device or its driver.
static bool decidesLoading(StringRef feature) {
  StringRef name = feature.ltrim("+-");
  return name == "xnack" || name == "sramecc" || name.starts_with("ptx");
}

static Strings argumentsThatDecideLoading(ArrayRef<std::string> llcArgs) {
  Strings kept;
  while (!llcArgs.empty()) {
    auto [name, value] =
        StringRef(llcArgs.consume_front()).ltrim('-').split('=');
    if (name != "amdhsa-code-object-version" && name != "mattr")
      continue;
    if (value.empty() && !llcArgs.empty())
      value = llcArgs.consume_front();
    for (StringRef each : split(value, ','))
      if (name != "mattr" || decidesLoading(each))
        kept.push_back(formatv("-{0}={1}", name, each));
  }
  return kept;
}

MaybeError packSelfTest(const Target &target, ArrayRef<std::string> llcArgs,
                        PackedModule &module) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  Expected<std::vector<Case>> programs = selfTestCases(
      *context, target, {.llcArgs = argumentsThatDecideLoading(llcArgs)});
  if (!programs)
    return toString(programs.takeError());
  std::unique_ptr<Toolchain> toolchain = createLinkedToolchain();
  Packer packer(*toolchain, /*inputSets=*/2,
                [&](PackedModule packed) { module = std::move(packed); });
  if (Error error = packer.pack(*programs, programs->size()))
    return toString(std::move(error));
  if (packer.failing || module.programs.size() != programs->size())
    return "the self-test fails even on the emulator; see `lanefuzz doctor`";
  return std::nullopt;
}

} // namespace lanefuzz
