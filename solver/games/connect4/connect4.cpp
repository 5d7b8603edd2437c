#include "solver/games/connect4/connect4.h"

#include <cstdlib>
#include <string>
#include <variant>

#include "solver/board/placement.h"
#include "solver/games/connect4/allis/explain.h"
#include "solver/games/connect4/certifier.h"
#include "solver/games/connect4/fitted.h"
#include "solver/games/connect4/hot.h"
#include "solver/games/connect4/notation.h"
#include "solver/search/engines.h"

namespace firstmove::connect4 {
namespace {

using AnyHot = std::variant<Hot<ByteColumns>, Hot<OneWord>, Hot<TwoWords>, Hot<AnyLine>>;

/// The narrowest size class that holds the board.
AnyHot make_hot(Shape shape, Isa isa) {
  if (shape.line != kUsualLine) return Hot<AnyLine>(shape, kFittedWeights, isa);
  if (fits_byte_columns(shape)) return Hot<ByteColumns>(shape, kFittedWeights, isa);
  if (shape.bits() <= 64) return Hot<OneWord>(shape, kFittedWeights, isa);
  return Hot<TwoWords>(shape, kFittedWeights, isa);
}

/// As measured. The wider the board, the weaker the built-in order, and the sooner a guide pays.
/// But it learns more slowly on a board of two words.
double guide_pays_after(Shape shape) {
  constexpr int kUsualWidth = Shape{}.width;
  if (shape.width <= kUsualWidth) return 32;
  if (shape.bits() > 64) return 4;
  return shape.width == kUsualWidth + 1 ? 2 : 0.5;
}

constexpr Symmetry kMirror{1};

int column_of(Move move) { return static_cast<int>(move); }

class ConnectFour final : public Game, Explainer {
 public:
  explicit ConnectFour(Shape shape)
      : shape_(shape), name_(name_of(shape)), rules_(shape), hot_(make_hot(shape, best_isa())) {}

  [[nodiscard]] const std::string& name() const override { return name_; }

  [[nodiscard]] std::string rules_text() const override {
    using std::to_string;
    return "The board has " + to_string(shape_.width) + " columns and " + to_string(shape_.height) +
           " rows. The players take turns to drop a stone into a column, where it takes the lowest "
           "empty cell. The first to have " +
           to_string(shape_.line) +
           " stones in a line, across, up or diagonally, wins. A full board with no such line is a "
           "draw.";
  }

  [[nodiscard]] Line parse(std::string_view moves, Notation notation) const override {
    return parse_line(rules_, *this, moves, notation);
  }

  [[nodiscard]] std::string move_text(Move move) const override {
    return std::to_string(column_of(move) + 1);
  }

  [[nodiscard]] std::string append(std::string_view moves, Move move) const override {
    std::string longer(moves);
    append_column(shape_, longer, column_of(move));
    return longer;
  }

  [[nodiscard]] std::string moves_to(const Position& position) const override {
    return connect4::moves_to(rules_, rules_.decode(position));
  }

  [[nodiscard]] std::string literary(std::string_view moves) const override {
    return allen_notation(rules_, opening_of(*this, moves));
  }

  [[nodiscard]] std::string draw(const Position& position) const override {
    return board_text(rules_, rules_.decode(position));
  }

  [[nodiscard]] std::optional<Diagram> diagram(const Position& position) const override {
    return diagram_of(rules_, rules_.decode(position));
  }

  [[nodiscard]] std::optional<Position> arrange(const Diagram& diagram,
                                                std::optional<Mover> mover) const override {
    const auto board = board_from(rules_, diagram, mover);
    return board ? std::optional(rules_.encode(*board)) : std::nullopt;
  }

  [[nodiscard]] std::vector<Places> places(const Position& position, Move move) const override {
    const int row = rules_.height(rules_.decode(position), column_of(move));
    return {{(row * shape_.width) + column_of(move)}};
  }

  [[nodiscard]] std::optional<int> plies_left(const Position& position,
                                              Score score) const override {
    const int ply = rules_.decode(position).ply;
    if (score == kDraw) return shape_.cells() - ply;
    // Two plies share each score, and the winner makes only one of them.
    const int latest = shape_.cells() - (2 * (std::abs(score.value()) - 1)) - ply;
    return (latest % 2 == 1) == (score > kDraw) ? latest : latest - 1;
  }

  [[nodiscard]] Position start() const override { return rules_.encode({}); }

  [[nodiscard]] Side to_move(const Position& position) const override {
    return rules_.decode(position).ply % 2 == 0 ? Side::first : Side::second;
  }

  [[nodiscard]] bool finished(const Position& position) const override {
    return rules_.finished(rules_.decode(position));
  }

