// The descriptor of the AMDGPU backend.

#include "exec/amdgpu/Emulator.h"
#include "exec/amdgpu/Mnemonics.h"
#include "ir/LlvmConventions.h"
#include "ir/OpTable.h"
#include "launch/ChipFeature.h"
#include "lowering/Lld.h"
#include "lowering/backends/Descriptor.h"

#include "mlir/Parser/Parser.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lanefuzz {
namespace {

class Amdgpu : public BackendDescriptor {
public:
  Amdgpu() {
    conversionPass = "convert-gpu-to-rocdl";
    codegenTests = "AMDGPU";
    conversionTests = "GPUToROCDL";
  }

  void annotateKernel(gpu::GPUFuncOp kernel, unsigned threads) const override {
    // MLIR limits a kernel of unknown size to 256 threads, unless it is told.
    if (threads > 256 && !kernel.getKnownBlockSize())
      kernel->setAttr("rocdl.max_flat_work_group_size",
                      Builder(kernel).getI32IntegerAttr(maxThreads));
    // Without this, a kernel at O0 asks HIP for a hostcall buffer, which needs
    // PCIe atomics. MLIR reads the first name up to 22, and trunk the second.
    for (StringRef attribute : {"passthrough", "llvm.passthrough"})
      kernel->setAttr(attribute, Builder(kernel).getStrArrayAttr(
                                     {"amdgpu-no-hostcall-ptr"}));
  }

  /// For `gpu.subgroup_id`, MLIR asks ROCm's device library for the size of a
  /// workgroup that it does not know. The dispatch packet has that too.
  void annotateModule(ModuleOp module, const Target &) const override {
    auto kernels = *module.getOps<gpu::GPUModuleOp>().begin();
    WalkResult asks = kernels.walk([](gpu::SubgroupIdOp op) {
      return op->getParentOfType<gpu::GPUFuncOp>().getKnownBlockSize()
                 ? WalkResult::advance()
                 : WalkResult::interrupt();
    });
    if (!asks.wasInterrupted())
      return;
    module.getContext()->getOrLoadDialect("llvm");
    std::ignore = parseSourceString(
        R"(
      llvm.func internal @__ockl_get_local_size(%axis: i32) -> i64 {
        %packet = llvm.call_intrinsic "llvm.amdgcn.dispatch.ptr"()
            : () -> !llvm.ptr<4>
        %sizes = llvm.getelementptr %packet[2]
            : (!llvm.ptr<4>) -> !llvm.ptr<4>, i16
        %at = llvm.getelementptr %sizes[%axis]
            : (!llvm.ptr<4>, i32) -> !llvm.ptr<4>, i16
        %size = llvm.load %at : !llvm.ptr<4> -> i16
        %wide = llvm.zext %size : i16 to i64
        llvm.return %wide : i64
      })",
        kernels.getBody(),
        ParserConfig(module.getContext(), /*verifyAfterParse=*/false));
  }

  Value buildBallot(OpBuilder &builder, Value predicate,
                    Type type) const override {
    return rowNamed("rocdl.ballot i64")
        .build(builder, predicate, type)
        ->getResult(0);
  }

  /// gfx90a is amdgpu9.0a.
  Strings triples(const Target &target) const override {
    StringRef version = target.chip.name.substr(std::strlen("gfx"));
    return {llvm::formatv("amdgpu{0}.{1}-amd-amdhsa", version.drop_back(2),
                          version.take_back(2)),
            tripleOf(target).str()};
  }

  Strings conversionOptions(const Target &target) const override {
    std::string_view chip = target.chip.name;
    return {llvm::formatv("arch={0} wavesize={1}", chip, target.waveSize),
            llvm::formatv("arch={0}", chip),
            llvm::formatv("chipset={0}", chip)};
  }

  std::optional<std::string>
  reductionOptions(const Pipeline &pipeline) const override {
    std::string options = "expand-to-shuffles";
    if (pipeline.nativeReductions)
      options.append(" target=").append(pipeline.target->chip.name);
    return options;
  }

