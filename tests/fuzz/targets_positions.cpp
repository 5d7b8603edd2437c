// Fuzz targets for notations, records, boards, rule files and engine protocols.
#include <memory>

#include "analysis/steps.h"
#include "cli/protocols/connect_more.h"
#include "cli/protocols/htp.h"
#include "input/records/board.h"
#include "input/records/record.h"
#include "input/rule_file/rule_file.h"
#include "input/text/text.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "tests/fuzz/targets.h"

namespace firstmove::testing {
namespace {

void record(std::string_view bytes) {
  std::ignore = input::is_record(bytes);
  for (const input::Record& each : input::read_each_record(bytes, nullptr)) {
    if (!each.error.empty()) continue;
    const auto game = make_game(each.game);
    check_line(*game, game->parse(each.moves, {}));
  }
}

void board(std::string_view bytes) {
  const Game& game = take_game(bytes);
  for (const auto side : {std::optional<Side>(), {Side::first}, {Side::second}}) {
    if (const auto line = input::read_board(game, bytes, side)) check_line(game, *line);
  }
}

/// A game's name, and on the next line its moves.
void position(std::string_view bytes) {
  const std::size_t end = std::min(bytes.find('\n'), bytes.size());
  const auto game = make_game(bytes.substr(0, end));
  check_line(*game, game->parse(bytes.substr(end), {.zero_based = bytes.ends_with(' ')}));
}

class Ignorant final : public cli::EngineBackend {
 public:
  analysis::Verdict judge(const Game& game, const Request& request) override {
    check_line(game, request.line);
    return analysis::make_verdict(game, request.line, {.position = request.line.position});
  }

  /// The name is the file's text.
  std::string read_file(const std::string& path) override { return path; }
};

void htp(std::string_view bytes) {
  // Making a game takes longer than most inputs do, so it is kept unless its size may have changed.
  static Ignorant backend;
  static std::unique_ptr<cli::Protocol> protocol;
  static bool resized = true;
  if (resized) protocol = cli::make_htp("hex:5", backend, {}, "1");
  resized = input::in_lower_case(bytes).find("boardsize") != std::string::npos ||
            input::in_lower_case(bytes).find("loadsgf") != std::string::npos;
  protocol->reply("clear_board");
  for (const std::string_view line : input::split(bytes, '\n')) {
    const std::string reply = protocol->reply(line);
    require(reply.empty() || reply.find("\n\n") == reply.size() - 2, "a reply ends twice or never");
  }
}

void connect_more(std::string_view bytes) {
  Ignorant backend;
  const auto protocol = cli::make_connect_more(game_named("connect6:9x8"), backend, 1e-4);
  for (const std::string_view line : input::split(bytes, '\n')) {
    const std::string reply = protocol->reply(line);
    require(reply.empty() || reply.ends_with('\n'), "a reply does not end");
  }
}

/// A rule file, whose game is then played to its end.
void rules(std::string_view bytes) {
  const std::string definition = input::read_rules(bytes);
  std::unique_ptr<Game> game;
  try {
    game = make_game(definition);
  } catch (const InputError& error) {
    require(false, error.what());
  }
  require(game->definition() == definition, "its definition reads back changed");
  Line line{game->start(), ""};
  require(!game->finished(line.position), "it is over at the start");
  while (!game->finished(line.position))
    line = analysis::after(*game, line, game->stubborn_move(line.position));
  check_line(*game, line);
}

}  // namespace

Targets position_targets() {
  return {{"board", board},   {"connect_more", connect_more},
          {"htp", htp},       {"position", position},
          {"record", record}, {"rules", rules}};
}

}  // namespace firstmove::testing
