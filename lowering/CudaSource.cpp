// Finds clang, ROCm and CUDA, and puts the command together.

#include "lowering/CudaSource.h"

#include "launch/ChipFeature.h"
#include "lowering/ClangCommands.h"
#include "lowering/Tool.h"
#include "support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace lanefuzz {

static Expected<std::string> clangOf(const Toolchain &toolchain) {
  for (const std::string &folder :
       {toolchain.toolFolder().value_or(""), std::string(LANEFUZZ_LLVM_TOOLS)})
    if (std::optional<std::string> name =
            folder.empty() ? std::nullopt : findClang(folder))
      return folder + "/" + *name;
  return makeError("HIP and CUDA source needs clang; install clang-{0}, or "
                   "name a toolchain that has one",
                   LLVM_VERSION_MAJOR);
}

static Expected<Strings> cudaArguments(const Target &target) {
  SmallString<128> root(sys::Process::GetEnv("CUDA_PATH").value_or(""));
  if (ErrorOr<std::string> nvcc = sys::findProgramByName("nvcc");
      root.empty() && nvcc && !sys::fs::real_path(*nvcc, root))
    root = sys::path::parent_path(sys::path::parent_path(root)).str();
  if (root.empty())
    return makeError("CUDA source needs the CUDA toolkit; put nvcc on the "
                     "PATH, or set CUDA_PATH");
  return Strings{"-x", "cuda", formatv("--cuda-gpu-arch={0}", target.chip.name),
                 formatv("--cuda-path={0}", root),
                 formatv("-I{0}/include/cccl", root)};
}

/// A ROCm that is older than the chip has neither its device library nor its
/// macros. The chip then borrows those of the newest chip of its kind that ROCm
/// 5 has.
static Strings argumentsForOlderRocm(const Target &target, StringRef libraries,
                                     StringRef clang) {
  bool isRdna = target.has(ChipFeature::Wave32);
  std::string resources =
      runTool({clang.str(), "-print-resource-dir"}, "", {}).output;
  Strings arguments = {"-nogpulib",
                       "-nogpuinc",
                       "-isystem",
                       StringRef(resources).trim().str() +
                           "/include/cuda_wrappers",
                       "-include",
                       "__clang_hip_runtime_wrapper.h",
                       "-D__HIP_PLATFORM_AMD__",
                       "-D__AMDGCN_WAVEFRONT_SIZE=" + utostr(target.waveSize),
                       "-D__llvm_amdgcn_rcp_f16=__builtin_amdgcn_rcph",
                       "-D__llvm_amdgcn_rcp_2f16(x)=(x)"};
  if (isRdna)
    arguments.push_back("-D__gfx1030__");
  for (StringRef library :
       {"hip", "ocml", "ockl", "oclc_daz_opt_off", "oclc_unsafe_math_off",
        "oclc_finite_only_off", "oclc_correctly_rounded_sqrt_on",
        "oclc_abi_version_500",
        target.waveSize == 64 ? "oclc_wavefrontsize64_on"
                              : "oclc_wavefrontsize64_off",
        isRdna ? "oclc_isa_version_1030" : "oclc_isa_version_940"})
    append_values(arguments, "-Xclang", "-mlink-builtin-bitcode", "-Xclang",
                  (libraries + "/" + library + ".bc").str());
  return arguments;
}

static Expected<Strings> hipArguments(const Target &target, StringRef clang) {
  Strings arguments = {"-x", "hip",
                       formatv("--offload-arch={0}", target.chip.name)};
  if (target.waveSize == 64)
    arguments.push_back("-mwavefrontsize64");
  std::string rocm = sys::Process::GetEnv("ROCM_PATH").value_or("/opt/rocm");
  for (const std::string &root :
       Strings{rocm, "/usr/lib/x86_64-linux-gnu", "/usr/lib"}) {
    std::string libraries = root + "/amdgcn/bitcode";
    if (!sys::fs::exists(libraries + "/ockl.bc"))
      continue;
    StringRef version = target.chip.name.substr(std::strlen("gfx"));
    if (!sys::fs::exists(libraries + "/oclc_isa_version_" + version + ".bc"))
      append_range(arguments, argumentsForOlderRocm(target, libraries, clang));
    else
      append_values(arguments, "--rocm-device-lib-path=" + libraries,
                    "--rocm-path=" + (root == rocm ? rocm : "/usr"));
    break;
  }
  // Otherwise clang looks for ROCm itself, and says what is missing.
  return arguments;
}

Expected<std::string> compileCudaSource(StringRef path, const Target &target,
                                        const Toolchain &toolchain,
                                        const Strings &userArguments) {
  Strings command(1), own;
  if (Error error = clangOf(toolchain).moveInto(command.front()))
    return error;
  if (Error error = (target.backend().driverApi == DriverApi::Cuda
                         ? cudaArguments(target)
                         : hipArguments(target, command.front()))
                        .moveInto(own))
    return error;
  append_range(command, own);
  append_values(command, "--cuda-device-only", "-std=c++17", "-O3", "-Xclang",
                "-disable-llvm-passes", "-fno-discard-value-names", "-w", "-S",
                "-emit-llvm", "-o", "-");
  append_range(command, userArguments);
  command.push_back(path.starts_with("-") ? "./" + path.str() : path.str());

  ToolRun run = runTool(command, "", {.seconds = 600});
  if (!run.succeeded())
    return makeError("{0}: error: clang cannot compile it for {1}; --clang-arg "
                     "gives it options:\n{2}",
                     path, target.name, StringRef(run.exitInfo.output).rtrim());
  return run.output;
}

} // namespace lanefuzz
