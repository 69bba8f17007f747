// The list of targets.

#include "launch/Target.h"

#include "launch/ChipFeature.h"

#include <algorithm>
#include <cctype>

namespace lanefuzz {

using enum ChipFeature;

using Features = decltype(Chip::features);

static_assert(unsigned(Count) <= 8 * sizeof(Features));

static constexpr Features setOf(std::initializer_list<ChipFeature> features) {
  Features bits = 0;
  for (ChipFeature feature : features)
    bits |= Features(1) << unsigned(feature);
  return bits;
}

static constexpr Features sinceGfx90a =
    setOf({DppAcrossRows, DppMovesShiftedValue, DpAluDpp, Agprs, Sdwa,
           ZeroesHigh16Bits, IeeeMode, SramEcc, PackedTid, ValuWriteHazards,
           IntegerDot2, FloatDot2, MatrixCore});
static constexpr Features sinceGfx942 =
    sinceGfx90a | setOf({ArchitectedFlatScratch, VDecCoExecHazard,
                         ScopedAccesses, ResultForwardingHazards, FastMfma});

static constexpr Features cdna2 =
    sinceGfx90a |
    setOf({MfmaFlushesDenormals, DgemmMemoryHazard, Shift64HighRegBug});
static constexpr Features cdna3 = sinceGfx942 | setOf({FnuzFp8});
static constexpr Features cdna4 =
    sinceGfx942 | setOf({Permlane16Swap, Permlane32Swap, PermlaneSwapHazard,
                         LateMfmaResults, Bitop3, DeepMfma});

static constexpr Features sinceGfx10 =
    setOf({Wave32, DppRowXmask, DppFetchInactive, Dpp8, Permlane16, NoSdstCmpx,
           Vscnt, WideLgkmcnt, BufferOobSelect, WgpMode});
static constexpr Features sinceGfx11 =
    sinceGfx10 |
    setOf({Vop3Dpp, DppMaskedCompareIsZero, Permlane64, True16, NegNeedsFloat,
           ArchitectedFlatScratch, PackedTid, VcmpxPermlaneHazard});
static constexpr Features sinceGfx12 =
    sinceGfx11 | setOf({Permlane16Var, ArchitectedSgprs, ExtendedWaitCounts,
                        ScopedAccesses, BpermuteFetchInactive});

static constexpr Features rdna2 =
    sinceGfx10 |
    setOf({DppMovesShiftedValue, DppReversalCaptured, HalfWavePermute, Sdwa,
           IeeeMode, IntegerDot2, FloatDot2});
static constexpr Features rdna3 =
    sinceGfx11 | setOf({HalfWavePermute, IeeeMode, ContiguousVmcnt,
                        WmmaReplicatedInputs, ValuPartialForwardingHazard,
                        ValuMaskWriteHazard, FloatDot2, Wmma16});
static constexpr Features rdna4 =
    sinceGfx12 |
    setOf({DppReversalCaptured, ValuReadSgprHazard, FloatDot2, Wmma16});
static constexpr Features cdna5 =
    sinceGfx12 |
    setOf({Permlane16Swap, SramEcc, PackedFp32SingleSgpr, SignedGvsOffset,
           GloballyAddressableScratch, WideBufferResource,
           SetregClobbersVgprMsb, CoexecutionHazards,
           ScratchBaseForwardingHazard, Bitop3, PermlaneShuffles});

static constexpr Chip gfx90a = {"gfx90a", amdgpuBackend, cdna2};
static constexpr Chip gfx942 = {"gfx942", amdgpuBackend, cdna3};
static constexpr Chip gfx950 = {"gfx950", amdgpuBackend, cdna4, 160};
static constexpr Chip gfx1030 = {"gfx1030", amdgpuBackend, rdna2};
static constexpr Chip gfx1100 = {"gfx1100", amdgpuBackend,
                                 rdna3 | setOf({ValuTransUseHazard})};
static constexpr Chip gfx1151 = {"gfx1151", amdgpuBackend, rdna3};
static constexpr Chip gfx1201 = {"gfx1201", amdgpuBackend, rdna4};
static constexpr Chip gfx1250 = {"gfx1250", amdgpuBackend, cdna5, 320};
static constexpr Chip vulkan = {"", spirvBackend};

static constexpr Target targets[] = {
    {"gfx90a", gfx90a, 64},
    {"gfx942", gfx942, 64},
    {"gfx950", gfx950, 64},
    {"gfx1030", gfx1030, 32},
    {"gfx1030-w64", gfx1030, 64},
    {"gfx1100", gfx1100, 32},
    {"gfx1100-w64", gfx1100, 64},
    {"gfx1151", gfx1151, 32},
    {"gfx1151-w64", gfx1151, 64},
    {"gfx1201", gfx1201, 32},
    {"gfx1201-w64", gfx1201, 64},
    {"gfx1250", gfx1250, 32},
    {"sm_80", {"sm_80", nvptxBackend, 0, 163}, 32},
    {"sm_90", {"sm_90", nvptxBackend, 0, 227}, 32},
    {"sm_100", {"sm_100", nvptxBackend, setOf({Elect}), 227}, 32},
    {"sm_120", {"sm_120", nvptxBackend, setOf({Elect}), 99}, 32},
    {"spirv-w4", vulkan, 4},
    {"spirv-w8", vulkan, 8},
    {"spirv-w16", vulkan, 16},
    {"spirv-w32", vulkan, 32},
    {"spirv-w64", vulkan, 64},
    {"spirv-w128", vulkan, 128},
};

std::span<const Target> allTargets() { return targets; }

const Target *findTarget(std::string_view name) {
  for (const Target &target : targets)
    if (std::ranges::equal(target.name, name, {}, {}, [](unsigned char letter) {
          return char(std::tolower(letter));
        }))
      return &target;
  return nullptr;
}

std::string targetNames() {
  std::string names;
  for (const Target &target : targets)
    names.append(names.empty() ? "" : ", ").append(target.name);
  return names;
}

} // namespace lanefuzz
