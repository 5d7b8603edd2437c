// The fuzz targets: one function for each parser. Whatever the bytes, a target must return or
// throw InputError. Each targets_*.cpp holds a group of them, and this file what they share.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "solver/game.h"

namespace firstmove::testing {

/// Runs one target. The names are those of the folders in seeds/.
void fuzz(std::string_view name, std::string_view bytes);

using Targets = std::map<std::string_view, void (*)(std::string_view bytes)>;

Targets position_targets();
Targets row_targets();
Targets other_targets();

/// Throws std::logic_error, which fails the target, unless the condition holds.
void require(bool condition, const char* what);

const Game& game_named(const std::string& name);

/// Picks a game by the first byte, and drops that byte.
const Game& take_game(std::string_view& bytes);

/// What any reader accepts must read back the same from its plain notation.
void check_line(const Game& game, const Line& line);

/// A file in memory.
class File {
 public:
  explicit File(std::string_view bytes);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(file_); }

 private:
  int file_;
};

}  // namespace firstmove::testing
