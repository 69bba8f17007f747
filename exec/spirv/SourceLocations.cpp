// Finds a statement in the disassembly, and its source line in OpLine or in
// NonSemantic.Shader.DebugInfo.100.

#include "exec/spirv/SourceLocations.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

using namespace llvm;

namespace lanefuzz::spvm {

static std::string formatLine(const Module &module, Id file, uint64_t line) {
  auto name = module.strings.find(file);
  return name == module.strings.end()
             ? ""
             : name->second + ":" + std::to_string(line);
}

static std::string debugLineOf(const Module &module, const Statement &marker) {
  const Statement &source = module.definition(marker.operands[0].value);
  std::optional<uint64_t> line = module.constant(marker.operands[1].value);
  if (source.debugOpcode != NonSemanticShaderDebugInfo100DebugSource || !line)
    return "";
  return formatLine(module, source.operands[0].value, *line);
}

/// A line holds until the next one, or until the end of its block.
static std::string sourceOf(const Module &module, size_t index) {
  for (const Statement &earlier :
       reverse(ArrayRef(module.statements).take_front(index))) {
    if (earlier.opcode == Op::OpLine)
      return formatLine(module, earlier.operands[0].value,
                        earlier.operands[1].value);
    if (earlier.debugOpcode == NonSemanticShaderDebugInfo100DebugLine)
      return debugLineOf(module, earlier);
    if (is_contained({Op::OpNoLine, Op::OpLabel}, earlier.opcode) ||
        earlier.debugOpcode == NonSemanticShaderDebugInfo100DebugNoLine)
      break;
  }
  return "";
}

CodeLocation Locations::describe(size_t index) {
  if (!disassembly)
    spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6)
        .Disassemble(module.words, &disassembly.emplace(),
                     SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES |
                         SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET);
  const Statement &statement = module.statements[index];
  std::string instruction = nameOf(statement);
  // The strings of the module, which could hold such a comment, come earlier.
  StringRef text = *disassembly;
  size_t comment = text.rfind(formatv("; {0:x8}", statement.offset).str());
  if (comment != StringRef::npos)
    instruction = text.take_front(comment).rsplit('\n').second.trim();
  return {instruction, formatv("offset {0:x}", statement.offset),
          sourceOf(module, index)};
}

} // namespace lanefuzz::spvm
