// Places the sections and applies the relocations, as "Relocation Records" in
// LLVM's AMDGPU guide defines them. It checks every offset and size.

#include "exec/amdgpu/Image.h"

#include "exec/amdgpu/MemoryLayout.h"
#include "exec/common/Access.h"
#include "support/Error.h"

#include "llvm/Object/ELF.h"

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

using Elf = object::ELF64LEFile;

constexpr uint64_t maxImageBytes = 1 << 28;
/// A site is the number of a dword of code.
constexpr uint64_t maxCodeEnd = uint64_t(4) << common::siteBits;

class Loader {
public:
  explicit Loader(const Elf &elf)
      : elf(elf), isLinked(elf.getHeader().e_type == ELF::ET_DYN) {}

  Expected<Image> load();

private:
  Error placeSection(unsigned index);
  Error readSection(const Elf::Elf_Shdr &section);
  Error readSymbols(const Elf::Elf_Shdr &section);
  Error readRelocations(const Elf::Elf_Shdr &section);
  Error readNotes(const Elf::Elf_Shdr &section);
  Error relocate(uint64_t offset, unsigned type, uint64_t symbol,
                 int64_t addend);
  std::optional<uint64_t> offsetOf(const Elf::Elf_Sym &symbol) const;
  uint64_t slotOf(uint64_t symbol);

  const Elf &elf;
  const bool isLinked;
  Elf::Elf_Shdr_Range sections;
  /// Where each section lies, if it is loaded.
  std::vector<std::optional<uint64_t>> places;
  /// The global offset table, by the address that a slot holds.
  std::map<uint64_t, uint64_t> slots;
  Image image;
};

} // namespace

Error Loader::placeSection(unsigned index) {
  const Elf::Elf_Shdr &section = sections[index];
  StringRef name;
  if (Error error = elf.getSectionName(section).moveInto(name))
    return error;
  image.hasLineTable |= name == ".debug_line";
  if (!(section.sh_flags & ELF::SHF_ALLOC))
    return Error::success();

  uint64_t start =
      isLinked ? uint64_t(section.sh_addr) : alignTo(image.size, 256);
  bool isCode = section.sh_flags & ELF::SHF_EXECINSTR;
  uint64_t limit = isCode ? maxCodeEnd : maxImageBytes;
  if (start > limit || section.sh_size > limit - start)
    return makeError("the section {0} is too large", name);
  uint64_t end = start + section.sh_size;
  places[index] = start;
  image.size = std::max(image.size, end);
  image.hasVariables |= bool(section.sh_flags & ELF::SHF_WRITE);
  if (section.sh_type == ELF::SHT_NOBITS)
    return Error::success();

  ArrayRef<uint8_t> contents;
  if (Error error = elf.getSectionContents(section).moveInto(contents))
    return error;
  image.bytes.resize(std::max<uint64_t>(image.bytes.size(), end));
  llvm::copy(contents, image.bytes.begin() + start);
  if (isCode)
    image.codeEnd = std::max(image.codeEnd, end);
  return Error::success();
}

std::optional<uint64_t> Loader::offsetOf(const Elf::Elf_Sym &symbol) const {
  if (symbol.st_shndx >= places.size() || !places[symbol.st_shndx])
    return std::nullopt;
  return symbol.st_value + (isLinked ? 0 : *places[symbol.st_shndx]);
}

Error Loader::readSymbols(const Elf::Elf_Shdr &section) {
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
    std::optional<uint64_t> offset = offsetOf(symbol);
    if (!offset)
      continue;
    const Elf::Elf_Shdr &home = sections[symbol.st_shndx];
    uint64_t end =
        std::min(*places[symbol.st_shndx] + home.sh_size, image.codeEnd);
    if (symbol.getType() == ELF::STT_OBJECT)
      image.objects[name] = *offset;
    if (symbol.getType() != ELF::STT_FUNC ||
        !(home.sh_flags & ELF::SHF_EXECINSTR) || *offset >= end)
      continue;
    // Handwritten assembly often gives no size.
    if (symbol.st_size != 0 && symbol.st_size < end - *offset)
      end = *offset + symbol.st_size;
    image.functions.push_back(
        {*offset, end, name, symbol.st_shndx, symbol.st_value});
  }
  return Error::success();
}

uint64_t Loader::slotOf(uint64_t symbol) {
  auto [slot, isNew] = slots.try_emplace(symbol, alignTo(image.size, 8));
  if (isNew) {
    image.bytes.resize(image.size = slot->second + 8);
    support::endian::write64le(&image.bytes[slot->second], symbol);
  }
  return codeAddress + slot->second;
}

