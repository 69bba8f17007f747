// Converts between attributes and JSON.

#include "ir/AttributeJson.h"

#include "support/Error.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
namespace json = llvm::json;

namespace lanefuzz {

json::Value attributeToJSON(Attribute attribute) {
  if (auto string = dyn_cast<StringAttr>(attribute))
    return json::isUTF8(string) ? json::Value(string.getValue()) : nullptr;
  if (auto truth = dyn_cast<BoolAttr>(attribute))
    return truth.getValue();
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return integer.getValue().getLimitedValue();
  if (auto array = dyn_cast<ArrayAttr>(attribute))
    return json::Array(llvm::map_range(array, attributeToJSON));
  auto dictionary = dyn_cast<DictionaryAttr>(attribute);
  if (!dictionary)
    return nullptr;
  json::Object object;
  for (NamedAttribute entry : dictionary)
    object[entry.getName().getValue()] = attributeToJSON(entry.getValue());
  return object;
}

Attribute jsonToAttribute(const json::Value &value, MLIRContext *context) {
  Builder builder(context);
  if (std::optional<StringRef> string = value.getAsString())
    return builder.getStringAttr(*string);
  if (std::optional<bool> truth = value.getAsBoolean())
    return builder.getBoolAttr(*truth);
  if (std::optional<uint64_t> integer = value.getAsUINT64())
    return builder.getI64IntegerAttr(int64_t(*integer));
  if (const json::Object *object = value.getAsObject()) {
    NamedAttrList entries;
    for (const auto &[key, entry] : *object)
      entries.set(StringRef(key), jsonToAttribute(entry, context));
    return entries.getDictionary(context);
  }
  SmallVector<Attribute> elements;
  for (const json::Value &element : *value.getAsArray())
    elements.push_back(jsonToAttribute(element, context));
  return builder.getArrayAttr(elements);
}

llvm::Error checkDictionary(const json::Value &value, int64_t format) {
  const json::Object *object = value.getAsObject();
  if (!object)
    return makeError("expected a dictionary");
  if (const json::Value *given = object->get("format");
      given && given->getAsInteger() != format)
    return makeError("this lanefuzz reads format {0}, not format {1}", format,
                     *given);
  return llvm::Error::success();
}

} // namespace lanefuzz
