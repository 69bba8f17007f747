// Makes the examples of LDS accesses, buffer loads and atomics from tables of
// worked results.

#include "tests/amdgpu/Families.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::gcn {

// LDS and the buffer start as the bytes 80, 81, 82 and so on.

static void addLdsAccesses(Examples &examples) {
  auto add = [&](const std::string &program, const char *outputs) {
    examples.push_back({"gfx1201", program,
                        "v[0:1]=5566778811223344 v2=2 v3=3 v10=0", outputs});
  };
  for (auto [what, outputs] : {std::pair("u8 v0", "v0=84"),
                               {"i8 v0", "v0=ffffff84"},
                               {"u16 v0", "v0=8584"},
                               {"i16 v0", "v0=ffff8584"},
                               {"b32 v0", "v0=87868584 v1=55667788"},
                               {"b64 v[0:1]", "v[0:1]=8b8a898887868584 v2=2"},
                               {"b96 v[0:2]", "v0=87868584 v2=8f8e8d8c v3=3"},
                               {"b128 v[0:3]", "v0=87868584 v3=93929190"},
                               {"u8_d16 v0", "v0=11220084"},
                               {"i8_d16 v0", "v0=1122ff84"},
                               {"u16_d16 v0", "v0=11228584"},
                               {"u8_d16_hi v0", "v0=00843344"},
                               {"i8_d16_hi v0", "v0=ff843344"},
                               {"u16_d16_hi v0", "v0=85843344"}})
    add(formatv("ds_load_{0}, v10 offset:4", what), outputs);
  for (auto [what, outputs] :
       {std::pair("b8 v10, v0", "v4=87868544"),
        {"b16 v10, v0", "v4=87863344"},
        {"b32 v10, v0", "v[4:5]=8b8a898811223344"},
        {"b64 v10, v[0:1]", "v[4:5]=5566778811223344 v6=8f8e8d8c"},
        {"b96 v10, v[0:2]", "v4=11223344 v[6:7]=9392919000000002"},
        {"b128 v10, v[0:3]", "v4=11223344 v[6:7]=300000002"},
        {"b8_d16_hi v10, v0", "v4=87868522"},
        {"b16_d16_hi v10, v0", "v4=87861122"}})
    add(formatv("ds_store_{0} offset:4\nds_load_b128 v[4:7], v10 offset:4",
                what),
        outputs);
}

static void addLoadsToLdsAndSgprs(Examples &examples) {
  // s[8:11] is a raw buffer of 128 bytes.
  const char *inputs = "s10=80 s11=20000 v10=0 m0=100 exec=1";
  for (auto [format, outputs] : {std::pair("ubyte", "v4@0=84"),
                                 {"sbyte", "v4@0=ffffff84"},
                                 {"ushort", "v4@0=8584"},
                                 {"sshort", "v4@0=ffff8584"},
                                 {"dword", "v4@0=87868584"},
                                 {"dwordx3", "v6@0=8f8e8d8c"},
                                 {"dwordx4", "v7@0=93929190"}})
    for (const char *load : {"global_load_lds_{0} v[8:9], off offset:4",
                             "buffer_load_{0} v10, s[8:11], 0 offen offset:4 "
                             "lds"})
      examples.push_back({"gfx950",
                          formatv(load, format).str() +
                              "\nds_read_b128 v[4:7], v10 offset:260",
                          inputs, outputs});
  for (auto [what, outputs] : {std::pair("u8 s16", "s16=84"),
                               {"i8 s16", "s16=ffffff84"},
                               {"u16 s16", "s16=8584"},
                               {"i16 s16", "s16=ffff8584"},
                               {"b32 s16", "s16=87868584"},
                               {"b64 s[16:17]", "s17=8b8a8988"},
                               {"b96 s[16:18]", "s18=8f8e8d8c"},
                               {"b128 s[16:19]", "s19=93929190"},
                               {"b256 s[16:23]", "s23=a3a2a1a0"},
                               {"b512 s[16:31]", "s31=c3c2c1c0"}})
    examples.push_back({"gfx1201",
                        formatv("s_buffer_load_{0}, s[8:11], 4", what), inputs,
                        outputs});
}

