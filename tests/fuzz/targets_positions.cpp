// Fuzz targets for notations, records, boards, rule files and engine protocols.
#include <algorithm>
#include <memory>
#include <tuple>

#include "analysis/steps.h"
#include "cli/protocols/protocol.h"
#include "input/records/board.h"
#include "input/records/record.h"
#include "input/rule_file/rule_file.h"
#include "input/text/text.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "tests/fuzz/targets.h"

namespace firstmove::testing {
namespace {

void check_records(const std::vector<input::Record>& records, const Game* wanted) {
  for (const input::Record& each : records) {
    if (!each.error.empty()) continue;
    const auto made = wanted == nullptr ? make_game(each.game) : nullptr;
    check_line(wanted == nullptr ? *made : *wanted, {each.position, each.moves});
  }
}

void record(std::string_view bytes) {
  std::ignore = input::is_record(bytes);
  check_records(input::read_each_record(bytes, nullptr), nullptr);
}

/// These begin with the mark of their format, so that every input reaches its reader.
void after_mark(std::string_view mark, std::string_view bytes) {
  check_records(input::records_in(std::string(mark).append(bytes), nullptr), nullptr);
}

void pgn(std::string_view bytes) { after_mark("[Event \"", bytes); }

void psq(std::string_view bytes) { after_mark("Piskvorky ", bytes); }

void hyperlink(std::string_view bytes) {
  for (const char* site : {"trmph.com/hex/board", "connect4.gamesolver.org/"})
    after_mark(site, bytes);
}

void fen(std::string_view bytes) {
  const Game& game = game_named("loa:5");
  if (const auto line = input::board_in(game, bytes, std::nullopt)) check_line(game, *line);
  check_line(game, game.parse(input::set_up_of_fen(bytes), {}));
}

/// The records must not depend on where the pieces end. The second byte gives their size.
void stream(std::string_view bytes) {
  const bool named = !bytes.starts_with('-');
  const Game& picked = take_game(bytes);
  const Game* const game = named ? &picked : nullptr;
  if (bytes.empty()) return;
  const std::size_t piece = 1 + (static_cast<unsigned char>(bytes.front()) % 16U);
  bytes.remove_prefix(1);
  const auto read = [&](std::size_t size) {
    input::RecordReader reader(game);
    std::vector<input::Record> records;
    for (std::size_t at = 0; at < bytes.size() + size; at += size) {
      if (at < bytes.size()) reader.feed(bytes.substr(at, size));
      if (at >= bytes.size()) reader.end();
      while (auto each = reader.next()) records.push_back(*std::move(each));
    }
    return records;
  };
  const auto fields = [](const input::Record& each) {
    return std::tie(each.game, each.moves, each.players, each.comments, each.line, each.error);
  };
  const std::vector<input::Record> whole = read(bytes.size() + 1);
  require(std::ranges::equal(whole, read(piece), {}, fields, fields), "the pieces read otherwise");
  check_records(whole, game);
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
  check_line(*game, input::read_typed_moves(*game, bytes.substr(end),
                                            {.zero_based = bytes.ends_with(' ')}));
}

class Ignorant final : public cli::EngineBackend {
 public:
  Choice choose(const Game& game, const Position& position, double /*seconds*/) override {
    return {game.stubborn_move(position), Choice::Kind::guess};
  }
  [[nodiscard]] bool errs() const override { return false; }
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
  if (resized) protocol = cli::make_htp("hex:5", backend, {});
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
  return {{"board", board},       {"connect_more", connect_more},
          {"fen", fen},           {"htp", htp},
          {"link", hyperlink},    {"pgn", pgn},
          {"psq", psq},           {"stream", stream},
          {"position", position}, {"record", record},
          {"rules", rules}};
}

}  // namespace firstmove::testing
