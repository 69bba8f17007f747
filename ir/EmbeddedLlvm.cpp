// Writes and reads the attribute.

#include "ir/EmbeddedLlvm.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lanefuzz {

static constexpr StringLiteral attributeName = "lanefuzz.llvm_ir";

std::string embedInMlir(StringRef llvmFile) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream << "// This case is LLVM IR. The .ll file of this name is easier to "
            "read.\nmodule attributes {"
         << attributeName << " = \"";
  llvm::printEscapedString(llvmFile, stream);
  stream << "\"} {\n}\n";
  return text;
}

std::optional<std::string> extractEmbedded(StringRef text,
                                           MLIRContext &context) {
  // Other files are parsed in a child first, since they may crash the parser.
  if (!text.contains(attributeName))
    return std::nullopt;
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      text, ParserConfig(&context, /*verifyAfterParse=*/false));
  auto embedded =
      module ? module.get()->getAttrOfType<StringAttr>(attributeName) : nullptr;
  return embedded ? std::optional(embedded.str()) : std::nullopt;
}

} // namespace lanefuzz
