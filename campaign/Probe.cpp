// Compiles specimens, many at once, and narrows down those that fail.

#include "campaign/Probe.h"

#include "gen/Specimen.h"
#include "ir/Context.h"
#include "ir/OpTable.h"
#include "lowering/Kernel.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {
namespace {

struct Trial {
  const OpRow *row;
  mlir::Type type;
  Case program;
};

class Prober {
public:
  Prober(Toolchain &toolchain, ArrayRef<Trial> trials)
      : toolchain(toolchain), all(trials) {}

  Expected<Probe> run();

private:
  Expected<std::optional<CompileFailure>>
  compile(ArrayRef<const Trial *> trials);
  Error narrow(ArrayRef<const Trial *> trials);
  void record(const Trial &trial, const CompileFailure &failure);

  Toolchain &toolchain;
  ArrayRef<Trial> all;
  Probe result;
};

} // namespace

static constexpr int64_t probeFormat = 1;

// Found by argument-dependent lookup, so it cannot be static.
bool fromJSON(const json::Value &value, Probe &probe, json::Path path) {
  json::ObjectMapper object(value, path);
  Strings lacking;
  if (!object || !object.map("lacking", lacking) ||
      !object.map("crashes", probe.crashes))
    return false;
  probe.repertoire.lacking.insert(lacking.begin(), lacking.end());
  return true;
}

Expected<std::optional<CompileFailure>>
Prober::compile(ArrayRef<const Trial *> trials) {
  KernelModule module = wrapInKernels(
      map_to_vector(trials, [](const Trial *trial) { return &trial->program; }),
      toolchain.hasGpuBallot());
  Expected<Compilation> compilation =
      toolchain.compile({module.text, trials.front()->program.config.pipeline});
  if (!compilation)
    return compilation.takeError();
  return compilation->failure;
}

void Prober::record(const Trial &trial, const CompileFailure &failure) {
  std::string form = Repertoire::formOf(*trial.row, trial.type);
  result.repertoire.lacking.insert(form);
  if (!failure.isRefusal())
    result.crashes[form] = json::fixUTF8(failure.tool + ": " + failure.reason);
}

/// Halves a list of trials until each failure stands alone.
Error Prober::narrow(ArrayRef<const Trial *> trials) {
  if (trials.empty())
    return Error::success();
  Expected<std::optional<CompileFailure>> failure = compile(trials);
  if (!failure || !*failure)
    return failure.takeError();
  if (trials.size() == 1) {
    record(*trials.front(), **failure);
    return Error::success();
  }
  if (Error error = narrow(trials.take_front(trials.size() / 2)))
    return error;
  return narrow(trials.drop_front(trials.size() / 2));
}

/// Most of what a toolchain lacks is a whole operation. So the plainest form of
/// each comes first, and stands for the others if it fails. The rows of one
/// operation take the same types, so its first row stands for them there.
Expected<Probe> Prober::run() {
  auto startsOperation = [&](const Trial &trial) {
    return &trial == all.begin() ||
           (&trial - 1)->row->opName != trial.row->opName;
  };
  std::vector<const Trial *> plainest, others;
  for (const Trial &trial : all)
    if (startsOperation(trial))
      plainest.push_back(&trial);
  if (Error error = narrow(plainest))
    return error;

  const Trial *head = nullptr;
  auto failed = [&](const Trial &trial) {
    return !result.repertoire.has(*trial.row, trial.type);
  };
  for (const Trial &trial : all) {
    head = startsOperation(trial) ? &trial : head;
    if (failed(*head))
      result.repertoire.lacking.insert(trial.row->name());
    else if (&trial != head &&
             (trial.row == head->row || trial.row != (&trial - 1)->row))
      others.push_back(&trial);
  }
  for (ArrayRef rest(others); !rest.empty();
       rest = rest.drop_front(rest.take_front(32).size()))
    if (Error error = narrow(rest.take_front(32)))
      return error;

  const Trial *firstOfRow = nullptr;
  for (const Trial &trial : all) {
    head = startsOperation(trial) ? &trial : head;
    firstOfRow =
        firstOfRow && firstOfRow->row == trial.row ? firstOfRow : &trial;
    if (failed(*firstOfRow))
      result.repertoire.lacking.insert(trial.row->name());
    else if (!result.repertoire.has(*head->row, trial.type))
      result.repertoire.lacking.insert(
          Repertoire::formOf(*trial.row, trial.type));
  }
  return result;
}

static std::vector<Trial> trialsFor(mlir::MLIRContext &context,
                                    const Config &config) {
  const Target &target = *config.pipeline.target;
  std::vector<Trial> trials;
  for (const OpRow &row : opTable())
    if (row.hasTypes && row.category != Category::WholeWave &&
        row.runsOn(target))
      for (auto types : typesOfRow(row, target, context)) {
        Case program = makeSpecimen(row, types, plainForm(row),
                                    /*lanesOff=*/false, config);
        mlir::Type key = types.first;
        program.function().walk([&](mlir::Operation *op) {
          if (tableNameOf(op) == row.opName)
            key = row.typeOf(Slot::T, op);
        });
        trials.push_back({&row, key, std::move(program)});
      }
  return trials;
}

Expected<Probe> probe(Toolchain &toolchain, const Target &target,
                      Selector selector) {
  std::optional<std::string> identity = toolchain.identity();
  if (!identity)
    return Probe();
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  PartialConfig flags;
  flags.selector = selector;
  std::vector<Trial> trials = trialsFor(*context, flags.plainest(target));

  std::string key = *identity;
  for (const Trial &trial : trials)
    key += trial.program.print();
  SmallString<128> folder;
  bool cacheable = sys::path::cache_directory(folder);
  sys::path::append(folder, "lanefuzz", "probes");
  std::string path =
      formatv("{0}/{1}.json", folder, utohexstr(xxh3_64bits(key)));
  // The cache only saves time, so it does no harm if it cannot be used.
  if (cacheable)
    if (std::optional<Probe> cached =
            expectedToOptional(readJson<Probe>(path, probeFormat)))
      return *cached;

  Expected<Probe> result = Prober(toolchain, trials).run();
  if (result && cacheable && !errorToBool(createFolder(folder)))
    consumeError(writeJson(
        path, json::Object{{"format", probeFormat},
                           {"lacking", json::Array(result->repertoire.lacking)},
                           {"crashes", toObject(result->crashes)}}));
  return result;
}

} // namespace lanefuzz
