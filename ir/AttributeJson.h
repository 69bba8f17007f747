// The attributes that lanefuzz stores in a case are plain data, and are read
// and written as JSON.

#ifndef LANEFUZZ_IR_ATTRIBUTEJSON_H
#define LANEFUZZ_IR_ATTRIBUTEJSON_H

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/JSON.h"

namespace lanefuzz {

struct PartialConfig;

/// What JSON cannot hold becomes null.
llvm::json::Value attributeToJSON(mlir::Attribute attribute);

/// `value` holds no null, and no numbers but unsigned integers.
mlir::Attribute jsonToAttribute(const llvm::json::Value &value,
                                mlir::MLIRContext *context);

/// Fails unless `value` is a dictionary that has this `format`, or none.
llvm::Error checkDictionary(const llvm::json::Value &value, int64_t format);

/// Reads the keys of a configuration. An error names the key.
llvm::Expected<PartialConfig> readConfigKeys(const llvm::json::Value &value);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_ATTRIBUTEJSON_H
