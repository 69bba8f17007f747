// Writes the backends' own arithmetic and matrix intrinsics. Their operands
// follow from their signatures.

#include "gen/kernel/PerLaneStatements.h"

#include "ir/LlvmConventions.h"
#include "launch/ChipFeature.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

using enum ChipFeature;

namespace {

struct MathRow {
  /// With the suffixes of its types, of which an overloaded one has one.
  StringLiteral name;
  std::optional<ChipFeature> needs;
  /// The first version of LLVM that has it.
  unsigned since = 0;
};

} // namespace

static constexpr MathRow mathRows[] = {{"llvm.amdgcn.mulhi.i24"},
                                       {"llvm.amdgcn.mulhi.u24"},
                                       {"llvm.amdgcn.mul.i24.i32"},
                                       {"llvm.amdgcn.mul.u24.i32"},
                                       {"llvm.amdgcn.sbfe.i32"},
                                       {"llvm.amdgcn.ubfe.i32"},
                                       {"llvm.amdgcn.perm"},
                                       {"llvm.amdgcn.alignbyte"},
                                       {"llvm.amdgcn.sad.u8"},
                                       {"llvm.amdgcn.sad.hi.u8"},
                                       {"llvm.amdgcn.sad.u16"},
                                       {"llvm.amdgcn.msad.u8"},
                                       {"llvm.amdgcn.sdot4"},
                                       {"llvm.amdgcn.udot4"},
                                       {"llvm.amdgcn.sdot8"},
                                       {"llvm.amdgcn.udot8"},
                                       {"llvm.amdgcn.sdot2", IntegerDot2},
                                       {"llvm.amdgcn.udot2", IntegerDot2},
                                       {"llvm.amdgcn.fdot2", FloatDot2},
                                       {"llvm.amdgcn.bitop3.i32", Bitop3, 20},
                                       {"llvm.amdgcn.bitop3.i16", Bitop3, 20},
                                       {"llvm.amdgcn.rcp.f32"},
                                       {"llvm.amdgcn.rsq.f32"},
                                       {"llvm.amdgcn.sqrt.f32"},
                                       {"llvm.amdgcn.exp2.f32"},
                                       {"llvm.amdgcn.log.f32"},
                                       {"llvm.amdgcn.rcp.f16"},
                                       {"llvm.amdgcn.fract.f32"},
                                       {"llvm.amdgcn.fmed3.f32"},
                                       {"llvm.amdgcn.fmed3.f16"},
                                       {"llvm.amdgcn.frexp.mant.f32"},
                                       {"llvm.amdgcn.fmul.legacy"},
                                       {"llvm.amdgcn.cvt.pkrtz"},
                                       {"llvm.nvvm.prmt"},
                                       {"llvm.nvvm.sad.i"},
                                       {"llvm.nvvm.sad.ui"},
                                       {"llvm.nvvm.mul24.i"},
                                       {"llvm.nvvm.mul24.ui"},
                                       {"llvm.nvvm.idp4a.s.u", {}, 20},
                                       {"llvm.nvvm.idp4a.u.s", {}, 20},
                                       {"llvm.nvvm.fshl.clamp.i32", {}, 20},
                                       {"llvm.nvvm.fshr.clamp.i32", {}, 20},
                                       {"llvm.nvvm.add.rz.f"},
                                       {"llvm.nvvm.mul.rm.f"},
                                       {"llvm.nvvm.fma.rp.f"},
                                       {"llvm.nvvm.div.rn.ftz.f"},
                                       {"llvm.nvvm.fmin.f"},
                                       {"llvm.nvvm.fmax.ftz.f"},
                                       {"llvm.nvvm.saturate.f"},
                                       {"llvm.nvvm.fma.rn.ftz.f"},
                                       {"llvm.nvvm.ex2.approx.f32", {}, 22},
                                       {"llvm.nvvm.rcp.approx.ftz.f"},
                                       {"llvm.nvvm.f2i.rn"},
                                       {"llvm.nvvm.f2ui.rm"},
                                       {"llvm.nvvm.i2f.rz"}};

static constexpr MathRow matrixRows[] = {
    {"llvm.amdgcn.mfma.f32.4x4x1f32", MatrixCore},
    {"llvm.amdgcn.mfma.f32.16x16x4f32", MatrixCore},
    {"llvm.amdgcn.mfma.f32.16x16x1f32", MatrixCore},
    {"llvm.amdgcn.mfma.f32.32x32x2f32", MatrixCore},
    {"llvm.amdgcn.mfma.f32.4x4x4f16", MatrixCore},
    {"llvm.amdgcn.mfma.f32.16x16x16f16", MatrixCore},
    {"llvm.amdgcn.mfma.f32.32x32x8f16", MatrixCore},
    {"llvm.amdgcn.mfma.f64.16x16x4f64", MatrixCore},
    {"llvm.amdgcn.mfma.i32.4x4x4i8", MatrixCore},
    {"llvm.amdgcn.mfma.i32.16x16x4i8", MatrixCore},
    {"llvm.amdgcn.mfma.i32.16x16x32.i8", FastMfma},
    {"llvm.amdgcn.mfma.i32.32x32x16.i8", FastMfma},
    {"llvm.amdgcn.mfma.f32.16x16x32.f16", DeepMfma, 20},
    {"llvm.amdgcn.mfma.f32.16x16x32.bf16", DeepMfma, 20},
    {"llvm.amdgcn.mfma.f32.32x32x16.f16", DeepMfma, 20},
    {"llvm.amdgcn.mfma.i32.16x16x64.i8", DeepMfma, 20},
    {"llvm.amdgcn.wmma.f32.16x16x16.f16", Wmma16},
    {"llvm.nvvm.mma.m16n8k8.row.col.f32.f32"},
    {"llvm.nvvm.mma.m16n8k16.row.col.f32.f32"}};