  [[nodiscard]] Interval limits(const Position& position) const override {
    const Board board = rules_.decode(position);
    if (rules_.won(board)) {
      const Score lost{-win_score(shape_.cells(), board.ply)};
      return {lost, lost};
    }
    return {Score{-win_score(shape_.cells(), board.ply + 2)},
            Score{win_score(shape_.cells(), board.ply + 1)}};
  }

  [[nodiscard]] std::vector<Move> legal_moves(const Position& position) const override {
    const Board board = rules_.decode(position);
    std::vector<Move> moves;
    if (rules_.won(board)) return moves;
    moves.reserve(shape_.width);
    for (int column = 0; column < shape_.width; ++column) {
      if (rules_.has_room(board, column)) moves.push_back(static_cast<Move>(column));
    }
    return moves;
  }

  [[nodiscard]] Position play(const Position& position, Move move) const override {
    return rules_.encode(rules_.play(rules_.decode(position), column_of(move)));
  }

  [[nodiscard]] Folded fold(const Position& position) const override {
    Position image = rules_.mirror(position);
    if (image.bytes < position.bytes) return {std::move(image), kMirror};
    return {position, Symmetry{}};
  }

  [[nodiscard]] Move fold(Move move, Symmetry symmetry) const override {
    return symmetry == kMirror ? static_cast<Move>(shape_.width - 1 - column_of(move)) : move;
  }

  [[nodiscard]] Move unfold(Move move, Symmetry symmetry) const override {
    return fold(move, symmetry);
  }

  [[nodiscard]] Expansion expand(const Question& question, std::size_t count) const override {
    return std::visit([&](const auto& hot) { return search::expand(hot, question, count); }, hot_);
  }

  [[nodiscard]] Move stubborn_move(const Position& position) const override {
    return std::visit([&](const auto& hot) { return stubborn_move(hot, position); }, hot_);
  }

  /// The largest boards ever solved, in weeks, have some 65 cells. Narrow ones are far easier.
  [[nodiscard]] bool out_of_reach(const Position& position) const override {
    constexpr int kMostEmptyCells = 72;
    return shape_.line >= kUsualLine && shape_.width > kLeastSide + 1 &&
           shape_.cells() - rules_.decode(position).ply > kMostEmptyCells;
  }

  [[nodiscard]] std::optional<Placement> placement() const override {
    const int width = shape_.width;
    Placement rules{.symmetries = {{}, {}}};
    rules.goals.fill({rows_on(width, shape_.height, shape_.line)});
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      rules.below.push_back(cell < width ? Placement::kNothing : cell - width);
      rules.symmetries[0].push_back(cell);
      rules.symmetries[1].push_back(cell + width - 1 - (2 * (cell % width)));
    }
    return rules;
  }

  [[nodiscard]] Score win_with(int stones) const override {
    return Score{win_score(shape_.cells(), stones)};
  }

  [[nodiscard]] Work work_per_second() const override {
    return Work{1} << (std::holds_alternative<Hot<ByteColumns>>(hot_) ? 21U : 20U);
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver(const SolverOptions& options) const override {
    return std::visit(
        [&](const auto& hot) { return search::make_solver(hot, options, usual_engine()); },
        make_hot(shape_, options.isa));
  }

  [[nodiscard]] std::optional<GuideModel> guide_model() const override {
    GuideModel model =
        std::visit([](const auto& hot) { return search::guide_model(hot, "lines-1"); }, hot_);
    model.pays = true;
    model.pays_after = guide_pays_after(shape_);
    return model;
  }

  [[nodiscard]] const Explainer* explainer() const override { return this; }
  [[nodiscard]] const Certifier* certifier() const override { return certifier_.get(); }

 private:
  [[nodiscard]] Explanation explain(const Fact& fact, const Ask& ask,
                                    StopToken stop) const override {
    return allis::explain(*this, shape_, fact, ask, stop);
  }

  /// The best-looking move that does not lose at once, or failing that, a block.
  template <class H>
  static Move stubborn_move(const H& hot, const Position& position) {
    const auto state = hot.load(position);
    typename H::Node node;
    hot.expand(state, kDraw, node);
    if (node.count == 0) return hot.settling_move(node);
    hot.order(state, kDraw, node);
    const auto first = node.priority.begin();
    return hot.move(node, static_cast<int>(std::max_element(first, first + node.count) - first));
  }

  Shape shape_;
  std::string name_;
  Rules rules_;
  AnyHot hot_;
  std::unique_ptr<Certifier> certifier_ = make_certifier(shape_);
};

}  // namespace

std::unique_ptr<Game> make_game(std::string_view parameters) {
  return std::make_unique<ConnectFour>(parse_shape(parameters));
}

}  // namespace firstmove::connect4
