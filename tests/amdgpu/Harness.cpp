// The assembler and the single wave that the emulator's tests share.

#include "tests/amdgpu/Harness.h"

#include "exec/amdgpu/Assembler.h"
#include "exec/amdgpu/RegisterIndexing.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace lanefuzz::gcn {

Target targetNamed(StringRef name) { return *findTarget(name); }

std::string assembleObject(const Target &target, StringRef text) {
  std::string features = "+wavefrontsize" + std::to_string(target.waveSize);
  if (text.contains(".l,") || text.contains(".h,"))
    features += ",+real-true16";
  auto onError = [](const SMDiagnostic &error) {
    ADD_FAILURE() << "does not assemble: " << error.getLineContents().str()
                  << ": " << error.getMessage().str();
  };
  return runAssembler(text, target.chip.name, features, onError).value_or("");
}

std::vector<uint8_t> assemble(const Target &target, StringRef text) {
  std::string bytes = assembleObject(target, text);
  if (bytes.empty())
    return {};
  auto file = cantFail(object::ObjectFile::createObjectFile({bytes, "test"}));
  for (const object::SectionRef &section : file->sections())
    if (section.isText())
      return arrayRefFromStringRef(cantFail(section.getContents()));
  return {};
}

Harness::Harness(const Target &target, const UnverifiedRules &other)
    : decoder(target), launch{.threads = target.waveSize}, state(launch),
      workgroup(state, 0, {target.waveSize, true}, 1024, nullptr),
      assumptions(other), wave(target, workgroup, assumptions, 0) {
  wave.setExec(wave.allLanes());
}

void Harness::run(ArrayRef<uint8_t> code, bool checksWaits) {
  while (!wave.hasEnded && !workgroup.stopped() && !workgroup.hasHazard() &&
         wave.pc < code.size()) {
    Instruction instruction =
        withIndexes(wave, decoder.decode(code.drop_front(wave.pc)));
    ++wave.executed;
    if (checksWaits)
      waits.checkAndExecute(wave, instruction);
    else
      execute(wave, instruction);
  }
}

std::optional<LaunchResult> Harness::finish() {
  if (workgroup.failure)
    state.addFailure(0, *workgroup.failure, /*stops=*/true);
  else if (!wave.hasEnded && !workgroup.hasHazard())
    return std::nullopt;
  return state.finish([](Site) { return CodeLocation(); });
}

} // namespace lanefuzz::gcn