namespace {

/// The values are hexadecimal. A name is empty where the memory lacks it.
struct Atomic {
  const char *global, *ds;
  const char *old, *data, *result;
  /// For a compare-and-swap or a masked OR.
  const char *second = nullptr;
  const char *target = "gfx1201";
};

} // namespace

static constexpr Atomic atomics[] = {
    {"add_u32", "add_u32", "fffffffe", "5", "3"},
    {"sub_u32", "sub_u32", "3", "5", "fffffffe"},
    {"", "rsub_u32", "3", "5", "2"},
    {"and_b32", "and_b32", "c", "a", "8"},
    {"or_b32", "or_b32", "c", "a", "e"},
    {"xor_b32", "xor_b32", "c", "a", "6"},
    {"min_u32", "min_u32", "ffffffff", "5", "5"},
    {"max_u32", "max_u32", "5", "ffffffff", "ffffffff"},
    {"min_i32", "min_i32", "5", "ffffffff", "ffffffff"},
    {"max_i32", "max_i32", "ffffffff", "5", "5"},
    {"inc_u32", "inc_u32", "4", "5", "5"},
    {"inc_u32", "inc_u32", "5", "5", "0"},
    {"dec_u32", "dec_u32", "5", "5", "4"},
    {"dec_u32", "dec_u32", "0", "5", "5"},
    {"dec_u32", "dec_u32", "9", "5", "5"},
    {"swap_b32", "storexchg_b32", "4", "5", "5"},
    {"cmpswap_b32", "cmpstore_b32", "4", "5", "5", "4"},
    {"cmpswap_b32", "cmpstore_b32", "4", "5", "4", "5"},
    {"", "cmpst_b32", "4", "4", "5", "5", "gfx942"},
    {"", "mskor_b32", "ff", "0f", "1f0", "100"},
    {"cond_sub_u32", "cond_sub_u32", "4", "5", "4"},
    {"cond_sub_u32", "cond_sub_u32", "5", "5", "0"},
    {"sub_clamp_u32", "sub_clamp_u32", "4", "5", "0"},
    {"add_f32", "add_f32", "3f800000", "40000000", "40400000"},
    {"min_num_f32", "min_num_f32", "3f800000", "c0000000", "c0000000"},
    {"max_num_f32", "max_num_f32", "7fc00000", "c0000000", "c0000000"},
    {"pk_add_f16", "pk_add_f16", "40003c00", "40004000", "44004200"},
    {"pk_add_bf16", "pk_add_bf16", "40003f80", "40004000", "40804040"},

    {"add_u64", "add_u64", "ffffffff", "1", "100000000"},
    {"sub_u64", "sub_u64", "100000000", "1", "ffffffff"},
    {"", "rsub_u64", "1", "100000000", "ffffffff"},
    {"and_b64", "and_b64", "c00000001", "a00000001", "800000001"},
    {"or_b64", "or_b64", "c00000001", "a00000001", "e00000001"},
    {"xor_b64", "xor_b64", "c00000001", "a00000001", "600000000"},
    {"min_u64", "min_u64", "8000000000000000", "5", "5"},
    {"max_u64", "max_u64", "5", "8000000000000000", "8000000000000000"},
    {"min_i64", "min_i64", "5", "8000000000000000", "8000000000000000"},
    {"max_i64", "max_i64", "8000000000000000", "5", "5"},
    {"inc_u64", "inc_u64", "ffffffff", "200000000", "100000000"},
    {"dec_u64", "dec_u64", "100000000", "200000000", "ffffffff"},
    {"swap_b64", "storexchg_b64", "4", "500000000", "500000000"},
    {"cmpswap_b64", "cmpstore_b64", "100000004", "5", "5", "100000004"},
    {"cmpswap_b64", "cmpstore_b64", "100000004", "5", "100000004", "4"},
    {"", "cmpst_b64", "100000004", "100000004", "5", "5", "gfx942"},
    {"", "mskor_b64", "ff00000000", "f00000000", "f000000001", "1"},
    {"add_f64", "add_f64", "3ff0000000000000", "4000000000000000",
     "4008000000000000", nullptr, "gfx1250"},
    {"min_num_f64", "min_num_f64", "3ff0000000000000", "c000000000000000",
     "c000000000000000", nullptr, "gfx1250"},
    {"max_num_f64", "max_num_f64", "c000000000000000", "3ff0000000000000",
     "3ff0000000000000", nullptr, "gfx1250"},
};

