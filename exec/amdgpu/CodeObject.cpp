// Reads a code object, and checks every offset and size that it takes from it.

#include "exec/amdgpu/CodeObject.h"

#include "support/Error.h"

#include "llvm/Object/ELF.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

using Elf = object::ELF64LEFile;
using Descriptor = amdhsa::kernel_descriptor_t;

/// No hardware offers more, and a launch allocates this much.
constexpr uint32_t maxKernargBytes = 1 << 20;
constexpr uint32_t maxScratchBytesPerLane = 1 << 21;

class ObjectReader {
public:
  ObjectReader(const Target &target, const Elf &elf)
      : target(target), elf(elf) {}

  Expected<CodeObject> read();

private:
  /// A section's index and an offset in that section.
  using Place = std::pair<uint64_t, uint64_t>;

  struct RelocationTarget {
    Place place;
    uint64_t symbolSize;
  };

  Error readSection(const Elf::Elf_Shdr &section, unsigned index);
  Error readSymbols(const Elf::Elf_Shdr &section);
  Error readRelocations(const Elf::Elf_Shdr &section);
  Error readNotes(const Elf::Elf_Shdr &section);
  Error readDescriptor(Kernel &kernel);
  Error checkKernel(const Kernel &kernel) const;

  const Target &target;
  const Elf &elf;
  CodeObject result;
  std::optional<unsigned> codeSection;
  StringRef note;
  StringMap<Place> symbols;
  /// Where each relocation points. Only R_AMDGPU_REL64 is resolved.
  std::map<Place, std::optional<RelocationTarget>> relocations;
  /// The names that relocations refer to and that no section defines.
  std::map<Place, StringRef> undefinedSymbols;
};

} // namespace

Error ObjectReader::readSymbols(const Elf::Elf_Shdr &section) {
  StringRef names;
  Elf::Elf_Sym_Range table;
  if (Error error = elf.getStringTableForSymtab(section).moveInto(names))
    return error;
  if (Error error = elf.symbols(&section).moveInto(table))
    return error;
  for (const Elf::Elf_Sym &symbol : table) {
    StringRef name;
    if (Error error = symbol.getName(names).moveInto(name))
      return error;
    if (symbol.getType() == ELF::STT_OBJECT)
      symbols[name] = {symbol.st_shndx, symbol.st_value};
  }
  return Error::success();
}

Error ObjectReader::readRelocations(const Elf::Elf_Shdr &section) {
  const Elf::Elf_Shdr *table = nullptr;
  Elf::Elf_Rela_Range entries;
  if (Error error = elf.getSection(section.sh_link).moveInto(table))
    return error;
  if (Error error = elf.relas(section).moveInto(entries))
    return error;
  for (const Elf::Elf_Rela &entry : entries) {
    const Elf::Elf_Sym *symbol = nullptr;
    if (Error error = elf.getRelocationSymbol(entry, table).moveInto(symbol))
      return error;
    std::optional<RelocationTarget> &to =
        relocations[{section.sh_info, entry.r_offset}];
    if (symbol && entry.getType(false) == ELF::R_AMDGPU_REL64)
      to = {{symbol->st_shndx, symbol->st_value + entry.r_addend},
            symbol->st_size};
    if (!symbol || !symbol->isUndefined())
      continue;
    StringRef names;
    if (Error error = elf.getStringTableForSymtab(*table).moveInto(names))
      return error;
    if (Error error = symbol->getName(names).moveInto(
            undefinedSymbols[{section.sh_info, entry.r_offset}]))
      return error;
  }
  return Error::success();
}

Error ObjectReader::readNotes(const Elf::Elf_Shdr &section) {
  // notes() adds the section's offset and size without a check for overflow.
  if (Error error = elf.getSectionContents(section).takeError())
    return error;
  Error error = Error::success();
  for (const Elf::Elf_Note &entry : elf.notes(section, error))
    if (entry.getType() == ELF::NT_AMDGPU_METADATA)
      note = entry.getDescAsStringRef(4);
  return error;
}

Error ObjectReader::readSection(const Elf::Elf_Shdr &section, unsigned index) {
  if (section.sh_type == ELF::SHT_SYMTAB)
    return readSymbols(section);
  if (section.sh_type == ELF::SHT_RELA)
    return readRelocations(section);
  if (section.sh_type == ELF::SHT_NOTE)
    return readNotes(section);

  StringRef name;
  if (Error error = elf.getSectionName(section).moveInto(name))
    return error;
  if (name != ".text")
    return Error::success();
  ArrayRef<uint8_t> code;
  if (Error error = elf.getSectionContents(section).moveInto(code))
    return error;
  result.code = code;
  codeSection = index;
  return Error::success();
}

