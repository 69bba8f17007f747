// lanefuzz-libfuzzer: the functions that libFuzzer calls. A finding aborts, so
// libFuzzer saves its case as an artifact.

#include "support/Error.h"
#include "tools/libfuzzer/EdgeRelay.h"
#include "tools/libfuzzer/Flags.h"
#include "tools/libfuzzer/Inputs.h"
#include "triage/Triager.h"

#include "llvm/Support/xxhash.h"

using namespace lanefuzz;
using namespace llvm;

/// libFuzzer clears these ahead of each input, and takes them for coverage.
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(
    64) static uint8_t featureCounters[1 << 18];

static const ExitOnError orExit("lanefuzz-libfuzzer: error: ", ExitCannotCheck);

namespace {

class Fuzzer {
public:
  explicit Fuzzer(const FuzzerFlags &flags);

  /// Returns whether the input may join the corpus.
  bool run(StringRef input);

  EdgeRelay edges;

private:
  bool isKnown(const Case &program, const Outcome &outcome);

  bool hasKnown;
  std::unique_ptr<Toolchain> toolchain;
  KnownBugs known;
  Oracle oracle;
  Triager triager;

public:
  FuzzerInputs inputs;
};

} // namespace

static Fuzzer *fuzzer;

Fuzzer::Fuzzer(const FuzzerFlags &flags)
    : hasKnown(!flags.known.empty()),
      toolchain(
          createLinkedToolchain(/*cpuLimit=*/30, [] { fuzzer->edges.send(); })),
      known(orExit(KnownBugs::load(flags.known, *createLinkedToolchain()))),
      oracle(*toolchain), triager(oracle, *toolchain, {.known = &known}),
      inputs(flags.config, known) {}

bool Fuzzer::isKnown(const Case &program, const Outcome &outcome) {
  return hasKnown && orExit(triager.examine({program.clone(), outcome})).known;
}

bool Fuzzer::run(StringRef input) {
  Expected<std::vector<Case>> programs = inputs.read(input);
  if (!programs) {
    errs() << "lanefuzz-libfuzzer: warning: an input is passed over: "
           << toString(programs.takeError()) << "\n";
    return false;
  }
  // Verifying triples the time, so one input in 16 is verified.
  std::vector<Outcome> outcomes = orExit(oracle.judge(
      *programs, {.verify = xxh3_64bits(input) % 16 == 0, .traces = true}));

  bool agrees = !programs->empty();
  for (auto [program, outcome] : zip_equal(*programs, outcomes)) {
    agrees &= outcome.verdict == Verdict::Agree;
    if (isFinding(outcome.verdict) && !isKnown(program, outcome)) {
      errs() << formatv("lanefuzz-libfuzzer: {0} of @{1} on {2}: {3}\n",
                        verdictName(outcome.verdict),
                        program.function().getName(), program.config.describe(),
                        outcome.reason);
      std::abort();
    }
    Feature target = featureOf(program.config.pipeline.target->name);
    for (Feature feature : outcome.features)
      featureCounters[featureOf({target, feature}) %
                      std::size(featureCounters)] = 1;
  }
  edges.receive();
  return agrees;
}

static StringRef textOf(const uint8_t *data, size_t size) {
  return {reinterpret_cast<const char *>(data), size};
}

static size_t deliver(const std::string &text, uint8_t *out) {
  return std::ranges::copy(text, out).out - out;
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  fuzzer = new Fuzzer(orExit(readFuzzerFlags({*argv + 1, size_t(*argc - 1)})));
  // libFuzzer's own limit is shorter than most cases. The user's comes later,
  // and so counts.
  static char length[] = "-max_len=65536";
  static std::vector<char *> arguments(*argv, *argv + *argc + 1);
  arguments.insert(arguments.begin() + 1, length);
  *argv = arguments.data();
  ++*argc;
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  return fuzzer->run(textOf(data, size)) ? 0 : -1;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit,
                               unsigned seed) {
  return deliver(
      fuzzer->inputs.mutate(textOf(data, size), std::nullopt, limit, seed),
      data);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t firstSize,
                                 const uint8_t *second, size_t secondSize,
                                 uint8_t *out, size_t limit, unsigned seed) {
  return deliver(fuzzer->inputs.mutate(textOf(first, firstSize),
                                       textOf(second, secondSize), limit, seed),
                 out);
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)