  void addSteps(Recipe &recipe, const Pipeline &pipeline) const override;
  Strings formsToRefuse() const override;

  llvm::Expected<std::unique_ptr<Executor>>
  createEmulator(const Target &target, StringRef binary) const override {
    return gcn::createEmulator(target, binary);
  }

  std::pair<size_t, size_t> countOpcodes(const Target &target) const override {
    std::map<std::string, bool> all = gcn::listMnemonics(target);
    return {llvm::count(llvm::make_second_range(all), true), all.size()};
  }

  CodeDigests digestKernels(StringRef binary) const override {
    return digestCodeObject(binary);
  }

  std::optional<std::string> findDamage(StringRef binary) const override;

  llvm::Expected<std::string> linkForDevice(StringRef binary) const override {
    return linkCodeObject(binary);
  }
};

} // namespace

void Amdgpu::addSteps(Recipe &recipe, const Pipeline &pipeline) const {
  const Target &target = *pipeline.target;
  if (target.has(ChipFeature::Wave32) && target.waveSize == 64)
    recipe.features = "+wavefrontsize64";
  addLlvmSteps(recipe, pipeline, Language::Amdgpu, "kernel.s");

  CompileStep emitObject = recipe.steps.back();
  emitObject.action = Action::EmitObject;
  emitObject.arguments.push_back("-filetype=obj");
  emitObject.writes = kinds::binary;
  emitObject.language = Language::Binary;
  emitObject.file = "kernel.o";
  emitObject.verifiedVia = kinds::assembly;
  recipe.steps.push_back(std::move(emitObject));

  Strings arguments = {"-triple=" + recipe.triple, "-mcpu=" + recipe.cpu,
                       "-filetype=obj"};
  if (!recipe.features.empty())
    arguments.push_back("-mattr=" + recipe.features);
  // The assembly names the features that llc was given.
  llvm::copy_if(pipeline.llcArgs, std::back_inserter(arguments),
                [](StringRef each) { return each.starts_with("-mattr="); });
  recipe.steps.push_back({.action = Action::Assemble,
                          .tool = "llvm-mc",
                          .arguments = std::move(arguments),
                          .reads = kinds::assembly,
                          .writes = kinds::binary,
                          .language = Language::Binary,
                          .file = "kernel.o",
                          .chargedTo = "llc"});
}

std::optional<std::string> Amdgpu::findDamage(StringRef binary) const {
  // The ELF reader needs its input aligned.
  auto copy = llvm::MemoryBuffer::getMemBufferCopy(binary);
  auto file = llvm::object::ObjectFile::createELFObjectFile(*copy);
  auto isUnreadable = [](const llvm::object::SectionRef &section) {
    return errorToBool(section.getContents().takeError());
  };
  if (errorToBool(file.takeError()) ||
      llvm::any_of((*file)->sections(), isUnreadable))
    return "it is truncated, or not an ELF file";
  return std::nullopt;
}

Strings Amdgpu::formsToRefuse() const {
  Strings forms;
  for (unsigned bits : oddBallotWidths)
    forms.push_back(llvm::formatv("rocdl.ballot %p : i{0}", bits));
  for (StringRef pattern :
       {"row_shl(0 : i32)", "row_shr(16 : i32)", "row_ror(-1 : i32)", "row_shl",
        "quad_perm([0 : i32, 1 : i32, 2 : i32, 4 : i32])",
        "quad_perm([0 : i32])", "quad_perm(1 : i32)",
        "row_mirror {row_mask = 16 : i32}",
        "row_mirror {bank_mask = -1 : i32}"})
    forms.push_back(llvm::formatv("amdgpu.dpp %x %x {0} : i32", pattern));
  for (unsigned control : {0x100, 0x131, 0x170, 0x200})
    forms.push_back(llvm::formatv(
        "rocdl.update.dpp %x, %x with {0}, 15, 15, false : i32", control));
  return forms;
}

const BackendDescriptor &amdgpuDescriptor() {
  static const Amdgpu descriptor;
  return descriptor;
}

} // namespace lanefuzz
