// Cuts SGF into games, nodes and properties.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace firstmove::input {

struct SgfProperty {
  /// In capitals.
  std::string name;
  std::vector<std::string> values;
  /// Of the file, from 1.
  std::size_t line = 1;
};

using SgfNode = std::vector<SgfProperty>;

/// The main line of a game: the first variation, wherever there are several.
struct SgfGame {
  std::vector<SgfNode> nodes;
  std::size_t line = 1;
};

/// Where the next game begins, or npos.
std::size_t find_sgf(std::string_view text, std::size_t from = 0);

/// It skips what stands between games. Throws InputError, naming the line.
void read_sgf_games(std::string_view text, const std::function<void(const SgfGame&)>& take);

}  // namespace firstmove::input
