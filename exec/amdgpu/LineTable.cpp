// Asks LLVM's DWARF reader. A damaged table gives no line, and no error.

#include "exec/amdgpu/LineTable.h"

#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;

namespace lanefuzz::gcn {

std::string sourceLineAt(const CodeObject &object, uint64_t offset) {
  const Image::Function *function = object.image.functionAt(offset);
  if (!object.image.hasLineTable || !function)
    return {};
  auto file = expectedToOptional(
      object::ObjectFile::createObjectFile(object.file->getMemBufferRef()));
  if (!file)
    return {};
  std::unique_ptr<DWARFContext> dwarf = DWARFContext::create(
      **file, DWARFContext::ProcessDebugRelocations::Process, nullptr, "",
      consumeError, consumeError);
  DIInliningInfo frames = dwarf->getInliningInfoForAddress(
      {function->address + offset - function->start, function->section},
      {DILineInfoSpecifier::FileLineInfoKind::BaseNameOnly});

  SmallVector<std::string> lines;
  for (unsigned index = 0; index < frames.getNumberOfFrames(); ++index)
    if (const DILineInfo &frame = frames.getFrame(index); frame.Line != 0)
      lines.push_back(frame.FileName + ":" + std::to_string(frame.Line));
  if (lines.size() > 1)
    return lines.front() + ", inlined at " + lines.back();
  return lines.empty() ? "" : lines.front();
}

} // namespace lanefuzz::gcn
