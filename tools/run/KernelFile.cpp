// The kinds of file that `run` reads, and the target that each says it is for.

#include "tools/run/KernelFile.h"

#include "exec/amdgpu/Emulator.h"
#include "exec/ptx/Interpreter.h"
#include "ir/Context.h"
#include "support/Error.h"
#include "support/Files.h"
#include "tools/Toolchains.h"
#include "tools/UserFile.h"
#include "tools/run/Assembly.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/OffloadBundle.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

static constexpr size_t maxFileBytes = size_t(1) << 30;

static const Target *givenTarget(const Options &options) {
  return options.flags.targets.empty() ? nullptr : options.flags.targets[0];
}

/// --target wins, and the emulator then sees whether the code fits it. `stated`
/// is what the file says, or null.
static Expected<const Target *> chooseTarget(const Options &options,
                                             const Backend &backend,
                                             Expected<const Target *> stated) {
  const Target *given = givenTarget(options);
  if (given && given->backend() == backend) {
    consumeError(stated.takeError());
    return given;
  }
  if (!stated || (*stated && !given))
    return stated;
  SmallVector<StringRef> names;
  for (const Target &target : allTargets())
    if (target.backend() == backend)
      names.push_back(target.name);
  if (given)
    return makeError("it is {0} code, which {1} does not run; its targets are "
                     "{2}",
                     backend.name, given->name, join(names, ", "));
  return makeError("it does not name its target; give --target one of {0}",
                   join(names, ", "));
}

static Expected<KernelFile> fileFor(Expected<const Target *> target,
                                    StringRef binary) {
  if (!target)
    return target.takeError();
  return KernelFile{*target, binary.str()};
}

static Expected<KernelFile> loadElf(StringRef bytes, const Options &options) {
  constexpr size_t machineOffset = offsetof(ELF::Elf64_Ehdr, e_machine);
  if (bytes.size() < sizeof(ELF::Elf64_Ehdr))
    return makeError("it ends inside its ELF header");
  uint16_t machine = support::endian::read16le(bytes.data() + machineOffset);
  if (machine == ELF::EM_CUDA)
    return makeError("it is a cubin, and NVIDIA's machine code is not "
                     "emulated; run the PTX, which `nvcc -ptx` writes");
  if (machine != ELF::EM_AMDGPU)
    return makeError("it is code for a CPU; compile the kernels alone, with "
                     "`--offload-device-only`, or `nvcc -ptx`");
  return fileFor(
      chooseTarget(options, amdgpuBackend, gcn::targetOfCodeObject(bytes)),
      bytes);
}

/// What `hipcc --genco` writes: a code object for each chip.
static Expected<KernelFile> loadBundle(StringRef bytes,
                                       const Options &options) {
  // An uncompressed bundle comes back as it is.
  auto plain = object::CompressedOffloadBundle::decompress(
      *MemoryBuffer::getMemBufferCopy(bytes));
  if (!plain)
    return plain.takeError();
  auto bundle = object::OffloadBundleFatBin::create(**plain, 0, "");
  if (!bundle) {
    consumeError(bundle.takeError());
    return makeError("the offload bundle is truncated or malformed");
  }
  const Target *given = givenTarget(options);
  SmallVector<StringRef> chosen;
  Strings chips;
  for (const object::OffloadBundleEntry &entry : (*bundle)->getEntries()) {
    StringRef id = entry.ID;
    StringRef chip = id.substr(id.find("gfx")).split(':').first;
    if (chip.empty() || is_contained(chips, chip))
      continue;
    chips.push_back(chip.str());
    if (!given || chip == StringRef(given->chip.name))
      chosen.push_back((*plain)->getBuffer().substr(entry.Offset, entry.Size));
  }
  if (chips.empty())
    return makeError("the offload bundle has no code for an AMD GPU");
  if (chosen.size() != 1)
    return makeError("the offload bundle has code for {0}; choose one with "
                     "--target",
                     join(chips, ", "));
  if (!chosen.front().starts_with(ELF::ElfMagic))
    return makeError("the offload bundle holds no machine code; compile it "
                     "without -fgpu-rdc and -emit-llvm");
  return loadElf(chosen.front(), options);
}

static Expected<KernelFile> loadAssembly(StringRef text,
                                         const Options &options) {
  KernelFile file;
  if (Error error = chooseTarget(options, amdgpuBackend, targetOfAssembly(text))
                        .moveInto(file.target))
    return error;
  if (Error error =
          assembleFile(text, *file.target, options).moveInto(file.binary))
    return error;
  return file;
}