Error Loader::relocate(uint64_t offset, unsigned type, uint64_t symbol,
                       int64_t addend) {
  using namespace ELF;
  auto isOneOf = [&](std::initializer_list<unsigned> types) {
    return is_contained(types, type);
  };
  bool usesSlot = isOneOf(
      {R_AMDGPU_GOTPCREL, R_AMDGPU_GOTPCREL32_LO, R_AMDGPU_GOTPCREL32_HI});
  bool isRelative =
      usesSlot || isOneOf({R_AMDGPU_REL32, R_AMDGPU_REL64, R_AMDGPU_REL32_LO,
                           R_AMDGPU_REL32_HI, R_AMDGPU_REL16});
  if (!isRelative &&
      !isOneOf({R_AMDGPU_ABS32, R_AMDGPU_ABS32_LO, R_AMDGPU_ABS32_HI,
                R_AMDGPU_ABS64, R_AMDGPU_RELATIVE64}))
    return makeError("a relocation has the unknown type {0}", type);

  uint64_t value = (usesSlot                      ? slotOf(symbol)
                    : type == R_AMDGPU_RELATIVE64 ? codeAddress
                                                  : symbol) +
                   addend - (isRelative ? codeAddress + offset : 0);
  if (isOneOf({R_AMDGPU_ABS32_HI, R_AMDGPU_REL32_HI, R_AMDGPU_GOTPCREL32_HI}))
    value >>= 32;
  if (type == R_AMDGPU_REL16)
    value = (value - 4) / 4;
  unsigned size = isOneOf({R_AMDGPU_ABS64, R_AMDGPU_REL64, R_AMDGPU_RELATIVE64})
                      ? 8
                  : type == R_AMDGPU_REL16 ? 2
                                           : 4;
  if (offset > image.bytes.size() || image.bytes.size() - offset < size)
    return makeError("a relocation lies outside its section");
  std::memcpy(&image.bytes[offset], &value, size);
  return Error::success();
}

Error Loader::readRelocations(const Elf::Elf_Shdr &section) {
  // Those of the debug information are left to its reader.
  std::optional<uint64_t> base;
  if (isLinked && (section.sh_flags & ELF::SHF_ALLOC))
    base = 0;
  else if (!isLinked && section.sh_info < places.size())
    base = places[section.sh_info];
  if (!base)
    return Error::success();

  const Elf::Elf_Shdr *table = nullptr;
  Elf::Elf_Rela_Range entries;
  StringRef names;
  if (Error error = elf.getSection(section.sh_link).moveInto(table))
    return error;
  if (Error error = elf.getStringTableForSymtab(*table).moveInto(names))
    return error;
  if (Error error = elf.relas(section).moveInto(entries))
    return error;
  for (const Elf::Elf_Rela &entry : entries) {
    const Elf::Elf_Sym *symbol = nullptr;
    if (Error error = elf.getRelocationSymbol(entry, table).moveInto(symbol))
      return error;
    uint64_t place = *base + entry.r_offset, address = 0;
    if (std::optional<uint64_t> offset =
            symbol ? offsetOf(*symbol) : std::nullopt)
      address = codeAddress + *offset;
    else if (symbol && symbol->isAbsolute())
      address = symbol->st_value;
    else if (symbol)
      if (Error error =
              symbol->getName(names).moveInto(image.undefinedSymbols[place]))
        return error;
    if (Error error =
            relocate(place, entry.getType(false), address, entry.r_addend))
      return error;
  }
  return Error::success();
}

Error Loader::readNotes(const Elf::Elf_Shdr &section) {
  // notes() adds the section's offset and size without a check for overflow.
  if (Error error = elf.getSectionContents(section).takeError())
    return error;
  Error error = Error::success();
  for (const Elf::Elf_Note &entry : elf.notes(section, error))
    if (entry.getType() == ELF::NT_AMDGPU_METADATA)
      image.metadataNote = entry.getDescAsStringRef(4);
  return error;
}

Error Loader::readSection(const Elf::Elf_Shdr &section) {
  if (section.sh_type == ELF::SHT_SYMTAB || section.sh_type == ELF::SHT_DYNSYM)
    return readSymbols(section);
  if (section.sh_type == ELF::SHT_RELA)
    return readRelocations(section);
  if (section.sh_type == ELF::SHT_NOTE)
    return readNotes(section);
  return Error::success();
}

Expected<Image> Loader::load() {
  if (Error error = elf.sections().moveInto(sections))
    return error;
  places.resize(sections.size());
  // The zeros come last, so that they need not be stored.
  for (bool zeros : {false, true})
    for (auto [index, section] : enumerate(sections))
      if ((section.sh_type == ELF::SHT_NOBITS) == zeros)
        if (Error error = placeSection(index))
          return error;
  for (const Elf::Elf_Shdr &section : sections)
    if (Error error = readSection(section))
      return error;
  llvm::sort(image.functions, [](const auto &left, const auto &right) {
    return left.start < right.start;
  });
  return std::move(image);
}

const Image::Function *Image::functionAt(uint64_t offset) const {
  auto next = partition_point(functions, [&](const Function &function) {
    return function.start <= offset;
  });
  return next != functions.begin() && offset < next[-1].end ? &next[-1]
                                                            : nullptr;
}

StringRef Image::undefinedSymbolIn(uint64_t offset, uint64_t size) const {
  auto next = undefinedSymbols.lower_bound(offset);
  return next != undefinedSymbols.end() && next->first < offset + size
             ? next->second
             : StringRef();
}

Expected<Image> loadImage(StringRef file) {
  std::optional<Elf> elf = expectedToOptional(Elf::create(file));
  const Elf::Elf_Ehdr *header = elf ? &elf->getHeader() : nullptr;
  if (!elf || !header->checkMagic() ||
      header->getFileClass() != ELF::ELFCLASS64 ||
      header->e_machine != ELF::EM_AMDGPU ||
      (header->e_type != ELF::ET_REL && header->e_type != ELF::ET_DYN))
    return makeError("not an AMDGPU code object");
  return Loader(*elf).load();
}

} // namespace lanefuzz::gcn
