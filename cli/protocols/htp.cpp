// The Hex Text Protocol, as HexGui speaks it, with the names of Benzene's solver commands.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "analysis/steps.h"
#include "cli/options/values.h"
#include "cli/protocols/gtp_dialect.h"
#include "input/records/record.h"
#include "input/text/text.h"
#include "report/formats/phrases.h"
#include "solver/board/board_geometry.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/set_up.h"

namespace firstmove::cli {
namespace {

const char* colour_of(Winner winner) {
  if (winner == Winner::unknown) return "empty";
  return winner == Winner::first ? "black" : "white";
}

class Htp final : public GtpDialect {
 public:
  Htp(const std::string& game, EngineBackend& backend, std::optional<double> seconds)
      : game_(make_game(game)), backend_(backend), seconds_(seconds) {
    clear_board({});
    add_fixed({"hexgui-analyze_commands"},
              "string/Solve/dfpn-solve-state %m\n"
              "plist/Winning Moves/dfpn-solver-find-winning %m\n"
              "var/Main Line/dfpn-get-pv %m\n"
              "param/Solver Settings/param_dfpn");
    add({"boardsize", "WIDTH [HEIGHT]", 1, 2}, &Htp::boardsize);
    add({"clear_board"}, &Htp::clear_board);
    add({"loadsgf", "FILE [MOVES]", 1, 2}, &Htp::loadsgf);
    add({"play", "COLOUR CELL", 2, 2}, &Htp::play);
    add({"undo"}, &Htp::undo);
    add({"showboard"}, &Htp::showboard);
    add({"all_legal_moves"}, &Htp::all_legal_moves);
    add({"final_score"}, &Htp::final_score);
    add({"genmove", "COLOUR", 1, 1}, &Htp::genmove);
    add({"reg_genmove", "COLOUR", 1, 1}, &Htp::choose);
    add({"param_dfpn", "[NAME VALUE]", 0, 2}, &Htp::param);
    add({"dfpn-solve-state", "[COLOUR]", 0, 1}, &Htp::solve);
    add({"dfs-solve-state", "[COLOUR]", 0, 1}, &Htp::solve);
    add({"dfpn-solver-find-winning", "[COLOUR]", 0, 1}, &Htp::find_winning);
    add({"dfs-solver-find-winning", "[COLOUR]", 0, 1}, &Htp::find_winning);
    add({"dfpn-get-pv", "[COLOUR]", 0, 1}, &Htp::main_line);
  }

 private:
  /// Colours need not alternate, so each question sets the board up.
  [[nodiscard]] Line line_for(Words words) const {
    const Side side = words.empty() ? states_.back().next : side_named(words.front());
    std::optional<Line> line = set_up(*game_, states_.back().board, Mover{side});
    if (!line) throw InputError("the rules allow no such position");
    return *std::move(line);
  }

  // NOLINTBEGIN(readability-make-member-function-const):
  // `add` needs one signature for all of these.
  std::string boardsize(Words words) {
    constexpr std::uint64_t kAny = 1000;
    game_ = make_game(fmt::format("hex:{}x{}", parse_count("boardsize", words.front(), 1, kAny),
                                  parse_count("boardsize", words.back(), 1, kAny)));
    return clear_board({});
  }

  std::string clear_board(Words /*words*/) {
    states_ = {{empty_board(*game_)}};
    return "";
  }

  std::string play(Words words) {
    if (states_.size() > kMostMoves) throw InputError("the game is too long");
    const Side side = side_named(words[0]);
    const std::string_view move = words[1];
    // A resignation is no move, so `undo` takes back the stone before it.
    if (move == "resign" || move == "forfeit") return "";
    State state{states_.back().board, other(side)};
    if (move == "swap-pieces" || move == "swap" || move == "swap-sides") {
      // As in Benzene, the players only change seats.
      const auto taken = [](const Diagram::Place& place) { return place.stone.has_value(); };
      if (move != "swap-sides" && std::ranges::count_if(state.board.places, taken) != 1)
        throw InputError("illegal move: only the second move may be a swap");
      state.next = states_.back().next;
    } else if (move != "pass") {
      const std::vector<BoardGeometry::Spot> spots = geometry_of(state.board).spots;
      const auto spot = std::ranges::find(spots, move, &BoardGeometry::Spot::name);
      if (spot == spots.end()) {
        throw InputError(fmt::format("illegal move: there is no cell '{}'", input::excerpt(move)));
      }
      std::optional<Side>& stone = state.board.places[spot - spots.begin()].stone;
      if (stone) throw InputError(fmt::format("illegal move: {} is occupied", move));
      stone = side;
    }
    states_.push_back(std::move(state));
    return "";
  }

