// A store keeps facts under a game's name. That of a rule file is a digest, so its runs keep the
// rules too.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "solver/game.h"
#include "storage/runs/run.h"

namespace firstmove::database {

/// A run of this game that starts here and now.
storage::Run start_run(const Game& game, std::string_view build, std::string command);

/// Whether the name is the digest of a rule file.
bool is_name_of_rules(std::string_view name);

/// As `make_game`, but it also knows the rules that a store has. Throws InputError.
std::unique_ptr<Game> stored_game(const std::filesystem::path& store, std::string_view name);

}  // namespace firstmove::database
