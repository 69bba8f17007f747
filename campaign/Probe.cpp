// Compiles cases of one operation, many at once, and narrows down those that
// fail.

#include "campaign/Probe.h"

#include "gen/SingleOpCase.h"
#include "ir/Context.h"
#include "ir/OpTable.h"
#include "support/Error.h"
#include "support/Files.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {
namespace {

struct ProbeCase {
  const OpRow *row;
  /// What it tries of the row: a type, or else a value of an attribute.
  mlir::Type type;
  const Immediate *immediate;
  Case program;

  std::string formOn(const OpRow &any) const {
    return immediate ? SupportedOps::formOf(any, *immediate)
                     : SupportedOps::formOf(any, type);
  }
};

class Prober {
public:
  /// The forms that `earlier` lacks for good count as lacking.
  Prober(Toolchain &toolchain, ArrayRef<ProbeCase> trials, const Probe &earlier)
      : toolchain(toolchain), all(trials) {
    if (earlier.lost.empty())
      for (const ProbeCase &trial : trials)
        if (std::string form = trial.formOn(*trial.row);
            earlier.supported.lacking.contains(form) &&
            !earlier.crashes.contains(form) && !hasCrashed(earlier, trial))
          result.supported.lacking.insert(form);
  }

  Expected<Probe> run();

private:
  static bool hasCrashed(const Probe &earlier, const ProbeCase &trial) {
    return any_of(make_first_range(earlier.crashingCases), [&](StringRef key) {
      return key.starts_with(trial.row->opName.str() + ": ");
    });
  }
  static Expected<std::optional<CompileFailure>>
  compile(Toolchain &compiler, ArrayRef<const ProbeCase *> trials);
  Error narrow(ArrayRef<const ProbeCase *> trials);
  Error record(const ProbeCase &trial, const CompileFailure &failure);

  Toolchain &toolchain;
  ArrayRef<ProbeCase> all;
  Probe result;
  std::unique_ptr<Toolchain> linked = createLinkedToolchain();
  size_t hangs = 0;
};

} // namespace

static constexpr int64_t probeFormat = 2;

/// Each costs the whole time limit.
static constexpr size_t maxHangs = 3;

// Found by argument-dependent lookup, so it cannot be static.
bool fromJSON(const json::Value &value, Probe &probe, json::Path path) {
  json::ObjectMapper object(value, path);
  Strings lacking;
  if (!object || !object.map("lacking", lacking) ||
      !object.map("crashes", probe.crashes) ||
      !object.map("crashing_cases", probe.crashingCases) ||
      !object.map("lost", probe.lost))
    return false;
  probe.supported.lacking.insert(lacking.begin(), lacking.end());
  return true;
}

Expected<std::optional<CompileFailure>>
Prober::compile(Toolchain &compiler, ArrayRef<const ProbeCase *> trials) {
  KernelModule module = compiler.wrap(map_to_vector(
      trials, [](const ProbeCase *trial) { return &trial->program; }));
  Expected<Compilation> compilation =
      compiler.compile({module.text, trials.front()->program.config.pipeline});
  if (!compilation)
    return compilation.takeError();
  return compilation->failure;
}

Error Prober::record(const ProbeCase &trial, const CompileFailure &failure) {
  std::string form = trial.formOn(*trial.row);
  result.supported.lacking.insert(form);
  // An older llc aborts on an intrinsic that it lacks. A newer one must not.
  bool isLost = false;
  if (failure.isRefusal() && toolchain.isAsNewAsLinked()) {
    Expected<std::optional<CompileFailure>> there = compile(*linked, &trial);
    if (!there)
      return there.takeError();
    isLost = !*there;
  }
  if (failure.kind == CompileFailure::Kind::Declined) {
    if (isLost)
      result.lost.push_back(form);
  } else if (isLost || !failure.isRefusal()) {
    std::string reason = json::fixUTF8(failure.tool + ": " + failure.reason);
    result.crashes[form] = reason;
    result.crashingCases.try_emplace(trial.row->opName.str() + ": " + reason,
                                     trial.program.print());
  }
  hangs += failure.kind == CompileFailure::Kind::Hang;
  if (hangs == maxHangs)
    return makeError("the probe stopped, since {0} hung on {1} cases of one "
                     "operation (last: {2}); to see the hang, run `lanefuzz "
                     "check` on a case with that operation",
                     failure.tool, hangs, form);
  return Error::success();
}

/// Halves a list of trials until each failure stands alone.
Error Prober::narrow(ArrayRef<const ProbeCase *> trials) {
  if (trials.empty())
    return Error::success();
  Expected<std::optional<CompileFailure>> failure = compile(toolchain, trials);
  if (!failure || !*failure)
    return failure.takeError();
  if (trials.size() == 1)
    return record(*trials.front(), **failure);
  // Each half that holds a hang would cost the whole time limit.
  size_t size = (*failure)->kind == CompileFailure::Kind::Hang
                    ? 1
                    : divideCeil(trials.size(), 2);
  for (; !trials.empty();
       trials = trials.drop_front(trials.take_front(size).size()))
    if (Error error = narrow(trials.take_front(size)))
      return error;
  return Error::success();
}