static Expected<KernelFile> compile(Toolchain &toolchain,
                                    const CompileRequest &request,
                                    const std::string &kernel, Dim3 threads) {
  Expected<Compilation> result = toolchain.compile(request);
  if (!result)
    return result.takeError();
  if (const std::optional<CompileFailure> &failure = result->failure)
    return makeError("{0} failed: {1}", failure->tool, failure->reason);
  return KernelFile{request.pipeline.target, std::move(result->output), kernel,
                    threads};
}

/// Compiles the case that --kernel names, in the kernel that `lower` shows. The
/// arguments are those of that kernel.
static Expected<KernelFile> compileSource(StringRef path, Options options) {
  options.launch.arguments.clear();
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  auto toolchain = openToolchain(options, /*quiet=*/true);
  if (!toolchain)
    return toolchain.takeError();
  Expected<CaseFile> file =
      loadUserFile(path, options, **toolchain, *context, /*wantsOne=*/true);
  if (!file)
    return file.takeError();
  if (file->functions.empty()) {
    Expected<KernelCase> program = onlyKernelOf(*file);
    if (!program)
      return program.takeError();
    std::string input;
    return compile(**toolchain,
                   requestFor(*program, **toolchain, kinds::binary, input),
                   program->kernel, program->threads);
  }

  const LoadedCase &source = file->functions.front();
  if (source.config.targets.size() != 1)
    return makeError("a run is for one target; choose it with --target");
  Case program = source.in(source.config.simplest(*source.config.targets[0]));
  if (Error error = program.checkSupported())
    return error;
  KernelModule module = (*toolchain)->wrap({&program});
  return compile(**toolchain, {module.text, program.config.pipeline},
                 module.kernels.front(), program.config.threads);
}

static std::string decodeText(StringRef bytes) {
  ArrayRef<char> letters(bytes.data(), bytes.size());
  if (std::string text;
      hasUTF16ByteOrderMark(letters) && convertUTF16ToUTF8String(letters, text))
    return text;
  bytes.consume_front("\xef\xbb\xbf");
  return bytes.str();
}

static bool hasDirective(StringRef text, StringRef directive) {
  return any_of(split(text, '\n'), [&](StringRef line) {
    return line.ltrim().starts_with(directive);
  });
}

/// Gives nothing for a file that is to be compiled.
static std::optional<Expected<KernelFile>>
loadCompiled(StringRef bytes, StringRef extension, const Options &options) {
  if (bytes.empty())
    return makeError("it is empty");
  if (bytes.starts_with(ELF::ElfMagic))
    return loadElf(bytes, options);
  file_magic magic = identify_magic(bytes);
  if (magic == file_magic::offload_bundle ||
      magic == file_magic::offload_bundle_compressed)
    return loadBundle(bytes, options);
  if (magic == file_magic::spirv_object)
    return fileFor(chooseTarget(options, spirvBackend, nullptr), bytes);
  if (is_contained({".hsaco", ".co", ".o", ".spv"}, extension))
    return makeError("it is no code object, offload bundle or SPIR-V binary");

  // clang names its PTX .s too.
  std::string text = decodeText(bytes);
  if (extension == ".ptx" || hasDirective(text, ".address_size"))
    return fileFor(chooseTarget(options, nvptxBackend, ptx::targetOfPtx(text)),
                   text);
  if (extension == ".s" || hasDirective(text, ".amdhsa_kernel"))
    return loadAssembly(text, options);
  return std::nullopt;
}

Expected<KernelFile> loadKernelFile(const Options &options) {
  if (options.flags.targets.size() > 1)
    return makeError("a run is for one target, and --target names {0}",
                     options.flags.targets.size());
  const std::string &path = options.files.front();
  if (sys::fs::is_directory(path))
    return compileSource(path, options);
  Expected<std::string> bytes = readFileUpTo(path, maxFileBytes);
  if (!bytes)
    return createFileError(path, bytes.takeError());
  if (bytes->size() > maxFileBytes)
    return makeError("'{0}': it is larger than 1 GiB", path);

  std::optional<Expected<KernelFile>> file =
      loadCompiled(*bytes, sys::path::extension(path).lower(), options);
  if (!file && !sys::fs::is_regular_file(path))
    return makeError(
        "`run` reads only compiled code from a pipe; save the case "
        "in a file");
  if (!file)
    return compileSource(path, options);
  if (!*file)
    return createFileError(path, file->takeError());
  return std::move(*file);
}

} // namespace lanefuzz