  /// As in Benzene, a number says how many of the record's moves to play.
  std::string loadsgf(Words words) {
    const std::string bytes = backend_.read_file(std::string(as_typed(words).front()));
    const std::vector<input::Record> records = input::read_each_record(bytes, nullptr);
    const input::Record& record = records.front();
    if (!record.error.empty())
      throw InputError(fmt::format("line {}: {}", record.line, record.error));
    if (records.size() > 1) throw InputError("the file has more than one game");
    std::unique_ptr<Game> game = make_game(record.game);
    if (game->traits().sgf.game != game_->traits().sgf.game)
      throw InputError(fmt::format("the record is of {}, not Hex", game->title()));
    std::vector<State> states;
    for (const Line& step : analysis::steps_of(*game, {record.position, record.moves})) {
      states.push_back(
          {game->diagram(step.position).value_or(Diagram{}), game->to_move(step.position)});
    }
    std::size_t before = record.moves_left_out;
    if (before == 1 && states.size() > 1 && set_up_in(record.moves).empty()) {
      // The change of seats is a move of its own.
      states.insert(states.begin() + 1, State(states[1]));
      before = 0;
    }
    if (words.size() > 1) {
      const std::size_t moves = parse_count("loadsgf", words[1], 0, kMostMoves);
      if (moves < before) {
        throw InputError(fmt::format(
            "a pass or a set-up follows move {}, so the record can only be loaded from move {} on",
            moves, before));
      }
      states.resize(std::min(states.size(), moves - before + 1));
    }
    game_ = std::move(game);
    states_ = std::move(states);
    return "";
  }

  std::string undo(Words /*words*/) {
    if (states_.size() == 1) throw InputError("cannot undo");
    states_.pop_back();
    return "";
  }

  std::string showboard(Words /*words*/) { return as_reply(text_of(states_.back().board)); }

  std::string all_legal_moves(Words words) {
    return report::moves_cell(*game_, game_->legal_moves(line_for(words).position));
  }

  std::string final_score(Words words) {
    const Position position = line_for(words).position;
    if (!game_->finished(position)) throw InputError("cannot score");
    return winner_of(game_->limits(position), game_->to_move(position)) == Winner::first ? "B+"
                                                                                         : "W+";
  }

  std::string choose(Words words) {
    const Line line = line_for(words);
    if (game_->finished(line.position)) return "resign";
    return game_->move_text(
        backend_.choose(*game_, line.position, seconds_.value_or(kSecondsToMove)).move);
  }

  std::string genmove(Words words) {
    std::string move = choose(words);
    play(std::array<std::string_view, 2>{words[0], move});
    return move;
  }

  std::string param(Words words) {
    if (words.empty()) {
      return fmt::format("\n[bool] use_guifx 0\n[string] timelimit {}", seconds_.value_or(0));
    }
    if (words.size() != 2) throw InputError("usage: param_dfpn [NAME VALUE]");
    if (words[0] == "timelimit") {
      const bool none = words[1].find_first_not_of("0.") == std::string_view::npos;
      seconds_ = none ? std::nullopt : std::optional(parse_seconds("timelimit", words[1]));
    } else if (words[0] != "use_guifx") {
      throw InputError("unknown parameter (choose from timelimit, use_guifx)");
    }
    return "";
  }

  std::string solve(Words words) {
    return colour_of(backend_.judge(*game_, {.line = line_for(words), .seconds = seconds_}).winner);
  }

  std::string find_winning(Words words) {
    const analysis::Verdict verdict = backend_.judge(*game_, {line_for(words), true, seconds_});
    std::vector<Move> winning;
    for (const analysis::MoveResult& result : verdict.results) {
      // A partial list would be taken for the whole list.
      if (result.winner == Winner::unknown) throw InputError("stopped with some moves unsolved");
      if (result.winner == winner_for(verdict.to_move)) winning.push_back(result.move);
    }
    return report::moves_cell(*game_, winning);
  }

  std::string main_line(Words words) {
    std::vector<Move> moves;
    for (Line line = line_for(words); !game_->finished(line.position);) {
      const auto best = backend_.judge(*game_, {.line = line, .seconds = seconds_}).best;
      if (!best) break;
      moves.push_back(*best);
      line = analysis::after(*game_, line, *best);
    }
    return report::moves_cell(*game_, moves);
  }
  // NOLINTEND(readability-make-member-function-const)

  std::unique_ptr<Game> game_;
  EngineBackend& backend_;
  std::optional<double> seconds_;
  /// The starting board, and the board after each move.
  std::vector<State> states_;
};

}  // namespace

std::unique_ptr<Protocol> make_htp(const std::string& game, EngineBackend& backend,
                                   std::optional<double> seconds) {
  return std::make_unique<Htp>(game, backend, seconds);
}

}  // namespace firstmove::cli
