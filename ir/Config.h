// A configuration: all that decides, beside the program, what is compiled and
// run. It is saved with a case as the module attribute `lanefuzz.config`.

#ifndef LANEFUZZ_IR_CONFIG_H
#define LANEFUZZ_IR_CONFIG_H

#include "launch/Target.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

#include <optional>
#include <string>
#include <vector>

namespace lanefuzz {

inline constexpr llvm::StringLiteral configAttrName = "lanefuzz.config";
/// The version of the case format. It covers the inputs that a seed gives.
inline constexpr int64_t caseFormat = 1;
inline constexpr unsigned maxThreads = 1024;

enum class Selector { Dag, Global };

llvm::StringRef selectorName(Selector selector);
std::optional<Selector> parseSelector(llvm::StringRef name);

using Strings = std::vector<std::string>;

/// The MLIR passes that a correct program can do with or without.
const Strings &optionalPasses();
/// As the last of the optional passes, it reverses the order of the
/// conversions. SPIR-V needs its control flow structured.
inline constexpr const char *branchesFirstPass = "convert-scf-to-cf";

/// How to compile. Cases with the same pipeline can share a module.
struct Pipeline {
  const Target *target = nullptr;
  unsigned opt = 2;
  Selector selector = Selector::Dag;
  /// Optional passes, run ahead of the conversions.
  Strings passes;
  /// The user's own arguments for mlir-opt, opt and llc.
  Strings mlirArgs, optArgs, llcArgs;
  /// Whether `gpu.subgroup_reduce` becomes DPP or `redux`, and not shuffles.
  bool nativeReductions = false;

  bool operator==(const Pipeline &) const = default;

  bool hasUserArguments() const {
    return !mlirArgs.empty() || !optArgs.empty() || !llcArgs.empty();
  }
};

struct Config {
  Pipeline pipeline;
  unsigned threads = 0;
  /// The source of the inputs that are not pinned.
  uint64_t seed = 0;
  /// Whether the compiler is told the number of threads.
  bool knownSize = true;

  bool operator==(const Config &) const = default;

  /// Such as "gfx942 O2 dag 64 threads".
  std::string describe() const;
};

/// What a file or the flags say of the configuration. The rest is left open.
struct PartialConfig {
  std::vector<const Target *> targets;
  std::optional<unsigned> opt;
  std::optional<Selector> selector;
  std::optional<Strings> passes;
  std::optional<Strings> mlirArgs, optArgs, llcArgs;
  std::optional<unsigned> threads;
  std::optional<uint64_t> seed;
  std::optional<bool> nativeReductions, knownSize;

  bool operator==(const PartialConfig &) const = default;

  bool hasUserArguments() const { return mlirArgs || optArgs || llcArgs; }

  /// Takes from `other` what this leaves open.
  PartialConfig orElse(const PartialConfig &other) const;
  /// Takes from `defaults`, the target too, what this leaves open.
  Config complete(Config defaults) const;

  /// The named targets, or all if there are none.
  std::vector<const Target *> targetsOrAll() const;
  /// O2, SelectionDAG, no optional passes and one wave, unless stated.
  Config simplest(const Target &target) const;
  /// Configurations that take each choice that is left open, the simplest
  /// first.
  std::vector<Config> expand(const Target &target) const;
};

mlir::DictionaryAttr toAttribute(const Config &config,
                                 mlir::MLIRContext *context);
llvm::Expected<PartialConfig> parseConfig(mlir::Attribute attribute);

llvm::json::Value toJSON(const Config &config);
llvm::json::Value toJSON(const PartialConfig &config);
bool fromJSON(const llvm::json::Value &value, PartialConfig &config,
              llvm::json::Path path);
bool fromJSON(const llvm::json::Value &value, Config &config,
              llvm::json::Path path);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_CONFIG_H
