// Compiles a batch on each side, and compares the digests of its kernels.

#include "campaign/ChangedCode.h"

using namespace llvm;

namespace lanefuzz {

static Case withoutPass(const Case &program, const std::string &pass) {
  Case copy = program.clone();
  Pipeline &pipeline = copy.config.pipeline;
  if (is_contained(optionalPasses(), pass))
    std::erase(pipeline.passes, pass);
  else
    for (Strings *arguments : {&pipeline.optArgs, &pipeline.llcArgs})
      arguments->push_back("-opt-disable=" + pass);
  return copy;
}

Expected<std::vector<ComparedProgram>>
findChanges(ArrayRef<Case> programs, Oracle &oracle, Oracle *baseline,
            const std::optional<std::string> &pass, bool verify) {
  std::vector<CompiledCase> here, there, skipped;
  if (Error error = oracle.compile(programs, verify).moveInto(here))
    return error;
  if (baseline)
    if (Error error = baseline->compile(programs, verify).moveInto(there))
      return error;
  if (pass) {
    std::vector<Case> copies;
    for (const Case &program : programs)
      copies.push_back(withoutPass(program, *pass));
    if (Error error = oracle.compile(copies, verify).moveInto(skipped))
      return error;
  }

  std::vector<ComparedProgram> all(programs.size());
  for (auto [index, program, compared] : enumerate(programs, all)) {
    compared.digest = here[index].digest;
    compared.isChanged =
        compared.digest != (baseline ? there : skipped)[index].digest;
    compared.isWanted = compared.isChanged && here[index].emulator &&
                        (!pass || compared.digest != skipped[index].digest);
    if (baseline && !compared.isChanged)
      continue;
    compared.outcome = oracle.run(program, here[index]);
    if (baseline)
      compared.onBaseline = baseline->run(program, there[index]);
  }
  return all;
}

Expected<std::set<std::string>> optionalPassesOf(Toolchain &toolchain,
                                                 const Case &program) {
  std::set<std::string> names(optionalPasses().begin(), optionalPasses().end());
  Pipeline pipeline = program.config.pipeline;
  if (!pipeline.target->backend().usesLlvm)
    return names;
  pipeline.opt = 3;
  pipeline.optArgs = pipeline.llcArgs = {passLimitOption(-1)};
  KernelModule module = toolchain.wrap(&program);
  for (IrKind to : {kinds::optimized, kinds::assembly}) {
    Expected<Compilation> compiled =
        toolchain.compile({module.text, pipeline, kinds::kernels, to});
    if (!compiled)
      return compiled.takeError();
    names.insert(compiled->passes.begin(), compiled->passes.end());
  }
  return names;
}

} // namespace lanefuzz
