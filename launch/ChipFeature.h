// The features that tell chips apart. Code asks for one of these, and never for
// a chip's name or number.

#ifndef LANEFUZZ_LAUNCH_CHIPFEATURE_H
#define LANEFUZZ_LAUNCH_CHIPFEATURE_H

#include <cstdint>

namespace lanefuzz {

enum class ChipFeature : uint8_t {
  /// Waves have 32 lanes, unless the code asks for 64.
  Wave32,

  /// The DPP controls that cross rows: the shifts and rotations of a whole
  /// wave, and `row_bcast`.
  DppAcrossRows,
  DppRowXmask,
  /// DPP has the FI bit, and the manual says what an inactive source gives.
  DppFetchInactive,
  Dpp8,
  /// In a reversed shift DPP moves the value, and not the count.
  DppMovesShiftedValue,
  /// What DPP moves in a reversed opcode is known from results recorded on
  /// hardware.
  DppReversalCaptured,
  /// VOP3 instructions can take DPP.
  Vop3Dpp,
  /// 64-bit instructions can take DPP, if it broadcasts within a row.
  DpAluDpp,
  /// The manual says that a comparison gives 0 in a lane that a mask removes.
  DppMaskedCompareIsZero,

  /// `v_permlane16` and `v_permlanex16`.
  Permlane16,
  Permlane16Var,
  Permlane64,
  Permlane16Swap,
  Permlane32Swap,
  /// `v_permlane_bcast`, `_up`, `_down` and `_xor`.
  PermlaneShuffles,
  /// `ds_bpermute_fi`.
  BpermuteFetchInactive,
  /// `elect.sync`.
  Elect,
  /// In a wave64, `ds_permute` and `ds_bpermute` stay within each half.
  HalfWavePermute,

  Agprs,
  Sdwa,
  /// An operand can be either half of a VGPR.
  True16,
  /// The oldest 16-bit instructions zero the upper half of their result.
  ZeroesHigh16Bits,
  /// `v_cmpx` writes EXEC alone.
  NoSdstCmpx,
  /// The manual leaves NEG on an integer undefined.
  NegNeedsFloat,
  /// A kernel chooses how NaNs are treated, with IEEE mode and DX10 clamp.
  IeeeMode,
  /// Registers have ECC, so a load cannot write half of one.
  SramEcc,
  /// A packed f32 instruction takes both halves from one dword of a scalar.
  PackedFp32SingleSgpr,
  /// A vector offset from a scalar base has a sign.
  SignedGvsOffset,
  /// A flat address reaches scratch through the wave's base and the number of a
  /// lane, and not through an aperture.
  GloballyAddressableScratch,
  /// Whatever field of MODE a constant is written to, its bits 12 to 19 become
  /// the upper bits of the numbers of VGPRs.
  SetregClobbersVgprMsb,

  /// Dot products of two 16-bit integers, and of two halves.
  IntegerDot2,
  FloatDot2,
  Bitop3,
  /// MFMA.
  MatrixCore,
  /// MFMA with twice the depth of gfx942's.
  DeepMfma,
  /// WMMA of 16 by 16 by 16.
  Wmma16,
  /// The 8-bit floats have no infinity and no negative zero, and a bias that is
  /// larger by one.
  FnuzFp8,
  /// MFMA flushes the denormals of f16 and bf16, and those of its result.
  MfmaFlushesDenormals,
  /// Each row of 16 lanes holds all of WMMA's A and B, and the rows of the
  /// result
  /// alternate between them.
  WmmaReplicatedInputs,

  /// The cache policy of a load or a store names a scope, so that an atomic one
  /// can be told from a plain one.
  ScopedAccesses,
  /// A buffer resource chooses its kind of range check.
  BufferOobSelect,
  /// A buffer resource has a base of 57 bits and a size of 45.
  WideBufferResource,
  /// The waves of a workgroup can be on two compute units, each with its cache.
  WgpMode,

  /// The hardware locates scratch, and not the kernel from its user SGPRs.
  ArchitectedFlatScratch,
  /// The ids of the workgroup and of the wave are in trap temporaries.
  ArchitectedSgprs,
  /// All three ids of a workitem are in v0.
  PackedTid,

  /// Stores have a counter of their own.
  Vscnt,
  /// `lgkmcnt` has six bits, and not four.
  WideLgkmcnt,
  /// `s_waitcnt` has `vmcnt` in one piece, in its top six bits.
  ContiguousVmcnt,
  /// Each kind of access has its own counter and its own instruction to wait.
  ExtendedWaitCounts,

  /// DPP, lane selects and addresses need wait states after a VALU write.
  ValuWriteHazards,
  /// So do VALU reads of an SGPR, and readlane.
  VDecCoExecHazard,
  /// So do the permlane swaps.
  PermlaneSwapHazard,
  /// Both the manual and LLVM keep a permlane from following `v_cmpx`.
  VcmpxPermlaneHazard,
  /// The result of a transcendental, or one in part of a register, needs a wait
  /// state.
  ResultForwardingHazards,
  /// An MFMA of one block and of inputs narrower than f32 takes half the
  /// passes.
  /// Those with f32 inputs do not run on the matrix core.
  FastMfma,
  /// The results of the matrix core take one wait state more, and the larger
  /// f64
  /// MFMA twice the passes. The accumulator is forwarded within one opcode
  /// only.
  LateMfmaResults,
  /// An f64 MFMA keeps the hardware from making an access wait for a VALU
  /// write.
  DgemmMemoryHazard,
  /// A 64-bit shift cannot take its count from the last VGPR of the wave.
  Shift64HighRegBug,
  /// The result of a transcendental needs a wait on `va_vdst`.
  ValuTransUseHazard,
  /// In a wave64, so do two results with a write of EXEC between them.
  ValuPartialForwardingHazard,
  /// In a wave64, a new value in an SGPR that was read as a mask needs a wait.
  ValuMaskWriteHazard,
  /// So does a new value in any SGPR that the VALU has read.
  ValuReadSgprHazard,
  /// Transcendentals and WMMA run alongside later VALU instructions.
  CoexecutionHazards,
  /// The base of flat scratch reads wrongly soon after a write of s102 or s103.
  ScratchBaseForwardingHazard,

  /// Not a feature: the number of them.
  Count,
};

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_CHIPFEATURE_H
