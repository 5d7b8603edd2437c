#include "storage/files/layer_file.h"

#include <gtest/gtest.h>

#include "tests/support/scratch.h"

namespace firstmove::storage {
namespace {

TEST(LayerFile, AShardThatIsChangedAfterTheFileWasOpenedIsNotRead) {
  const testing::Scratch folder;
  const LayerName name{{.store = folder.path(), .game = "hex:3", .root = {"x"}, .run = 1}, 2};
  std::filesystem::create_directories(name.table.folder());
  LayerWriter writer(name, folder / "draft");
  writer.add({1, 1}, "the first");
  writer.add({3, 1}, "the second");
  writer.finish({.draw = 5});

  const LayerFile file(name);
  EXPECT_EQ(file.counts().draw, 5U);
  EXPECT_EQ(file.read({3, 1}), "the second");
  EXPECT_EQ(file.read({2, 0}), "");
  const std::string bytes = testing::read_file(name.path());
  for (const std::string& damaged : {std::string(8, '\0') + bytes.substr(8), std::string()}) {
    testing::write_file(name.path(), damaged);
    EXPECT_THROW(std::ignore = file.read({1, 1}), Damage);
  }
}

}  // namespace
}  // namespace firstmove::storage
