// Edge counters get from the compile server to its parent.

#include "tools/libfuzzer/EdgeRelay.h"
#include "oracle/Oracle.h"
#include "tests/support/Cases.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;

/// As SanitizerCoverage lays them out.
[[gnu::used, gnu::section("__sancov_cntrs")]] static uint8_t counters[3];

TEST(EdgeRelay, CarriesWhatTheServerCountedForEachModuleOnce) {
  static EdgeRelay relay;
  ASSERT_EQ(relay.countEdges(), std::size(counters));
  std::unique_ptr<Toolchain> toolchain = createLinkedToolchain(30, [] {
    counters[1] += 5;
    relay.send();
  });
  Case program = parseCase("func.func @f(%x: i32) -> i32 { return %x : i32 }");
  for (int module = 0; module < 2; ++module) {
    std::ranges::fill(counters, 0);
    orDie(Oracle(*toolchain).judge(program));
    EXPECT_THAT(counters, testing::ElementsAre(0, 0, 0));
    relay.receive();
    EXPECT_THAT(counters, testing::ElementsAre(0, 5, 0));
  }
}
