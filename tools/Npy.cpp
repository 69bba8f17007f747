// An .npy file is a magic string, a version, a header that is a Python literal,
// and the elements. numpy.lib.format documents it.

#include "tools/Npy.h"

#include "support/Error.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace lanefuzz {
namespace {

/// A string, a word such as `True` or `12`, or a bracket with its items. Those
/// of a dictionary are its keys and values in turn.
struct Literal {
  StringRef text;
  std::vector<Literal> items;

  bool isString() const {
    return text.starts_with('\'') || text.starts_with('"');
  }
  StringRef string() const {
    return isString() ? text.drop_front().drop_back() : "";
  }
  const Literal *find(StringRef key) const {
    for (size_t index = 0; index + 1 < items.size(); index += 2)
      if (items[index].string() == key)
        return &items[index + 1];
    return nullptr;
  }
};

} // namespace

static constexpr StringLiteral magic = "\x93NUMPY";
static constexpr size_t maxNesting = 32, maxFields = 1 << 16;
static constexpr uint64_t maxZeroBytes = uint64_t(1) << 34;

static Error malformedHeader() { return makeError("its header is malformed"); }

static std::optional<Literal> consumeLiteral(StringRef &rest, size_t depth) {
  rest = rest.ltrim();
  if (rest.empty() || depth > maxNesting)
    return std::nullopt;
  StringRef start = rest;
  Literal literal;
  if (size_t bracket = StringRef("([{").find(rest[0]);
      bracket != StringRef::npos) {
    StringRef closer = StringRef(")]}").substr(bracket, 1);
    for (rest = rest.drop_front().ltrim(); !rest.consume_front(closer);
         rest = rest.ltrim(",: \t\r\n")) {
      std::optional<Literal> item = consumeLiteral(rest, depth + 1);
      if (!item)
        return std::nullopt;
      literal.items.push_back(std::move(*item));
    }
  } else if (rest[0] == '\'' || rest[0] == '"') {
    size_t end = 1;
    while (end < rest.size() && rest[end] != rest[0])
      end += rest[end] == '\\' ? 2 : 1;
    if (end >= rest.size())
      return std::nullopt;
    rest = rest.drop_front(end + 1);
  } else {
    rest = rest.drop_while(isAlnum);
  }
  literal.text = start.drop_back(rest.size());
  return literal.text.empty() ? std::nullopt : std::optional(literal);
}

static Error readShape(const Literal &tuple, std::vector<uint64_t> &shape) {
  if (!tuple.text.starts_with('('))
    return malformedHeader();
  // Python 2 wrote 12L.
  for (const Literal &item : tuple.items)
    if (item.text.rtrim('L').getAsInteger(10, shape.emplace_back()))
      return malformedHeader();
  return Error::success();
}

/// It saturates.
static uint64_t productOf(ArrayRef<uint64_t> shape, uint64_t product = 1) {
  for (uint64_t extent : shape)
    product = SaturatingMultiply(product, extent);
  return product;
}

/// `code` is such as "<f4".
static Error appendPlainType(StringRef code, ArrayType &type) {
  StringRef rest = code.ltrim("<>|=");
  if (rest.starts_with('O'))
    return makeError("it holds Python objects; give the array a numeric dtype");
  auto kind = ElementField::Kind(rest.empty() ? '?' : rest[0]);
  uint32_t size = 0;
  bool isKnown = !rest.substr(1).getAsInteger(10, size) && size != 0;
  switch (kind) {
  case ElementField::Bool:
  case ElementField::Signed:
  case ElementField::Unsigned:
    isKnown &= is_contained({1U, 2U, 4U, 8U}, size);
    break;
  case ElementField::Float:
    isKnown &= is_contained({2U, 4U, 8U}, size);
    break;
  case ElementField::Complex:
    isKnown &= is_contained({8U, 16U}, size);
    break;
  default:
    isKnown &= kind == ElementField::Bytes || rest.starts_with('S');
    kind = ElementField::Bytes;
  }
  if (!isKnown)
    return makeError("no GPU has its element type, '{0}'; convert the array "
                     "to integers or floats of up to 64 bits",
                     code);
  type.fields.push_back({kind, type.elementSize, size,
                         code.starts_with('>') && kind != ElementField::Bytes});
  type.elementSize += size;
  return Error::success();
}

/// A structured type is a list of (name, type) or (name, type, shape).
static Error appendType(const Literal &descr, ArrayType &type) {
  if (descr.isString())
    return appendPlainType(descr.string(), type);
  if (!descr.text.starts_with('[') || descr.items.empty())
    return malformedHeader();
  for (const Literal &member : descr.items) {
    std::vector<uint64_t> shape;
    if (member.items.size() < 2)
      return malformedHeader();
    if (member.items.size() > 2)
      if (Error error = readShape(member.items[2], shape))
        return error;
    size_t before = type.fields.size();
    for (uint64_t count = productOf(shape); count != 0; --count) {
      if (Error error = appendType(member.items[1], type))
        return error;
      if (count > maxFields || type.fields.size() > maxFields)
        return makeError("its elements have more than {0} fields", maxFields);
    }
    bool isPadding = member.items[0].text.size() == 2;
    if (isPadding)
      type.fields.resize(before);
  }
  return type.elementSize == 0 ? malformedHeader() : Error::success();
}

static void swapBigEndianFields(const ArrayType &type,
                                MutableArrayRef<uint8_t> bytes) {
  for (const ElementField &field : type.fields) {
    size_t word = field.size / (field.kind == ElementField::Complex ? 2 : 1);
    for (size_t element = 0; field.isBigEndian && element < bytes.size();
         element += type.elementSize)
      for (size_t part = 0; part < field.size; part += word)
        std::ranges::reverse(bytes.slice(element + field.offset + part, word));
  }
}

