// Finds SanitizerCoverage's counters, and moves them through shared memory.

#include "tools/libfuzzer/EdgeRelay.h"

#include "llvm/Object/ObjectFile.h"

#include <link.h>
#include <sys/mman.h>

using namespace llvm;

namespace lanefuzz {

using Sections = std::vector<MutableArrayRef<uint8_t>>;

static int addCounters(dl_phdr_info *loaded, size_t, void *sections) {
  // The program itself has no name here, and the kernel's library no file.
  auto file = expectedToOptional(object::ObjectFile::createObjectFile(
      *loaded->dlpi_name ? loaded->dlpi_name : "/proc/self/exe"));
  if (!file)
    return 0;
  for (const object::SectionRef &section : file->getBinary()->sections())
    if (expectedToOptional(section.getName()) == "__sancov_cntrs")
      static_cast<Sections *>(sections)->emplace_back(
          std::bit_cast<uint8_t *>(
              uintptr_t(loaded->dlpi_addr + section.getAddress())),
          section.getSize());
  return 0;
}

EdgeRelay::EdgeRelay() {
  dl_iterate_phdr(addCounters, &sections);
  size_t size = 0;
  for (ArrayRef<uint8_t> section : sections)
    size += section.size();
  if (size == 0)
    return;
  void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    report_bad_alloc_error("no memory to share the edge counters");
  shared = {static_cast<uint8_t *>(memory), size};
}

EdgeRelay::~EdgeRelay() {
  if (!shared.empty())
    munmap(shared.data(), shared.size());
}

static void moveCounts(uint8_t *from, uint8_t *to, size_t size) {
  for (size_t index = 0; index < size; ++index)
    to[index] += std::exchange(from[index], 0);
}

void EdgeRelay::send() {
  uint8_t *next = shared.data();
  for (MutableArrayRef<uint8_t> section : sections) {
    moveCounts(section.data(), next, section.size());
    next += section.size();
  }
}

void EdgeRelay::receive() {
  uint8_t *next = shared.data();
  for (MutableArrayRef<uint8_t> section : sections) {
    moveCounts(next, section.data(), section.size());
    next += section.size();
  }
}

} // namespace lanefuzz