Error ObjectReader::readDescriptor(Kernel &kernel) {
  const std::string &name = kernel.metadata.descriptorSymbol;
  auto symbol = symbols.find(name);
  if (symbol == symbols.end())
    return makeError("the descriptor {0} is missing", name);
  auto [index, offset] = symbol->second;
  const Elf::Elf_Shdr *section = nullptr;
  ArrayRef<uint8_t> bytes;
  if (Error error = elf.getSection(index).moveInto(section))
    return error;
  if (Error error = elf.getSectionContents(*section).moveInto(bytes))
    return error;
  if (offset > bytes.size() || bytes.size() - offset < sizeof(Descriptor))
    return makeError("the descriptor {0} lies outside its section", name);
  std::memcpy(&kernel.descriptor, &bytes[offset], sizeof(Descriptor));

  // The relocation is relative to the field, and the field's value to the start
  // of the descriptor.
  constexpr uint64_t field = amdhsa::KERNEL_CODE_ENTRY_BYTE_OFFSET_OFFSET;
  std::optional<RelocationTarget> entry = relocations[{index, offset + field}];
  if (!entry || entry->place.first != codeSection ||
      entry->place.second - field >= result.code.size())
    return makeError("the descriptor {0} does not point into .text", name);
  kernel.entry = entry->place.second - field;
  kernel.size = std::min(entry->symbolSize, result.code.size() - kernel.entry);

  auto undefined = undefinedSymbols.lower_bound({*codeSection, kernel.entry});
  if (undefined != undefinedSymbols.end() &&
      undefined->first < Place(*codeSection, kernel.entry + kernel.size))
    kernel.undefinedSymbol = undefined->second;
  return Error::success();
}

Error ObjectReader::checkKernel(const Kernel &kernel) const {
  const Descriptor &descriptor = kernel.descriptor;
  const std::string &name = kernel.metadata.name;
  bool isWave32 = descriptor.kernel_code_properties &
                  amdhsa::KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32;
  if (isWave32 != (target.waveSize == 32))
    return makeError("{0} is not for wave{1}", name, target.waveSize);
  if (descriptor.kernarg_size > maxKernargBytes ||
      descriptor.private_segment_fixed_size > maxScratchBytesPerLane)
    return makeError("{0} asks for too much memory", name);
  for (const Parameter &parameter : kernel.metadata.parameters)
    if (uint64_t(parameter.offset) + parameter.size > descriptor.kernarg_size)
      return makeError("{0} has a parameter outside its kernarg segment", name);
  return Error::success();
}

Expected<CodeObject> ObjectReader::read() {
  const Elf::Elf_Ehdr &header = elf.getHeader();
  if (!header.checkMagic() || header.getFileClass() != ELF::ELFCLASS64 ||
      header.e_machine != ELF::EM_AMDGPU || header.e_type != ELF::ET_REL)
    return makeError("not an unlinked AMDGPU code object");
  Elf::Elf_Shdr_Range sections;
  if (Error error = elf.sections().moveInto(sections))
    return error;
  for (auto [index, section] : enumerate(sections))
    if (Error error = readSection(section, index))
      return error;
  for (const auto &[from, to] : relocations)
    if (from.first == codeSection)
      result.relocations.insert(from.second);

  if (note.empty())
    return makeError("the metadata note is missing");
  Metadata metadata;
  if (Error error = readMetadata(note).moveInto(metadata))
    return error;
  if (!StringRef(metadata.target).split(':').first.ends_with(target.chip.name))
    return makeError("the code object is for {0}, not for {1}", metadata.target,
                     target.chip.name);
  for (KernelMetadata &entry : metadata.kernels) {
    Kernel &kernel = result.kernels[entry.name];
    kernel.metadata = std::move(entry);
    if (Error error = readDescriptor(kernel))
      return error;
    if (Error error = checkKernel(kernel))
      return error;
  }
  return std::move(result);
}

Expected<CodeObject> readCodeObject(const Target &target, StringRef bytes) {
  // The ELF reader needs its input aligned.
  std::unique_ptr<MemoryBuffer> copy = MemoryBuffer::getMemBufferCopy(bytes);
  Expected<Elf> elf = Elf::create(copy->getBuffer());
  if (!elf)
    return elf.takeError();
  return ObjectReader(target, *elf).read();
}

} // namespace lanefuzz::gcn
