#include "solver/registry.h"

#include <array>
#include <cctype>
#include <string>

#include "solver/board/rule_set.h"
#include "solver/core/error.h"
#include "solver/games/connect/connect.h"
#include "solver/games/connect4/connect4.h"
#include "solver/games/hex/hex.h"
#include "solver/games/loa/loa.h"
#include "solver/games/rule_based/rule_based.h"

namespace firstmove {
namespace {

struct Family {
  std::string_view name;
  /// Takes what follows the family's name, colon included.
  std::unique_ptr<Game> (*make)(std::string_view parameters);
};

constexpr std::array kFamilies{
    Family{"connect4", connect4::make_game},
    Family{"hex", hex::make_game},
    Family{"connect6", connect::make_connect6},
    Family{"connect", connect::make_connect},
    Family{"loa", loa::make_game},
};

}  // namespace

std::unique_ptr<Game> make_game(std::string_view name) {
  if (name.starts_with(kRulesPrefix)) return rule_based::make_game(name);
  std::string plain;
  for (const unsigned char c : name) {
    if (std::isspace(c) == 0) plain += static_cast<char>(std::tolower(c));
  }
  const std::string family_name = plain.substr(0, plain.find(':'));
  std::string known;
  for (const Family& family : kFamilies) {
    if (family.name == family_name) return family.make(plain.substr(family_name.size()));
    known += std::string(family.name) + ", ";
  }
  constexpr std::size_t kMostShown = 60;
  throw InputError("unknown game '" + std::string(name.substr(0, kMostShown)) +
                   "' (the games are: " + known + "or a rule file that ends in .toml)");
}

}  // namespace firstmove
