#include "tests/fuzz/targets.h"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <memory>
#include <stdexcept>
#include <utility>

#include "solver/core/error.h"
#include "solver/registry.h"

namespace firstmove::testing {

void require(bool condition, const char* what) {
  if (!condition) throw std::logic_error(what);
}

const Game& game_named(const std::string& name) {
  static std::map<std::string, std::unique_ptr<Game>> games;
  std::unique_ptr<Game>& game = games[name];
  if (!game) game = make_game(name);
  return *game;
}

const Game& take_game(std::string_view& bytes) {
  constexpr std::array kNames{"connect4", "connect4:10x4", "hex:5",
                              "hex:11x9", "connect6",      "connect:4x4:k=3:p=2",
                              "hex:2",    "connect6:7x6",  "loa:5"};
  const std::size_t pick = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.front());
  bytes.remove_prefix(bytes.empty() ? 0 : 1);
  return game_named(kNames.at(pick % kNames.size()));
}

File::File(std::string_view bytes) : file_(memfd_create("input", 0)) {
  require(std::cmp_equal(write(file_, bytes.data(), bytes.size()), bytes.size()), "cannot write");
}

File::~File() { close(file_); }

void check_line(const Game& game, const Line& line) {
  try {
    const Line again = game.parse(line.moves, {});
    require(again.position == line.position && again.moves == line.moves, "it reads back changed");
  } catch (const InputError& error) {
    require(false, error.what());
  }
  require(!game.draw(line.position).empty(), "it cannot be drawn");
}

void fuzz(std::string_view name, std::string_view bytes) {
  static const Targets kTargets = [] {
    Targets all = position_targets();
    all.merge(row_targets());
    all.merge(other_targets());
    return all;
  }();
  const auto target = kTargets.at(name);
  try {
    target(bytes);
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal gives no cause");
  } catch (const Contradiction&) {
    require(name == "import", "a parser found a contradiction");
  }
}

}  // namespace firstmove::testing
