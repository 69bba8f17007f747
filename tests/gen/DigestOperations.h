// The operations that the generator's digest covers. A new one need not be
// added, and then leaves the digest as it is.

#ifndef LANEFUZZ_TESTS_GEN_DIGESTOPERATIONS_H
#define LANEFUZZ_TESTS_GEN_DIGESTOPERATIONS_H

inline constexpr const char *digestOperations = R"(
amdgpu.dpp rocdl.update.dpp llvm.amdgcn.update.dpp llvm.amdgcn.mov.dpp
rocdl.ballot llvm.amdgcn.mov.dpp8 llvm.amdgcn.permlane16 rocdl.permlanex16
llvm.amdgcn.permlanex16 llvm.amdgcn.permlane16.var llvm.amdgcn.permlanex16.var
llvm.amdgcn.permlane64 rocdl.permlane16.swap rocdl.permlane32.swap
amdgpu.permlane_swap rocdl.ds_swizzle amdgpu.swizzle_bitmode rocdl.ds_bpermute
llvm.amdgcn.ds.bpermute llvm.amdgcn.ds.permute rocdl.readfirstlane
llvm.amdgcn.readfirstlane rocdl.readlane llvm.amdgcn.readlane
llvm.amdgcn.writelane llvm.amdgcn.wave.shuffle rocdl.mbcnt.lo rocdl.mbcnt.hi
llvm.amdgcn.inverse.ballot llvm.amdgcn.wave.reduce.add
llvm.amdgcn.wave.reduce.and llvm.amdgcn.wave.reduce.or
llvm.amdgcn.wave.reduce.xor llvm.amdgcn.wave.reduce.min
llvm.amdgcn.wave.reduce.max llvm.amdgcn.wave.reduce.umin
llvm.amdgcn.wave.reduce.umax llvm.amdgcn.set.inactive llvm.amdgcn.strict.wwm
nvvm.shfl.sync nvvm.vote.sync nvvm.match.sync nvvm.redux.sync
nvvm.read.ptx.sreg.lanemask.eq nvvm.read.ptx.sreg.lanemask.le
nvvm.read.ptx.sreg.lanemask.lt nvvm.read.ptx.sreg.lanemask.ge
nvvm.read.ptx.sreg.lanemask.gt nvvm.read.ptx.sreg.laneid llvm.extractvalue
spirv.GroupNonUniformBallot spirv.KHR.SubgroupBallot
spirv.GroupNonUniformBallotBitCount spirv.GroupNonUniformBallotFindLSB
spirv.GroupNonUniformBallotFindMSB spirv.GroupNonUniformShuffle
spirv.GroupNonUniformShuffleXor spirv.GroupNonUniformShuffleUp
spirv.GroupNonUniformShuffleDown spirv.GroupNonUniformBroadcast
spirv.GroupNonUniformElect spirv.GroupNonUniformAll spirv.GroupNonUniformAny
spirv.Constant spirv.CompositeExtract vector.extract gpu.ballot
gpu.subgroup_broadcast gpu.subgroup_reduce gpu.shuffle gpu.rotate gpu.lane_id
gpu.thread_id arith.constant arith.addi arith.subi arith.muli arith.andi
arith.ori arith.xori arith.minsi arith.minui arith.maxsi arith.maxui arith.shli
arith.shrui arith.shrsi arith.divui arith.ceildivui arith.remui arith.divsi
arith.ceildivsi arith.floordivsi arith.remsi arith.addui_extended
arith.mului_extended arith.mulsi_extended arith.cmpi arith.select arith.extui
arith.extsi arith.trunci arith.bitcast arith.index_cast arith.index_castui
arith.addf arith.subf arith.mulf arith.minimumf arith.maximumf arith.minnumf
arith.maxnumf arith.sitofp llvm.intr.sadd.sat llvm.intr.uadd.sat
llvm.intr.ssub.sat llvm.intr.usub.sat llvm.intr.ctpop llvm.intr.bitreverse
llvm.intr.ctlz llvm.intr.cttz llvm.intr.fshl llvm.intr.fshr llvm.bitcast
llvm.mlir.constant memref.load memref.store scf.if scf.for scf.while
)";

#endif // LANEFUZZ_TESTS_GEN_DIGESTOPERATIONS_H