/// Most of what a toolchain lacks is a whole operation. So the simplest form of
/// each comes first, and stands for the others if it fails. The rows of one
/// operation take the same types and attributes, so its first row stands for
/// them there.
Expected<Probe> Prober::run() {
  auto &lacking = result.supported.lacking;
  auto failed = [&](const ProbeCase &trial, const OpRow &row) {
    return lacking.contains(trial.formOn(row));
  };
  MapVector<StringRef, std::vector<const ProbeCase *>> byOperation;
  for (const ProbeCase &trial : all)
    byOperation[trial.row->opName].push_back(&trial);

  std::vector<const ProbeCase *> simplest, others;
  for (const auto &[name, trials] : byOperation)
    if (!failed(*trials.front(), *trials.front()->row))
      simplest.push_back(trials.front());
  if (Error error = narrow(simplest))
    return error;

  auto startsRow = [&](const ProbeCase *trial) {
    return trial == all.begin() || (trial - 1)->row != trial->row;
  };
  for (const auto &[name, trials] : byOperation)
    if (const ProbeCase &head = *trials.front(); !failed(head, *head.row))
      copy_if(drop_begin(trials), std::back_inserter(others),
              [&](const ProbeCase *trial) {
                return (trial->row == head.row || startsRow(trial)) &&
                       !failed(*trial, *trial->row);
              });
  for (ArrayRef rest(others); !rest.empty();
       rest = rest.drop_front(rest.take_front(32).size()))
    if (Error error = narrow(rest.take_front(32)))
      return error;

  for (const auto &[name, trials] : byOperation)
    for (const ProbeCase *trial : trials) {
      const OpRow &row = *trial->row;
      const ProbeCase &head = *trials.front();
      // A row may start with another type than the head.
      if (failed(*trial, *head.row) ||
          (startsRow(trial) && failed(head, *head.row)))
        lacking.insert(trial->formOn(row));
      if (startsRow(trial) && failed(*trial, row))
        lacking.insert(row.name());
    }
  return result;
}

/// The plain form on each type, and then another value of each attribute that
/// constrains the others.
static void addTrials(const OpRow &row, mlir::MLIRContext &context,
                      const Config &config, std::vector<ProbeCase> &trials) {
  const Target &target = *config.pipeline.target;
  auto allTypes = typesOfRow(row, target, context);
  for (auto types : allTypes) {
    Case program = makeSingleOpCase(row, types, defaultForm(row),
                                    /*lanesOff=*/false, config);
    mlir::Type key = types.first;
    program.function().walk([&](mlir::Operation *op) {
      if (tableNameOf(op) == row.opName)
        key = row.typeOf(Slot::T, op);
    });
    trials.push_back({&row, key, nullptr, std::move(program)});
  }
  if (!row.allowsImmediates || allTypes.empty())
    return;
  for (auto [index, immediate] : enumerate(row.immediates)) {
    OpForm form = defaultForm(row);
    int64_t &value = form.immediates[index];
    if (value != immediate.defaultValue())
      continue;
    ++value;
    if (value <= immediate.max && row.allows(target, form.immediates))
      trials.push_back({&row, nullptr, &immediate,
                        makeSingleOpCase(row, allTypes.front(), form,
                                         /*lanesOff=*/false, config)});
  }
}

static std::vector<ProbeCase> trialsFor(mlir::MLIRContext &context,
                                        const Config &config) {
  std::vector<ProbeCase> trials;
  for (const OpRow &row : opTable())
    if (row.hasTypes && row.category != Category::WholeWave &&
        row.runsOn(*config.pipeline.target))
      addTrials(row, context, config, trials);
  return trials;
}

/// The cache only saves time, so it does no harm if it cannot be used.
static std::string cachePath(StringRef key) {
  SmallString<128> path;
  if (!sys::path::cache_directory(path))
    return "";
  sys::path::append(path, "lanefuzz", "probes",
                    utohexstr(xxh3_64bits(key)) + ".json");
  return std::string(path);
}

static std::optional<Probe> readCache(StringRef key) {
  return expectedToOptional(readJson<Probe>(cachePath(key), probeFormat));
}

static void writeCache(StringRef key, const Probe &result) {
  std::string path = cachePath(key);
  if (!path.empty() && !errorToBool(createFolder(sys::path::parent_path(path))))
    consumeError(writeJson(
        path, json::Object{{"format", probeFormat},
                           {"lacking", json::Array(result.supported.lacking)},
                           {"crashes", toObject(result.crashes)},
                           {"crashing_cases", toObject(result.crashingCases)},
                           {"lost", result.lost}}));
}

Expected<Probe> probe(Toolchain &toolchain, const Target &target,
                      Selector selector, ProbeEffort effort) {
  std::optional<std::string> identity = toolchain.identity();
  if (!identity)
    return Probe{linkedOps(target)};
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  PartialConfig flags;
  flags.selector = selector;
  std::vector<ProbeCase> trials = trialsFor(*context, flags.simplest(target));

  std::string forms;
  for (const ProbeCase &trial : trials)
    forms += trial.program.print();
  std::string fullKey = *identity + forms, partialKey = "partial " + fullKey,
              placeKey = toolchain.toolFolder().value_or("") +
                         toolchain.version() + toolchain.mlirVersion() + forms;
  if (std::optional<Probe> cached = readCache(fullKey))
    return *cached;
  if (effort == ProbeEffort::Least && toolchain.isAsNewAsLinked())
    return Probe{linkedOps(target)};
  std::optional<Probe> earlier;
  if (effort != ProbeEffort::Full) {
    if (std::optional<Probe> cached = readCache(partialKey))
      return *cached;
    earlier = readCache(placeKey);
  }

  Expected<Probe> result =
      Prober(toolchain, trials, earlier.value_or(Probe())).run();
  if (result) {
    writeCache(earlier ? partialKey : fullKey, *result);
    writeCache(placeKey, *result);
  }
  return result;
}

} // namespace lanefuzz