/// One lane stores the old value from v[0:1], runs the atomic with its data
/// from v4 on, and loads the result into v[12:13].
static void addAtomic(Examples &examples, const Atomic &atomic, bool returns) {
  bool isWide = StringRef(atomic.ds).ends_with("64");
  auto registers = [&](unsigned first, unsigned values = 1) -> std::string {
    unsigned last = first + values * (isWide ? 2 : 1) - 1;
    return formatv("v[{0}:{1}]", first, last);
  };
  unsigned second = isWide ? 6 : 5;
  std::string data = registers(4, atomic.second ? 2 : 1);
  std::string into = returns ? registers(2) + ", " : "";
  // The resource has 128 bytes or more, in the format of either chip.
  std::string inputs =
      formatv("exec=1 v10=0 s10=80 s11=0 v[0:1]={0} {1}={2} {3}={4}",
              atomic.old, registers(4), atomic.data, registers(second),
              atomic.second ? atomic.second : "0");
  if (StringRef(atomic.target) == "gfx1201")
    inputs += " s11=30000000";
  auto add = [&](const std::string &program, unsigned oldValueIn) {
    std::string outputs = formatv("v[12:13]@0={0}", atomic.result);
    if (returns)
      outputs += formatv(" {0}@0={1}", registers(oldValueIn), atomic.old);
    examples.push_back({atomic.target, program, inputs, outputs});
  };

  auto [operation, type] = StringRef(atomic.ds).rsplit('_');
  bool hasOldNames = StringRef(atomic.target) == "gfx942";
  if (returns || operation != "storexchg")
    add(formatv("ds_{0}_b64 v10, v[0:1]\nds_{1}{2}_{3} {4}v10, {5}{6}\n"
                "ds_{7}_b64 v[12:13], v10",
                hasOldNames ? "write" : "store", operation,
                returns ? "_rtn" : "", type, into, registers(4),
                atomic.second ? ", " + registers(second) : "",
                hasOldNames ? "read" : "load"),
        2);

  StringRef name = atomic.global;
  if (name.empty())
    return;
  const char *policy = returns ? " th:TH_ATOMIC_RETURN" : "";
  auto inBuffer = [](const std::string &instruction) {
    return "global_store_b64 v[8:9], v[0:1], off\n" + instruction +
           "\nglobal_load_b64 v[12:13], v[8:9], off";
  };
  add(inBuffer(formatv("global_atomic_{0} {1}v[8:9], {2}, off{3}", name, into,
                       data, policy)),
      2);
  add(inBuffer(formatv("flat_atomic_{0} {1}v[8:9], {2}{3}", name, into, data,
                       policy)),
      2);
  add(inBuffer(formatv("buffer_atomic_{0} {1}, off, s[8:11], null{2}", name,
                       data, policy)),
      4);
}

Examples ldsAccessesAndAtomics() {
  Examples examples;
  addLdsAccesses(examples);
  addLoadsToLdsAndSgprs(examples);
  for (const Atomic &atomic : atomics)
    for (bool returns : {false, true})
      addAtomic(examples, atomic, returns);
  return examples;
}

} // namespace lanefuzz::gcn
