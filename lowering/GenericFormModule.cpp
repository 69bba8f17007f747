// Reads and edits a module whose dialects are not loaded.

#include "lowering/GenericFormModule.h"

#include "ir/Case.h"
#include "lowering/SpirvTools.h"
#include "support/Error.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;

namespace lanefuzz {
namespace {

struct TextStorage : AttributeStorage {
  using KeyTy = StringAttr;

  explicit TextStorage(StringAttr text) : text(text) {}
  bool operator==(StringAttr other) const { return text == other; }
  static TextStorage *construct(AttributeStorageAllocator &allocator,
                                StringAttr text) {
    return new (allocator.allocate<TextStorage>()) TextStorage(text);
  }

  StringAttr text;
};

struct VerbatimAttr
    : Attribute::AttrBase<VerbatimAttr, Attribute, TextStorage> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(VerbatimAttr)
  using Base::Base;
  static constexpr StringLiteral name = "spirv.verbatim";

  StringRef text() const { return getImpl()->text; }
};

/// Takes the place of the `spirv` dialect, and keeps its attributes and types
/// as text. The conversion leaves memrefs behind, and MLIR's own opaque
/// attribute cannot be their memory space.
struct VerbatimSpirv : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(VerbatimSpirv)
  static StringRef getDialectNamespace() { return "spirv"; }

  explicit VerbatimSpirv(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<VerbatimSpirv>()) {
    addAttributes<VerbatimAttr>();
    allowUnknownOperations();
    allowUnknownTypes();
  }

  Attribute parseAttribute(DialectAsmParser &parser, Type) const override {
    return VerbatimAttr::get(
        getContext(),
        StringAttr::get(getContext(), parser.getFullSymbolSpec()));
  }
  void printAttribute(Attribute attribute,
                      DialectAsmPrinter &printer) const override {
    printer << cast<VerbatimAttr>(attribute).text();
  }
};

} // namespace

llvm::Expected<GenericFormModule>
GenericFormModule::parse(StringRef genericForm, StringRef kernelModuleOp) {
  GenericFormModule result;
  result.context =
      std::make_unique<MLIRContext>(MLIRContext::Threading::DISABLED);
  MLIRContext *context = result.context.get();
  context->allowUnregisteredDialects();
  context->loadDialect<VerbatimSpirv>();
  std::string complaint;
  ScopedDiagnosticHandler handler(
      context, [&](Diagnostic &diagnostic) { complaint = diagnostic.str(); });
  result.module = parseSourceString<ModuleOp>(
      genericForm, ParserConfig(context, /*verifyAfterParse=*/false));
  if (!result.module)
    return makeError("its output cannot be read: {0}", complaint);
  for (Operation &op : result.module->getOps())
    if (op.getName().getStringRef() == kernelModuleOp) {
      result.kernels = &op;
      return result;
    }
  return makeError("the passes left no {0}", kernelModuleOp);
}

static MLIRContext &contextWithSpirv() {
  static MLIRContext *context = [] {
    auto *created = new MLIRContext(MLIRContext::Threading::DISABLED);
    created->loadDialect<spirv::SPIRVDialect>();
    return created;
  }();
  return *context;
}

std::optional<std::string> GenericFormModule::completeSpirvRequirements() {
  constexpr StringLiteral key = "vce_triple";
  NamedAttrList properties(
      dyn_cast_or_null<DictionaryAttr>(kernels->getPropertiesAsAttribute()));
  Attribute opaque = properties.get(key);
  auto given = dyn_cast_or_null<spirv::VerCapExtAttr>(
      opaque ? parseAttribute(llvm::to_string(opaque), &contextWithSpirv())
             : nullptr);
  if (!given)
    return std::nullopt;
  std::string text =
      llvm::to_string(Attribute(completeRequirements(given, kernels)));
  properties.set(key, parseAttribute(text, context.get()));
  (void)kernels->setPropertiesFromAttribute(
      properties.getDictionary(context.get()), nullptr);
  return text;
}

std::string GenericFormModule::printKernels() const {
  return printUnverified(kernels) + "\n";
}

} // namespace lanefuzz
