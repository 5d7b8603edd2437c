// The Hex Text Protocol, as HexGui speaks it, with the names of Benzene's solver commands.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "analysis/steps.h"
#include "cli/frame/build_id.h"
#include "cli/options/values.h"
#include "cli/protocols/protocol.h"
#include "input/records/record.h"
#include "input/text/text.h"
#include "report/formats/phrases.h"
#include "solver/board/board_geometry.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/set_up.h"

namespace firstmove::cli {
namespace {

using Words = std::span<const std::string_view>;

constexpr double kSecondsToMove = 10;
constexpr std::size_t kMostMoves = 10000;

Side side_named(std::string_view word) {
  if (word == "b" || word == "black") return Side::first;
  if (word == "w" || word == "white") return Side::second;
  throw InputError(fmt::format("'{}' is neither black nor white", input::excerpt(word)));
}

const char* colour_of(Winner winner) {
  if (winner == Winner::unknown) return "empty";
  return winner == Winner::first ? "black" : "white";
}

class Htp final : public Protocol {
 public:
  Htp(const std::string& game, EngineBackend& backend, std::optional<double> seconds)
      : game_(make_game(game)), backend_(backend), seconds_(seconds) {
    clear_board({});
  }

  std::string reply(std::string_view line) override {
    typed_ = line.substr(0, line.find('#'));
    const std::string text = input::in_lower_case(typed_);
    const std::vector<std::string_view> all = input::words_of(text);
    if (all.empty()) return "";
    const bool numbered = all.front().find_first_not_of("0123456789") == std::string_view::npos;
    const std::string_view id = numbered ? all.front() : "";
    const Words words = Words(all).subspan(numbered ? 1 : 0);
    try {
      const Command* command = words.empty() ? nullptr : find(words.front());
      if (command == nullptr) throw InputError("unknown command");
      if (words.size() <= command->least || words.size() > command->most + 1) {
        throw InputError(fmt::format("usage: {} {}", command->name, command->usage));
      }
      const std::string answer = command->run != nullptr ? (this->*command->run)(words.subspan(1))
                                                         : std::string(command->answer);
      return fmt::format("={} {}\n\n", id, answer);
    } catch (const InputError& error) {
      std::string why = error.what();
      std::ranges::replace(why, '\n', ' ');
      return fmt::format("?{} {}\n\n", id, why);
    }
  }

 private:
  struct Command {
    std::string_view name;
    std::string (Htp::*run)(Words) = nullptr;
    std::string_view usage{};
    std::size_t least = 0;
    std::size_t most = 0;
    /// The fixed reply of a command that has no `run`.
    std::string_view answer{};
  };

  static std::span<const Command> commands() {
    static constexpr std::array kCommands{
        Command{.name = "protocol_version", .answer = "2"},
        Command{.name = "name", .answer = "firstmove"},
        Command{"version", &Htp::version},
        Command{"known_command", &Htp::known_command, "NAME", 1, 1},
        Command{"list_commands", &Htp::list_commands},
        Command{.name = "hexgui-analyze_commands",
                .answer = "string/Solve/dfpn-solve-state %m\n"
                          "plist/Winning Moves/dfpn-solver-find-winning %m\n"
                          "var/Main Line/dfpn-get-pv %m\n"
                          "param/Solver Settings/param_dfpn"},
        Command{"gogui-interrupt"},
        Command{"time_left", nullptr, "COLOUR SECONDS [STONES]", 0, 3},
        Command{"quit", &Htp::quit},
        Command{"boardsize", &Htp::boardsize, "WIDTH [HEIGHT]", 1, 2},
        Command{"clear_board", &Htp::clear_board},
        Command{"loadsgf", &Htp::loadsgf, "FILE [MOVES]", 1, 2},
        Command{"play", &Htp::play, "COLOUR CELL", 2, 2},
        Command{"undo", &Htp::undo},
        Command{"showboard", &Htp::showboard},
        Command{"all_legal_moves", &Htp::all_legal_moves},
        Command{"final_score", &Htp::final_score},
        Command{"genmove", &Htp::genmove, "COLOUR", 1, 1},
        Command{"reg_genmove", &Htp::choose, "COLOUR", 1, 1},
        Command{"param_dfpn", &Htp::param, "[NAME VALUE]", 0, 2},
        Command{"dfpn-solve-state", &Htp::solve, "[COLOUR]", 0, 1},
        Command{"dfs-solve-state", &Htp::solve, "[COLOUR]", 0, 1},
        Command{"dfpn-solver-find-winning", &Htp::find_winning, "[COLOUR]", 0, 1},
        Command{"dfs-solver-find-winning", &Htp::find_winning, "[COLOUR]", 0, 1},
        Command{"dfpn-get-pv", &Htp::main_line, "[COLOUR]", 0, 1},
    };
    return kCommands;
  }

  static const Command* find(std::string_view name) {
    const auto found = std::ranges::find(commands(), name, &Command::name);
    return found == commands().end() ? nullptr : &*found;
  }

  /// Colours need not alternate, so each question sets the board up.
  [[nodiscard]] Line line_for(Words words) const {
    const Side side = words.empty() ? states_.back().next : side_named(words.front());
    std::optional<Line> line = set_up(*game_, states_.back().board, Mover{side});
    if (!line) throw InputError("the rules allow no such position");
    return *std::move(line);
  }

  // NOLINTBEGIN(readability-convert-member-functions-to-static,readability-make-member-function-const):
  // the table of commands needs one signature for all of these.
  std::string version(Words /*words*/) { return std::string(build_id()); }

  std::string known_command(Words words) { return find(words[0]) != nullptr ? "true" : "false"; }

  std::string list_commands(Words /*words*/) {
    std::string names;
    for (const Command& each : commands()) names.append(names.empty() ? "" : "\n") += each.name;
    return names;
  }

  std::string quit(Words /*words*/) {
    end();
    return "";
  }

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
    const std::vector<std::string_view> typed = input::words_of(typed_);
    const std::string bytes = backend_.read_file(std::string(typed[typed.size() - words.size()]));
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

  std::string showboard(Words /*words*/) {
    // An empty line would end the reply.
    std::string text;
    const std::string board = text_of(states_.back().board);
    for (const std::string_view row : input::split(board, '\n')) {
      if (!input::trimmed(row).empty()) text.append("\n") += row;
    }
    return text;
  }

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
    const analysis::Verdict verdict =
        backend_.judge(*game_, {.line = line, .seconds = seconds_.value_or(kSecondsToMove)});
    return game_->move_text(verdict.best ? *verdict.best : game_->stubborn_move(line.position));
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
  // NOLINTEND(readability-convert-member-functions-to-static,readability-make-member-function-const)

  std::unique_ptr<Game> game_;
  EngineBackend& backend_;
  std::optional<double> seconds_;
  /// The command that is being answered, with its capitals.
  std::string typed_;
  /// The starting board, and the board after each move.
  std::vector<State> states_;
};

}  // namespace

std::unique_ptr<Protocol> make_htp(const std::string& game, EngineBackend& backend,
                                   std::optional<double> seconds) {
  return std::make_unique<Htp>(game, backend, seconds);
}

}  // namespace firstmove::cli
