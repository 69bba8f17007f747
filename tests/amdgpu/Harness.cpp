// The assembler and the single wave that the emulator's tests share.

#include "tests/amdgpu/Harness.h"

#include "exec/amdgpu/Indexing.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace lanefuzz::gcn {

Target targetNamed(StringRef name) { return *findTarget(name); }

template <typename T>
static std::unique_ptr<T> own(T *pointer) {
  return std::unique_ptr<T>(pointer);
}

std::string assembleObject(const Target &target, StringRef text) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmParser();
  Triple triple("amdgcn-amd-amdhsa");
  std::string error;
  const llvm::Target &mc = *TargetRegistry::lookupTarget(triple, error);

  SourceMgr sources;
  sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(text), SMLoc());
  MCTargetOptions options;
  auto registers = own(mc.createMCRegInfo(triple));
  auto instructions = own(mc.createMCInstrInfo());
  auto syntax = own(mc.createMCAsmInfo(*registers, triple, options));
  auto subtarget = own(mc.createMCSubtargetInfo(
      triple, target.chip.name,
      "+wavefrontsize" + std::to_string(target.waveSize) +
          (text.contains(".l,") || text.contains(".h,") ? ",+real-true16"
                                                        : "")));
  MCContext context(triple, syntax.get(), registers.get(), subtarget.get(),
                    &sources);
  auto sections = own(mc.createMCObjectFileInfo(context, /*PIC=*/true));
  context.setObjectFileInfo(sections.get());

  SmallString<0> bytes;
  raw_svector_ostream stream(bytes);
  auto backend = own(mc.createMCAsmBackend(*subtarget, *registers, options));
  auto writer = backend->createObjectWriter(stream);
  auto streamer = own(mc.createMCObjectStreamer(
      triple, context, std::move(backend), std::move(writer),
      own(mc.createMCCodeEmitter(*instructions, context)), *subtarget));
  auto parser = own(createMCAsmParser(sources, context, *streamer, *syntax));
  auto targetParser =
      own(mc.createMCAsmParser(*subtarget, *parser, *instructions, options));
  parser->setTargetParser(*targetParser);
  if (parser->Run(/*NoInitialTextSection=*/false)) {
    ADD_FAILURE() << "does not assemble: " << text.take_front(200).str();
    return {};
  }
  return std::string(bytes);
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
