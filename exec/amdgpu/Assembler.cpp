// Sets up LLVM's MC layer for one run of its assembler.

#include "exec/amdgpu/Assembler.h"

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
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

namespace lanefuzz::gcn {

template <typename T>
static std::unique_ptr<T> own(T *pointer) {
  return std::unique_ptr<T>(pointer);
}

std::optional<std::string>
runAssembler(StringRef text, StringRef chip, StringRef features,
             function_ref<void(const SMDiagnostic &)> onError) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmParser();
  Triple triple("amdgcn-amd-amdhsa");
  std::string error;
  const llvm::Target &mc = *TargetRegistry::lookupTarget(triple, error);

  SourceMgr sources;
  sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(text), SMLoc());
  SourceMgr::DiagHandlerTy handler = [](const SMDiagnostic &diagnostic,
                                        void *listener) {
    if (diagnostic.getKind() == SourceMgr::DK_Error)
      (*static_cast<decltype(onError) *>(listener))(diagnostic);
  };
  sources.setDiagHandler(handler, &onError);
  MCTargetOptions options;
  auto registers = own(mc.createMCRegInfo(triple));
  auto instructions = own(mc.createMCInstrInfo());
  auto syntax = own(mc.createMCAsmInfo(*registers, triple, options));
  auto subtarget = own(mc.createMCSubtargetInfo(triple, chip, features));
  MCContext context(triple, syntax.get(), registers.get(), subtarget.get(),
                    &sources, &options);
  context.setDiagnosticHandler([&](const SMDiagnostic &diagnostic, auto &&...) {
    handler(diagnostic, &onError);
  });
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
  if (parser->Run(/*NoInitialTextSection=*/false))
    return std::nullopt;
  return std::string(bytes);
}

} // namespace lanefuzz::gcn
