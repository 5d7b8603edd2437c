// The protocol of the Connect6 program ConnectMore.
#include <fmt/core.h>

#include <span>
#include <utility>
#include <vector>

#include "cli/options/values.h"
#include "cli/protocols/protocol.h"
#include "input/text/text.h"
#include "solver/core/error.h"
#include "solver/set_up.h"

namespace firstmove::cli {
namespace {

constexpr std::uint64_t kUsualDepth = 6;
constexpr std::uint64_t kDeepest = 9;
constexpr std::string_view kHelp =
    "name            the engine's name\n"
    "new black       a new game, which the engine begins\n"
    "new white       a new game\n"
    "black XXXX      places black stones; JJ is j10\n"
    "white XXXX      places white stones\n"
    "next            plays for the colour that did not place last\n"
    "move XXXX       places the opponent's stones, and plays\n"
    "depth N         from 1 to 9: thinks N/6 of the usual time\n"
    "vcf, unvcf      turns the search for proofs and threats on or off\n"
    "print           the board\n"
    "exit, quit      ends\n";

class ConnectMore final : public Protocol {
 public:
  ConnectMore(const Game& game, EngineBackend& backend, double seconds)
      : game_(game), backend_(backend), seconds_(seconds), state_{empty_board(game)} {}

  std::string reply(std::string_view line) override {
    const std::string text = input::in_lower_case(line);
    const std::vector<std::string_view> words = input::words_of(text);
    if (words.empty() || words.front().starts_with('#')) return "";
    std::string argument;
    for (const std::string_view word : std::span(words).subspan(1)) argument += word;
    State before = state_;
    try {
      return carry_out(words.front(), argument);
    } catch (const InputError& error) {
      state_ = std::move(before);
      return fmt::format("error: {}\n", error.what());
    }
  }

 private:
  std::string carry_out(std::string_view command, std::string_view argument) {
    if (command == "name") return "name firstmove\n";
    if (command == "help") return std::string(kHelp);
    if (command == "print") return text_of(state_.board);
    if (command == "next") return play();
    if (command == "new") {
      state_ = {empty_board(game_)};
      return argument == "black" ? play() : "";
    }
    if (command == "move") {
      place(state_.next, argument);
      return play();
    }
    if (command == "depth") {
      depth_ = parse_count("depth", argument, 1, kDeepest);
      return fmt::format("depth {}: {:.3g} seconds a turn\n", depth_, turn_seconds());
    }
    if (command == "black" || command == "white") {
      place(command == "black" ? Side::first : Side::second, argument);
    } else if (command == "vcf" || command == "unvcf") {
      threats_ = command == "vcf";
    } else if (command == "exit" || command == "quit") {
      end();
    } else {
      throw InputError(fmt::format("unknown command '{}' (try help)", input::excerpt(command)));
    }
    return "";
  }

  /// A turn of one stone may write that stone twice.
  void place(Side side, std::string_view letters) {
    Diagram& board = state_.board;
    if (letters.size() == 4 && letters.substr(0, 2) == letters.substr(2)) letters.remove_suffix(2);
    if (letters.size() != 2 && letters.size() != 4) {
      throw InputError("a turn is two or four letters, as in JJ or KKKI");
    }
    for (; !letters.empty(); letters.remove_prefix(2)) {
      const int column = letters[0] - 'a';
      const int row = letters[1] - 'a';
      const std::string name = input::excerpt(letters.substr(0, 2));
      if (column < 0 || column >= board.width || row < 0 || row >= board.height) {
        throw InputError(fmt::format("'{}' is off the board", name));
      }
      std::optional<Side>& stone = board.places[(row * board.width) + column].stone;
      if (stone) throw InputError(fmt::format("'{}' is occupied", name));
      stone = side;
    }
    state_.next = other(side);
  }

  std::string play() {
    const std::optional<Line> line = set_up(game_, state_.board, Mover{state_.next});
    if (!line || game_.finished(line->position)) throw InputError("the game is over");
    std::string text;
    const int width = state_.board.width;
    Places stones{(state_.board.height / 2 * width) + (width / 2)};
    if (line->position != game_.start()) {
      stones = stones_of(choose(*line, text));
      // Our winning turns stop at the sixth stone, but a referee may count the stones of a turn.
      const auto& places = state_.board.places;
      for (int place = 0; stones.size() == 1 && std::cmp_less(place, places.size()); ++place) {
        if (!places[place].stone && place != stones.front()) stones.push_back(place);
      }
    }
    std::string letters;
    for (const int stone : stones) {
      state_.board.places[stone].stone = state_.next;
      letters +=
          {static_cast<char>('A' + (stone % width)), static_cast<char>('A' + (stone / width))};
    }
    state_.next = other(state_.next);
    return fmt::format("{}move {}\n", text, letters);
  }

  /// Half of the time goes to a proof, and without one the rest to a heuristic player.
  Move choose(const Line& line, std::string& remarks) {
    if (!threats_)
      return game_.player_factory()->make_player("road")->choose(line.position, turn_seconds());
    const analysis::Verdict verdict =
        backend_.judge(game_, {.line = line, .seconds = turn_seconds() / 2});
    if (!verdict.best || verdict.winner == winner_for(other(verdict.to_move))) {
      return game_.player_factory()
          ->make_player("road+threats")
          ->choose(line.position, turn_seconds() / 2);
    }
    if (backend_.errs()) {
      const Choice choice = backend_.choose(game_, line.position, turn_seconds() / 2);
      if (choice.kind == Choice::Kind::mistake) return choice.move;
    }
    remarks = verdict.winner == Winner::draw ? "Proven draw.\n" : "Proven win.\n";
    return *verdict.best;
  }

  /// Reads the stones from the move's text, since `Game::places` also lists the images of a move.
  [[nodiscard]] Places stones_of(Move move) const {
    const std::string text = game_.move_text(move);
    Places stones;
    for (const std::string_view word : input::words_of(text)) {
      const int row = std::stoi(std::string(word.substr(1))) - 1;
      stones.push_back((row * state_.board.width) + (word.front() - 'a'));
    }
    return stones;
  }

  [[nodiscard]] double turn_seconds() const {
    return seconds_ * static_cast<double>(depth_) / kUsualDepth;
  }

  const Game& game_;
  EngineBackend& backend_;
  double seconds_;
  State state_;
  std::uint64_t depth_ = kUsualDepth;
  bool threats_ = true;
};

}  // namespace

std::unique_ptr<Protocol> make_connect_more(const Game& game, EngineBackend& backend,
                                            std::optional<double> seconds) {
  return std::make_unique<ConnectMore>(game, backend, seconds.value_or(1));
}

}  // namespace firstmove::cli
