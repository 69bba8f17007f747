// Reads the metadata note as a stream. msgpack::Document is of no use here: it
// trusts its input, and a map with maps for keys is undefined behaviour in it.

#include "exec/amdgpu/Metadata.h"

#include "support/Error.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

/// Each method consumes one value. After a failure they all do nothing.
class NoteReader {
public:
  explicit NoteReader(StringRef note) : reader(note) {}

  StringRef string() {
    return next(msgpack::Type::String) ? object.Raw : StringRef();
  }

  uint32_t number() {
    if (!next())
      return 0;
    failed =
        object.Kind != msgpack::Type::UInt && object.Kind != msgpack::Type::Int;
    failed = failed || !isUInt<32>(object.UInt);
    return failed ? 0 : object.UInt;
  }

  void array(function_ref<void()> readElement) {
    size_t length = next(msgpack::Type::Array) ? object.Length : 0;
    for (; length != 0 && !failed; --length)
      readElement();
  }

  void map(function_ref<void(StringRef key)> readValue) {
    size_t length = next(msgpack::Type::Map) ? object.Length : 0;
    for (; length != 0 && !failed; --length)
      readValue(string());
  }

  void skip() {
    for (uint64_t pending = 1; pending != 0 && next(); --pending) {
      if (object.Kind == msgpack::Type::Array)
        pending += object.Length;
      if (object.Kind == msgpack::Type::Map)
        pending += 2 * object.Length;
    }
  }

  bool failed = false;

private:
  bool next() {
    failed = failed || !expectedToOptional(reader.read(object)).value_or(false);
    return !failed;
  }

  bool next(msgpack::Type type) {
    failed = !next() || object.Kind != type;
    return !failed;
  }

  msgpack::Reader reader;
  msgpack::Object object;
};

} // namespace

static Parameter readParameter(NoteReader &reader) {
  Parameter parameter;
  reader.map([&](StringRef key) {
    if (key == ".value_kind")
      parameter.kind = reader.string();
    else if (key == ".offset")
      parameter.offset = reader.number();
    else if (key == ".size")
      parameter.size = reader.number();
    else
      reader.skip();
  });
  return parameter;
}

static KernelMetadata readKernel(NoteReader &reader) {
  KernelMetadata kernel;
  reader.map([&](StringRef key) {
    if (key == ".name")
      kernel.name = reader.string();
    else if (key == ".symbol")
      kernel.descriptorSymbol = reader.string();
    else if (key == ".max_flat_workgroup_size")
      kernel.maxThreads = reader.number();
    else if (key == ".wavefront_size")
      kernel.waveSize = reader.number();
    else if (key == ".reqd_workgroup_size")
      reader.array([&] { kernel.requiredThreads.push_back(reader.number()); });
    else if (key == ".args")
      reader.array([&] { kernel.parameters.push_back(readParameter(reader)); });
    else
      reader.skip();
  });
  return kernel;
}

Expected<Metadata> readMetadata(StringRef note) {
  Metadata metadata;
  NoteReader reader(note);
  reader.map([&](StringRef key) {
    if (key == "amdhsa.target")
      metadata.target = reader.string();
    else if (key == "amdhsa.kernels")
      reader.array([&] { metadata.kernels.push_back(readKernel(reader)); });
    else
      reader.skip();
  });
  if (reader.failed)
    return makeError("the metadata note is malformed");
  return metadata;
}

} // namespace lanefuzz::gcn