static SmallVector<StringRef> namesFor(const KernelSwarm &swarm,
                                       ArrayRef<MathRow> rows) {
  const Target &target = swarm.target();
  SmallVector<StringRef> names;
  for (const MathRow &row : rows)
    if (row.name.starts_with(llvmConventionsOf(target)->intrinsicPrefix) &&
        (!row.needs || target.has(*row.needs)) &&
        row.since <= swarm.llvmVersion)
      names.push_back(row.name);
  return names;
}

static FunctionType *signatureOf(IrValuePool &pool, StringRef name) {
  IRBuilder<> &builder = pool.builder;
  const Target &target = pool.swarm.target();
  Intrinsic::ID id = Intrinsic::lookupIntrinsicID(name);
  SmallVector<Type *> overloads;
  if (name.contains("wmma")) {
    unsigned perLane = 256 / target.waveSize;
    overloads = {
        FixedVectorType::get(builder.getFloatTy(), perLane),
        FixedVectorType::get(builder.getHalfTy(),
                             target.has(WmmaReplicatedInputs) ? 16 : perLane)};
  } else if (Intrinsic::isOverloaded(id)) {
    overloads = {StringSwitch<Type *>(name.rsplit('.').second)
                     .Case("f16", builder.getHalfTy())
                     .Case("f32", builder.getFloatTy())
                     .Case("i16", builder.getInt16Ty())
                     .Default(builder.getInt32Ty())};
  }
  return Intrinsic::getType(builder.getContext(), id, overloads);
}

static bool isImmediate(StringRef name, FunctionType *type, unsigned position) {
  return Intrinsic::getAttributes(type->getContext(),
                                  Intrinsic::lookupIntrinsicID(name), type)
      .hasParamAttr(position, Attribute::ImmArg);
}

static Value *callAndRecord(IrValuePool &pool, StringRef name,
                            FunctionType *type, ArrayRef<Value *> operands) {
  Value *result = pool.call(name, type->getReturnType(), operands);
  bool hasFloats =
      any_of(type->subtypes(), std::mem_fn(&Type::isFPOrFPVectorTy));
  return hasFloats ? pool.limit(result, {UniformIn::Workgroup}) : result;
}

Value *writeMathIntrinsic(IrValuePool &pool) {
  StringRef name =
      pool.swarm.pickUsual(pool.random, namesFor(pool.swarm, mathRows));
  FunctionType *type = signatureOf(pool, name);
  SmallVector<Value *> operands;
  for (auto [position, parameter] : enumerate(type->params())) {
    // The reference does not read the clamp of a float.
    if (isImmediate(name, type, position) && type->getReturnType()->isFloatTy())
      operands.push_back(Constant::getNullValue(parameter));
    else if (isImmediate(name, type, position))
      operands.push_back(ConstantInt::get(
          parameter, pool.random.below(parameter->isIntegerTy(1) ? 2 : 256)));
    else if (pool.random.percent(20))
      operands.push_back(pool.randomConstant(parameter));
    else
      operands.push_back(pool.take(parameter));
  }
  return callAndRecord(pool, name, type, operands);
}

/// Small whole numbers keep every sum exact.
static Value *smallNumbers(IrValuePool &pool, Type *type, bool isRepeated) {
  IRBuilder<> &builder = pool.builder;
  if (type->isIntOrIntVectorTy())
    return pool.takeVariable(type, exactValue);
  Type *bytes = type->getWithNewType(builder.getInt8Ty());
  Value *bits = nullptr;
  if (isRepeated && pool.input) {
    Value *row = builder.CreateAnd(pool.thread, 15);
    row = builder.CreateAdd(row, builder.getInt32(pool.random.below(64)));
    bits = pool.recordBits(
        builder.CreateLoad(bytes, builder.CreateGEP(bytes, pool.input, row)),
        UniformIn::Lane);
  } else {
    bits = pool.takeVariable(bytes, isRepeated ? waveValue : exactValue);
  }
  return builder.CreateUIToFP(builder.CreateAnd(bits, 7), type);
}

Value *writeMatrixProducts(IrValuePool &pool) {
  Random &random = pool.random;
  SmallVector<StringRef> names = namesFor(pool.swarm, matrixRows);
  if (names.empty())
    return nullptr;
  Type *result = signatureOf(pool, random.pick(names))->getReturnType();
  erase_if(names, [&](StringRef name) {
    return signatureOf(pool, name)->getReturnType() != result;
  });
  // Equal operands are made once, so that the products can be adjacent.
  std::map<std::pair<Type *, size_t>, Value *> made;
  Value *sum = nullptr;
  for (int64_t count = random.between(1, 3); count != 0; --count) {
    StringRef name = random.pick(names);
    FunctionType *type = signatureOf(pool, name);
    SmallVector<Value *> operands;
    for (auto [position, parameter] : enumerate(type->params())) {
      bool isAccumulator = position == 2 && parameter == result;
      Value *&operand = made[{parameter, position}];
      if (isImmediate(name, type, position) ||
          (isAccumulator && !sum && random.percent(40)))
        operand = Constant::getNullValue(parameter);
      else if (isAccumulator && sum)
        operand = sum;
      else if (!operand)
        operand = smallNumbers(
            pool, parameter,
            position < 2 && pool.swarm.target().has(WmmaReplicatedInputs));
      operands.push_back(operand);
    }
    if (sum && sum->getType()->isStructTy())
      pool.offer(sum);
    sum = pool.limit(callAndRecord(pool, name, type, operands), exactValue);
  }
  return sum;
}

} // namespace lanefuzz::kernelgen