static std::vector<uint8_t> toRowMajor(const ArrayType &type,
                                       ArrayRef<uint8_t> columnMajor) {
  std::vector<uint8_t> bytes(columnMajor.size());
  size_t size = type.elementSize;
  for (size_t from = 0; from < bytes.size() / size; ++from) {
    uint64_t to = 0, rest = from;
    for (uint64_t extent : type.shape) {
      to = to * extent + rest % extent;
      rest /= extent;
    }
    std::memcpy(&bytes[to * size], &columnMajor[from * size], size);
  }
  return bytes;
}

/// Leaves the elements in `file`.
static Expected<StringRef> consumeHeader(StringRef &file) {
  if (file.starts_with("PK"))
    return makeError("it is an .npz archive; save each array with numpy.save");
  if (file.empty())
    return makeError("it is empty");
  if (!file.consume_front(magic))
    return makeError("it is not an .npy file; write it with numpy.save");
  if (file.size() >= 6) {
    unsigned version = uint8_t(file[0]);
    if (version < 1 || version > 3)
      return makeError("its format has version {0}, and only 1 to 3 are known",
                       version);
    size_t start = version == 1 ? 4 : 6;
    size_t length = version == 1 ? support::endian::read16le(file.data() + 2)
                                 : support::endian::read32le(file.data() + 2);
    if (StringRef header = file.substr(start, length);
        header.size() == length) {
      file = file.drop_front(start + length);
      return header;
    }
  }
  return makeError("it ends inside its header");
}

static Expected<Array> parseNpy(StringRef file) {
  StringRef text;
  if (Error error = consumeHeader(file).moveInto(text))
    return error;
  Literal header = consumeLiteral(text, 0).value_or(Literal());
  const Literal *descr = header.find("descr"), *shape = header.find("shape");
  const Literal *fortran = header.find("fortran_order");
  if (!descr || !shape || !fortran ||
      (fortran->text != "True" && fortran->text != "False"))
    return malformedHeader();

  Array array{{descr->text.str()}};
  ArrayType &type = array.type;
  if (Error error = readShape(*shape, type.shape))
    return error;
  if (Error error = appendType(*descr, type))
    return error;
  if (uint64_t size = productOf(type.shape, type.elementSize);
      size != file.size())
    return makeError("it {0}: {1} takes {2} bytes, and {3} follow the header",
                     size > file.size() ? "is truncated"
                                        : "holds more than one array",
                     type.describe(), size, file.size());
  ArrayRef<uint8_t> elements = arrayRefFromStringRef(file);
  array.bytes =
      fortran->text == "True" ? toRowMajor(type, elements) : elements.vec();
  swapBigEndianFields(type, array.bytes);
  return array;
}

Expected<Array> readNpy(const std::string &path) {
  auto file = MemoryBuffer::getFile(path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!file)
    return createFileError(path, file.getError());
  Expected<Array> array = parseNpy((*file)->getBuffer());
  if (!array)
    return createFileError(path, array.takeError());
  return array;
}

static std::string joinShape(ArrayRef<uint64_t> shape) {
  return join(map_range(shape, [](uint64_t each) { return utostr(each); }),
              ",");
}

Error writeNpy(const std::string &path, const ArrayType &type,
               ArrayRef<uint8_t> bytes) {
  std::string header =
      "{'descr': " + type.descr + ", 'fortran_order': False, 'shape': (" +
      joinShape(type.shape) + (type.shape.empty() ? "" : ",") + "), }";
  // Version 1 is the most widely read, 2 has longer headers, and 3 has UTF-8.
  constexpr size_t alignment = 64;
  char version = header.size() + alignment <= UINT16_MAX ? 1 : 2;
  if (!isASCII(header) && json::isUTF8(header))
    version = 3;
  std::string file = magic.str() + version + '\0';
  size_t lengthBytes = version == 1 ? 2 : 4, start = file.size() + lengthBytes;
  header.resize(alignTo(start + header.size() + 1, alignment) - start, ' ');
  header.back() = '\n';
  for (size_t index = 0; index < lengthBytes; ++index)
    file += char(header.size() >> 8 * index);
  file.append(header).append(toStringRef(bytes));
  swapBigEndianFields(
      type,
      MutableArrayRef(reinterpret_cast<uint8_t *>(file.data()), file.size())
          .take_back(bytes.size()));
  return writeFile(path, file);
}

Expected<Array> makeZeros(ElementField::Kind kind, size_t size,
                          std::vector<uint64_t> shape) {
  uint64_t bytes = productOf(shape, size);
  if (bytes > maxZeroBytes)
    return makeError("it would take more than {0} GiB", maxZeroBytes >> 30);
  return Array{{formatv("'<{0}{1}'", char(kind), size),
                {{kind, 0, size}},
                size,
                std::move(shape)},
               std::vector<uint8_t>(bytes)};
}

bool ArrayType::hasElementsOf(const ArrayType &other) const {
  return elementSize == other.elementSize &&
         llvm::equal(fields, other.fields,
                     [](ElementField one, ElementField two) {
                       return std::tie(one.kind, one.offset, one.size) ==
                              std::tie(two.kind, two.offset, two.size);
                     });
}

std::string ArrayType::describe() const {
  std::string element = descr;
  if (fields.size() == 1 && fields[0].size == elementSize) {
    if (fields[0].kind == ElementField::Bool)
      element = "bool";
    else if (fields[0].kind != ElementField::Bytes)
      element = char(fields[0].kind) + utostr(8 * elementSize);
  }
  return element + "[" + joinShape(shape) + "]";
}

} // namespace lanefuzz
