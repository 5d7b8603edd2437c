#include "solver/games/loa/loa.h"

#include <algorithm>
#include <string>

#include "solver/games/loa/closure.h"
#include "solver/games/loa/notation.h"
#include "solver/games/loa/order.h"
#include "solver/games/loa/searcher.h"

namespace firstmove::loa {
namespace {

class LinesOfAction final : public Game {
 public:
  explicit LinesOfAction(Variant variant) : name_(name_of(variant)), rules_(variant) {}

  [[nodiscard]] const std::string& name() const override { return name_; }

  [[nodiscard]] std::string rules_text() const override {
    using std::to_string;
    const Variant variant = rules_.variant();
    return "The board has " + to_string(variant.size) +
           " rows and columns. Black starts on the top and bottom rows and moves first, and White "
           "starts on the left and right. A piece goes in a straight line, exactly as many squares "
           "as that whole line has pieces. It may jump over its own side's pieces, and captures by "
           "landing on an opposing piece. A side wins once its pieces are one group, diagonals "
           "included. A move that connects both sides " +
           (variant.both_to_mover ? "wins" : "draws") +
           ". A side with no move passes, and endless play is a draw.";
  }

  [[nodiscard]] Traits traits() const override {
    return {.scores = false,
            .main_line = true,
            .sides = {"Black", "White"},
            .sgf = {9, Sgf::Points::names},
            .moves_pieces = true,
            .repeats = true};
  }

  [[nodiscard]] Line parse(std::string_view moves, Notation /*notation*/) const override {
    return parse_line(rules_, opening_of(*this, moves));
  }

  [[nodiscard]] std::string move_text(Move move) const override { return text_of(move); }

  [[nodiscard]] std::string append(std::string_view moves, Move move) const override {
    return std::string(moves) + (moves.empty() ? "" : " ") + text_of(move);
  }

  [[nodiscard]] std::string moves_to(const Position& position) const override {
    if (position == start()) return "";
    return set_up_word(diagram_of(rules_, position), {side_in(position)});
  }

  [[nodiscard]] std::string literary(std::string_view moves) const override {
    return std::string(moves);
  }

  [[nodiscard]] std::string draw(const Position& position) const override {
    return firstmove::text_of(diagram_of(rules_, position));
  }

  [[nodiscard]] std::optional<Diagram> diagram(const Position& position) const override {
    return diagram_of(rules_, position);
  }

  [[nodiscard]] std::optional<Position> arrange(const Diagram& board,
                                                std::optional<Mover> mover) const override {
    return position_from(rules_, board, mover);
  }

  /// A pass has none.
  [[nodiscard]] std::vector<Places> places(const Position& /*position*/, Move move) const override {
    if (move == kPass) return {Places{}};
    return {{place_of(rules_.variant(), from_of(move)), place_of(rules_.variant(), to_of(move))}};
  }

  [[nodiscard]] std::optional<int> plies_left(const Position& /*position*/,
                                              Score /*score*/) const override {
    return std::nullopt;
  }

  [[nodiscard]] Position start() const override { return position_of(rules_.start(), Side::first); }

  [[nodiscard]] Side to_move(const Position& position) const override { return side_in(position); }

  [[nodiscard]] bool finished(const Position& position) const override {
    return rules_.outcome(rules_.pieces(position)).has_value();
  }

  [[nodiscard]] Interval limits(const Position& position) const override {
    const std::optional<Score> end = rules_.outcome(rules_.pieces(position));
    return {end.value_or(kLoss), end.value_or(kWin)};
  }

  [[nodiscard]] std::vector<Move> legal_moves(const Position& position) const override {
    if (finished(position)) return {};
    const MoveList moves = rules_.moves(rules_.pieces(position));
    return {moves.begin(), moves.end()};
  }

  [[nodiscard]] Position play(const Position& position, Move move) const override {
    return position_of(after(rules_.pieces(position), move),
                       side_in(position) == Side::first ? Side::second : Side::first);
  }

  [[nodiscard]] Folded fold(const Position& position) const override {
    const Pieces pieces = rules_.pieces(position);
    const Symmetry symmetry = rules_.folding(pieces);
    return {position_of(rules_.image(pieces, symmetry), side_in(position)), symmetry};
  }

  [[nodiscard]] Move fold(Move move, Symmetry symmetry) const override {
    return rules_.image(move, symmetry);
  }

  [[nodiscard]] Move unfold(Move move, Symmetry symmetry) const override {
    return rules_.image(move, Rules::inverse(symmetry));
  }

  /// It leaves out only the moves that end the game.
  [[nodiscard]] Expansion expand(const Question& question, std::size_t count) const override {
    const Pieces pieces = rules_.pieces(question.position);
    Expansion expansion;
    std::vector<Move> open;
    for (const Move move : ordered_moves(rules_, pieces)) {
      const std::optional<Score> end = rules_.outcome(after(pieces, move));
      if (!end) {
        open.push_back(move);
      } else if (across(Turn::passes, *end) > expansion.bound) {
        expansion.bound = across(Turn::passes, *end);
        if (expansion.bound >= question.threshold) expansion.move = move;
      }
    }
    if (expansion.move) return expansion;
    open.resize(std::min(count, open.size()));
    expansion.moves = std::move(open);
    return expansion;
  }

  /// The best-looking move that leaves no win at once.
  [[nodiscard]] Move stubborn_move(const Position& position) const override {
    const Pieces pieces = rules_.pieces(position);
    const MoveList moves = ordered_moves(rules_, pieces);
    const Move* const safe = std::ranges::find_if(moves, [&](Move move) {
      const Pieces child = after(pieces, move);
      const std::optional<Score> end = rules_.outcome(child);
      return end ? *end != kWin : !rules_.winning_move(child);
    });
    return safe == moves.end() ? *moves.begin() : *safe;
  }

  [[nodiscard]] bool out_of_reach(const Position& position) const override {
    constexpr int kMostPieces = 18;
    const Pieces pieces = rules_.pieces(position);
    return std::popcount(pieces.own | pieces.other) > kMostPieces;
  }

  [[nodiscard]] bool open_ended(const Position& position) const override {
    return !finished(position) && !is_small(rules_.variant(), rules_.pieces(position));
  }

  [[nodiscard]] Work work_per_second() const override { return Work{1} << 24U; }

  [[nodiscard]] std::unique_ptr<Solver> make_solver(const SolverOptions& options) const override {
    return loa::make_solver(rules_, options);
  }

  [[nodiscard]] const Material* material() const override { return &rules_; }

 private:
  std::string name_;
  Rules rules_;
};

}  // namespace

std::unique_ptr<Game> make_game(std::string_view parameters) {
  return std::make_unique<LinesOfAction>(parse_variant(parameters));
}

}  // namespace firstmove::loa
