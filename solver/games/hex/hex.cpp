#include "solver/games/hex/hex.h"

#include <string>

#include "solver/board/placement.h"
#include "solver/games/hex/certificate/certifier.h"
#include "solver/games/hex/explain/explain.h"
#include "solver/games/hex/explain/pairing_check.h"
#include "solver/games/hex/explain/wording.h"

namespace firstmove::hex {
namespace {

class Hex final : public Game, Explainer {
 public:
  Hex(Shape shape, Knowledge knowledge)
      : shape_(shape),
        name_(name_of(shape)),
        rules_(shape),
        search_(make_search(shape, knowledge)) {}

  [[nodiscard]] const std::string& name() const override { return name_; }

  [[nodiscard]] std::string rules_text() const override {
    using std::to_string;
    return "The board has " + to_string(shape_.width) + " columns and " + to_string(shape_.height) +
           " rows of hexagons. The players take turns to put a stone on an empty cell, and Black "
           "begins. Black wins by a chain from the first row to the last, and White by one from "
           "the first column to the last. No swap is to come.";
  }

  [[nodiscard]] Line parse(std::string_view moves, Notation /*notation*/) const override {
    return parse_line(rules_, *this, moves);
  }

  [[nodiscard]] std::string move_text(Move move) const override {
    return cell_text(shape_, cell_of(move));
  }

  [[nodiscard]] std::string append(std::string_view moves, Move move) const override {
    return std::string(moves) + (moves.empty() ? "" : " ") + move_text(move);
  }

  [[nodiscard]] std::string moves_to(const Position& position) const override {
    const Board board = rules_.decode(position);
    const std::array cells{cells_in(board.of(kBlack)), cells_in(board.of(kWhite))};
    if (cells[0].size() != cells[1].size() + index_of(board.to_move)) {
      return set_up_word(diagram_of(shape_, board), {board.to_move});
    }
    std::string moves;
    for (std::size_t ply = 0; ply < cells[0].size() + cells[1].size(); ++ply) {
      moves = append(moves, move_at(cells.at(ply % 2).at(ply / 2)));
    }
    return moves;
  }

  [[nodiscard]] std::string literary(std::string_view moves) const override {
    return std::string(moves);
  }

  [[nodiscard]] Traits traits() const override {
    return {.scores = false,
            .draws = false,
            .swap_rule = shape_.square(),
            .main_line = true,
            .sides = {"Black", "White"},
            .aims = {"joins top and bottom", "joins left and right"},
            .sgf = {11, Sgf::Points::names}};
  }

  [[nodiscard]] std::string draw(const Position& position) const override {
    return text_of(diagram_of(shape_, rules_.decode(position)));
  }

  [[nodiscard]] std::optional<Diagram> diagram(const Position& position) const override {
    return diagram_of(shape_, rules_.decode(position));
  }

  [[nodiscard]] std::optional<Position> arrange(const Diagram& diagram,
                                                std::optional<Mover> mover) const override {
    const auto board = board_from(rules_, diagram, mover);
    return board ? std::optional(rules_.encode(*board)) : std::nullopt;
  }

  [[nodiscard]] std::optional<int> plies_left(const Position& /*position*/,
                                              Score /*score*/) const override {
    return std::nullopt;
  }

  [[nodiscard]] Position start() const override { return rules_.encode({}); }

  [[nodiscard]] Side to_move(const Position& position) const override {
    return rules_.decode(position).to_move;
  }

  [[nodiscard]] bool finished(const Position& position) const override {
    return rules_.winner(rules_.decode(position)).has_value();
  }

  [[nodiscard]] Interval limits(const Position& position) const override {
    const Board board = rules_.decode(position);
    const std::optional<Side> winner = rules_.winner(board);
    if (!winner) return {kLoss, kWin};
    return *winner == board.to_move ? Interval{kWin, kWin} : Interval{kLoss, kLoss};
  }

  [[nodiscard]] std::vector<Move> legal_moves(const Position& position) const override {
    const Board board = rules_.decode(position);
    std::vector<Move> moves;
    if (rules_.winner(board)) return moves;
    for (const Cell cell : cells_in(rules_.empty(board))) moves.push_back(move_at(cell));
    return moves;
  }

  [[nodiscard]] Position play(const Position& position, Move move) const override {
    return rules_.encode(Rules::play(rules_.decode(position), cell_of(move)));
  }

