// Leaves out of each hash what depends on a kernel's place in its module.

#include "lowering/backends/CodeDigests.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/spirv.hpp11>

using namespace llvm;

namespace lanefuzz {

/// The instructions, and the descriptor.
CodeDigests digestCodeObject(StringRef binary) {
  CodeDigests digests;
  auto aligned = MemoryBuffer::getMemBufferCopy(binary);
  auto file =
      expectedToOptional(object::ObjectFile::createELFObjectFile(*aligned));
  if (!file)
    return digests;
  for (object::ELFSymbolRef symbol : (*file)->symbols()) {
    auto name = expectedToOptional(symbol.getName());
    auto section = expectedToOptional(symbol.getSection());
    auto address = expectedToOptional(symbol.getValue());
    if (!name || !address || !section || *section == (*file)->section_end())
      continue;
    StringRef bytes =
        expectedToOptional((*section)->getContents()).value_or("");
    name->consume_back(".kd");
    digests[*name] ^= xxh3_64bits(
        bytes.substr(*address - (*section)->getAddress(), symbol.getSize()));
  }
  return digests;
}

CodeDigests digestPtx(StringRef text) {
  static const Regex functionNumber("(__BB|__local_depot)[0-9]+");
  CodeDigests digests;
  StringRef kernel;
  for (StringRef line : split(text, '\n')) {
    line = line.split("//").first.rtrim();
    if (line.contains(".entry "))
      kernel = line.split(".entry ").second.split('(').first;
    if (kernel.empty() || line.empty())
      continue;
    std::string plain = line.str();
    while (line.contains("__") && functionNumber.match(plain))
      plain = functionNumber.sub("\\1", plain);
    digests[kernel] = xxh3_64bits(utostr(digests[kernel]) + plain);
    if (line == "}")
      kernel = "";
  }
  return digests;
}

/// An id outside functions stands for its definition and its decorations. One
/// inside a function is numbered by its first mention.
CodeDigests digestSpirv(StringRef binary) {
  std::vector<uint32_t> words(binary.size() / sizeof(uint32_t));
  std::memcpy(words.data(), binary.data(), words.size() * sizeof(uint32_t));
  DenseMap<uint32_t, uint64_t> globals, locals, decorations;
  DenseMap<uint32_t, std::string> entryPoints;
  CodeDigests digests;
  uint64_t *digest = nullptr;
  bool inFunction = false;

  auto add = [&](const spv_parsed_instruction_t &instruction) {
    auto opcode = spv::Op(instruction.opcode);
    ArrayRef own(instruction.words, instruction.num_words);
    if (opcode == spv::Op::OpEntryPoint)
      entryPoints[own[2]] = reinterpret_cast<const char *>(&own[3]);
    if (opcode == spv::Op::OpFunction) {
      inFunction = true;
      locals.clear();
      digest = &digests[entryPoints.lookup(instruction.result_id)];
    }
    SmallVector<uint64_t> parts(own.begin(), own.end());
    for (const spv_parsed_operand_t &operand :
         ArrayRef(instruction.operands, instruction.num_operands)) {
      uint32_t id = own[operand.offset];
      if (is_contained({SPV_OPERAND_TYPE_ID, SPV_OPERAND_TYPE_TYPE_ID,
                        SPV_OPERAND_TYPE_RESULT_ID, SPV_OPERAND_TYPE_SCOPE_ID,
                        SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID},
                       operand.type))
        parts[operand.offset] =
            globals.contains(id) || !inFunction
                ? globals.lookup(id)
                : locals.try_emplace(id, locals.size()).first->second;
    }
    parts.push_back(decorations.lookup(instruction.result_id));
    parts.push_back(inFunction ? *digest : 0);
    uint64_t hash =
        xxh3_64bits({reinterpret_cast<const uint8_t *>(parts.data()),
                     parts.size_in_bytes()});
    if (inFunction)
      *digest = hash;
    else if (opcode == spv::Op::OpDecorate ||
             opcode == spv::Op::OpMemberDecorate)
      decorations[own[1]] ^= hash;
    else if (instruction.result_id)
      globals[instruction.result_id] = hash;
    inFunction &= opcode != spv::Op::OpFunctionEnd;
    return SPV_SUCCESS;
  };
  spvBinaryParse(
      spvtools::Context(SPV_ENV_UNIVERSAL_1_6).CContext(), &add, words.data(),
      words.size(), nullptr,
      [](void *function, const spv_parsed_instruction_t *each) {
        return (*static_cast<decltype(add) *>(function))(*each);
      },
      nullptr);
  return digests;
}

} // namespace lanefuzz
