// Draws a program again while steering or a focus rejects it.

#include "campaign/GeneratedSources.h"

#include "ir/OpTable.h"
#include "lowering/GpuKernel.h"
#include "support/Error.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

/// Another program for the same number. It keeps the pipeline, so that it can
/// still be compiled with its neighbours.
static PartialConfig flagsToRedraw(PartialConfig flags,
                                   const Pipeline &pipeline, unsigned attempt) {
  flags.seed = Random{flags.seed.value_or(0), attempt}.below(UINT64_MAX);
  flags.opt = pipeline.opt;
  flags.selector = pipeline.selector;
  flags.passes = pipeline.passes;
  flags.nativeReductions = pipeline.nativeReductions;
  return flags;
}

ProgramSource generatedPrograms(const PartialConfig &flags,
                                const SupportedOpsSource &supportedOps,
                                Steering *steering,
                                std::vector<const OpRow *> focus) {
  unsigned maxAttempts = focus.empty() ? 64 : 1000;
  auto isWanted = [=](const Case &program) {
    return (focus.empty() || any_of(rowsUsedBy(program),
                                    [&](const OpRow *row) {
                                      return is_contained(focus, row);
                                    })) &&
           !(steering && steering->removes(program));
  };
  std::string source = "fuzz";
  for (const OpRow *row : focus)
    source += " --focus " + row->name();
  return {source, [=](mlir::MLIRContext &context, const Target &target,
                      uint64_t number) {
            Case program =
                generateCase(context, flags, target, number, supportedOps);
            StringRef name = program.function().getName();
            for (unsigned attempt = 1;
                 attempt < maxAttempts && !isWanted(program); ++attempt) {
              program = generateCase(
                  context,
                  flagsToRedraw(flags, program.config.pipeline, attempt),
                  target, number, supportedOps);
              program.function().setName(name);
            }
            return program;
          }};
}

static KernelCase withReferenceIr(KernelCase program,
                                  mlir::MLIRContext &context) {
  if (Error error = setGpuKernel(program, *parseGpuKernel(program, context)))
    internalError("a generated kernel is unsupported: " +
                  toString(std::move(error)) + "\n" + program.mlir);
  return program;
}

KernelSource generatedKernels(const PartialKernelConfig &flags,
                              const KernelSupport &support, Steering *steering,
                              unsigned gpuFuncs) {
  std::string name = gpuFuncs == 100 ? "fuzz --ir gpu" : "fuzz --ir llvm";
  return {
      flags.runsOpt == false ? name + " --no-opt" : name,
      [=](mlir::MLIRContext &context, const Target &target, uint64_t number) {
        for (unsigned attempt = 0;; ++attempt) {
          Random random = {flags.config.seed.value_or(0),
                           xxh3_64bits(target.name), number, attempt};
          KernelCase program =
              random.percent(gpuFuncs)
                  ? withReferenceIr(generateGpuKernel(context, flags, target,
                                                      number, attempt),
                                    context)
                  : generateKernel(context, flags, target, number, support,
                                   attempt);
          if (!steering || !steering->removes(program))
            return program;
        }
      }};
}

} // namespace lanefuzz
