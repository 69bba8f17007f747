// Bundles as files, intact and damaged.

#include "launch/Bundle.h"
#include "tests/support/TempFolder.h"

#include <gmock/gmock.h>

#include <filesystem>

using namespace lanefuzz;
using namespace testing;

namespace {

class BundleFile : public Test {
protected:
  void write(const std::vector<std::string> &records,
             RecordFileKind kind = bundleKind) const {
    RecordFileWriter writer(path, kind);
    for (const std::string &record : records)
      writer.add(record);
    ASSERT_EQ(writer.finish(), std::nullopt);
  }

  MaybeError read() {
    modules.clear();
    return readBundle(path, [&](PackedModule module) {
      modules.push_back(std::move(module));
      return MaybeError();
    });
  }

  std::string contents() const {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  void expectRefused(const std::string &bytes) {
    std::ofstream(path) << bytes;
    EXPECT_THAT(read(), Optional(HasSubstr(path)));
    EXPECT_THAT(modules, IsEmpty());
  }

  test::TempFolder folder;
  std::string path = folder.path() + "/bundle";
  std::vector<PackedModule> modules;
};

} // namespace

static std::string sampleModule(size_t binarySize = 10) {
  Launch launch = {"kernel", 4, {{Argument::Kind::Scalar, {1, 2}}}, 9};
  return wire::encode(PackedModule{
      "gfx942",
      std::string(binarySize, 'b'),
      "linked",
      {{"name", "text", true, {TestLaunch{launch, true, {0, 1}, 12345}}}}});
}

TEST_F(BundleFile, GivesBackRecordsOfAnySize) {
  write({sampleModule(), sampleModule(1 << 20), sampleModule(0)});
  EXPECT_EQ(read(), std::nullopt);
  ASSERT_THAT(modules, SizeIs(3));
  EXPECT_EQ(wire::encode(modules[0]), sampleModule());
  EXPECT_THAT(modules[1].binary, SizeIs(1 << 20));
  EXPECT_EQ(modules[2].programs.at(0).testLaunches.at(0).digest, 12345U);
}

TEST_F(BundleFile, IsRefusedWholeIfCutShortOrExtended) {
  write({sampleModule(), sampleModule()});
  std::string sound = contents();
  for (size_t size = 0; size < sound.size(); ++size)
    expectRefused(sound.substr(0, size));
  expectRefused(sound + "x");
}

TEST_F(BundleFile, NeverGivesRecordsThatWereNotWritten) {
  write({sampleModule()});
  std::string sound = contents();
  for (size_t index = 0; index < sound.size(); ++index) {
    std::string damaged = sound;
    damaged[index] ^= 0x21;
    std::ofstream(path) << damaged;
    // A few bits of the frame's header do not bear on its contents.
    if (read())
      EXPECT_THAT(modules, IsEmpty());
    else
      EXPECT_EQ(wire::encode(modules.at(0)), sampleModule());
  }
}

TEST_F(BundleFile, SaysWhatIsWrongWithAnIntactArchive) {
  write({}, {"bundle", 99});
  EXPECT_THAT(read(), Optional(HasSubstr("has format 99")));
  write({}, resultsKind);
  EXPECT_THAT(read(), Optional(HasSubstr("not a lanefuzz bundle")));
  write({"\xff\xff\xff\xff"});
  EXPECT_THAT(read(), Optional(HasSubstr("a record is malformed")));
  write({wire::encode(PackedModule{"gfx1"})});
  EXPECT_THAT(read(), Optional(HasSubstr("the target gfx1")));
}

TEST_F(BundleFile, LeavesNothingBehindUnlessFinished) {
  RecordFileWriter(path, bundleKind).add("record");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(TestLaunch, ComparesOnlyTheDefinedBytes) {
  auto resultOf = [](std::vector<uint8_t> bytes) {
    return LaunchResult{LaunchResult::Status::Finished,
                        "",
                        {{Argument::Kind::Buffer, std::move(bytes)}}};
  };
  TestLaunch testLaunch = {{}, false, {1, 0, 1}};
  testLaunch.digest = testLaunch.digestOf(resultOf({1, 2, 3}).arguments);
  EXPECT_TRUE(testLaunch.accepts(resultOf({1, 9, 3})));
  EXPECT_FALSE(testLaunch.accepts(resultOf({3, 2, 1})));
  EXPECT_FALSE(testLaunch.accepts(resultOf({1, 2})));
}