  [[nodiscard]] Folded fold(const Position& position) const override {
    const Board board = rules_.decode(position);
    const Symmetry symmetry = rules_.folding(board);
    return {rules_.encode(rules_.image(board, symmetry)), symmetry};
  }

  [[nodiscard]] Move fold(Move move, Symmetry symmetry) const override {
    return move_at(rules_.image(cell_of(move), symmetry));
  }

  [[nodiscard]] Move unfold(Move move, Symmetry symmetry) const override {
    return fold(move, symmetry);
  }

  [[nodiscard]] Expansion expand(const Question& question, std::size_t count) const override {
    return search_->expand(question, count);
  }

  /// The best-looking move that meets every known threat, or failing that, one in the way.
  [[nodiscard]] Move stubborn_move(const Position& position) const override {
    const Expansion expansion = expand({position, kWin}, 1);
    if (expansion.move) return *expansion.move;
    if (!expansion.moves.empty()) return expansion.moves.front();
    const Board board = rules_.decode(position);
    const CellSet empty = rules_.empty(board);
    CellSet in_the_way;
    for (const Cell cell : rules_.shortest_chain(board, other(board.to_move))) {
      in_the_way.set(cell);
    }
    const std::vector<Cell> cells = cells_in(in_the_way.any() ? in_the_way & empty : empty);
    return move_at(cells[cells.size() / 2]);
  }

  /// The hardest 9x9 openings and one of 10x10 took months on a large machine. A side with the
  /// shorter way has an easy win, but the search does not know it.
  [[nodiscard]] bool out_of_reach(const Position& position) const override {
    constexpr std::size_t kMostEmptyCells = 100;
    if (rules_.empty(rules_.decode(position)).count() <= kMostEmptyCells) return false;
    constexpr std::size_t kFewMoves = 24;
    return expand({position, kWin}, kFewMoves + 1).moves.size() > kFewMoves;
  }

  [[nodiscard]] std::optional<Placement> placement() const override {
    Placement rules{.below = std::vector(shape_.cells(), Placement::kNothing),
                    .symmetries = {{}, {}}};
    std::vector<Places> around;
    for (Cell cell = 0; cell < shape_.cells(); ++cell) {
      Places& neighbours = around.emplace_back();
      for (const Step step : kSteps) {
        if (const auto next = shape_.beside(cell, step)) neighbours.push_back(*next);
      }
      rules.symmetries[0].push_back(cell);
      rules.symmetries[1].push_back(shape_.rotated(cell));
    }
    for (const Side side : {kBlack, kWhite}) {
      const std::vector edges{cells_in(rules_.edge(side, 0)), cells_in(rules_.edge(side, 1))};
      rules.goals.at(index_of(side)) = {.joins = {edges}, .neighbours = around};
    }
    return rules;
  }

  [[nodiscard]] Engine usual_engine() const override { return kUsualEngine; }

  [[nodiscard]] Work work_per_second() const override {
    return hex::work_per_second(shape_.cells());
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver(const SolverOptions& options) const override {
    return search_->make_solver(options);
  }

  [[nodiscard]] std::optional<GuideModel> guide_model() const override {
    return search_->guide_model();
  }

  [[nodiscard]] const Explainer* explainer() const override { return this; }
  [[nodiscard]] const Certifier* certifier() const override { return certifier_.get(); }

 private:
  [[nodiscard]] Explanation explain(const Fact& fact, const Ask& ask,
                                    StopToken stop) const override {
    if (!fact.bounds.settles(Precision::value)) {
      return {.diagram = diagram_of(shape_, rules_.decode(fact.position))};
    }
    const Fact after = fact.move ? ask(play(fact.position, *fact.move)) : fact;
    return hex::explain(rules_, *search_, fact, after, stop);
  }

  [[nodiscard]] bool checks_pairings() const override { return true; }

  [[nodiscard]] Explanation check_pairing(const Position& position, std::string_view text,
                                          StopToken stop) const override {
    return hex::check_pairing(rules_, rules_.decode(position), text, stop);
  }

  Shape shape_;
  std::string name_;
  Rules rules_;
  std::unique_ptr<Search> search_;
  std::unique_ptr<Certifier> certifier_ = make_certifier(shape_);
};

}  // namespace

std::unique_ptr<Game> make_game(std::string_view parameters) {
  return make_game_with(parse_shape(parameters), {});
}

std::unique_ptr<Game> make_game_with(Shape shape, Knowledge knowledge) {
  return std::make_unique<Hex>(shape, knowledge);
}

}  // namespace firstmove::hex
