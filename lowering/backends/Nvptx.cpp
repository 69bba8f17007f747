// The descriptor of the NVPTX backend.

#include "exec/ptx/Interpreter.h"
#include "ir/LlvmConventions.h"
#include "ir/OpTable.h"
#include "lowering/backends/Descriptor.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lanefuzz {
namespace {

class Nvptx : public BackendDescriptor {
public:
  Nvptx() {
    conversionPass = "convert-gpu-to-nvvm";
    codegenTests = "NVPTX";
    conversionTests = "GPUToNVVM";
  }

  Value buildBallot(OpBuilder &builder, Value predicate,
                    Type type) const override {
    Location location = builder.getUnknownLoc();
    Type i32 = builder.getI32Type();
    Value all = arith::ConstantIntOp::create(builder, location, i32, -1);
    Value mask = rowNamed("nvvm.vote.sync ballot")
                     .build(builder, {all, predicate}, i32)
                     ->getResult(0);
    return type == i32 ? mask
                       : arith::ExtUIOp::create(builder, location, type, mask);
  }

  Strings triples(const Target &target) const override {
    return {tripleOf(target).str()};
  }

  Strings conversionOptions(const Target &) const override {
    return {"has-redux=true"};
  }

  std::optional<std::string>
  reductionOptions(const Pipeline &pipeline) const override {
    if (pipeline.nativeReductions)
      return std::nullopt;
    return "expand-to-shuffles";
  }

  void addSteps(Recipe &recipe, const Pipeline &pipeline) const override {
    // The variant of the chip with its own instructions, such as sm_90a.
    if (llvm::is_contained(pipeline.llcArgs, "-mcpu=" + recipe.cpu + "a"))
      recipe.cpu += 'a';
    addLlvmSteps(recipe, pipeline, Language::Ptx, "kernel.ptx");
    recipe.steps.push_back({.action = Action::CheckPtx,
                            .tool = "ptxas",
                            .arguments = {"-O0", "--gpu-name", recipe.cpu},
                            .reads = kinds::assembly,
                            .writes = kinds::binary,
                            .language = Language::Ptx,
                            .file = "kernel.ptx",
                            .chargedTo = "llc",
                            .isVendorTool = true,
                            .isCheck = true});
  }

  llvm::Expected<std::unique_ptr<Executor>>
  createEmulator(const Target &target, StringRef binary) const override {
    return ptx::createInterpreter(target, binary);
  }

  std::pair<size_t, size_t> countOpcodes(const Target &) const override {
    auto [known, total] = ptx::instructionCoverage();
    return {known, total};
  }

  CodeDigests digestKernels(StringRef binary) const override {
    return digestPtx(binary);
  }

  std::optional<std::string> findDamage(StringRef binary) const override {
    if (binary.contains('}') && binary.count('{') == binary.count('}'))
      return std::nullopt;
    return "the PTX ends inside a kernel, or before one";
  }
};

} // namespace

const BackendDescriptor &nvptxDescriptor() {
  static const Nvptx descriptor;
  return descriptor;
}

} // namespace lanefuzz
